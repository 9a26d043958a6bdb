"""The ways that a round goes, split by the 5+1 bonus's hand: it wins with the same cards as the ante does."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from caribbean_stud.game.ranking import RANK_KEYS, Category
from caribbean_stud.odds.counting.classes import CATEGORIES, Integers, classes, hand_ranks
from caribbean_stud.odds.counting.keys import strength_table
from caribbean_stud.odds.counting.pricing import ByOutcome, Line, Stakes, completions
from caribbean_stud.odds.counting.store import stored
lazy from caribbean_stud.odds.counting.exchange.hands import exchanges
lazy from caribbean_stud.odds.counting.exchange.play import choose, deals_as_chosen
lazy from caribbean_stud.odds.counting.exchange.values import DEALS, gains_of
lazy from caribbean_stud.odds.counting.upcard import count_dealer, unpack

_HANDS = len(Category)


def lines_by_bonus(stakes: Stakes, table: NDArray[np.uint32]) -> Iterator[tuple[Line, Category]]:
    """For play by this `Strategy.table`, and the best exchanges if the table has them."""
    if stakes.rules.exchange_fee is None:
        deals = _without_exchange(stakes.rules.qualifier, table.tobytes())
    else:
        deals = _with_exchange(stakes, table)
    for exchanged, bonus, dealt, hand in np.argwhere(deals.any(-1)).tolist():
        row = ByOutcome(*deals[exchanged, bonus, dealt, hand].tolist())
        yield Line(Category(dealt), bool(exchanged), Category(hand), row), Category(bonus)


@stored
def _without_exchange(qualifier: int, table: bytes) -> Integers:
    weights = [classes().weights(upcard) for upcard in range(13)]
    return _standing_pat(qualifier, np.frombuffer(table, np.uint32).reshape(-1, 13), weights)


def _with_exchange(stakes: Stakes, table: NDArray[np.uint32]) -> Integers:
    qualifier, (gains, _), (dealt, _), kinds = stakes.rules.qualifier, gains_of(stakes), exchanges(), classes()
    deals, pat = np.zeros((2, _HANDS, _HANDS, _HANDS, 5), np.int64), []
    for upcard in range(13):
        exchanged, raised = choose(stakes, upcard)
        bonuses = _best_of_six()[kinds.strength, upcard, kinds.pattern][dealt.held]
        for bonus in np.unique(bonuses[exchanged]):
            choices = np.packbits([exchanged & (bonuses == bonus), raised]).tobytes()
            deals[1, bonus] += deals_as_chosen(qualifier, gains, upcard, choices)[1]
        pat.append(kinds.weights(upcard))
        np.subtract.at(pat[-1], dealt.held, dealt.weights(upcard) * exchanged)
    return deals + DEALS // completions(1) * _standing_pat(qualifier, table, pat)


def _standing_pat(qualifier: int, table: NDArray[np.uint32], weights: list[Integers]) -> Integers:
    """By exchanged or not, the bonus's category, the one dealt, the one that plays, and outcome.

    `weights` are by upcard rank and class.
    """
    kinds, dealer, total = classes(), count_dealer(qualifier), completions(1)
    deals, hands = np.zeros((5, 2 * _HANDS**3), np.int64), CATEGORIES[kinds.strength]
    for upcard, ways in enumerate(weights):
        bonuses = _best_of_six()[kinds.strength, upcard, kinds.pattern].astype(np.int64)
        raised = ways * (table[kinds.strength, upcard] >> kinds.pattern & 1)
        ends = [raised * count for count in unpack(dealer.against(upcard), total)]
        for outcome, counts in zip(deals, [*ends, (ways - raised) * total], strict=True):
            np.add.at(outcome, (bonuses * _HANDS + hands) * _HANDS + hands, counts)
    return deals.T.reshape(2, _HANDS, _HANDS, _HANDS, 5)


@cache
def _best_of_six() -> NDArray[np.uint8]:
    """The bonus's category, by strength, upcard rank and pattern."""
    ranks = hand_ranks()
    keys = np.array(RANK_KEYS)[ranks]
    swapped = (keys.sum(1, keepdims=True) - keys)[:, None] + np.array(RANK_KEYS)[:, None]
    # By the card that the upcard stands in for.
    plain, suited = CATEGORIES.astype(np.uint8)[strength_table()[:, swapped]]
    best: NDArray[np.uint8] = np.maximum(plain.max(2), CATEGORIES[:, None].astype(np.uint8))[..., None].repeat(32, 2)
    distinct = np.diff(ranks).all(1)
    best[distinct, :, 31] = np.maximum(best[distinct, :, 31], suited[distinct].max(2))
    for place in range(5):
        best[distinct, :, 31 ^ 1 << place] = np.maximum(best[distinct, :, 31 ^ 1 << place], suited[distinct, :, place])
    best[~distinct, :, 15] = np.maximum(best[~distinct, :, 15], suited[~distinct].max(2))
    return best
