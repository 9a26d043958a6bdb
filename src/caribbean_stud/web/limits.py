"""The server's stated limits, and the bucket that enforces a rate."""

import time
from collections import OrderedDict
from collections.abc import Hashable

from caribbean_stud.casino.errors import LimitError

REQUEST_BYTES = 64 * 1024
MESSAGE_BYTES = 1024
SOCKETS_PER_PLAYER = 16
REHEARSALS = 100
REHEARSAL_BYTES = 8 * 1024 * 1024
LAB_JOBS_WAITING = 16

REQUESTS = (50, 500)
"""A second, and in a burst: for each player or, without one, each address."""
NEW_PLAYERS = (1, 5000)
"""A second, and in a burst, for each address."""

_REMEMBERED = 50_000


class Rate:
    """A token bucket for each key."""

    def __init__(self, per_second: float, burst: int, what: str) -> None:
        self._per_second, self._burst, self._what = per_second, burst, what
        self._buckets: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()

    def spend(self, key: Hashable) -> None:
        now = time.monotonic()
        tokens, then = self._buckets.pop(key, (self._burst, now))
        tokens = min(self._burst, tokens + (now - then) * self._per_second)
        self._buckets[key] = (tokens - 1 if tokens >= 1 else tokens, now)
        if len(self._buckets) > _REMEMBERED:
            self._buckets.popitem(last=False)
        if tokens < 1:
            raise LimitError(f"too many {self._what}: the limit is {self._per_second:g} a second")
