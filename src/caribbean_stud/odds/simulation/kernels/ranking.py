"""Finds the places of 64 hands at once in a table of hands."""

from math import comb
from typing import Any

import numpy as np

from caribbean_stud.odds.counting.kernel import Kernel
from caribbean_stud.odds.simulation.kernels.lanes import LANES, Lanes, Rows, in_order, lanewise, loop
from caribbean_stud.odds.simulation.kernels.multisets import number_of

SUITED = comb(17, 5)
"""A table of hands has an entry for each multiset of ranks, and from here on again for one suit."""
BLOCK = 8 * LANES
"""Hands that `rank` checks together."""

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
def _slots(cards: Rows, slots: Rows, row: Lanes) -> Lanes:
    """Returns the hands with a card twice, or one that is no card."""
    a, b, c, d, e = hand = in_rank_order(cards.load(row * (5 * LANES), 5 * LANES).columns(5))
    slots[row] = slot_of(hand)
    return (a.equals(b) | b.equals(c) | c.equals(d) | d.equals(e) | (e > 51)).bits()


@lanewise
def _look_up(table: Rows, slots: Rows, count: Lanes, entries: Rows, ahead: Rows) -> None:
    """Meanwhile the cards `ahead` are fetched, as 64-bit ones are bound by memory."""
    for hand in loop(0, count):
        ahead.prefetch(hand * 5)
        entries.store(hand, table.load(slots.load(hand)))


@Kernel
def rank(cards: Any, table: Any, entries: Any) -> int:
    """Returns how many hands it looked up: all, or those before the block with a bad card."""
    small, slots = (np.arange(5 * BLOCK) % 5).astype(np.uint8), np.empty(BLOCK, np.uint16)
    for first in range(0, len(entries), BLOCK):
        block = cards[5 * first : 5 * (first + BLOCK)]
        bad, bits = 0, block[0]
        for place in range(len(block)):  # After a short block, `small` keeps hands that are known to be good.
            small[place] = block[place]
            bits = cards.dtype.type(bits | block[place])
        for row in range(BLOCK // LANES):
            bad |= _slots(small, slots, row)
        if bad or bits > np.uint8(63):
            return first
        _look_up(table, slots, len(block) // 5, entries[first:], cards[5 * (first + BLOCK) :])
    return len(entries)
