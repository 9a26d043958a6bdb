"""The exact distribution of a balance, one round after another.

Most results are whole antes, so the distribution is kept as runs of balances one ante apart. A capped or
fractional win starts a run between the others, and a huge one a run far away; neither costs a finer grid.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from math import log, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from caribbean_stud.odds.counting.kernel import Kernel

MAX_CENTS = 1 << 61
MAX_BALANCES = 3_000_000
NEGLIGIBLE = 1e-24
_RUN_COST = 8  # Placing a run costs about as much as this many balances.
_GAP = 16  # Runs this close are joined.
_SLICES = 200  # Of the limit on work. Ctrl-C is heard between them.
_PILOT = 0.02  # After this share of the limit, the rest of the work is forecast.
_OVERRUN = 1.5  # A walk that the forecast admits may pass the limit by this much.

Distribution = tuple[NDArray[np.int64], NDArray[np.float64]]
Steps = Mapping[int, Mapping[int, Fraction]]
"""The chance of each move in cents, by the lowest balance that plays that way, in ascending order."""


class TooLargeError(Exception):
    """The walk would pass its limit on work or on memory."""


class Walk:
    """A balance in cents that moves by `steps` until it is too low for any, or reaches `high`."""

    def __init__(self, start: int, steps: Steps, stride: int, high: int) -> None:
        self._shape = stride, min(steps), high
        moves, chances = zip(*map(step_arrays, steps.values()), strict=True)
        bands = np.repeat(list(pairwise([*steps, MAX_CENTS])), list(map(len, moves)), axis=0)
        self._steps, self._usual = (np.concatenate(moves), np.concatenate(chances), bands), (moves[-1], chances[-1])
        # A run is its first balance, its place in `_chances`, and its length.
        self._runs = np.array([[start, 0, 1]], np.int64)
        self._chances = np.ones(1)
        self._stopped: Distribution = np.zeros(0, np.int64), np.zeros(0)
        self._start, self._played, self._work = start, 0, 0
        self._costs: list[tuple[int, int]] = []  # Some of the rounds so far, and the work of each.

    def play(self, stops: Sequence[int], max_work: int) -> Iterator[Distribution]:
        """The balances in ascending order and their chances, after each of these numbers of rounds.

        A job that is too large is refused early.
        """
        pilot, admitted = _PILOT * max_work, False
        for stop in stops:
            while self._played < stop:
                self._advance(stop - self._played, max_work // _SLICES)
                if not admitted and self._work > pilot and len(self._costs) > 1:
                    ahead = self._forecast(stops[-1])
                    if self._work + ahead.sum() > max_work or ahead.max(initial=0) > MAX_BALANCES:
                        raise TooLargeError
                    admitted = True
                if self._work > _OVERRUN * max_work:
                    raise TooLargeError
            self._set_aside()
            yield self._with_stopped(*self._cells())

    def _advance(self, rounds: int, budget: int) -> None:
        self._runs, self._chances, played, work, cost = _advance(
            self._runs, self._chances, self._steps, self._shape, rounds, budget
        )
        if cost < 0:
            raise TooLargeError
        self._played, self._work = self._played + played, self._work + work
        self._costs.append((self._played, cost))

    def _forecast(self, rounds: int) -> NDArray[np.float64]:
        """The work of each round to come: the balances spread like a bell curve, and fill it in as they have so far."""
        (moves, chances), (_, low, high) = self._usual, self._shape
        mean, played = chances @ moves, np.arange(rounds + 1)
        reach = sqrt(-2 * log(NEGLIGIBLE) * (chances @ (moves - mean) ** 2)) * np.sqrt(played)
        centre = self._start + mean * played
        spans = np.maximum(np.minimum(centre + reach, high) - np.maximum(centre - reach, low), 0)
        now, cost = self._costs[-1]
        then, earlier = min(self._costs[:-1], key=lambda entry: abs(2 * entry[0] - now))
        if not (cost and spans[now] and spans[then]):
            return np.zeros(0)  # The sittings have all but ended.
        filling = max(log(cost / earlier / max(spans[now] / spans[then], 1), now / then), 0)
        return np.asarray(cost * spans[now + 1 :] / spans[now] * (played[now + 1 :] / now) ** filling)

    def _set_aside(self) -> None:
        """Apart, the sittings that have stopped can't round away the small chances that follow them."""
        balances, places = self._cells()
        stopped = (balances < self._shape[1]) | (balances >= self._shape[2])
        self._stopped = self._with_stopped(balances[stopped], places[stopped])
        self._chances[places[stopped]] = 0

    def _cells(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        starts, places, lengths = self._runs.T
        along = np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths, lengths)
        return np.repeat(starts, lengths) + along * self._shape[0], np.repeat(places, lengths) + along

    def _with_stopped(self, balances: NDArray[np.int64], places: NDArray[np.int64]) -> Distribution:
        balances = np.concatenate([self._stopped[0], balances])
        order = np.argsort(balances, kind="stable")
        firsts = np.flatnonzero(np.diff(balances[order], prepend=-1))
        chances = np.concatenate([self._stopped[1], self._chances[places]])
        return balances[order[firsts]], np.add.reduceat(chances[order], firsts)


