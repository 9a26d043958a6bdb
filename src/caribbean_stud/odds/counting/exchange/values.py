"""What standing pat and each exchange are worth, for every hand and upcard."""

from functools import lru_cache
from math import comb, gcd
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from caribbean_stud.game.errors import InputError
from caribbean_stud.game.ranking import Category
from caribbean_stud.odds.counting.classes import CATEGORIES, Integers, classes
from caribbean_stud.odds.counting.exchange.hands import Suit, exchanges
from caribbean_stud.odds.counting.pricing import Progress, Stakes, net_cents
from caribbean_stud.odds.counting.upcard import DealerCounts, count_dealer, unpack

PAT, AFTER = comb(46, 4), comb(45, 4)
"""The dealer hands that fit one decision."""
DEALS = 46 * AFTER
"""The draws and dealer hands that fit one exchange. Every value here is a sum over this many."""
_MOST = (1 << 61) // DEALS
_BLOCK = 4096  # Rows at a time, so that the work stays in the processor's cache.
DISCARDS = np.divmod(np.arange(26), 2)
"""All that matters of a discard once it is gone: its rank, and whether it is in the upcard's suit."""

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
    """Gains over a fold, by upcard rank and `Dealt` hand, before any fee or jackpot prize."""

    raising: Integers
    exchanging: Integers
    """The best exchange."""
    discard: NDArray[np.int8]
    """The card that it gives up: the lowest, if several are as good."""
    usual: Integers
    """The exchange that the hand's best `Draw` calls for."""


@lru_cache(maxsize=1)
def dealer_counts(qualifier: int) -> DealerCounts:
    return count_dealer(qualifier, pairs=True)


def gain(gains: Gains, held: Integers, counts: tuple[Any, ...]) -> Integers:
    """Of raising the classes `held`, given their four counts."""
    by_outcome = np.array(gains).T[:, CATEGORIES[classes().strength[held]]]
    return np.asarray(sum(each * count for each, count in zip(by_outcome, counts, strict=True)))


def second_gains(qualifier: int, gains: Gains, upcard: int) -> Integers:
    """Of raising after an exchange, by the new hand's class and `DISCARDS`; 0 if that hand holds the upcard."""
    found = np.zeros((len(classes().strength), 26), np.int64)
    possible = np.flatnonzero(classes().weights(upcard))
    for first in range(0, len(possible), _BLOCK):
        held = possible[first : first + _BLOCK, None]
        packed = dealer_counts(qualifier).after(upcard, held, *DISCARDS)
        found[held[:, 0]] = gain(gains, held, unpack(packed, AFTER))
    return found


def values(qualifier: int, gains: Gains, progress: Progress | None = None) -> Values:
    rows = []
    for upcard in range(13):
        rows.append(_against(qualifier, gains, upcard))
        if progress:
            progress(upcard + 1, 13)
    return Values(*map(np.stack, zip(*rows, strict=True)))


@lru_cache(maxsize=2 * 13)
def _against(qualifier: int, gains: Gains, upcard: int) -> Values:
    dealt, draws = exchanges()
    better = np.maximum(second_gains(qualifier, gains, upcard), 0)
    drawn = np.empty((len(draws.made), 26), np.int64)
    for first in range(0, len(drawn), _BLOCK // 16):
        rows = slice(first, first + _BLOCK // 16)
        drawn[rows] = np.einsum("kc,kcd->kd", draws.ways[rows], better.take(draws.made[rows], 0))
    ranks, suits = np.divmod(dealt.cards, 3)
    discard = 2 * ranks + (suits == Suit.UPCARDS)
    # That sum let the discard be drawn again, which would give back the hand first dealt.
    each = drawn[dealt.kept, discard] - better[dealt.held[:, None], discard]
    hands, best = np.arange(len(each)), each.argmax(1)
    raising = gain(gains, dealt.held, unpack(dealer_counts(qualifier).against(upcard)[dealt.held], PAT))
    return Values(DEALS // PAT * raising, each[hands, best], dealt.cards[hands, best].astype(np.int8), each[hands, 0])
