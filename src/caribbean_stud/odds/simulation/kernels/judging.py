"""Ranks, decides and settles the hands of 64 rounds at once."""

from typing import Any

import numpy as np
from numba.extending import register_jitable

from caribbean_stud.odds.simulation.kernels.lanes import LANES, Lanes, Rows, in_order, lanewise, loop
from caribbean_stud.odds.simulation.kernels.ranking import in_rank_order, slot_of

# An entry in the table of hands has a bit for each upcard rank against which the hand may raise, then these fields.
SUITS_MATTER, CATEGORY, STRENGTH = 13, 14, 18

FOLD, NO_QUALIFY, LOSE, PUSH, WIN = range(5)
"""How a hand ends. A win has the hand's category added."""

ENDINGS = WIN + 10


def _entries(hand: list[Lanes], table: Rows, slots: Rows, entries: Rows, row: Lanes) -> None:
    slots[0] = slot_of(in_rank_order([card.astype(np.uint8) for card in hand]))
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


_bit_count = lanewise(Lanes.bit_count)


@register_jitable(_nrt=False, forceinline=True)
def ranks_of(cards: Any, lane: int, seat: int) -> int:
    """One hand's ranks, as bits."""
    ranks = 0
    for place in range(5 * seat, 5 * seat + 5):
        ranks |= 1 << (cards[place, lane] >> 2)
    return ranks


@register_jitable(_nrt=False, forceinline=True)
def pattern_of(cards: Any, lane: int, seat: int, upcard: int, ranks: int) -> int:
    """As `Strategy.table` has it."""
    pattern = 0
    for place in range(5 * seat, 5 * seat + 5):
        card = cards[place, lane]
        pattern |= ((card ^ upcard) & 3 == 0) << _bit_count(ranks & (1 << (card >> 2)) - 1)
    return pattern


@lanewise
def settle(entries: Rows, raises: Rows, seat: Lanes, seats: Lanes, qualifier: Lanes, endings: Rows) -> None:
    player, dealer = ((entries[packet] >> STRENGTH).astype(np.int16) for packet in (seat, seats))
    won = (entries[seat] >> CATEGORY & 15).astype(np.int8) + WIN
    ending = (player > dealer).choose(won, player.equals(dealer).choose(won.like(PUSH), LOSE))
    ending = (dealer < qualifier).choose(won.like(NO_QUALIFY), ending)
    endings[seat] = raises[seat].equals(0).choose(won.like(FOLD), ending)


@lanewise
def jackpot_winners(entries: Rows, keeps: Rows, seat: Lanes, weakest_prize: Lanes, survives_fold: Lanes) -> Lanes:
    return ((entries[seat] >= weakest_prize << STRENGTH) & ((keeps[seat] | survives_fold) > 0)).bits()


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
