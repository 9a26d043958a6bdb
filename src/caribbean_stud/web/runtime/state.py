"""Everything that one server holds, and the heartbeat that keeps its tables moving."""

import asyncio
import logging
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial
from typing import NamedTuple

from starlette.requests import HTTPConnection

from caribbean_stud.casino import upkeep
from caribbean_stud.casino.errors import NotFoundError, StorageError
from caribbean_stud.casino.service import Casino
from caribbean_stud.game.errors import unknown
from caribbean_stud.game.rules import PRESETS, Rules
from caribbean_stud.web import limits
from caribbean_stud.web.problems import NoSessionError
from caribbean_stud.web.runtime.queue import CasinoQueue
from caribbean_stud.web.runtime.workers import Worker

_BEAT_SECONDS = 0.5
_TOKENS_REMEMBERED = 20_000
_log = logging.getLogger(__name__)


class Visitor(NamedTuple):
    queue: CasinoQueue
    player: int

    @property
    def casino(self) -> Casino:
        return self.queue.casino


class ServerState:
    def __init__(self, casino: Casino, rules: Sequence[Rules] = (), share_address: str | None = None) -> None:
        self._thread = ThreadPoolExecutor(1, "casino")
        self.queue = CasinoQueue(casino, self._thread)
        self.worker = Worker()
        self.offered = _by_key([*rules, *map(Rules.load, PRESETS)])
        self.share_address = share_address
        # Browsers share cookies between ports, so each database names its own.
        self.cookie = f"stud_{casino.id}"
        self.new_players = limits.Rate(*limits.NEW_PLAYERS, "new players")
        self.requests = limits.Rate(*limits.REQUESTS, "requests")
        self.strangers = limits.Rate(*limits.STRANGERS_REQUESTS, "requests")
        self._players: dict[str, int] = {}
        self._rehearsals: OrderedDict[int, Visitor] = OrderedDict()

    def rules_on_offer(self, key: str | None) -> Rules:
        """The rules with this key in the lobby; by default, the first."""
        if key is not None and key not in self.offered:
            raise unknown("table", key, self.offered)
        return self.offered[key or next(iter(self.offered))]

    async def identify(self, connection: HTTPConnection) -> int | None:
        token = connection.cookies.get(self.cookie, "")
        if player := self._players.get(token):
            self.requests.spend(player)
            return player
        self.strangers.spend(address_of(connection))
        player = await self.queue.read(lambda: self.queue.casino.players.identify(token)) if token else None
        if player:
            self.remember(token, player)
        return player

    def remember(self, token: str, player: int) -> None:
        if len(self._players) >= _TOKENS_REMEMBERED:
            del self._players[next(iter(self._players))]
        self._players[token] = player

    async def visitor(self, connection: HTTPConnection, practice: bool = False) -> Visitor:
        player = await self.identify(connection)
        if player is None:
            raise NoSessionError("there is no session: POST /api/session first, and keep its cookie")
        if not practice:
            return Visitor(self.queue, player)
        if player not in self._rehearsals:
            raise NotFoundError("that rehearsal has ended: start another from the odds lab")
        self._rehearsals.move_to_end(player)
        return self._rehearsals[player]

    async def rehearse(self, player: int, rules: Rules, bankroll: str | float, meter: str | float | None) -> Visitor:
        """Give a player a casino of their own, in memory, in place of any earlier one."""

        def open_rehearsal() -> Visitor:
            casino, real = Casino.practice(rules, bankroll, meter), self.queue.casino.players.get(player)
            casino.db.limit_size(limits.REHEARSAL_BYTES)
            stand_in, _ = casino.players.register(real.name)
            casino.configure(stand_in, auto_declare=real.auto_declare, coach=real.coach)
            casino.sit(stand_in, rules)
            return Visitor(CasinoQueue(casino, self._thread), stand_in)

        rehearsal = await self.queue.read(open_rehearsal)
        self._rehearsals.pop(player, None)
        self._rehearsals[player] = rehearsal
        if len(self._rehearsals) > limits.REHEARSALS:
            self._rehearsals.popitem(last=False)
        return rehearsal

    @asynccontextmanager
    async def open(self, _: object) -> AsyncIterator[None]:
        heartbeat = asyncio.create_task(self._beat())
        try:
            yield
        finally:
            heartbeat.cancel()
            self.worker.close()
            self._thread.shutdown()

    async def _beat(self) -> None:
        queue, casino, next_tick, complaint = self.queue, self.queue.casino, 0.0, ""
        while True:
            started = time.monotonic()
            try:
                if time.monotonic() >= next_tick:
                    next_tick = time.monotonic() + upkeep.TICK_SECONDS
                    await queue.write(partial(upkeep.tick, casino, set(queue.watchers)))
                    await queue.write(partial(upkeep.free_idle_seats, casino))
                    complaint = ""
                if await queue.read(casino.tables.out_of_time):
                    await queue.write(partial(upkeep.run_clocks, casino, queue.attentive()))
                await queue.catch_up()
            except StorageError as error:
                if complaint != (complaint := str(error)):
                    _log.error("Error: %s", error)
            except Exception:  # The clocks of other tables must go on.
                _log.exception("The heartbeat failed.")
            await asyncio.sleep(max(0, started + _BEAT_SECONDS - time.monotonic()))


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def _by_key(offered: Sequence[Rules]) -> dict[str, Rules]:
    keyed: dict[str, Rules] = {}
    for rules in dict.fromkeys(offered):
        keyed[rules.name if rules.name not in keyed else f"{rules.name} ({len(keyed) + 1})"] = rules
    return keyed
