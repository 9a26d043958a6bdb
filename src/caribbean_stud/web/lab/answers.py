"""What the odds lab answers. These hold nothing from `odds`, so the server reads them without loading its libraries."""

from dataclasses import dataclass

from caribbean_stud.game.bets import Action
from caribbean_stud.game.money import Money


@dataclass(frozen=True)
class Worth:
    """An average net result."""

    antes: float
    money: Money


@dataclass(frozen=True)
class HandAdvice:
    """Worths count any jackpot bet. Chances are those of a raise, over `dealer_hands` equally likely hands."""

    best: Action
    ante: Money
    raising: Worth
    folding: Worth
    cost: Worth
    forfeit: Money
    no_qualify: float
    win: float
    push: float
    lose: float
    dealer_hands: int
    why: str | None


@dataclass(frozen=True)
class Calculation:
    """The cards as they were read. `name` needs five in the hand, and `advice` one of the dealer's too."""

    hand: list[str]
    dealer: list[str]
    seen: list[str]
    name: str | None
    advice: HandAdvice | None


@dataclass(frozen=True)
class Sheet:
    """A table of text, as `analyze` prints it. `numeric` says which columns hold figures."""

    title: str
    headings: list[str]
    numeric: list[bool]
    rows: list[list[str]]
    total: list[str]
    note: str


@dataclass(frozen=True)
class Headline:
    """The main edge is per ante, the return per unit of ante and raise, and a side bet's edge per unit of that bet."""

    name: str
    house_edge: float
    capped_edge_at_max_ante: float | None
    return_to_player: float
    standard_deviation: float
    jackpot_edge: float | None
    break_even_meter: Money | None
    bonus_edge: float | None


@dataclass(frozen=True)
class Comparison:
    other: Headline
    sheet: Sheet


@dataclass(frozen=True)
class ParSheet:
    terms: str
    headline: Headline
    warnings: list[str]
    sheets: list[Sheet]
    comparison: Comparison | None


@dataclass(frozen=True)
class StrategyResult:
    """`cost` is the loss beyond optimal play in a round, and `house_edge` is per ante."""

    name: str
    description: str
    chosen: bool
    house_edge: float
    cost: float
    cost_of_1000_rounds: Money
    raise_rate: float


@dataclass(frozen=True)
class Strategies:
    """The best comes first."""

    ante: Money
    strategies: list[StrategyResult]


@dataclass(frozen=True)
class AceKingHand:
    """By upcard: `raise`, `fold` or `suits` (it depends on them), and what raising gains over folding, in antes."""

    kickers: str
    plays: list[str]
    gains: list[float]


@dataclass(frozen=True)
class AceKing:
    """The strongest hand comes first."""

    upcards: list[str]
    hands: list[AceKingHand]
    note: str


@dataclass(frozen=True)
class Ending:
    balance: Money
    net: Money


@dataclass(frozen=True)
class Outlook:
    """The chances of a sitting, and its final balance by percentile. `chart` is an SVG image as a `data:` URL."""

    terms: str
    ruin: float
    goal: float | None
    ahead: float
    mean: Ending
    percentiles: dict[int, Ending]
    chart: str


@dataclass(frozen=True)
class RulesFile:
    """A complete rules file, which `--rules` accepts."""

    filename: str
    text: str
