"""What an exchange is worth to each kind of hand that a player can tell at a glance."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from caribbean_stud.game.ranking import ACE_KING, SHAPES, Category
from caribbean_stud.odds.counting.classes import CATEGORIES, Integers, classes
from caribbean_stud.odds.counting.exchange.hands import exchanges
from caribbean_stud.odds.counting.exchange.play import choose
from caribbean_stud.odds.counting.exchange.values import DEALS, each_exchange, gains_of, values
from caribbean_stud.odds.counting.pricing import Stakes

HOLDINGS = (
    *("Less than ace-king", "Ace-king", "Pair under the upcard", "Any other pair"),
    *(hand.label.capitalize() for hand in Category if hand > Category.PAIR),
)
PAIRS = (2, 3)
"""Among `HOLDINGS`."""
DRAWS = (
    *("Four to a royal", "Four to a straight flush", "Four to a flush"),
    *("Open straight draw", "Inside straight draw", "No draw"),
)
"""The best first. A straight draw is open if two ranks fill it."""
_SITUATIONS = comb(52, 5) * 47


class Kind(NamedTuple):
    holding: int
    draw: int
    level: int
    """For `PAIRS` the pair's rank; otherwise how many of the four cards kept outrank the upcard."""
    rate: Fraction
    """The share of all rounds."""
    gain: Fraction
    """What always exchanging these hands gains over never doing so, in antes for each round of the game."""


@cache
def _usual() -> tuple[Integers, Integers]:
    """For each `Dealt` hand: its best draw, and the place of the card to give up."""
    dealt, draws = exchanges()
    made = CATEGORIES[classes().strength][draws.made]
    royal, straight_flush, flush, straight = (
        (draws.ways * (made == hand)).sum(1)
        for hand in (Category.ROYAL_FLUSH, Category.STRAIGHT_FLUSH, Category.FLUSH, Category.STRAIGHT)
    )
    tests = [royal > 0, straight_flush > 0, flush > 0, straight > 4, straight > 0]
    draw = np.select(tests, range(len(tests)), len(tests))[dealt.kept]
    ranks = dealt.cards // 3
    alike = (ranks[:, :, None] == ranks[:, None]).sum(2)
    return draw.min(1), (5 * draw + alike).argmin(1)


def worth_by_kind(stakes: Stakes) -> Iterator[Kind]:
    """In order of holding, draw and level."""
    qualifier, (gains, unit), (dealt, _), (draw, place) = (
        stakes.rules.qualifier,
        gains_of(stakes),
        exchanges(),
        _usual(),
    )
    strength = classes().strength[dealt.held]
    hand, leading = CATEGORIES[strength], np.array([shape.ranks[0] for shape in SHAPES])[strength]
    is_pair, shape = hand == Category.PAIR, (len(HOLDINGS), len(DRAWS), 13)
    kept = (dealt.cards // 3)[np.arange(5) != place[:, None]].reshape(-1, 4)
    sums = np.zeros((4, np.prod(shape)), np.int64)
    for upcard in range(13):
        holding = np.select(
            [hand == Category.HIGH_CARD, is_pair], [strength >= ACE_KING, 2 + (leading >= upcard)], hand + 2
        )
        kind = np.ravel_multi_index((holding, draw, np.where(is_pair, leading, (kept > upcard).sum(1))), shape)
        weights, raised = dealt.weights(upcard), choose(stakes, upcard)[1]
        exchanging = each_exchange(qualifier, gains, upcard)[0][np.arange(len(place)), place]
        # In two halves, or the sums could pass 64 bits.
        high, low = np.divmod(exchanging - values(qualifier, gains, upcard).raising * raised, 1 << 31)
        for row, each in zip(sums, np.stack([np.ones_like(low), raised, high, low]), strict=True):
            np.add.at(row, kind, weights * each)

    fee = stakes.rules.fee(stakes.ante).cents
    for at, (count, raises, upper, lower) in zip(np.ndindex(shape), sums.T.tolist(), strict=True):
        if count:
            forfeit = stakes.forfeit(Category(max(at[0] - 2, at[0] // 2))).cents
            cents = Fraction(((upper << 31) + lower) * unit, DEALS) - count * fee - raises * forfeit
            yield Kind(at[0], at[1], at[2], Fraction(count, _SITUATIONS), cents / _SITUATIONS / stakes.ante.cents)
