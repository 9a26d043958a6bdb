"""What routes share: who is asking, the base of request bodies, and the reply to an action."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from fastapi import Depends, Query, Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel, ConfigDict, Field, StrictFloat, StrictInt, ValidationError
from starlette.requests import ClientDisconnect

from caribbean_stud.casino.table.views import Scene
from caribbean_stud.web.problems import NoSessionError
from caribbean_stud.web.runtime.messages import scene_message
from caribbean_stud.web.runtime.queue import Action
from caribbean_stud.web.runtime.state import ServerState, Visitor

AmountIn = Annotated[str | StrictInt | StrictFloat, Field(description="Whole units, not cents.", examples=["10.00"])]
MAX_ID = 2**62
PNG: dict[int | str, dict[str, Any]] = {200: {"content": {"image/png": {}}}}
SCENE: dict[int | str, dict[str, Any]] = {
    200: {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Scene"}}}}
}
"""Only `GET /table` names the model: FastAPI would build it again for each route, and slow the server's start."""


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


def server_of(request: Request) -> ServerState:
    server: ServerState = request.app.state.server
    return server


def public_id(guest: Visitor) -> str:
    return f"{guest.casino.id}-{guest.player}"


async def shown_visitor(
    request: Request, practice: Annotated[bool, Query(description="Act in the caller's rehearsal.")] = False
) -> Visitor:
    """Whoever the cookie names. Tabs share it, so a page also says whom it is showing, and that must be the same."""
    return await as_shown(await server_of(request).visitor(request, practice), request.headers.get("x-player"))


async def as_shown(guest: Visitor, shown: str | None) -> Visitor:
    if shown is not None and shown != await guest.queue.read(lambda: public_id(guest)):
        raise NoSessionError("this session is now another player's, so nothing was done")
    return guest


Guest = Annotated[Visitor, Depends(shown_visitor)]


class MoveRoute(APIRoute):
    """For an endpoint of `(guest, body)`. A plain request skips FastAPI's solver, a tenth of a busy server's work."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle_fully, model = super().get_route_handler(), self.endpoint.__annotations__["body"]

        async def handle(request: Request) -> Response:
            if request.scope["query_string"] or request.headers.get("content-type") != "application/json":
                return await handle_fully(request)
            try:
                body = model.model_validate_json(await request.body())
            except ValidationError, ClientDisconnect:
                return await handle_fully(request)
            response: Response = await self.endpoint(await shown_visitor(request), body)
            return response

        return handle


def scene_response(scene: Scene) -> Response:
    return Response(scene_message(scene), media_type="application/json")


async def perform(guest: Visitor, action: Action) -> Response:
    return scene_response(await guest.queue.act(guest.player, action))
