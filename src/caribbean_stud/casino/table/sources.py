"""Where a casino gets its chance and its time. Tests pass in their own; no command or route can."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from caribbean_stud.game.shuffle import Deck, new_secret


@dataclass(frozen=True)
class Sources:
    secret: Callable[[], bytes] = new_secret
    deck: Callable[[bytes, Mapping[int, str]], Deck] = Deck.fair
    date: Callable[[], float] = time.time
    stopwatch: Callable[[], float] = time.monotonic


REAL = Sources()
