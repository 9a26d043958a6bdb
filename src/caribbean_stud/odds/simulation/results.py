"""What a simulation found."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction

lazy from matplotlib.figure import Figure

from caribbean_stud.display import Result, Row
from caribbean_stud.game.money import Money
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules import Rules
from caribbean_stud.odds.analysis import Ending
lazy from caribbean_stud.display.pages import Block
lazy from caribbean_stud.odds.charts.simulation import simulation_figure
lazy from caribbean_stud.odds.plotting import drawn
lazy from caribbean_stud.odds.report import simulation


@dataclass(frozen=True)
class OutcomeCount(Ending):
    count: int
    frequency: float
    probability: Fraction | None
    """The exact chance, where it is known."""
    net: Money
    """The player's, on ante and raise, before the round's cap cuts it for the other seats' wins."""


@dataclass(frozen=True)
class Spread:
    """The house's result in one round, on the antes, raises and any fees of the whole table."""

    mean: float
    """In antes."""
    standard_deviation: float | None
    """In antes; None after a single round."""
    loss_rate: float
    """The rounds that the house ends behind."""
    worst: Money
    best: Money
    percentiles: frozendict[int, Money]


@dataclass(frozen=True)
class Estimate(Row):
    rounds: int
    house_edge: float


@dataclass(frozen=True)
class ExchangeResult:
    fee: Money
    count: int
    rate: float
    """Of all hands."""
    exact_rate: Fraction
    fees: Money


@dataclass(frozen=True)
class BonusCount(Row):
    hand: Category | None
    """None for all the hands that lose."""
    count: int
    frequency: float
    probability: Fraction


@dataclass(frozen=True)
class BonusResult:
    stake: Money
    outcomes: tuple[BonusCount, ...]
    house_edge: float
    """Per unit staked on the bonus."""
    standard_error: float | None
    exact_house_edge: Fraction
    house_net: Money


@dataclass(frozen=True)
class PrizeCount(Row):
    hand: Category
    count: int
    paid: Money


@dataclass(frozen=True)
class MeterReading(Row):
    rounds: int
    meter: Money


@dataclass(frozen=True)
class JackpotResult:
    """Every seat bets in every round, and declares every winning hand."""

    staked: Money
    to_meter: Money
    prizes: tuple[PrizeCount, ...]
    paid: Money
    paid_by_house: Money
    """The part of that which the rules leave off the meter."""
    envy: Money
    top_ups: Money
    house_net: Money
    """The stakes, less what went on the meter and all that the house paid: prizes, envy and top-ups."""
    house_margin: float
    """That as a share of the stakes."""
    long_run_house_margin: float | None
    long_run_average_meter: Money | None
    """Both as `jackpot_value` works them out for this many seats."""
    first_meter: Money
    last_meter: Money
    meter_over_time: tuple[MeterReading, ...] = field(repr=False)


@dataclass(frozen=True)
class Simulation(Result):
    rules: Rules
    strategy: str
    seats: int
    share_cards: bool
    ante: Money
    seed: int
    rounds: int
    hands: int
    interrupted: bool
    house_edge: float
    """Per ante; negative if the players have the edge."""
    house_edge_basis: str = field(default="ante", init=False)
    standard_error: float | None
    """Of the house edge, with each round as one sample; None after a single round."""
    exact_house_edge: Fraction | None
    """None where seats share their cards, or where the round's cap can cut one's win for another's."""
    house_edge_per_wagered: float
    """Per unit of ante, raise and any fee together."""
    raise_rate: float
    house_net: Money
    """On antes, raises and any fees."""
    cut_by_round_cap: Money
    """The part of that which the house kept because several seats won at once."""
    outcomes: tuple[OutcomeCount, ...]
    table: Spread
    exchange: ExchangeResult | None
    jackpot: JackpotResult | None
    bonus: BonusResult | None
    estimates: tuple[Estimate, ...] = field(repr=False)
    """The house edge as it stood along the way."""

    def _blocks(self) -> Iterable[Block]:
        return simulation.blocks(self)

    def _rows(self) -> Iterable[object]:
        return self.outcomes

    def plot(self) -> Figure:
        """The estimate closing in, and any jackpot's meter."""
        return drawn(simulation_figure(self))
