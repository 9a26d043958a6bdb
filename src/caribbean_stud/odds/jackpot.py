"""What the jackpot bet is worth, now and in the long run."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, partial
from math import ceil, comb, sqrt

lazy from matplotlib.figure import Figure

from caribbean_stud.display import Result, Row
from caribbean_stud.game.money import Amount, Money
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules import SEATS, RulesSource
from caribbean_stud.game.rules.jackpot import Jackpot
from caribbean_stud.odds.counting.pricing import (
    Progress,
    Stakes,
    Tally,
    edge,
    given_up,
    lines,
    read_count,
    round_edge,
    total,
)
from caribbean_stud.odds.par.return_curve import VAST_METER, ReturnCurve
from caribbean_stud.odds.par.volatility import one_in, volatility_index
from caribbean_stud.odds.strategy import Strategy, StrategySource
lazy from caribbean_stud.display.pages import Block, Title
lazy from caribbean_stud.odds import charts
lazy from caribbean_stud.odds.counting.meter import long_run
lazy from caribbean_stud.odds.plotting import drawn
lazy from caribbean_stud.odds.report.jackpot import jackpot_heading, jackpot_sheets

_HANDS = comb(52, 5)


@dataclass(frozen=True)
class PrizeRow(Row):
    hand: Category
    pays: str
    """As the rules write it: "50.00", "100 for 1" or "10%"."""
    prize: Money
    probability: Fraction
    """Of being dealt the hand and paid for it."""
    forfeited: Fraction
    """The chance of being dealt the hand and giving its prize up."""
    contribution: Fraction
    """To the return, per unit bet."""
    count: int
    """Out of the jackpot's `combinations`."""
    one_in: float | None


@dataclass(frozen=True)
class EnvyRow(Row):
    hand: Category
    prize: Money
    frequency: Fraction
    """How many of the other seats are paid for this hand, in an average round."""
    contribution: Fraction


@dataclass(frozen=True)
class ReturnAtMeter(Row):
    meter: Money
    return_to_player: float


@dataclass(frozen=True)
class JackpotValue(Result):
    """For a seat that declares every winning hand. Returns and edges are shares of the jackpot bet."""

    bet: Money
    meter: Money
    ante: Money
    """It decides which prizes are worth a raise, and what the whole round must earn back."""
    seats: int
    """That make the bet, this one included."""
    round_break_even_meter: Money | None
    """From here up the whole round, ante and raise included, returns 100% or more. None if no meter is enough."""
    round_house_edge: Fraction
    """On the ante, raise and jackpot bet with any envy, per ante."""
    combinations: int
    """The five-card hands; or the deals, if a prize hangs on the play."""
    prizes: tuple[PrizeRow, ...]
    envy: tuple[EnvyRow, ...]
    envy_return: Fraction
    """The part of the return that comes from other seats' hands."""
    hit_rate: Fraction
    """Of the seat's own prizes."""
    return_to_player: Fraction
    return_per_meter: Fraction
    """What one more unit of money on this meter adds to the return."""
    returns_by_meter: tuple[ReturnAtMeter, ...]
    """With the play held fixed, the return runs straight from each of these to the next."""
    house_edge: Fraction
    house_edge_basis: str = field(default="jackpot bet", init=False)
    standard_deviation: float
    """Of the seat's own prizes, in bets."""
    volatility_index: frozendict[str, float]
    break_even_meter: Money | None
    """From here up the bet alone returns 100% or more. None if no meter is enough."""
    average_meter: Money | None
    """In the long run; an approximation. None if the meter grows without limit."""
    house_margin: float
    """The share of bets that the house keeps in the long run, after topping the meter up. The meter isn't its own."""

    def _blocks(self) -> Iterable[Block]:
        return [Title(jackpot_heading(self)), *jackpot_sheets(self)]

    def _rows(self) -> Iterable[object]:
        return self.prizes

    def plot(self) -> Figure:
        """The bet's return as the meter rises."""
        return drawn(charts.jackpot_figure(self))


def jackpot_value(
    rules: RulesSource = None,
    *,
    meter: Amount | None = None,
    strategy: StrategySource = "optimal",
    ante: Amount | None = None,
    seats: int = 1,
    progress: Progress | None = None,
) -> JackpotValue:
    """The jackpot bet at `meter`, by default its seed, when so many `seats` make it and play alike."""
    play = partial(Strategy.load(strategy).tally, progress=progress)
    return value_of_play(play, Stakes.read(rules, ante, True, meter), read_seats(seats))


def read_seats(seats: object) -> int:
    return read_count(seats, "the number of seats", SEATS[-1])


def value_as_played(strategy: Strategy, stakes: Stakes, seats: int = 1) -> JackpotValue:
    return value_of_play(strategy.tally, stakes, seats)


