"""Sessions, settings, and links to other devices."""

from dataclasses import dataclass

from fastapi import APIRouter, Request, Response
from pydantic import Field, StrictBool

from caribbean_stud.casino import history
from caribbean_stud.casino.players import MAX_NAME_LENGTH, CoachMode
from caribbean_stud.casino.service import Casino
from caribbean_stud.game.money import Money
from caribbean_stud.web.routes.requests import Body, Guest, server_of
from caribbean_stud.web.runtime.state import Visitor, address_of
from caribbean_stud.web.sharing import Link, link_to

router = APIRouter(tags=["players"])

_COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow. Each visit renews it.


class NewSession(Body):
    name: str | None = Field(None, description=f"Up to {MAX_NAME_LENGTH} characters.")


class Settings(NewSession):
    auto_declare: StrictBool | None = None
    coach: CoachMode | None = None


class LinkCode(Body):
    code: str


@dataclass(frozen=True)
class Me:
    id: str
    """Tells this player, in this casino, from any other. It grants nothing."""
    name: str
    balance: Money
    auto_declare: bool
    coach: CoachMode
    has_played: bool
    table: str | None


def _describe(casino: Casino, player: int) -> Me:
    with casino.db.read():
        me, table = casino.players.get(player), casino.tables.find(player)
        played = bool(table and table.seat_in_play(player)) or any(history.entries(casino.db, player, limit=1))
        settings = (me.name, me.balance, me.auto_declare, me.coach)
        return Me(f"{casino.id}-{player}", *settings, played, table.id if table else None)


async def _sign_in(request: Request, response: Response, player: int, token: str) -> Me:
    server = server_of(request)
    server.remember(token, player)
    secure = request.url.scheme == "https"
    response.set_cookie(server.cookie, token, _COOKIE_SECONDS, httponly=True, samesite="strict", secure=secure)
    return await get_me(Visitor(server.queue, player))


@router.post("/session", openapi_extra={"security": []})
async def start_session(request: Request, response: Response, body: NewSession | None = None) -> Me:
    """Become a new player with 1,000 and get the session cookie. With a valid cookie, stay who you are."""
    server = server_of(request)
    if player := await server.identify(request):
        return await _sign_in(request, response, player, request.cookies[server.cookie])
    server.new_players.spend(address_of(request))
    player, token = await server.queue.write(lambda: server.queue.casino.players.register(body.name if body else None))
    return await _sign_in(request, response, player, token)


@router.post("/session/link", openapi_extra={"security": []})
async def use_link(request: Request, response: Response, body: LinkCode) -> Me:
    """Become the player who made this one-use code."""
    server = server_of(request)
    server.strangers.spend(address_of(request))
    player, token = await server.queue.write(lambda: server.queue.casino.players.use_link(body.code))
    return await _sign_in(request, response, player, token)


@router.get("/me")
async def get_me(guest: Guest) -> Me:
    return await guest.queue.read(lambda: _describe(guest.casino, guest.player))


@router.patch("/me")
async def change_settings(guest: Guest, body: Settings) -> Me:
    await guest.queue.write(lambda: guest.casino.configure(guest.player, **body.model_dump()))
    return await get_me(guest)


@router.post("/me/link")
async def make_link(request: Request) -> Link:
    """A link that signs one more device in as you. It works once, within ten minutes."""
    guest = await server_of(request).visitor(request)
    code = await guest.queue.write(lambda: guest.casino.players.make_link(guest.player))
    return link_to(request, f"/#link={code}")  # A fragment is never sent, so it reaches no log.
