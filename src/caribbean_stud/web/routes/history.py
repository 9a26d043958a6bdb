"""A player's own past rounds. Long reads use their own connection, so no table waits for them."""

from collections.abc import AsyncIterator, Iterator
from itertools import islice
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Path, Query, Request
from starlette.responses import StreamingResponse

from caribbean_stud.casino import history
from caribbean_stud.casino.history import Entry, Replay, exports
from caribbean_stud.web.routes.requests import MAX_ID, Guest, server_of

router = APIRouter(tags=["history"])

_MEDIA_TYPES = {"csv": "text/csv; charset=utf-8", "json": "application/json"}


@router.get("/history")
async def list_rounds(
    guest: Guest,
    limit: Annotated[int, Query(ge=1, le=200)] = 20,
    before: Annotated[int, Query(ge=1, le=MAX_ID, description="A round's number.")] = MAX_ID,
) -> list[Entry]:
    """Your settled rounds, newest first."""
    return await guest.queue.read(lambda: list(history.entries(guest.casino.db, guest.player, limit, before)))


@router.get("/history/{round}")
async def replay(guest: Guest, round: Annotated[int, Path(ge=1, le=MAX_ID)]) -> Replay:
    """One of your settled rounds, with its secret, seeds and deck."""
    return await guest.queue.read(lambda: history.replay(guest.casino.db, round, guest.player))


async def _count_download(request: Request, _: Guest) -> AsyncIterator[None]:
    with server_of(request).exports.holding():
        yield


@router.get(
    "/export/{format}",
    dependencies=[Depends(_count_download)],
    response_class=StreamingResponse,
    responses={200: {"content": {media_type: {} for media_type in _MEDIA_TYPES.values()}}},
)
async def export(guest: Guest, format: Literal["csv", "json"]) -> StreamingResponse:
    """All your settled rounds. `caribbean-stud verify` checks the JSON."""

    def chunks() -> Iterator[str]:
        with guest.casino.db.aside() as db:
            entries = history.entries(db, guest.player)
            lines = exports.as_csv(entries) if format == "csv" else exports.as_json(db, entries)
            yield "\ufeff" if format == "csv" else ""  # Without it, Excel garbles names.
            while chunk := "".join(islice(lines, 100)):
                yield chunk

    disposition = {"content-disposition": f'attachment; filename="caribbean-stud-history.{format}"'}
    return StreamingResponse(chunks(), headers=disposition, media_type=_MEDIA_TYPES[format])
