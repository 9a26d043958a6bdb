"""What the jackpot bet is worth, now and in the long run."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, sqrt

from caribbean_stud.game.money import ZERO, Amount, Money
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules import Rules, RulesSource
from caribbean_stud.game.rules.jackpot import Jackpot, Share
from caribbean_stud.odds.counting.counts import Tally, tally, total
from caribbean_stud.odds.counting.meter import average_meter
from caribbean_stud.odds.counting.pricing import read_ante
from caribbean_stud.odds.strategy import Strategy, StrategySource


@dataclass(frozen=True)
class PrizeRow:
    hand: Category
    pays: str
    """As the rules write it: "50.00", "100 for 1" or "10%"."""
    prize: Money
    probability: Fraction
    """Of being dealt the hand and paid for it."""
    forfeited: Fraction
    """The chance of being dealt the hand and folding its prize away."""
    contribution: Fraction
    """To the return, per unit bet."""


@dataclass(frozen=True)
class JackpotValue:
    """For one seat that declares every winning hand. Returns and edges are shares of the jackpot bet."""

    bet: Money
    meter: Money
    prizes: tuple[PrizeRow, ...]
    hit_rate: Fraction
    return_to_player: Fraction
    return_per_meter: Fraction
    """What one more unit of money on the meter adds to the return."""
    house_edge: Fraction
    house_edge_basis: str = field(default="jackpot bet", init=False)
    standard_deviation: float
    """In bets."""
    break_even_meter: Money | None
    """From here up the bet returns 100% or more. None if no meter is enough."""
    average_meter: Money | None
    """In the long run; an approximation. None if the meter grows without limit."""
    house_margin: float
    """The share of bets that the house keeps in the long run, after topping the meter up. The meter isn't its own."""


def jackpot_value(
    rules: RulesSource = None,
    *,
    meter: Amount | None = None,
    strategy: StrategySource = "optimal",
    ante: Amount | None = None,
) -> JackpotValue:
    """The jackpot bet at `meter`, by default its seed. `strategy` matters if it folds a winning hand."""
    rules = Rules.load(rules)
    jackpot = rules.require_jackpot()
    meter = jackpot.read_meter(meter)
    return value_as_played(jackpot, meter, tally(Strategy.load(strategy), rules, read_ante(rules, ante)))


def value_as_played(jackpot: Jackpot, meter: Money, counted: Tally) -> JackpotValue:
    deals, bet = total(counted), jackpot.bet.cents
    rows = []
    fixed = share = Fraction()  # The average prize is fixed + share * meter, in cents.
    for hand in reversed(Category):
        if (pays := jackpot.pays[hand]) is None:
            continue
        forfeited = Fraction(0 if jackpot.survives_fold else counted[hand].fold, deals)
        chance, prize = Fraction(sum(counted[hand]), deals) - forfeited, jackpot.prize(hand, meter)
        rows.append(PrizeRow(hand, str(pays), prize, chance, forfeited, chance * prize.cents / bet))
        if isinstance(pays, Share):
            share += chance * pays.of_meter
        else:
            fixed += chance * prize.cents

    returned = sum((row.contribution for row in rows), Fraction())
    variance = sum(row.contribution * row.prize.cents / bet for row in rows) - returned**2
    break_even = ZERO if fixed >= bet else Money.from_cents(ceil((bet - fixed) / share)) if share else None
    average = average_meter(jackpot, {row.hand: row.probability for row in rows})
    return JackpotValue(
        bet=jackpot.bet,
        meter=meter,
        prizes=tuple(rows),
        hit_rate=sum((row.probability for row in rows), Fraction()),
        return_to_player=returned,
        return_per_meter=share * 100 / bet,
        house_edge=1 - returned,
        standard_deviation=sqrt(variance),
        break_even_meter=break_even,
        average_meter=None if average is None else Money.from_cents(round(average)),
        house_margin=float(1 - (jackpot.to_meter.cents if average is None else fixed + share * average) / bet),
    )
