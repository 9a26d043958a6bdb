"""Deals 64 rounds at once. Row i of `cards` is the i-th card off each round's deck."""

import numpy as np

from caribbean_stud.odds.simulation.kernels.lanes import LANES, Lanes, Rows, lanewise, loop

MOST_PACKETS = 8
"""Of hands. Up to two more hold the cards for exchanges, of which the 47th is the last that is needed, or right."""
_FAR = 10**15  # Those two take their bits from a block that no run reaches.


@lanewise
def deal(cards: Rows, limbs: Rows, key: Lanes, block: Lanes, packets: Lanes) -> None:
    """Draw i is uniform below 52 - i. Read as a Lehmer code, the draws are the top of a fair shuffle."""
    for countdown in loop(0, packets):
        packet = packets - 1 - countdown
        for limb in loop(0, packets.like(4)):
            counter = (((block + (packet >> 3) * _FAR) * MOST_PACKETS + (packet & 7)) * 4 + limb) * (LANES // 4)
            limbs[limb] = _split_mix(key, counter, LANES // 4).view(np.uint16)
        draws = _draws([limbs[limb] for limb in range(4)], packet.like(52) - packet * 5)
        for later in loop(packet * 5 + 5, packets * 5):
            cards[later] = _step_over(cards[later], draws)
        for place, draw in enumerate(draws):
            cards[packet * 5 + place] = _step_over(draw, draws[:place])


def _split_mix(key: Lanes, counter: Lanes, count: int) -> Lanes:
    """Words of SplitMix64, which can start anywhere in its stream."""
    gamma = 0x9E3779B97F4A7C15
    word = key.like(0).numbered(count) * gamma + (key + counter * gamma)
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9
    word = (word ^ word >> 27) * 0x94D049BB133111EB
    return word ^ word >> 31


def _draws(fraction: list[Lanes], left: Lanes) -> list[Lanes]:
    """Five draws: the leading digits of a random 64-bit fraction in the bases `left`, `left - 1` and so on.

    The last three need only 48 bits of it for every packet's chance to be within 1 in a billion of fair.
    """
    draws = []
    for base in (left, left - 2):
        fraction, both = _multiply(fraction, base * (base - 1))
        # This is both // (base - 1). Shifted as unsigned, LLVM would redo it all in 32 bits.
        first = _high_half(both, base.like(1 << 18).astype(np.uint32) // (base - 1) + 1).view(np.int16) >> 2
        draws += [first, both - first * (base - 1)]
        fraction = fraction[-3:]
    draws.append(_multiply(fraction, left - 4)[1])
    return [draw.astype(np.int8) for draw in draws]


def _multiply(fraction: list[Lanes], factor: Lanes) -> tuple[list[Lanes], Lanes]:
    """Long multiplication in 16-bit limbs, lowest first. Returns the product's fraction and its whole part."""
    limbs, carry = [], fraction[0].like(0)
    for limb in fraction:
        limbs.append(limb * factor + carry)
        carry = _high_half(limb, factor) + (limbs[-1] < carry)
    return limbs, carry


def _high_half(limb: Lanes, factor: Lanes) -> Lanes:
    return (limb.astype(np.uint32) * limb.like(factor) >> 16).astype(np.uint16)


def _step_over(card: Lanes, earlier: list[Lanes]) -> Lanes:
    """From a place among the cards left to a place in the deck as it was before these draws."""
    for draw in reversed(earlier):
        card += card > draw - 1
    return card
