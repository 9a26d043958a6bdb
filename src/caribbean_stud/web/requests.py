"""What routes share: who is asking, the base of request bodies, and the reply to an action."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import Depends, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field, StrictFloat, StrictInt

from caribbean_stud.casino.views import Scene
from caribbean_stud.web.house import House, Visitor
from caribbean_stud.web.messages import scene_message

AmountIn = Annotated[str | StrictInt | StrictFloat, Field(description="Whole units, not cents.", examples=["10.00"])]
MAX_ID = 2**62
PNG: dict[int | str, dict[str, Any]] = {200: {"content": {"image/png": {}}}}


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


def house_of(request: Request) -> House:
    house: House = request.app.state.house
    return house


async def _visitor(
    request: Request, practice: Annotated[bool, Query(description="Act in the caller's rehearsal.")] = False
) -> Visitor:
    return await house_of(request).visitor(request, practice)


Guest = Annotated[Visitor, Depends(_visitor)]


def scene_response(scene: Scene) -> Response:
    return Response(scene_message(scene), media_type="application/json")


async def perform(guest: Visitor, action: Callable[[], Scene]) -> Response:
    return scene_response(await guest.floor.write(action))
