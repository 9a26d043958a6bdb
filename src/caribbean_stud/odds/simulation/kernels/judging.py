"""Ranks, decides and settles the hands of 64 rounds at once."""

from math import comb

import numpy as np

from caribbean_stud.odds.simulation.kernels.lanes import LANES, Lanes, Rows, in_order, lanewise, loop
from caribbean_stud.odds.simulation.kernels.multisets import number_of

SUITED = comb(17, 5)
"""The table of hands has an entry for each multiset of ranks, and from here on again for one suit."""

# An entry has a bit for each upcard rank against which the hand may raise, and these fields above them.
SUITS_MATTER, CATEGORY, STRENGTH = 13, 14, 18

FOLD, NO_QUALIFY, LOSE, PUSH, WIN = range(5)
"""How a hand ends. A win has the hand's category added."""

ENDINGS = WIN + 10

_SORTING_NETWORK = ((0, 3), (1, 4), (0, 2), (1, 3), (0, 1), (2, 4), (1, 2), (3, 4), (2, 3))


def _entries(hand: list[Lanes], table: Rows, slots: Rows, entries: Rows, row: Lanes) -> None:
    hand = [card.astype(np.uint8) for card in hand]
    one_suit = (((hand[0] ^ hand[1]) | (hand[0] ^ hand[2]) | (hand[0] ^ hand[3]) | (hand[0] ^ hand[4])) & 3).equals(0)
    for low, high in _SORTING_NETWORK:
        hand[low], hand[high] = in_order(hand[low], hand[high])
    number = number_of(*(card.astype(np.uint16) >> 2 for card in hand))
    slots[0] = one_suit.choose(number + SUITED, number)
    for lane in range(LANES):
        entries.store(row * LANES + lane, table.load(slots.load(lane)))


@lanewise
def look_up(cards: Rows, packets: Lanes, table: Rows, slots: Rows, entries: Rows) -> None:
    """Each packet's entry in the table of hands."""
    for packet in loop(0, packets):
        _entries([cards[packet * 5 + place] for place in range(5)], table, slots, entries, packet)


@lanewise
def decide(cards: Rows, entries: Rows, seat: Lanes, seats: Lanes, raises: Rows) -> Lanes:
    """Returns the rounds in which a raise depends on the suits."""
    raised = entries[seat] >> (cards[seats * 5].astype(np.uint32) >> 2) & 1
    raises[seat] = raised
    return (entries[seat] >> SUITS_MATTER & raised).equals(1).bits()


@lanewise
def settle(entries: Rows, raises: Rows, seat: Lanes, seats: Lanes, qualifier: Lanes, endings: Rows) -> None:
    player, dealer = ((entries[packet] >> STRENGTH).astype(np.int16) for packet in (seat, seats))
    won = (entries[seat] >> CATEGORY & 15).astype(np.int8) + WIN
    ending = (player > dealer).choose(won, player.equals(dealer).choose(won.like(PUSH), LOSE))
    ending = (dealer < qualifier).choose(won.like(NO_QUALIFY), ending)
    endings[seat] = raises[seat].equals(0).choose(won.like(FOLD), ending)


@lanewise
def jackpot_winners(entries: Rows, raises: Rows, seat: Lanes, weakest_prize: Lanes, survives_fold: Lanes) -> Lanes:
    return ((entries[seat] >= weakest_prize << STRENGTH) & ((raises[seat] | survives_fold) > 0)).bits()


@lanewise
def best_of_six(cards: Rows, seat: Lanes, seats: Lanes, table: Rows, slots: Rows, entries: Rows, best: Rows) -> None:
    """The category of the best five among a seat's cards and the upcard. Uses two rows after the dealer's."""
    candidate, leader = seats + 1, seats + 2
    entries[leader] = entries[seat]
    for swapped in loop(0, seats.like(5)):
        rows = [swapped.equals(place).choose(seats * 5, seat * 5 + place) for place in range(5)]
        _entries([cards[row] for row in rows], table, slots, entries, candidate)
        entries[leader] = in_order(entries[leader], entries[candidate])[1]
    best[seat] = entries[leader] >> CATEGORY & 15
