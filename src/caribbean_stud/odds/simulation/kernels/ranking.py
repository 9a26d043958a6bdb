"""Finds the places of 64 hands at once in a table of hands."""

from functools import reduce
from math import comb
from operator import or_
from typing import Any

import numpy as np

from caribbean_stud.odds.counting.kernel import Kernel
from caribbean_stud.odds.simulation.kernels.lanes import LANES, Lanes, Rows, in_order, lanewise
from caribbean_stud.odds.simulation.kernels.multisets import number_of

SUITED = comb(17, 5)
"""A table of hands has an entry for each multiset of ranks, and from here on again for one suit."""
_AHEAD = 4 * LANES
_SORTING_NETWORK = ((0, 3), (1, 4), (0, 2), (1, 3), (0, 1), (2, 4), (1, 2), (3, 4), (2, 3))


def in_rank_order(cards: list[Lanes]) -> list[Lanes]:
    hand = list(cards)
    for low, high in _SORTING_NETWORK:
        hand[low], hand[high] = in_order(hand[low], hand[high])
    return hand


def slot_of(hand: list[Lanes]) -> Lanes:
    """`hand` is five cards, as bytes in rank order."""
    one_suit = (((hand[0] ^ hand[1]) | (hand[0] ^ hand[2]) | (hand[0] ^ hand[3]) | (hand[0] ^ hand[4])) & 3).equals(0)
    number = number_of(*(card.astype(np.uint16) >> 2 for card in hand))
    return one_suit.choose(number + SUITED, number)


@lanewise
def _look_up(cards: Rows, table: Rows, small: Rows, slots: Rows, entries: Rows, first: Lanes) -> Lanes:
    """64 hands from the `first`. Returns those with a card twice, or with a number that is no card."""
    parts = [cards.load(first * 5 + part * LANES, LANES) for part in range(5)]
    for row, part in enumerate(parts):  # Narrowed and taken apart in one step, 32-bit cards take eight times as long.
        small[row] = part
    a, b, c, d, e = hand = in_rank_order(small.load(0, 5 * LANES).columns(5))
    bad = a.equals(b) | b.equals(c) | c.equals(d) | d.equals(e) | (e > 51)
    slots[0] = bad.equals(0).choose(slot_of(hand), 0)
    for lane in range(LANES):
        cards.prefetch((first + _AHEAD + lane) * 5)  # 64-bit cards are bound by memory.
        entries.store(first + lane, table.load(slots.load(lane)))
    return (bad | (reduce(or_, parts) > 63)).bits()


@Kernel
def rank(cards: Any, table: Any, entries: Any) -> int:
    """Looks up 64 hands or more. Returns how many: all, or those before the 64 that hold a bad card."""
    small, slots = np.empty(5 * LANES, np.uint8), np.empty(LANES, np.uint16)
    for first in range(0, len(entries), LANES):
        if _look_up(cards, table, small, slots, entries, min(first, len(entries) - LANES)):
            return first
    return len(entries)
