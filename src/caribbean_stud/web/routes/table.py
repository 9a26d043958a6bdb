"""Sitting down and playing."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Request, Response, WebSocket, WebSocketDisconnect
from pydantic import Field, StrictBool, StrictInt

from caribbean_stud.casino.errors import NotSeatedError
from caribbean_stud.casino.table.views import Scene
from caribbean_stud.game.bets import Action
from caribbean_stud.game.errors import StudError
from caribbean_stud.game.rules import Rules
from caribbean_stud.web.routes.requests import (
    MAX_ID,
    AmountIn,
    Body,
    Guest,
    MoveRoute,
    perform,
    scene_response,
    server_of,
)
from caribbean_stud.web.runtime.queue import Watcher
from caribbean_stud.web.runtime.state import ServerState
from caribbean_stud.web.sharing import Link, link_to

moves = APIRouter(tags=["table"], route_class=MoveRoute)
router = APIRouter(tags=["table"])


class NewBet(Body):
    commitment: str
    """The hash of the deck that you bet on, from `table.commitment`."""
    ante: AmountIn
    jackpot: StrictBool = False
    bonus: AmountIn | None = None
    seed: str | None = None
    """Yours for the shuffle: pick it at random after you have the hash. Without one, the server picks."""


class Choice(Body):
    round: StrictInt = Field(ge=1, le=MAX_ID)
    """From `table.round.id`."""
    action: Action
    warn: StrictBool = False
    """If your coach is set to warn, hold a mistake back and show the advice instead."""


class NewTable(Body):
    rules: str | None = None
    """A key from the lobby. Without one, keep the seat that you have, or open the first table on offer."""


class Invitation(Body):
    table: str = Field(max_length=64, pattern="^[0-9a-f]*$")


class SittingOut(Body):
    out: StrictBool


class Clock(Body):
    seconds: StrictInt


class Rehearsal(Body):
    rules: dict[str, Any] = Field(examples=[{"extends": "online"}])
    """The keys of a rules file."""
    bankroll: AmountIn = 1000
    meter: AmountIn | None = None


@dataclass(frozen=True)
class Offer:
    key: str
    rules: Rules


@moves.post("/table/bet", response_model=Scene)
async def bet(guest: Guest, body: NewBet) -> Response:
    """Place your bets. The cards are dealt when everyone has bet or the clock runs out. Safe to repeat."""
    return await perform(guest, lambda: guest.casino.bet(guest.player, **vars(body)))


@moves.post("/table/act", response_model=Scene)
async def act(guest: Guest, body: Choice) -> Response:
    """Raise, fold, declare or pass: one of `you.play.actions`. Safe to repeat."""
    return await perform(guest, lambda: guest.casino.act(guest.player, body.round, body.action, warn=body.warn))


@router.post("/table/hint", response_model=Scene)
async def hint(guest: Guest) -> Response:
    """Put the coach's advice in `you.play.lesson`. History records that it was shown."""
    return await perform(guest, lambda: guest.casino.hint(guest.player))


@router.get("/lobby", openapi_extra={"security": []})
async def lobby(request: Request) -> list[Offer]:
    """The rules that a new table can have."""
    await server_of(request).identify(request)
    return [Offer(key, rules) for key, rules in server_of(request).offered.items()]


@router.get("/table", response_model=Scene)
async def look(guest: Guest) -> Response:
    """Your table as you may see it. The WebSocket at `/api/table/live` sends the same whenever it changes."""
    return scene_response(await guest.queue.read(lambda: guest.casino.look(guest.player)))


@router.post("/table", response_model=Scene)
async def sit(request: Request, guest: Guest, body: NewTable | None = None) -> Response:
    """Open a table of your own, leaving the one you are at."""
    key = body.rules if body else None
    rules = server_of(request).rules_on_offer(key)

    def take_seat() -> Scene:
        if key is None:
            with suppress(NotSeatedError):
                return guest.casino.look(guest.player)
        return guest.casino.sit(guest.player, rules)

    return await perform(guest, take_seat)


@router.delete("/table", status_code=204)
async def leave(guest: Guest) -> None:
    """Give up your seat. Refused while you have a bet on the table."""
    await guest.queue.write(lambda: guest.casino.leave(guest.player))


@router.get("/table/rules")
async def table_rules(guest: Guest) -> Rules:
    """The rules of your table, as the keys of a rules file. They never change."""
    return await guest.queue.read(lambda: guest.casino.rules_at(guest.player))


@router.get("/table/invitation")
async def invitation(request: Request, guest: Guest) -> Link:
    """The link that seats others at your table."""
    scene = await guest.queue.read(lambda: guest.casino.look(guest.player))
    return link_to(request, f"/?table={scene.table.id}")


@router.post("/table/join", response_model=Scene)
async def join(guest: Guest, body: Invitation) -> Response:
    return await perform(guest, lambda: guest.casino.join(guest.player, body.table))


@router.post("/table/sit-out", response_model=Scene)
async def sit_out(guest: Guest, body: SittingOut) -> Response:
    """Tell the table not to wait for your bet, or to wait again."""
    return await perform(guest, lambda: guest.casino.sit_out(guest.player, body.out))


@router.post("/table/clock", response_model=Scene)
async def lengthen_clock(guest: Guest, body: Clock) -> Response:
    """Only for whoever opened the table."""
    return await perform(guest, lambda: guest.casino.set_clock(guest.player, body.seconds))


@router.post("/table/start-again", response_model=Scene)
async def start_again(guest: Guest) -> Response:
    """Go back to the opening bankroll, if `you.may_start_again`."""
    return await perform(guest, lambda: guest.casino.start_again(guest.player))


@router.post("/rehearsal", response_model=Scene)
async def rehearse(request: Request, body: Rehearsal) -> Response:
    """Sit at any rules, apart from the real bankroll and meters. Then add `?practice=true` to other calls."""
    server = server_of(request)
    guest = await server.visitor(request)
    return await look(await server.rehearse(guest.player, Rules.from_dict(body.rules), body.bankroll, body.meter))


@router.websocket("/table/live")
async def live(socket: WebSocket, practice: bool = False) -> None:
    server: ServerState = socket.app.state.server
    await socket.accept()
    try:
        queue, player = await server.visitor(socket, practice)
        watcher = queue.watch(player)
    except StudError as error:
        return await socket.close(1008, type(error).__name__)
    sending = asyncio.create_task(_send_updates(socket, watcher))
    try:
        with suppress(StudError):  # The heartbeat tries again.
            await queue.catch_up(player)
        while (message := await socket.receive())["type"] != "websocket.disconnect":
            if message.get("text") != "here" or not server.requests.allows(id(watcher)):
                return await socket.close(1003, 'send only "here", about once a second')
            watcher.heard = time.monotonic()
    finally:
        sending.cancel()
        queue.unwatch(player, watcher)


async def _send_updates(socket: WebSocket, watcher: Watcher) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # Closed by either side.
        while True:
            for message in await watcher.messages():
                await socket.send_text(message)
