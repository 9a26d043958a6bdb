"""Counts rounds by what happened at the whole table, because its seats don't fare independently."""

from typing import Any

import numpy as np
from numba.extending import register_jitable

from caribbean_stud.odds.simulation.kernels.judging import ENDINGS
from caribbean_stud.odds.simulation.kernels.lanes import Lanes, Rows, in_order, lanewise, loop


@register_jitable(_nrt=False, forceinline=True)
def tally(endings: Any, seats: int, start: int, stop: int, live: int, terms: Any, counts: Any) -> None:
    """Count the rounds from `start` to `stop`, which `live` has as bits, by their multiset of endings."""
    if seats == 1:
        _count_each(endings, live, counts)
        return
    _sort(endings, seats)
    for lane in range(np.uint64(start), np.uint64(stop)):
        counts[_number(endings, seats, lane, terms)] += 1


@register_jitable(_nrt=False, forceinline=True)
def tally_with_exchanges(
    endings: Any, discards: Any, seats: int, start: int, stop: int, terms: Any, counts: Any
) -> None:
    """`counts` has all the multisets for no exchange, then all for one, and so on."""
    multisets = np.uint64(len(counts) // (seats + 1))
    _sort(endings, seats)
    for lane in range(np.uint64(start), np.uint64(stop)):
        number = _number(endings, seats, lane, terms)
        for seat in range(np.uint64(seats)):
            number += multisets * np.uint64(discards[seat, lane] >= 0)
        counts[number] += 1


@register_jitable(_nrt=False, forceinline=True)
def _number(endings: Any, seats: int, lane: int, terms: Any) -> Any:
    number = np.uint64(0)
    for seat in range(np.uint64(seats)):
        number += terms[seat, endings[seat, lane]]
    return number


@lanewise
def _count_each(endings: Rows, live: Lanes, counts: Rows) -> None:
    row = endings[0]
    for ending in range(ENDINGS):
        counts.store(ending, counts.load(ending) + (row.equals(ending).bits() & live).bit_count())


@lanewise
def _sort(rows: Rows, count: Lanes) -> None:
    for last in loop(1, count):
        for place in loop(0, last):
            rows[place], rows[last] = in_order(rows[place], rows[last])
