"""Makes the exchanges of 64 rounds at once, as `ExchangePlay` has them."""

from typing import Any

import numpy as np
from numba.extending import register_jitable

from caribbean_stud.odds.simulation.kernels.judging import STRENGTH, pattern_of, ranks_of
from caribbean_stud.odds.simulation.kernels.lanes import LANES, Lanes, Rows, lanewise, lowest_bit
from caribbean_stud.odds.simulation.kernels.ranking import in_rank_order


@lanewise
def exchange(
    cards: Rows,
    entries: Rows,
    seat: Lanes,
    seats: Lanes,
    choices: Rows,
    strengths: Lanes,
    at: Rows,
    held: Rows,
    discards: Rows,
) -> None:
    """`held` gets the five cards that play, and `discards` the one given up, or -1. `at` is a row to work in."""
    hand, upcard = in_rank_order([cards[seat * 5 + place] for place in range(5)]), cards[seats * 5]
    suits, zero = [card & 3 for card in hand], upcard.like(0)
    shared = suits[0].equals(suits[1]).choose(suits[0], suits[2])  # If four cards share a suit, it is this one.
    is_shared = (sum((suit.equals(shared) for suit in suits), zero) > 3) & (shared ^ upcard & 3 > 0)
    kinds = [suit.equals(upcard & 3).choose(zero, zero.like(2) - (is_shared & suit.equals(shared))) for suit in suits]

    pattern, odd, ranks, bit = zero, zero, zero + 1, zero + 1
    for place, kind in enumerate(kinds):
        if place:
            is_higher = hand[place] | 3 > hand[place - 1] | 3
            ranks, bit = ranks + is_higher, is_higher.choose(bit + bit, bit)
        pattern = kind.equals(0).choose(pattern | bit, pattern)
        odd = (is_shared & (kind ^ 1 > 0)).choose(ranks, odd)
    row = (entries[seat] >> STRENGTH) + odd.astype(np.uint32) * strengths
    at[0] = (row * 13 + (upcard >> 2)) * 32 + pattern
    for lane in range(LANES):
        discards.store(seat * LANES + lane, choices.load(at.load(lane)))

    choice, discard, drawn = discards[seat], zero - 1, cards[seats * 5 + 5 + seat]
    for place, (card, kind) in enumerate(zip(hand, kinds, strict=True)):
        goes = choice.equals((card >> 2) * 3 + kind) & (discard < 0)
        held[seat * 5 + place], discard = goes.choose(drawn, card), goes.choose(card, discard)
    discards[seat] = discard
    for place in range(5):
        held[seats * 5 + place] = cards[seats * 5 + place]


@register_jitable(_nrt=False, forceinline=True)
def decide_again(held: Any, entries: Any, discards: Any, seat: int, seats: int, after: Any, raises: Any) -> None:
    """For the rounds in which this seat exchanged."""
    lanes = _exchanged(discards, seat)
    while lanes:
        lane = lowest_bit(lanes)
        lanes ^= 1 << lane
        upcard, discard = held[5 * seats, lane], discards[seat, lane]
        gone = 2 * (discard >> 2) + ((discard ^ upcard) & 3 == 0)
        pattern = pattern_of(held, lane, seat, upcard, ranks_of(held, lane, seat))
        raises[seat, lane] = after[entries[seat, lane] >> STRENGTH, upcard >> 2, gone] >> pattern & 1


@lanewise
def give_up_jackpot(discards: Rows, raises: Rows, seat: Lanes, keeps: Rows) -> None:
    keeps[seat] = (discards[seat] < 0).choose(raises[seat], 0)


@lanewise
def _exchanged(discards: Rows, seat: Lanes) -> Lanes:
    return (discards[seat] >= 0).bits()
