"""What one whole round does to a lone player's balance, side bets included."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache

import numpy as np
from numpy.typing import NDArray

from caribbean_stud.game.bets import Bet
from caribbean_stud.game.errors import InputError
from caribbean_stud.game.ranking import RANK_KEYS, SHAPES, WEAKEST, Category
from caribbean_stud.odds.counting.counts import count_afresh
from caribbean_stud.odds.counting.keys import strength_table
from caribbean_stud.odds.counting.pricing import ByOutcome, Stakes, net_cents
from caribbean_stud.odds.counting.walk import Steps
from caribbean_stud.odds.strategy import Strategy


def round_steps(strategy: Strategy, stakes: Stakes, bet: Bet) -> Steps:
    if stakes.rules.exchange_fee is not None:
        raise InputError(f"the {stakes.rules.name} table has an exchange, whose risk can't be worked out")
    nets: Counter[int] = Counter()
    for hand, bonus, row in _ends(strategy, stakes, bet):
        main, side = net_cents(stakes.rules, hand, stakes.ante), bonus + stakes.jackpot_net(hand)
        for deals, net in zip(row, main._replace(fold=main.fold - stakes.forfeit(hand).cents), strict=True):
            nets[net + side] += deals
    return {(bet.total + bet.raise_stake).cents: {net: Fraction(deals, nets.total()) for net, deals in (+nets).items()}}


def _ends(strategy: Strategy, stakes: Stakes, bet: Bet) -> Iterator[tuple[Category, int, ByOutcome]]:
    rules = stakes.rules
    if not (bet.bonus and rules.bonus_pays):
        yield from ((hand, 0, row) for hand, row in zip(Category, strategy.tally(stakes), strict=True))
        return
    rows = count_afresh(rules.qualifier, 1, ((-1, -1, -1, -1),) * len(Category), every_fold=True)[0].close
    strength, upcard, pattern, weight = rows[:, :4].T
    table = strategy.table(rules, stakes.ante, jackpot=bool(bet.jackpot), meter=stakes.meter)
    raised = table[strength, upcard] >> pattern & 1
    deals = rows[:, 4:] * weight[:, None].astype(np.int64)
    deals = np.column_stack([deals * raised[:, None], deals.sum(1) * (1 - raised)])
    counted = np.zeros((len(Category), len(Category), 5), np.int64)
    np.add.at(counted, (_category(strength), _best_of_six()[strength, upcard, pattern]), deals)
    for hand in Category:
        for odds, row in zip(rules.bonus_pays, counted[hand].tolist(), strict=True):
            yield hand, (-bet.bonus if odds is None else bet.bonus.times(odds)).cents, ByOutcome(*row)


def _category(strengths: NDArray[np.integer]) -> NDArray[np.uint8]:
    return (np.searchsorted(WEAKEST, strengths, side="right") - 1).astype(np.uint8)


@cache
def _best_of_six() -> NDArray[np.uint8]:
    """The bonus's category, by strength, upcard rank and pattern."""
    ranks = np.sort([shape.ranks for shape in SHAPES])
    keys = np.array(RANK_KEYS)[ranks]
    swapped = (keys.sum(1, keepdims=True) - keys)[:, None] + np.array(RANK_KEYS)[:, None]
    plain, suited = _category(strength_table()[:, swapped])  # By the card that the upcard stands in for.
    best: NDArray[np.uint8] = np.maximum(plain.max(2), _category(np.arange(len(SHAPES)))[:, None])[..., None].repeat(
        32, 2
    )
    distinct = np.diff(ranks).all(1)
    best[distinct, :, 31] = np.maximum(best[distinct, :, 31], suited[distinct].max(2))
    for place in range(5):
        best[distinct, :, 31 ^ 1 << place] = np.maximum(best[distinct, :, 31 ^ 1 << place], suited[distinct, :, place])
    best[~distinct, :, 15] = np.maximum(best[~distinct, :, 15], suited[~distinct].max(2))
    return best
