"""What one whole round does to a lone player's balance, side bets included."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product, repeat
from math import comb

import numpy as np
from numpy.typing import NDArray

from caribbean_stud.game.bets import Bet
from caribbean_stud.game.errors import InputError
from caribbean_stud.game.ranking import RANK_KEYS, Category
from caribbean_stud.game.showdown import Outcome
from caribbean_stud.odds.counting.classes import CATEGORIES, classes, hand_ranks
from caribbean_stud.odds.counting.keys import strength_table
from caribbean_stud.odds.counting.pricing import ByOutcome, Line, Stakes, line_net, lines
from caribbean_stud.odds.counting.upcard import count_dealer, unpack
from caribbean_stud.odds.counting.walk import Steps
from caribbean_stud.odds.strategy import Strategy


def round_steps(strategy: Strategy, stakes: Stakes, bet: Bet) -> Steps:
    """A player who can't cover the fee as well plays as if there were no exchange."""
    rules, needed = stakes.rules, (bet.total + bet.raise_stake).cents
    steps = {needed: _nets(strategy, stakes._replace(rules=replace(rules, exchange_fee=None)), bet)}
    if rules.exchange_fee is not None and strategy.is_optimal:
        steps[needed + rules.fee(bet.ante).cents] = _nets(strategy, stakes, bet)
    return steps


def _nets(strategy: Strategy, stakes: Stakes, bet: Bet) -> dict[int, Fraction]:
    nets: Counter[int] = Counter()
    ways = _with_bonus(strategy, stakes, bet) if bet.bonus else zip(lines(strategy.tally(stakes)), repeat(0))
    for line, bonus in ways:
        side_bets, forfeit = bonus + stakes.jackpot_net(line.dealt), stakes.forfeit(line.dealt).cents
        for outcome, deals, net in zip(ByOutcome._fields, line.deals, line_net(line, stakes), strict=True):
            nets[net + side_bets - forfeit * (line.exchanged or outcome == Outcome.FOLD)] += deals
    return {net: Fraction(deals, nets.total()) for net, deals in nets.items() if deals}


def _with_bonus(strategy: Strategy, stakes: Stakes, bet: Bet) -> Iterator[tuple[Line, int]]:
    """The bonus wins with the same cards as the ante does, so each line is split by what the bonus nets."""
    rules, kinds, dealer = stakes.rules, classes(), count_dealer(stakes.rules.qualifier)
    if rules.exchange_fee is not None:
        raise InputError("the risk of a 5+1 bonus can't be worked out at a table with an exchange")
    table = strategy.table(rules, stakes.ante, jackpot=bool(bet.jackpot), meter=stakes.meter)
    deals = np.zeros((5, len(Category) ** 2), np.int64)
    for upcard in range(13):
        best, weights = _best_of_six()[kinds.strength, upcard, kinds.pattern], kinds.weights(upcard)
        raised = weights * (table[kinds.strength, upcard] >> kinds.pattern & 1)
        ends = [raised * count for count in unpack(dealer.against(upcard), comb(46, 4))]
        for ending, counts in zip(deals, [*ends, (weights - raised) * comb(46, 4)], strict=True):
            np.add.at(ending, CATEGORIES[kinds.strength] * len(Category) + best, counts)
    for (hand, odds), row in zip(product(Category, rules.bonus_pays or ()), deals.T.tolist(), strict=True):
        yield Line(hand, False, hand, ByOutcome(*row)), (-bet.bonus if odds is None else bet.bonus.times(odds)).cents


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
