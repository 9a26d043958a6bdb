"""The server's stated limits, and the bucket that enforces a rate."""

import time
from collections import OrderedDict
from collections.abc import Hashable

from caribbean_stud.casino.errors import LimitError

REQUEST_BYTES = 64 * 1024
MESSAGE_BYTES = 1024
SOCKETS = 10_000
OPEN_FILES = 24_000
"""Every socket, and more than as many connections for requests."""
EXPORTS = 200
REHEARSALS = 200
REHEARSAL_IDLE_SECONDS = 900
REHEARSAL_BYTES = 8 * 1024 * 1024
JOBS_WAITING = 1000
LAB_TEXT_LENGTH = 400
LAB_ROUNDS = 100_000
LAB_RISK_WORK = 500_000_000
"""Rounds times the balances that are still possible: a second or two."""

REQUESTS = (50, 500)
"""A second, and in a burst, for each player."""
STRANGERS_REQUESTS = (100, 5000)
"""The same for each address, until a cookie is recognised. A whole room may share one address."""
NEW_PLAYERS = (1, 5000)
"""A second, and in a burst, for each address."""

PER_PLAYER = 16
"""Of each shared thing, such as sockets or waiting jobs."""
RETRY_SECONDS = frozendict({429: 1, 503: 5})

PING_SECONDS, PONG_SECONDS = 3, 4
"""The server pings each socket this often, and drops it if the answer takes that long."""
HEARTBEAT_SECONDS = 2

_REMEMBERED = 50_000


class Rate:
    """A token bucket for each key."""

    def __init__(self, per_second: float, burst: int, what: str) -> None:
        self._per_second, self._burst, self._what = per_second, burst, what
        self._buckets: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()

    def spend(self, key: Hashable) -> None:
        if not self.allows(key):
            raise LimitError(f"too many {self._what}: the limit is {self._per_second:g} a second")

    def allows(self, key: Hashable = None) -> bool:
        now = time.monotonic()
        tokens, then = self._buckets.pop(key, (self._burst, now))
        tokens = min(self._burst, tokens + (now - then) * self._per_second)
        self._buckets[key] = (tokens - 1 if tokens >= 1 else tokens, now)
        if len(self._buckets) > _REMEMBERED:
            self._buckets.popitem(last=False)
        return tokens >= 1