def value_of_play(play: Callable[[Stakes], Tally], stakes: Stakes, seats: int) -> JackpotValue:
    jackpot = stakes.rules.require_jackpot()
    meter, bet = jackpot.read_meter(stakes.meter), jackpot.bet.cents

    @cache
    def play_at(cents: int) -> Tally:
        return play(stakes._replace(meter=Money.from_cents(cents)))

    def curve_at(cents: int, whole_round: bool = False) -> ReturnCurve:
        chances = _chances(jackpot, counted := play_at(cents))
        besides = sum((row.contribution for row in _envy(jackpot, chances, seats)), Fraction()) * bet
        main_game = edge(counted, stakes) * stakes.ante.cents if whole_round else 0
        return ReturnCurve(jackpot, chances, besides - main_game)

    counted, curve = play_at(meter.cents), curve_at(meter.cents)
    chances = _chances(jackpot, counted)
    combinations = _HANDS if all((chance * _HANDS).is_integer() for chance in chances.values()) else total(counted)
    rows, envy = tuple(_prizes(jackpot, meter, counted, combinations)), tuple(_envy(jackpot, chances, seats))
    own, envied = (sum((row.contribution for row in part), Fraction()) for part in (rows, envy))
    deviation = sqrt(sum(row.contribution * row.prize.cents / bet for row in rows) - own**2)

    average, funding = long_run(jackpot, chances)
    from_house = envied + sum(row.contribution for row in rows if not jackpot.comes_off_meter(row.hand))
    even = _break_even(lambda cents: curve_at(cents).reaches(bet))
    round_even = _round_break_even(lambda cents: curve_at(cents, whole_round=True).reaches(bet))
    marks = [meter.cents, average or 0, *(level.cents for level in (even, round_even) if level)]
    return JackpotValue(
        bet=jackpot.bet,
        meter=meter,
        ante=stakes.ante,
        seats=seats,
        round_break_even_meter=round_even,
        round_house_edge=round_edge(counted, stakes) - envied * bet / stakes.ante.cents,
        combinations=combinations,
        prizes=rows,
        envy=envy,
        envy_return=envied,
        hit_rate=sum(chances.values(), Fraction()),
        return_to_player=own + envied,
        return_per_meter=curve.slope_above(meter.cents) * 100 / bet,
        returns_by_meter=tuple(_points(curve, ceil(1.1 * max(100, *marks)), bet)),
        house_edge=1 - own - envied,
        standard_deviation=deviation,
        volatility_index=volatility_index(deviation),
        break_even_meter=even,
        average_meter=None if average is None else Money.from_cents(round(average)),
        house_margin=round(1 - funding / bet - from_house, 9),  # Later digits vary with the linear algebra.
    )


def _chances(jackpot: Jackpot, counted: Tally) -> dict[Category, Fraction]:
    """Of being paid for each hand that has a prize, from the royal down."""
    paid = {hand: 0 for hand in reversed(Category) if jackpot.pays[hand] is not None}
    for line in lines(counted):
        if line.dealt in paid:
            paid[line.dealt] += sum(line.deals) - (0 if jackpot.survives_fold else given_up(line))
    deals = total(counted)
    return {hand: Fraction(count, deals) for hand, count in paid.items()}


def _prizes(jackpot: Jackpot, meter: Money, counted: Tally, combinations: int) -> Iterator[PrizeRow]:
    for hand, chance in _chances(jackpot, counted).items():
        dealt = sum(sum(line.deals) for line in lines(counted) if line.dealt is hand)
        forfeited, prize = Fraction(dealt, total(counted)) - chance, jackpot.prize(hand, meter)
        returned, count = chance * prize.cents / jackpot.bet.cents, int(chance * combinations)
        yield PrizeRow(hand, str(jackpot.pays[hand]), prize, chance, forfeited, returned, count, one_in(chance))


def _envy(jackpot: Jackpot, chances: dict[Category, Fraction], seats: int) -> Iterator[EnvyRow]:
    for hand, chance in chances.items():
        if prize := jackpot.envy_for(hand):
            frequency = (seats - 1) * chance
            yield EnvyRow(hand, prize, frequency, frequency * prize.cents / jackpot.bet.cents)


def _points(curve: ReturnCurve, last: int, bet: int) -> Iterator[ReturnAtMeter]:
    for meter in (*(ceil(bend) for bend in curve.bends if bend < last), last):
        yield ReturnAtMeter(Money.from_cents(meter), float(curve.at(meter) / bet))


def _break_even(needed: Callable[[int], int]) -> Money | None:
    """A higher meter can only make more prizes worth keeping, so what the play at any meter needs bounds the answer."""
    meter = low = needed(VAST_METER)
    high = VAST_METER
    while low < high:
        enough = needed(meter)
        low, high = (max(low, enough), meter) if enough <= meter else (meter + 1, min(high, enough))
        meter = (low + high) // 2
    return None if low == VAST_METER else Money.from_cents(low)


def _round_break_even(needed: Callable[[int], int]) -> Money | None:
    """The play at a meter is the best there for the whole round, so go down until it needs no less."""
    meter = VAST_METER
    while meter and (enough := needed(meter - 1)) < meter:
        meter = enough
    return None if meter == VAST_METER else Money.from_cents(meter)
