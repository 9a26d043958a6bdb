"""What standing pat and each exchange are worth, for every hand and upcard."""

from functools import lru_cache
from math import comb, gcd
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from caribbean_stud.game.errors import InputError
from caribbean_stud.game.ranking import Category
from caribbean_stud.odds.counting.classes import CATEGORIES, Integers, classes
from caribbean_stud.odds.counting.exchange.hands import exchanges
from caribbean_stud.odds.counting.pricing import Stakes, net_cents
from caribbean_stud.odds.counting.upcard import NO_QUALIFY, PUSH, WIN, DealerCounts, count_dealer, gain, unpack

PAT, AFTER = comb(46, 4), comb(45, 4)
"""The dealer hands that fit one decision."""
DEALS = 46 * AFTER
"""The draws and dealer hands that fit one exchange. Every value here is a sum over this many."""
_MOST = (1 << 61) // DEALS
BLOCK = 512
"""Rows at a time, so that the work stays in the processor's cache."""

type Gains = tuple[tuple[int, ...], ...]
"""By `Category`: what raising gains over folding when it ends in no qualify, win, push and lose."""


def gains_of(stakes: Stakes) -> tuple[Gains, int]:
    """In the largest unit that keeps them whole; and that unit, in cents."""
    nets = [net_cents(stakes.rules, hand, stakes.ante) for hand in Category]
    cents = [[each - net.fold for each in net[:4]] for net in nets]
    unit = gcd(*(each for row in cents for each in row))
    if max(map(max, cents)) > _MOST * unit:
        raise InputError(f"the raise pays too much to price an exchange exactly at an ante of {stakes.ante:,}")
    return tuple(tuple(each // unit for each in row) for row in cents), unit


class Values(NamedTuple):
    """Against one upcard, by `Dealt` hand: gains over a fold, before any fee or jackpot prize."""

    raising: Integers
    exchanging: Integers
    """The best exchange."""
    place: NDArray[np.int8]
    """Of the card that it gives up: the lowest, if several are as good."""
    raises_after: NDArray[np.bool_]
    """By the new hand's class, and the discard."""


@lru_cache(maxsize=1)
def dealer_counts(qualifier: int) -> DealerCounts:
    return count_dealer(qualifier, pairs=True)


@lru_cache(maxsize=1)
def _priced(qualifier: int, gains: Gains) -> DealerCounts:
    """What the counts gain over as many losses. They are signed, so each is lifted for `unpack`."""
    holding, avoiding, flush_row = dealer_counts(qualifier)
    flush_hands = np.empty(len(avoiding), np.int64)
    flush_hands[flush_row] = CATEGORIES[classes().strength]
    lift, priced = (NO_QUALIFY + WIN + PUSH) << 19, []
    # Two draws at most make a straight flush, so at most tables a sum over the draws fits 32 bits.
    most = np.abs(gains).max(1)
    fits = (2 * most.max() + 46 * most[: Category.STRAIGHT_FLUSH].max()) * PAT < 1 << 31
    for packed, hands in ((holding, CATEGORIES), (avoiding, flush_hands)):
        advantage = np.array(gains).T[:, hands, None]
        worth = gain(unpack(packed + lift, 0), advantage) - gain(unpack(lift, 0), advantage)
        priced.append(worth.astype(np.int32 if fits else np.int64))
    return DealerCounts(priced[0], priced[1], flush_row)


def each_exchange(qualifier: int, gains: Gains, upcard: int) -> tuple[Integers, NDArray[np.bool_]]:
    """By `Dealt` hand, what giving up each card gains over a fold; and `Values.raises_after`."""
    (dealt, draws), kinds, priced = exchanges(), classes(), _priced(qualifier, gains)
    plain, flushes = priced.after(upcard)
    plain += AFTER * np.array(gains)[CATEGORIES, 3:]
    better = plain.take(kinds.strength, 0)
    better += flushes.take(priced.flush_row, 0)
    raises = better >= 0
    better *= raises
    better[kinds.weights(upcard) == 0] = 0  # The upcard can't be drawn.
    drawn = np.empty((len(draws.made), 26), better.dtype)
    for first in range(0, len(drawn), BLOCK):
        made, ways = draws.of(rows := slice(first, first + BLOCK))
        np.einsum("kc,kcd->kd", ways.astype(better.dtype), better.take(made, 0), out=drawn[rows])
    # That sum let the discard be drawn again, which would give back the hand first dealt.
    return drawn.take(26 * dealt.kept + dealt.discards) - better.take(26 * dealt.held[:, None] + dealt.discards), raises


@lru_cache(maxsize=2 * 13)
def values(qualifier: int, gains: Gains, upcard: int) -> Values:
    each, raises_after = each_exchange(qualifier, gains, upcard)
    best, losing = each.argmax(1), PAT * np.array(gains)[CATEGORIES, 3]
    raising = _priced(qualifier, gains).against(upcard) + losing[classes().strength]
    exchanging = each.take(5 * np.arange(len(each)) + best).astype(np.int64)
    return Values(DEALS // PAT * raising[exchanges()[0].held], exchanging, best.astype(np.int8), raises_after)
