"""Computer players and tournaments."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Path, Query, Request, Response
from pydantic import Field, StrictInt

from caribbean_stud.casino.company import hosting, results
from caribbean_stud.casino.company.computers import COMPUTERS
from caribbean_stud.casino.company.results import Result, Summary
from caribbean_stud.casino.table.views import Scene
from caribbean_stud.web.routes.actions import table_action
from caribbean_stud.web.routes.requests import MAX_ID, SCENE, Body, Guest, perform, server_of
from caribbean_stud.web.routes.review import IN_TURN, price_in_worker

router = APIRouter(tags=["company"])

Count = Annotated[StrictInt, Field(ge=0, le=len(COMPUTERS))]


class Computers(Body):
    count: Count = len(COMPUTERS)
    """As many as there are empty seats for, at most. 0 clears them."""


class NewTournament(Body):
    hands: Literal[10, 20, 30] = 10
    computers: Count = 0
    rules: str | None = None
    """A key from the lobby. Without one, the table's own. Any jackpot is left out."""


@table_action(router, "/table/computers")
def seat_computers(guest: Guest, body: Computers) -> Scene:
    """Only for the host, and not while bets are down."""
    return hosting.seat_computers(guest.casino, guest.player, body.count)


@router.post("/tournaments", responses=SCENE)
async def start_tournament(request: Request, guest: Guest, body: NewTournament) -> Response:
    """For everyone at your table. Only for the host, and between rounds. Then bet and act as usual."""
    rules = None if body.rules is None else server_of(request).lobby.rules(body.rules)
    start = partial(hosting.start_tournament, guest.casino, guest.player, body.hands, body.computers, rules)
    return await perform(guest, start)


@table_action(router, "/table/rematch")
def rematch(guest: Guest) -> Scene:
    """The tournament that has just ended, again. Only for the host."""
    return hosting.rematch(guest.casino, guest.player)


@table_action(router, "/table/concede")
def concede(guest: Guest) -> Scene:
    """Drop out of the tournament, and stay to watch."""
    return hosting.concede(guest.casino, guest.player)


@table_action(router, "/table/end-tournament")
def end_tournament(guest: Guest) -> Scene:
    """Put a finished tournament away, and go back to ordinary play."""
    return hosting.end_tournament(guest.casino, guest.player)


@router.get("/tournaments")
async def past_tournaments(
    guest: Guest,
    limit: Annotated[int, Query(ge=1, le=50)] = 20,
    before: Annotated[int | None, Query(ge=1, le=MAX_ID, description="A tournament's id.")] = None,
) -> list[Summary]:
    """Those that you have finished, newest first."""
    return await guest.queue.read(lambda: results.past(guest.casino.db, guest.player, limit, before))


@router.get("/tournaments/{id}", dependencies=[IN_TURN])
def tournament_result(request: Request, guest: Guest, id: Annotated[int, Path(ge=1, le=MAX_ID)]) -> Result:
    """Places, every stack hand by hand, skill and luck, and your rounds, which `/history/{round}` replays."""
    with guest.casino.db.aside() as db:
        return results.result(db, id, guest.player, partial(price_in_worker, request))
