"""Sessions, settings, and links to other devices."""

from dataclasses import dataclass

from fastapi import APIRouter, Request, Response
from pydantic import Field, StrictBool

from caribbean_stud.casino.belongings import belongings
from caribbean_stud.casino.players import MAX_NAME_LENGTH, CoachMode
from caribbean_stud.casino.service import Casino
from caribbean_stud.game.errors import IllegalActionError
from caribbean_stud.game.money import Money
from caribbean_stud.web.routes.requests import Body, Guest, public_id, server_of, shown_visitor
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
    replace: StrictBool = False
    """Go ahead even though the present player has something stored, which this session then leaves behind."""


@dataclass(frozen=True)
class Me:
    id: str
    """Tells this player, in this casino, from any other. It grants nothing. Send it as the header `X-Player`,
    and a request is refused if the cookie has become someone else's."""
    name: str
    balance: Money
    auto_declare: bool
    coach: CoachMode
    has_played: bool
    """The player has something stored: rounds, a bet, drills, a name or settings."""
    table: str | None


def _describe(guest: Visitor) -> Me:
    casino, player = guest.casino, guest.player
    with casino.db.read():
        me, table = casino.players.get(player), casino.tables.find(player)
        settings = (me.name, me.balance, me.auto_declare, me.coach)
        return Me(public_id(guest), *settings, bool(belongings(casino, player)), table.id if table else None)


def _listed(things: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(things[:-1]), things[-1]]))


def _stand_up(casino: Casino, player: int) -> None:
    """Nobody is to wait for a player who has been replaced. A hand that was dealt keeps its seat until it ends."""
    try:
        casino.leave(player)
    except IllegalActionError:
        if not casino.tables.of(player).is_competing(player):  # A tournament's clock plays for it.
            casino.sit_out(player)


async def _sign_in(request: Request, response: Response, player: int, token: str) -> Me:
    server = server_of(request)
    server.remember(token, player)
    secure = request.url.scheme == "https"
    path = request.scope["root_path"] or "/"
    response.set_cookie(
        server.cookie, token, _COOKIE_SECONDS, path=path, httponly=True, samesite="strict", secure=secure
    )
    return await get_me(Visitor(server.queue, player))


@router.post("/session", openapi_extra={"security": []})
async def start_session(request: Request, response: Response, body: NewSession | None = None) -> Me:
    """Become a new player with 1,000 and get the session cookie. With a valid cookie, stay who you are."""
    server = server_of(request)
    if player := await server.identify(request):
        return await _sign_in(request, response, player, server.token_of(request))
    server.new_players.spend(address_of(request))
    player, token = await server.queue.write(lambda: server.queue.casino.players.register(body.name if body else None))
    return await _sign_in(request, response, player, token)


@router.post("/session/link", openapi_extra={"security": []})
async def use_link(request: Request, response: Response, body: LinkCode) -> Me:
    """Become the player who made this one-use code. If that would leave anything behind, the refusal says what."""
    server = server_of(request)
    server.strangers.spend(address_of(request))
    casino = server.queue.casino
    present = (await shown_visitor(request)).player if await server.identify(request) else None

    def switch() -> tuple[int, str]:
        with casino.db.write():  # A refusal leaves the link unused.
            player, token = casino.players.use_link(body.code)
            if present and present != player:
                if not body.replace and (left := belongings(casino, present)):
                    raise IllegalActionError(f"switching player would leave behind {_listed(left)}")
                _stand_up(casino, present)
            return player, token

    player, token = await server.queue.write(switch)
    return await _sign_in(request, response, player, token)


@router.get("/me")
async def get_me(guest: Guest) -> Me:
    return await guest.queue.read(lambda: _describe(guest))


@router.patch("/me")
async def change_settings(guest: Guest, body: Settings) -> Me:
    await guest.queue.write(lambda: guest.casino.configure(guest.player, **body.model_dump()))
    return await get_me(guest)


@router.post("/me/link")
async def make_link(request: Request) -> Link:
    """A link that signs one more device in as you. It works once, within ten minutes."""
    guest = await shown_visitor(request)
    code = await guest.queue.write(lambda: guest.casino.players.make_link(guest.player))
    return link_to(request, f"/#link={code}")  # A fragment is never sent, so it reaches no log.
