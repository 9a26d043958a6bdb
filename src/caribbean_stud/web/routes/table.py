"""Sitting down and playing."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import Field, StrictBool, StrictInt

from caribbean_stud.casino.errors import NotSeatedError
from caribbean_stud.casino.table import playing
from caribbean_stud.casino.table.state import Table
from caribbean_stud.casino.table.views import Scene
from caribbean_stud.game.cards import Card
from caribbean_stud.game.errors import InputError
from caribbean_stud.game.moves import Action, Exchange
from caribbean_stud.game.rules import Rules
from caribbean_stud.web.routes.actions import table_action
from caribbean_stud.web.routes.requests import (
    MAX_ID,
    SCENE,
    AmountIn,
    Body,
    Guest,
    MoveRoute,
    perform,
    scene_response,
    server_of,
    shown_visitor,
)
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
    card: Card | None = None
    """The one to give up, if the action is `exchange`."""
    warn: StrictBool = False
    """If your coach is set to warn, hold a mistake back and show the advice instead."""


class NewTable(Body):
    rules: str | None = None
    """A key from the lobby. Without one, keep the seat that you have, or open the first table on offer."""


class Invitation(Body):
    table: str = Field(max_length=64)


class SittingOut(Body):
    out: StrictBool


class Clock(Body):
    seconds: StrictInt


class Seat(Body):
    seat: StrictInt


class Rehearsal(Body):
    rules: dict[str, Any] = Field(examples=[{"extends": "online"}])
    """The keys of a rules file."""
    bankroll: AmountIn = 1000
    meter: AmountIn | None = None
    seed: StrictInt | None = Field(None, ge=0, le=MAX_ID)
    """With one, the same bets get the same cards."""


@dataclass(frozen=True)
class Offer:
    key: str
    rules: Rules


@table_action(moves, "/table/bet")
def bet(guest: Guest, body: NewBet) -> Table:
    """Place your bets. The cards are dealt when everyone has bet or the clock runs out. Safe to repeat."""
    casino, seed = guest.casino, guest.seed if body.seed is None else body.seed
    return playing.bet(
        casino.db, casino.tables, guest.player, body.commitment, body.ante, body.jackpot, body.bonus, seed
    )


@table_action(moves, "/table/act")
def act(guest: Guest, body: Choice) -> Table:
    """One of `you.play.actions`. Safe to repeat."""
    if (body.action is Action.EXCHANGE) != (body.card is not None):
        raise InputError("an exchange takes the card to give up, and no other action takes one", "card")
    move = Exchange(body.card) if body.card else body.action
    return playing.act(guest.casino.db, guest.casino.tables, guest.player, body.round, move, body.warn)


@table_action(router, "/table/take-back")
def take_back(guest: Guest) -> Scene:
    """Take back a bet that has not been dealt."""
    return guest.casino.take_back(guest.player)


@table_action(router, "/table/hint")
def hint(guest: Guest) -> Scene:
    """Put the coach's advice in `you.play.lesson`. History records that it was shown."""
    return guest.casino.hint(guest.player)


@router.get("/lobby", openapi_extra={"security": []})
async def lobby(request: Request) -> list[Offer]:
    """The rules that a new table can have."""
    await server_of(request).identify(request)
    return [Offer(key, rules) for key, rules in server_of(request).lobby.offered.items()]


@router.get("/table", response_model=Scene)
async def look(guest: Guest) -> Response:
    """Your table as you may see it. The WebSocket at `/api/table/live` sends the same whenever it changes."""
    return scene_response(await guest.queue.read(lambda: guest.casino.look(guest.player)))


@router.post("/table", responses=SCENE)
async def sit(request: Request, guest: Guest, body: NewTable | None = None) -> Response:
    """Open a table of your own, leaving the one you are at."""
    key = body.rules if body else None
    lobby = server_of(request).lobby
    rules = lobby.rules(key)

    def take_seat() -> Scene:
        if key is None:
            with suppress(NotSeatedError):
                return guest.casino.look(guest.player)
        return lobby.open_table(guest.casino, guest.player, rules)

    return await perform(guest, take_seat)


@router.delete("/table", status_code=204)
async def leave(guest: Guest) -> None:
    """Give up your seat. A bet that has not been dealt comes back; in the middle of a hand it is refused."""
    await guest.queue.write(lambda: guest.casino.leave(guest.player))


@router.get("/table/rules")
async def table_rules(guest: Guest) -> Rules:
    """The rules of your table, as the keys of a rules file. They change only with `table.rules_id`."""
    return await guest.queue.read(lambda: guest.casino.rules_at(guest.player))


@router.get("/table/invitation")
async def invitation(request: Request, guest: Guest) -> Link:
    """The link that seats others at your table."""
    scene = await guest.queue.read(lambda: guest.casino.look(guest.player))
    return link_to(request, f"/?table={scene.table.id}")


@table_action(router, "/table/join")
def join(guest: Guest, body: Invitation) -> Scene:
    return guest.casino.join(guest.player, body.table)


@table_action(router, "/table/sit-out")
def sit_out(guest: Guest, body: SittingOut) -> Scene:
    """Tell the table not to wait for your bet, or to wait again."""
    return guest.casino.sit_out(guest.player, body.out)


@table_action(router, "/table/clock")
def set_clock(guest: Guest, body: Clock) -> Scene:
    """Only for the host."""
    return guest.casino.set_clock(guest.player, body.seconds)


@table_action(router, "/table/free-seat")
def free_seat(guest: Guest, body: Seat) -> Scene:
    """Only for the host. Refused while that seat is playing a hand."""
    return guest.casino.free_seat(guest.player, body.seat)


@table_action(router, "/table/start-again")
def start_again(guest: Guest) -> Scene:
    """Go back to the opening bankroll, if `you.may_start_again`."""
    return guest.casino.start_again(guest.player)


@router.post("/rehearsal", responses=SCENE)
async def rehearse(request: Request, body: Rehearsal) -> Response:
    """Sit at any rules, apart from the real bankroll and meters. Then add `?practice=true` to other calls."""
    server = server_of(request)
    guest = await shown_visitor(request)
    rules = Rules.from_dict(body.rules)
    return await look(await server.rehearsals.start(guest, rules, body.bankroll, body.meter, body.seed))
