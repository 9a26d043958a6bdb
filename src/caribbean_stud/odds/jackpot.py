"""What the jackpot bet is worth, now and in the long run."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, sqrt

from caribbean_stud.game.money import Amount, Money
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules import RulesSource
from caribbean_stud.game.rules.jackpot import Jackpot, Share
from caribbean_stud.odds.counting.pricing import Stakes, Tally, total
from caribbean_stud.odds.strategy import Strategy, StrategySource
lazy from caribbean_stud.odds.counting.meter import average_meter

_VAST_METER = 1 << 64  # In cents. No share of this is worth folding.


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
    ante: Money
    """It decides which prizes are worth a raise."""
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
    """The jackpot bet at `meter`, by default its seed. `strategy` and `ante` matter if a winning hand may be folded."""
    return value_as_played(Strategy.load(strategy), Stakes.read(rules, ante, True, meter))


def value_as_played(strategy: Strategy, stakes: Stakes, known_cards: int = 1) -> JackpotValue:
    jackpot = stakes.rules.require_jackpot()
    meter, bet = jackpot.read_meter(stakes.meter), jackpot.bet.cents

    def prizes_at(cents: int) -> list[PrizeRow]:
        reading = Money.from_cents(cents)
        return list(_prizes(jackpot, reading, strategy.tally(stakes._replace(meter=reading), known_cards)))

    rows = prizes_at(meter.cents)
    fixed, share = _average_prize(jackpot, rows)
    returned = sum((row.contribution for row in rows), Fraction())
    variance = sum(row.contribution * row.prize.cents / bet for row in rows) - returned**2
    average = average_meter(jackpot, {row.hand: row.probability for row in rows})
    return JackpotValue(
        bet=jackpot.bet,
        meter=meter,
        ante=stakes.ante,
        prizes=tuple(rows),
        hit_rate=sum((row.probability for row in rows), Fraction()),
        return_to_player=returned,
        return_per_meter=share * 100 / bet,
        house_edge=1 - returned,
        standard_deviation=sqrt(variance),
        break_even_meter=_break_even(jackpot, prizes_at),
        average_meter=None if average is None else Money.from_cents(round(average)),
        house_margin=float(1 - (jackpot.to_meter.cents if average is None else fixed + share * average) / bet),
    )


def _prizes(jackpot: Jackpot, meter: Money, counted: Tally) -> Iterator[PrizeRow]:
    deals = total(counted)
    for hand in reversed(Category):
        if (pays := jackpot.pays[hand]) is not None:
            forfeited = Fraction(0 if jackpot.survives_fold else counted[hand].fold, deals)
            chance, prize = Fraction(sum(counted[hand]), deals) - forfeited, jackpot.prize(hand, meter)
            yield PrizeRow(hand, str(pays), prize, chance, forfeited, chance * prize.cents / jackpot.bet.cents)


def _average_prize(jackpot: Jackpot, rows: list[PrizeRow]) -> tuple[Fraction, Fraction]:
    """So many cents, and such a share of the meter."""
    fixed = share = Fraction()
    for row in rows:
        if isinstance(pays := jackpot.pays[row.hand], Share):
            share += row.probability * pays.of_meter
        else:
            fixed += row.probability * row.prize.cents
    return fixed, share


def _break_even(jackpot: Jackpot, prizes_at: Callable[[int], list[PrizeRow]]) -> Money | None:
    """A higher meter can only make more hands worth a raise, so the play at any meter bounds the answer."""

    def needed(meter: int) -> int:
        fixed, share = _average_prize(jackpot, prizes_at(meter))
        short = jackpot.bet.cents - fixed
        return 0 if short <= 0 else ceil(short / share) if share else _VAST_METER

    meter = low = needed(_VAST_METER)
    high = _VAST_METER
    while low < high:
        enough = needed(meter)
        low, high = (max(low, enough), meter) if enough <= meter else (meter + 1, min(high, enough))
        meter = (low + high) // 2
    return None if low == _VAST_METER else Money.from_cents(low)
