"""When to raise ace-king, or whichever hands are close at a table, read from the counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

lazy import numpy as np
lazy from matplotlib.figure import Figure
lazy from numpy.typing import NDArray

from caribbean_stud.display import Result
from caribbean_stud.game.cards import RANKS
from caribbean_stud.game.money import Amount, Money
from caribbean_stud.game.ranking import ACE_KING, SHAPES, SUITED, WEAKEST, Category
from caribbean_stud.game.rules import RulesSource
from caribbean_stud.odds.counting.counts import advantages
from caribbean_stud.odds.counting.pricing import Advantage, Stakes, net_cents
from caribbean_stud.odds.counting.store import remembered
from caribbean_stud.odds.strategy import spell
lazy from caribbean_stud.display.pages import Block
lazy from caribbean_stud.display.sheets import Sheet
lazy from caribbean_stud.odds import charts
lazy from caribbean_stud.odds.counting.classes import CATEGORIES
lazy from caribbean_stud.odds.counting.whole_game import ALWAYS, counted_game, optimal_table
lazy from caribbean_stud.odds.plotting import drawn

SUITS_NOTE = "Where suits matter, your cards in the upcard's suit block a flush, and favour raising."
MARKS = frozendict({"raise": "R", "fold": ".", "suits": "s"})
KEY = f"R raise, . fold, s depends on suits.\n{SUITS_NOTE}"
_ACE_KINGS = range(WEAKEST[Category.PAIR] - 1, ACE_KING - 1, -1)


class Play(StrEnum):
    RAISE = "raise"
    FOLD = "fold"
    SUITS = "suits"
    """It depends on which cards share the upcard's suit."""


@dataclass(frozen=True)
class AceKingHand:
    kickers: str
    """The other three cards: "J-8-3". In a chart with nothing `held`, all five."""
    plays: tuple[Play, ...]
    """By the upcard's rank, deuce first."""
    gains: tuple[float, ...]
    """What raising gains over folding, in antes, averaged over suits."""


@dataclass(frozen=True)
class AceKingChart(Result):
    table: str
    """The name of the rules."""
    ante: Money
    upcards: tuple[str, ...]
    rows: tuple[AceKingHand, ...]
    """The strongest hand first."""
    held: str = "A-K"
    """The ranks that every row has besides its `kickers`."""
    title: str = "When to raise ace-king, by the other three cards and the upcard"

    def panels(self, count: int) -> list[tuple[AceKingHand, ...]]:
        """The rows in columns of equal length, to set side by side."""
        length = -(-len(self.rows) // count)
        return [self.rows[first : first + length] for first in range(0, len(self.rows), length)]

    def _blocks(self) -> list[Block]:
        columns = ("Hand", *(f">{upcard}" for upcard in self.upcards))
        rows = [(self._hand(row), *(MARKS[play] for play in row.plays)) for row in self.rows]
        return [Sheet.of(self.title, columns, rows, note=KEY)]

    def _rows(self) -> list[object]:
        return [
            {"hand": self._hand(row), "upcard": upcard, "play": play, "gain": gain}
            for row in self.rows
            for upcard, play, gain in zip(self.upcards, row.plays, row.gains, strict=True)
        ]

    def _hand(self, row: AceKingHand) -> str:
        return f"{self.held}-{row.kickers}" if self.held else row.kickers

    def plot(self) -> Figure:
        """The whole chart on one page."""
        return drawn(charts.ace_king_figure(self))


def ace_king_chart(
    rules: RulesSource = None, *, ante: Amount | None = None, jackpot: bool = False, meter: Amount | None = None
) -> AceKingChart:
    """Optimal play for each ace-king high hand against each upcard."""
    stakes = Stakes.read(rules, ante, jackpot, meter)
    return AceKingChart(stakes.rules.name, stakes.ante, tuple(RANKS), _rows(_Terms.of(stakes), _ACE_KINGS, 2))


def close_decisions(
    rules: RulesSource = None, *, ante: Amount | None = None, jackpot: bool = False, meter: Amount | None = None
) -> AceKingChart:
    """The hands whose play depends on the upcard: at the usual table ace-king, and elsewhere a page of the closest."""
    rules, ante, _ = stakes = Stakes.read(rules, ante, jackpot, meter)
    mixed, closest = _mixed_and_closest(terms := _Terms.of(stakes))
    if rules.qualifier == ACE_KING and set(mixed) <= set(_ACE_KINGS):
        return ace_king_chart(rules, ante=ante, jackpot=jackpot, meter=meter)
    if not mixed:
        title = "The closest decisions, though the upcard changes none"
    elif len(mixed) > len(closest):
        title = f"The closest {len(closest)} of the {len(mixed):,} hands whose play depends on the upcard"
    else:
        title = "The hands whose play depends on the upcard"
    return AceKingChart(rules.name, ante, tuple(RANKS), _rows(terms, sorted(closest, reverse=True), 0), "", title)


class _Terms(NamedTuple):
    """All that a chart takes from its table."""

    qualifier: int
    advantages: tuple[Advantage, ...]
    in_antes: list[list[float]]
    """The same gains over a fold, by category and outcome."""

    @staticmethod
    def of(stakes: Stakes) -> _Terms:
        in_antes = []
        for hand in Category:
            *raised, folded = net_cents(stakes.rules, hand, stakes.ante)
            in_antes.append([(net - folded + stakes.forfeit(hand).cents) / stakes.ante.cents for net in raised])
        return _Terms(stakes.rules.qualifier, advantages(stakes), in_antes)


@remembered
def _mixed_and_closest(terms: _Terms) -> tuple[list[int], list[int]]:
    """The strengths whose play depends on the upcard; and a page of the closest of them, or of all if none does."""
    table = optimal_table(terms.qualifier, terms.advantages)
    mixed = np.flatnonzero(table.any(1) & (table != ALWAYS).any(1)).tolist()
    among = mixed or range(len(SHAPES))
    closest = np.argsort(abs(_gains(terms, among)).mean(1), kind="stable")[: len(_ACE_KINGS)]
    return mixed, [among[place] for place in closest]


def _gains(terms: _Terms, strengths: Sequence[int]) -> NDArray[np.float64]:
    """By hand and upcard; 0 against the rank of a four of a kind, which can't be turned up."""
    deals, worth = counted_game(terms.qualifier).if_raised[strengths], np.array(terms.in_antes)[CATEGORIES[strengths]]
    return np.asarray(np.einsum("suo,so->su", deals, worth) / np.maximum(deals.sum(2), 1))


@remembered
def _rows(terms: _Terms, strengths: Sequence[int], held: int) -> tuple[AceKingHand, ...]:
    plays = {0: Play.FOLD, int(ALWAYS): Play.RAISE}
    table = optimal_table(terms.qualifier, terms.advantages)[strengths].tolist()
    return tuple(
        AceKingHand(
            spell(SHAPES[strength].ranks[held:]) + " suited" * (SHAPES[strength].category in SUITED),
            tuple(plays.get(entry, Play.SUITS) for entry in row),
            tuple(gains),
        )
        for strength, row, gains in zip(strengths, table, _gains(terms, strengths).tolist(), strict=True)
    )
