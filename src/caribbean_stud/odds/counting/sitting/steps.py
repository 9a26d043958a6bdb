"""What one whole round does to a lone player's balance, side bets included."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import repeat

from caribbean_stud.game.bets import Bet
from caribbean_stud.game.showdown import Outcome
from caribbean_stud.odds.counting.pricing import ByOutcome, Line, Stakes, line_net, lines
from caribbean_stud.odds.counting.sitting.walk import Steps
from caribbean_stud.odds.strategy import Strategy
lazy from caribbean_stud.odds.counting.by_bonus import lines_by_bonus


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
    """Each line, and what the bonus nets in it."""
    nets = [-bet.bonus if odds is None else bet.bonus.times(odds) for odds in stakes.rules.bonus_pays or ()]
    table = strategy.table(stakes.rules, stakes.ante, jackpot=bool(bet.jackpot), meter=stakes.meter)
    return ((line, nets[hand].cents) for line, hand in lines_by_bonus(stakes, table))
