"""The same walk as `walk`, over every balance within reach. A sitting of ordinary size is done before Numba loads."""

from collections.abc import Iterator, Sequence
from math import gcd, log

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from caribbean_stud.odds.counting.sitting.walk import NEGLIGIBLE, Distribution, Steps, step_arrays

_MOST_PRODUCTS = 1_000_000_000  # These take about as long as Numba takes to load and do the job.
_PRODUCTS_A_ROUND = 15_000  # What NumPy's calls cost, beside the arithmetic.
_MOST_IN_MEMORY = 4_000_000


class Grid:
    """Place i holds the chance of the balance `lowest + i * unit`."""

    def __init__(self, start: int, steps: Steps, high: int, rounds: int) -> None:
        self._start, self._high, self._rounds = start, high, rounds
        self._steps = {least: step_arrays(moves) for least, moves in steps.items()}
        every = [move for moves in steps.values() for move in moves]
        self._unit, self._moves, self._longest = gcd(*every), len(every), max(map(abs, every))
        # A side bet can shift every move alike. Then only one place in so many is in play in any one round.
        self._period, self._shift = gcd(*(move - every[0] for move in every)) // self._unit or 1, every[0] // self._unit
        down = min(self._reach(-1), max(start - min(steps) + self._longest, 0))
        up = min(self._reach(1), max(high - start + self._longest, 0))
        self._lowest = start - down // self._unit * self._unit
        self._size = down // self._unit + up // self._unit + 1

    def _reach(self, direction: int) -> int:
        """How far the balance can get that way, at any time, by Chernoff's bound."""
        tilts = np.geomspace(1e-4, 200, 80) / self._longest
        growth = [np.log(np.exp(np.outer(tilts, direction * moves)) @ odds) for moves, odds in self._steps.values()]
        return int(((self._rounds * np.max(growth, axis=0, initial=0) - log(NEGLIGIBLE)) / tilts).min())

    def is_quick(self, max_work: int) -> bool:
        places = self._size + self._longest // self._unit
        products = places * self._moves // self._period + places
        calls = _PRODUCTS_A_ROUND * len(self._steps)
        return (
            products <= _MOST_IN_MEMORY
            and self._rounds * (products + calls) <= _MOST_PRODUCTS
            and self._rounds * self._size // self._period <= max_work
        )

    def play(self, stops: Sequence[int]) -> Iterator[Distribution]:
        """The balances in ascending order and their chances, after each of these numbers of rounds."""
        balances = self._lowest + self._unit * np.arange(self._size)
        chances, stopped = (balances == self._start).astype(np.float64), np.zeros(self._size)
        margin = self._longest // self._unit
        edges = np.searchsorted(balances, [min(least, self._high) for least in (*self._steps, self._high)]).tolist()
        playing, bands = slice(edges[0], edges[-1]), []
        for first, end, (moves, odds) in zip(edges, edges[1:], self._steps.values(), strict=False):
            padded = np.zeros(self._size + 2 * margin)
            shifted = sliding_window_view(padded, self._size)
            bands.append((slice(first, end), padded[margin:], shifted, margin - moves // self._unit, odds))

        played, origin = 0, (self._start - self._lowest) // self._unit
        for stop in stops:
            for ended in range(played + 1, stop + 1):
                reached = slice((origin + ended * self._shift) % self._period, None, self._period)
                for band, before, *_ in bands:
                    before[band] = chances[band]
                chances[playing] = 0
                for _, _, shifted, rows, odds in bands:
                    chances[reached] += np.einsum("m,mb->b", odds, shifted[rows, reached])
            played, now = stop, chances + stopped
            yield balances, now
            # Apart, the sittings that have stopped can't round away the small chances that follow them.
            stopped, chances = now.copy(), np.zeros(self._size)
            chances[playing], stopped[playing] = now[playing] * (now[playing] >= NEGLIGIBLE), 0
