"""Decides one round exactly, for seats that see each other's cards.

The dealer's four hole cards are one of 1,820 multisets of ranks, each with a weight: the ways to draw it from
the unseen cards. The seats share those weights, and each sums the ones that it beats.
"""

from functools import cache
from math import comb
from typing import Any

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from caribbean_stud.odds.simulation.kernels.judging import CATEGORY, STRENGTH
from caribbean_stud.odds.simulation.kernels.lanes import Lanes, Rows, lanewise, loop, lowest_bit

_WIDTH = 32
HOLES = -(-comb(16, 4) // _WIDTH) * _WIDTH
"""The multisets of four ranks, padded to whole vectors."""

NO_HAND = 0x7FFF
"""The strength of the padding, which no player beats."""

_LEVEL = HOLES + _WIDTH  # Weights for multisets of n ranks start at (4 - n) times this.
WEIGHTS = 5 * _LEVEL
_ONE_SUIT = sum(1 << 4 * rank for rank in range(13))
_CHOOSE = np.array([[comb(suits.bit_count(), drawn) for drawn in range(1, 5)] for suits in range(16)], np.uint16)


@cache
def weighing_steps() -> NDArray[np.uint32]:
    """Rows of (from, to, factor). In number order, the multisets with `drawn` cards of their top rank are the
    first so many smaller multisets, so their weights are a run of those weights times one factor.

    A step writes a whole vector. What spills past its run is overwritten by the next.
    """
    steps = []
    for size in range(1, 5):
        end = (4 - size) * _LEVEL
        for rank in range(13):
            for drawn in range(1, size + 1):
                rest = size - drawn
                run = comb(rank + rest - 1, rest) if rest else 1
                steps += [((4 - rest) * _LEVEL + at, end + at, 4 * rank + drawn - 1) for at in range(0, run, _WIDTH)]
                end += run
    return np.array(steps, np.uint32)


@register_jitable(_nrt=False)
def decide_together(cards: Any, entries: Any, raises: Any, lane: int, seats: int, qualifier: int, shared: Any) -> None:
    terms, steps, dealer_hands, gains, ways, weights = shared
    unseen = (1 << 52) - 1
    for place in range(5 * seats + 1):
        unseen ^= 1 << cards[place, lane]
    upcard = cards[5 * seats, lane]
    for rank in range(13):
        _copy_four(_CHOOSE, unseen >> 4 * rank & 15, ways, rank)
    _weigh(steps, len(steps), ways, weights)
    _remove_flushes(unseen >> (upcard & 3) & _ONE_SUIT, terms, weights)

    strengths, left = dealer_hands[upcard >> 2], 51 - 5 * seats
    hands = left * (left - 1) * (left - 2) * (left - 3) // 24
    unqualified = _weight_below(weights, strengths, qualifier)
    for seat in range(seats):
        player, beaten, tied = np.int64(entries[seat, lane] >> STRENGTH), unqualified, unqualified
        if player >= qualifier:
            beaten, tied = _weight_below(weights, strengths, player), _weight_below(weights, strengths, player + 1)
        gain = gains[entries[seat, lane] >> CATEGORY & 15]
        worth = gain[0] * unqualified + gain[1] * (beaten - unqualified) + gain[2] * (tied - beaten)
        raises[seat, lane] = worth + gain[3] * (hands - tied) >= 0


@register_jitable(_nrt=False, forceinline=True)
def _remove_flushes(ranks: int, terms: Any, weights: Any) -> None:
    """So that they count as losses. `ranks` has a bit every four, for the unseen cards of the upcard's suit.

    A seat with a flush or better might beat some, but it raises either way: whatever 16 or more cards are unseen,
    the dealer makes a flush or better in under 40% of hands, and a fold needs over 50%. For the same reason every
    seat raises if the qualifier is so high that some flushes miss it.
    """
    first = ranks
    while first:
        one, first = terms[0, lowest_bit(first) >> 2], first & first - 1
        second = first
        while second:
            two, second = one + terms[1, lowest_bit(second) >> 2], second & second - 1
            third = second
            while third:
                three, third = two + terms[2, lowest_bit(third) >> 2], third & third - 1
                fourth = third
                while fourth:
                    weights[three + terms[3, lowest_bit(fourth) >> 2]] -= 1
                    fourth &= fourth - 1


@lanewise
def _copy_four(source: Rows, row: Lanes, target: Rows, target_row: Lanes) -> None:
    target.store(target_row * 4, source.load(row * 4, 4))


@lanewise
def _weigh(steps: Rows, count: Lanes, ways: Rows, weights: Rows) -> None:
    weights.store(4 * _LEVEL, count.like(1))
    for step in loop(0, count):
        source, target, factor = (steps.load(step * 3 + column) for column in range(3))
        weights.store(target, weights.load(source, _WIDTH) * ways.load(factor))


@lanewise
def _weight_below(weights: Rows, strengths: Rows, limit: Lanes) -> Lanes:
    below = [(strengths.load(at, _WIDTH) < limit).choose(weights.load(at, _WIDTH), 0) for at in range(0, HOLES, _WIDTH)]
    return sum(below[1:], below[0]).sum()
