"""Where a casino gets its chance and its time. Tests pass in their own; no command or route can."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
lazy from random import Random

from caribbean_stud.game.rules import Rules
from caribbean_stud.game.shuffle import Deck, new_secret
lazy from caribbean_stud.casino.drills.questions import Puzzle


@dataclass(frozen=True)
class Sources:
    secret: Callable[[], bytes] = new_secret
    deck: Callable[[bytes, Mapping[int, str]], Deck] = Deck.fair
    date: Callable[[], float] = time.time
    puzzles: Mapping[str, Callable[[Rules, Random], Puzzle]] = field(default_factory=dict)
    """By drill, what sets its questions in place of its own shoe."""
    stopwatch: Callable[[], float] = time.monotonic


REAL = Sources()