def step_arrays(moves: Mapping[int, Fraction]) -> Distribution:
    """Each chance takes up the rounding of the larger ones. A sum off by 1e-16 would grow round after round."""
    chances, rounded, error = list(moves.values()), np.zeros(len(moves)), Fraction()
    for place in sorted(range(len(chances)), key=chances.__getitem__, reverse=True):
        rounded[place] = chances[place] + error
        error += chances[place] - Fraction(rounded[place])
    return np.array(list(moves), np.int64), rounded


@Kernel
def _advance(
    runs: Any, chances: Any, steps: Any, shape: Any, rounds: int, budget: int
) -> tuple[Any, Any, int, int, int]:
    """Plays until the rounds or the budget are spent.

    Returns the runs, the chances, the rounds played, their work, and the last one's: -1 if it is too large.
    """
    stride, low, high = shape
    moves, move_chances, bands = steps
    lane = 2 * MAX_CENTS // stride  # Keys put the balances of one remainder side by side, in order.
    work = cost = 0
    for played in range(rounds):
        # Cut each run into pieces: the stopped ends stay put, and the middle moves by each step.
        most = len(runs) * (len(moves) + 2)
        if most * _RUN_COST > MAX_BALANCES:
            return runs, chances, played, work, -1
        keys, weights, pieces = np.empty(most, np.int64), np.empty(most), np.empty((most, 3), np.int64)
        count = playing = 0
        for index in range(len(runs)):
            start, place, length = runs[index, 0], runs[index, 1], runs[index, 2]
            first = min(max(-((start - low) // stride), 0), length)
            last = min(max(-((start - high) // stride), first), length)
            playing += last - first
            for move in range(-2, len(moves)):
                begin = 0 if move == -2 else last if move == -1 else first
                end = first if move == -2 else length if move == -1 else last
                if move >= 0 and bands[move, 0] > low:
                    begin = max(begin, -((start - bands[move, 0]) // stride))
                if move >= 0 and bands[move, 1] < high:
                    end = min(end, -((start - bands[move, 1]) // stride))
                if begin < end:
                    balance = start + begin * stride + (moves[move] if move >= 0 else 0)
                    keys[count] = balance % stride * lane + balance // stride
                    weights[count] = move_chances[move] if move >= 0 else 1.0
                    pieces[count, 0], pieces[count, 1] = place + begin, end - begin
                    count += 1
        if playing == 0:
            return runs, chances, rounds, work, 0

        # Join the pieces that overlap into new runs, and find each piece its place.
        joined = np.empty((count, 3), np.int64)
        size = made = base = 0
        for piece in np.argsort(keys[:count], kind="mergesort"):
            key = keys[piece]
            if made == 0 or key - base > size + _GAP:
                base = key - size
                joined[made, 0], joined[made, 1] = key % lane * stride + key // lane, size
                made += 1
            pieces[piece, 2] = key - base
            size = max(size, key - base + pieces[piece, 1])
            joined[made - 1, 2] = size - joined[made - 1, 1]
        cost = size + count * _RUN_COST
        work += cost
        if size > MAX_BALANCES:
            return runs, chances, played, work, -1

        moved = np.zeros(size)
        for piece in range(count):
            source, target, weight = chances[pieces[piece, 0] :], moved[pieces[piece, 2] :], weights[piece]
            for along in range(pieces[piece, 1]):
                target[along] += weight * source[along]

        kept = 0
        for index in range(made):
            start, place, end = joined[index, 0], joined[index, 1], joined[index, 1] + joined[index, 2]
            while place < end and moved[place] < NEGLIGIBLE:
                start, place = start + stride, place + 1
            while place < end and moved[end - 1] < NEGLIGIBLE:
                end -= 1
            joined[kept, 0], joined[kept, 1], joined[kept, 2] = start, place, end - place
            kept += place < end
        runs, chances = joined[:kept], moved
        if work > budget:
            return runs, chances, played + 1, work, cost
    return runs, chances, rounds, work, cost
