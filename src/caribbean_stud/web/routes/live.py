"""The WebSocket: news goes down it, and actions may come up."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any, cast

from fastapi import APIRouter, Response, WebSocket, WebSocketDisconnect
from fastapi.exceptions import RequestValidationError
from pydantic import StrictInt, ValidationError

from caribbean_stud.casino.errors import NotFoundError
from caribbean_stud.game.errors import StudError, quoted
from caribbean_stud.web.limits import HEARTBEAT_SECONDS
from caribbean_stud.web.routes.actions import ACTIONS
from caribbean_stud.web.routes.requests import Body, as_shown
from caribbean_stud.web.runtime.messages import HEARTBEAT, reply_message, scene_message
from caribbean_stud.web.runtime.queue import Action
from caribbean_stud.web.runtime.state import ServerState, Visitor
from caribbean_stud.web.runtime.watchers import Watcher

router = APIRouter()

_UNREADABLE, _REFUSED, _CONNECT_AGAIN = 1003, 1008, 1012
_CLOSED = WebSocketDisconnect, RuntimeError


class Call(Body):
    id: StrictInt
    path: str
    body: Any = None


@router.websocket("/table/live")
async def live(socket: WebSocket, practice: bool = False, heartbeat: bool = False, player: str | None = None) -> None:
    """`player` stands for the header `X-Player`, which a browser can't put on a socket."""
    server: ServerState = socket.app.state.server
    await socket.accept()
    with ExitStack() as held, suppress(*_CLOSED):
        try:
            guest = await as_shown(await server.visitor(socket, practice), player)
            held.enter_context(server.sockets.holding())
        except StudError as error:
            await socket.close(_REFUSED, type(error).__name__)
            return
        watcher = held.enter_context(guest.queue.watch(guest.player))
        held.callback(asyncio.create_task(_send_news(socket, watcher)).cancel)
        if heartbeat:
            held.callback(asyncio.create_task(_send_heartbeats(socket)).cancel)
        with suppress(StudError):  # The server's heartbeat tries again.
            await guest.queue.catch_up(guest.player)
        while (message := await socket.receive())["type"] != "websocket.disconnect":
            text = message.get("text") or ""
            if text == "here" and server.requests.allows(id(watcher)):
                watcher.heard = time.monotonic()
                continue
            try:
                call = Call.model_validate_json(text)
            except ValidationError:
                await socket.close(_UNREADABLE, 'send {"id", "path", "body"}, or "here" about once a second')
                return
            await socket.send_text(await _answer(socket, practice, watcher, call))


async def _answer(socket: WebSocket, practice: bool, watcher: Watcher, call: Call) -> str:
    try:
        guest = await socket.app.state.server.visitor(socket, practice)
        if watcher.ended:
            raise NotFoundError("that rehearsal has ended")
        scene = await guest.queue.act(guest.player, _read(call, guest))
    except (StudError, RequestValidationError) as error:
        kind = StudError if isinstance(error, StudError) else RequestValidationError
        refuse = cast(Callable[..., Awaitable[Response]], socket.app.exception_handlers[kind])
        refusal = await refuse(socket, error)
        return reply_message(call.id, refusal.status_code, bytes(refusal.body).decode())
    watcher.answered_with(scene)
    return reply_message(call.id, 200, scene_message(scene))


def _read(call: Call, guest: Visitor) -> Action:
    if call.path not in ACTIONS:
        raise NotFoundError(f"the socket takes {', '.join(ACTIONS)}, not {quoted(call.path)}")
    action, model = ACTIONS[call.path]
    try:
        return partial(action, guest, model.model_validate(call.body)) if model else partial(action, guest)
    except ValidationError as error:
        raise RequestValidationError([each | {"loc": ("body", *each["loc"])} for each in error.errors()]) from None


async def _send_news(socket: WebSocket, watcher: Watcher) -> None:
    with suppress(*_CLOSED):
        while not watcher.ended:
            for message in await watcher.messages():
                await socket.send_text(message)
        await socket.close(_CONNECT_AGAIN)


async def _send_heartbeats(socket: WebSocket) -> None:
    with suppress(*_CLOSED):
        while True:
            await socket.send_text(HEARTBEAT)
            await asyncio.sleep(HEARTBEAT_SECONDS)
