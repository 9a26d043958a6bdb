"""Sharing what is limited, so that a class behind one address has room and nobody starves the rest."""

import asyncio
import ipaddress
from collections import Counter, deque
from collections.abc import AsyncIterator, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import NamedTuple

from caribbean_stud.casino.errors import LimitError
from caribbean_stud.web.limits import JOBS_WAITING, PER_PLAYER

_LEFT_FOR_OTHERS = 3


class Caller(NamedTuple):
    network: str
    player: int | None


_THE_SERVER = Caller("", None)
CALLER = ContextVar("caller", default=_THE_SERVER)
"""Whose request is being served."""


@lru_cache(maxsize=4096)
def network_of(address: str) -> str:
    """An IPv4 address, or the /48 around an IPv6 one: a single subscriber may be given all of that."""
    try:
        ip = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 48), strict=False))


class Share:
    """A stock of something. A network may take more until it holds a third of what is still free.

    So the first can take a quarter of the whole, each later one a quarter of the rest, and a newcomer the last.
    """

    def __init__(self, total: int, what: str) -> None:
        self._total, self._what = total, what
        self._holders: dict[Hashable, Caller] = {}
        self._held: Counter[str | int | None] = Counter()

    def refusal(self) -> str | None:
        """Why the caller can't have another."""
        (network, player), free = CALLER.get(), self._total - len(self._holders)
        if free <= 0:
            return f"the server has too many {self._what}: try again later"
        if player and self._held[player] >= PER_PLAYER:
            return f"a player may have {PER_PLAYER} {self._what} at most"
        if self._held[network] * _LEFT_FOR_OTHERS >= free:
            return f"your network has its share of this server's {self._what}: try again later"
        return None

    def check(self) -> None:
        if refusal := self.refusal():
            raise LimitError(refusal)

    def take(self, thing: Hashable) -> None:
        self.check()
        self._holders[thing] = CALLER.get()
        self._held.update(CALLER.get())

    def release(self, thing: Hashable) -> None:
        for holder in self._holders.pop(thing, ()):
            self._held[holder] -= 1
            if not self._held[holder]:
                del self._held[holder]

    @contextmanager
    def holding(self) -> Iterator[None]:
        self.take(thing := object())
        try:
            yield
        finally:
            self.release(thing)


class Turns[T]:
    """A queue in which networks take turns, as do the players within each. A player's own items stay in order."""

    def __init__(self) -> None:
        self._networks: dict[str, dict[int | None, deque[T]]] = {}
        self._length = 0

    def __len__(self) -> int:
        return self._length

    def add(self, item: T) -> None:
        network, player = CALLER.get()
        self._networks.setdefault(network, {}).setdefault(player, deque()).append(item)
        self._length += 1

    def pop(self) -> T:
        players = self._networks.pop(network := next(iter(self._networks)))
        items = players.pop(player := next(iter(players)))
        item = items.popleft()
        if items:
            players[player] = items
        if players:
            self._networks[network] = players
        self._length -= 1
        return item


class Gate:
    """Lets so many slow jobs run at once. The rest wait their turn."""

    def __init__(self, width: int, what: str) -> None:
        self._free = width
        self._places = Share(JOBS_WAITING, what)
        self._waiting: Turns[asyncio.Future[None]] = Turns()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        with self._places.holding():
            self._waiting.add(admitted := asyncio.get_running_loop().create_future())
            self._admit()
            try:
                await admitted
                yield
            finally:
                self._free += not admitted.cancelled()
                self._admit()

    def _admit(self) -> None:
        while self._free and self._waiting:
            if not (admitted := self._waiting.pop()).cancelled():
                self._free -= 1
                admitted.set_result(None)
