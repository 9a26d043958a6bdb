"""What the odds lab answers: the engine's own results, with what the page shows beside them."""

from dataclasses import dataclass
from typing import Any

from caribbean_stud.display.sheets import Sheet
from caribbean_stud.game.money import Money
from caribbean_stud.game.moves import Action
from caribbean_stud.game.rules import Rules
from caribbean_stud.odds.ace_king import AceKingChart, AceKingHand
from caribbean_stud.odds.analysis import StrategyResult


@dataclass(frozen=True)
class Worth:
    """An average net result."""

    antes: float
    money: Money


@dataclass(frozen=True)
class PlayWorth:
    action: Action
    discard: str | None
    worth: Worth
    cost: Worth
    """What it gives up against the best play."""


@dataclass(frozen=True)
class HandAdvice:
    """Worths count any jackpot bet. Chances are those of a raise, over `dealer_hands` equally likely hands."""

    best: Action
    plays: list[PlayWorth]
    """Every legal one, the best first: two, or seven with an exchange."""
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
    why: str
    suits_matter: bool | None
    """If suits were left out: whether some suits would change the play."""


@dataclass(frozen=True)
class Calculation:
    """The cards as read, `As` or a rank alone. `name` needs five in the hand, and `advice` one of the dealer's too."""

    hand: list[str]
    dealer: list[str]
    seen: list[str]
    discarded: list[str]
    name: str | None
    advice: HandAdvice | None


@dataclass(frozen=True)
class Headline:
    """The main edge is per ante, the return per unit of ante and raise, and a side bet's edge per unit of that bet."""

    name: str
    ante: Money
    house_edge: float
    capped_edge_at_max_ante: float | None
    return_to_player: float
    standard_deviation: float
    meter: Money | None
    """What the jackpot is priced at."""
    jackpot_edge: float | None
    break_even_meter: Money | None
    """For the jackpot bet alone."""
    bonus_edge: float | None
    round_break_even_meter: Money | None
    """For the whole round, at this ante."""
    round_return: float
    """With every side bet, per unit wagered."""
    hit_frequency: float
    win_per_hour: Money
    exchange_rate: float | None


@dataclass(frozen=True)
class Comparison:
    other: Headline
    sheet: Sheet
    figures: dict[str, Any]
    """The other table's."""


@dataclass(frozen=True)
class ParSheet:
    terms: str
    headline: Headline
    warnings: list[str]
    sheets: list[Sheet]
    comparison: Comparison | None
    figures: dict[str, Any]
    """The numbers behind the sheets, as `analyze --json` prints them."""


@dataclass(frozen=True)
class Counting:
    done: float | None
    """From 0 to 1; None unless this table is being worked out now."""


@dataclass(frozen=True)
class Strategies:
    """The best comes first."""

    ante: Money
    strategies: tuple[StrategyResult, ...]
    exchange_card: Sheet | None
    """Which hands are worth an exchange, at a table that has one."""
    exchange_figures: dict[str, Any] | None
    """The numbers behind that card."""


@dataclass(frozen=True)
class AceKing:
    """The strongest hand comes first."""

    upcards: tuple[str, ...]
    hands: tuple[AceKingHand, ...]
    note: str
    close: AceKingChart
    """The hands that are close at this table, which with another qualifier aren't ace-king."""


@dataclass(frozen=True)
class Ending:
    balance: Money
    net: Money


@dataclass(frozen=True)
class Outlook:
    """The chances of a sitting, and its final balance by percentile. `chart` is an SVG image as a `data:` URL."""

    terms: str
    jackpot: Money | None
    """This and `bonus` are the stakes on the side bets."""
    meter: Money | None
    bonus: Money | None
    ruin: float
    goal: float | None
    ahead: float
    mean: Ending
    percentiles: dict[int, Ending]
    chart: str


@dataclass(frozen=True)
class ReadFile:
    rules: Rules


@dataclass(frozen=True)
class RulesFile:
    """A complete rules file, which `--rules` accepts."""

    filename: str
    text: str
