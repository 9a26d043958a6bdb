"""Everything that one server holds, and who is calling it."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from fastapi.security.utils import get_authorization_scheme_param
from starlette.requests import HTTPConnection

from caribbean_stud.casino.service import Casino
from caribbean_stud.game.rules import Rules
from caribbean_stud.web import limits
from caribbean_stud.web.problems import NoSessionError
from caribbean_stud.web.runtime.fairness import CALLER, Caller, Gate, Share, network_of
from caribbean_stud.web.runtime.heartbeat import beat
from caribbean_stud.web.runtime.lobby import Lobby
from caribbean_stud.web.runtime.queue import CasinoQueue
from caribbean_stud.web.runtime.queue import Visitor as Visitor
from caribbean_stud.web.runtime.rehearsals import Rehearsals
from caribbean_stud.web.runtime.start_up import get_ready
from caribbean_stud.web.runtime.workers import Worker

_TOKENS_REMEMBERED = 20_000


class ServerState:
    def __init__(self, casino: Casino, rules: Sequence[Rules] = (), share_address: str | None = None) -> None:
        self._thread = ThreadPoolExecutor(1, "casino")
        casino.db.keep_scratch_in_memory()
        self.queue = CasinoQueue(casino, self._thread)
        self.worker = Worker()
        self.lobby = Lobby(rules)
        self.rehearsals = Rehearsals(self._thread)
        self.share_address = share_address
        # Browsers share cookies between ports, so each database names its own.
        self.cookie = f"stud_{casino.id}"
        self.new_players = limits.Rate(*limits.NEW_PLAYERS, "new players")
        self.requests = limits.Rate(*limits.REQUESTS, "requests")
        self.strangers = limits.Rate(*limits.STRANGERS_REQUESTS, "requests")
        self.sockets = Share(limits.SOCKETS, "connections")
        self.exports = Share(limits.EXPORTS, "downloads")
        self.reviews = Gate(2, "reviews waiting")
        self._players: dict[str, int] = {}

    def token_of(self, connection: HTTPConnection) -> str:
        """Other schemes of `Authorization` are left to a proxy."""
        scheme, token = get_authorization_scheme_param(connection.headers.get("authorization"))
        return token if scheme.lower() == "bearer" else connection.cookies.get(self.cookie, "")

    async def identify(self, connection: HTTPConnection) -> int | None:
        """The player, if any. This counts the request, and says whose share its work comes out of."""
        token, network = self.token_of(connection), address_of(connection)
        if player := self._players.get(token):
            self.requests.spend(player)
        else:
            self.strangers.spend(network)
            if token and (player := await self.queue.read(lambda: self.queue.casino.players.identify(token))):
                self.remember(token, player)
        CALLER.set(Caller(network, player))
        return player

    def remember(self, token: str, player: int) -> None:
        if len(self._players) >= _TOKENS_REMEMBERED:
            del self._players[next(iter(self._players))]
        self._players[token] = player

    async def visitor(self, connection: HTTPConnection, practice: bool = False) -> Visitor:
        player = await self.identify(connection)
        if player is None:
            raise NoSessionError("there is no session: POST /api/session first, and keep its cookie")
        return self.rehearsals.of(player) if practice else Visitor(self.queue, player)

    @asynccontextmanager
    async def open(self, _: object) -> AsyncIterator[None]:
        self._thread.submit(get_ready)  # The pages load meanwhile.
        heartbeat = asyncio.create_task(beat(self.queue))
        try:
            yield
        finally:
            heartbeat.cancel()
            self.worker.close()
            self._thread.shutdown()


def address_of(connection: HTTPConnection) -> str:
    return network_of(connection.client.host if connection.client else "")
