"""Counts the dealer's possible hands for one decision: in plain Python at first, compiled once it pays."""

import threading
from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations_with_replacement
from typing import Any

lazy import numpy as np

from caribbean_stud.game.ranking import FLUSH_BY_KEY, PLAIN_BY_KEY, RANK_KEYS
from caribbean_stud.odds.counting.kernel import Kernel, in_background
from caribbean_stud.odds.counting.keys import strength_table

_PAIRED = 1 << 13

Counts = tuple[int, int, int, int]


@Kernel
def _count(player: int, qualifier: int, shown: int, gone: int, holes: Any, keys: Any, plain: Any, flush: Any) -> Counts:
    """No qualify, win, push and lose. `shown` and `gone` are sets of cards, one bit each."""
    shown_key = shown_suits = 0
    for card in range(52):
        if shown >> card & 1:
            shown_key += keys[card >> 2]
            shown_suits |= 1 << (card & 3)
    one_suit = shown_suits & (shown_suits - 1) == 0
    flush_ranks = 0
    ways = [1] * 65  # At 5 * rank + n, the ways to draw n cards of that rank.
    for rank in range(13):
        suits = ~gone >> 4 * rank & 15
        left = (suits & 1) + (suits >> 1 & 1) + (suits >> 2 & 1) + (suits >> 3)
        for drawn in range(1, 5):
            ways[5 * rank + drawn] = ways[5 * rank + drawn - 1] * (left - drawn + 1) // drawn
        if suits & shown_suits:
            flush_ranks |= 1 << rank

    beaten_below, tied_below = max(player, qualifier), max(player + 1, qualifier)
    unqualified = beaten = tied = total = 0
    for row in range(len(holes)):
        key, ranks, a, b, c, d = holes[row]
        hands = ways[a] * ways[b] * ways[c] * ways[d]
        if hands == 0:
            continue
        total += hands
        if one_suit and ranks & ~flush_ranks == 0:
            hands -= 1
            unqualified += flush[shown_key + key] < qualifier
            beaten += flush[shown_key + key] < beaten_below
            tied += flush[shown_key + key] < tied_below
        dealer = plain[shown_key + key]
        unqualified += hands * (dealer < qualifier)
        beaten += hands * (dealer < beaten_below)
        tied += hands * (dealer < tied_below)
    return unqualified, beaten - unqualified, tied - beaten, total - tied


@cache
def _holes(size: int) -> list[tuple[int, ...]]:
    """Each multiset of ranks that the hole cards can be: its key, its ranks as bits, and places in `ways`."""
    rows = []
    for hole in combinations_with_replacement(range(13), size):
        ranks = set(hole)
        bits = sum([1 << rank for rank in ranks]) if len(ranks) == size else _PAIRED
        places = [5 * rank + hole.count(rank) for rank in ranks] + [0] * (4 - len(ranks))
        rows.append((sum([RANK_KEYS[rank] for rank in hole]), bits, *places))
    return rows


class HoleCounter:
    """Runs the one kernel, uncompiled until `compile` has finished. It never waits for that."""

    def __init__(self, calls_before_compiling: int = 200) -> None:
        self._compiled: tuple[Callable[..., Counts], list[tuple[Any, ...]]] | None = None
        self._calls_left = calls_before_compiling
        self._loading: threading.Thread | None = None

    def compile(self) -> None:
        lookups = (np.array(RANK_KEYS), *strength_table())
        tables = [(np.array(_holes(size), np.uint32), *lookups) for size in range(5)]
        self._compiled = _count.compiled(0, 0, 0, 0, *tables[0]), tables

    def count(self, player: int, qualifier: int, dealer: Sequence[int], gone: int) -> Counts:
        """How a raise ends over every way to complete `dealer` from the cards not in `gone`."""
        shown, hidden = card_bits(dealer), 5 - len(dealer)
        if self._compiled:
            kernel, tables = self._compiled
            return kernel(player, qualifier, shown, gone, *tables[hidden])
        self._calls_left -= 1
        if self._loading:
            self._loading.join(0.001)  # A tight loop of calls would starve it of the GIL.
        elif self._calls_left <= 0:
            self._loading = in_background(self.compile)
        return _count.plain(player, qualifier, shown, gone, _holes(hidden), RANK_KEYS, PLAIN_BY_KEY, FLUSH_BY_KEY)


def card_bits(cards: Sequence[int]) -> int:
    bits = 0
    for card in cards:
        bits |= 1 << card
    return bits


COUNTER = HoleCounter()
