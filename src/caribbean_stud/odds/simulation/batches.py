"""Cuts a run into batches, plays one, and adds them up."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from caribbean_stud.odds.simulation.house import Counts, Seen, main_nets
from caribbean_stud.odds.simulation.kernels.judging import ENDINGS
from caribbean_stud.odds.simulation.kernels.play import Workspace, play
from caribbean_stud.odds.simulation.meter import Books, Stretches, summarise
from caribbean_stud.odds.simulation.plan import Plan, kernel_inputs

Sparse = tuple[NDArray[np.intp], NDArray[np.int64]]


class Batch(NamedTuple):
    first: int
    rounds: int
    is_milestone: bool = False
    """Whether to record the estimate after it."""


class Played(NamedTuple):
    batch: Batch
    counts: Sparse
    bonus_counts: Sparse
    stretches: Stretches | None


def batches(rounds: int, size: int) -> Iterator[Batch]:
    """Milestones are a third further on each time, whatever the size, so the record depends on the seed alone."""
    first = 0
    while first < rounds:
        milestone = min(rounds, max(first * 4 // 3, 10))
        pieces = -(-(milestone - first) // size)
        for piece in range(pieces, 0, -1):
            count = (milestone - first) // piece
            yield Batch(first, count, piece == 1)
            first += count


def play_batch(plan: Plan, batch: Batch, work: Workspace | None = None) -> Played:
    """The one function that workers run."""
    settings, tables = kernel_inputs(plan)
    counts, bonus_counts = _no_counts(plan)
    # Room for every hand to win. Pages that are never written cost nothing.
    prizes = np.empty(batch.rounds * plan.seats + 1 if plan.jackpot else 0, np.uint32)
    out = counts, bonus_counts, prizes
    listed = play(batch.first, batch.rounds, settings, tables, work or Workspace.new(), out)
    stretches = None
    if plan.jackpot:
        stretches = summarise(plan.jackpot, plan.seats, prizes[:listed], batch.first, batch.rounds)
    return Played(batch, _sparse(counts), _sparse(bonus_counts), stretches)


@dataclass(frozen=True)
class Totals:
    """Never changed in place, so Ctrl-C can't leave it halfway through a batch."""

    plan: Plan
    rounds: int
    counts: Counts
    bonus_counts: Counts
    books: Books | None
    milestones: tuple[tuple[int, int], ...] = ()
    """So many rounds, and the house's net in cents up to then."""

    @classmethod
    def start(cls, plan: Plan, books: Books | None) -> Totals:
        return cls(plan, 0, *_no_counts(plan), books)

    def after(self, played: Played) -> Totals:
        totals = replace(
            self,
            rounds=self.rounds + played.batch.rounds,
            counts=_added(self.counts, played.counts),
            bonus_counts=_added(self.bonus_counts, played.bonus_counts),
            books=self.books and played.stretches and self.books.after(played.stretches),
        )
        if not played.batch.is_milestone:
            return totals
        seen = Seen(totals.counts, self.plan.seats)
        return replace(totals, milestones=(*self.milestones, (totals.rounds, seen.total(main_nets(self.plan, seen)))))


def _no_counts(plan: Plan) -> tuple[Counts, Counts]:
    multisets = comb(ENDINGS + plan.seats - 1, plan.seats)
    exchanges = plan.seats + 1 if plan.exchanges else 1
    return np.zeros(multisets * exchanges, np.int64), np.zeros(multisets if plan.bet.bonus else 0, np.int64)


def _sparse(counts: Counts) -> Sparse:
    numbers = np.flatnonzero(counts != 0)
    return numbers, counts[numbers]


def _added(counts: Counts, more: Sparse) -> Counts:
    total = counts.copy()
    total[more[0]] += more[1]
    return total
