"""What a seated player can do, offered both as a route and on the socket."""

from collections.abc import Callable
from functools import partial, wraps

from fastapi import APIRouter, Response

from caribbean_stud.casino.table.state import Table
from caribbean_stud.casino.table.views import Scene
from caribbean_stud.web.routes.requests import SCENE, Body, perform
from caribbean_stud.web.runtime.state import Visitor

ACTIONS: dict[str, tuple[Callable[..., Scene | Table], type[Body] | None]] = {}
"""By path: what to do, and the body that it takes."""


def table_action[F: Callable[..., Scene | Table]](router: APIRouter, path: str) -> Callable[[F], F]:
    """Offer a function of `(guest)` or `(guest, body)`."""

    def offer(action: F) -> F:
        @wraps(action)
        async def endpoint(guest: Visitor, *body: Body, **named: Body) -> Response:
            return await perform(guest, partial(action, guest, *body, **named))

        router.post(path, response_model=None, responses=SCENE)(endpoint)
        ACTIONS[path] = action, action.__annotations__.get("body")
        return action

    return offer
