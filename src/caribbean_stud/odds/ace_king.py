"""When to raise ace-king, read from the counts."""

from dataclasses import dataclass
from enum import StrEnum

lazy import numpy as np

from caribbean_stud.game.cards import RANKS
from caribbean_stud.game.money import Amount, Money
from caribbean_stud.game.ranking import ACE_KING, SHAPES, WEAKEST, Category
from caribbean_stud.game.rules import RulesSource
from caribbean_stud.odds.counting.pricing import Stakes, net_cents
from caribbean_stud.odds.strategy import OPTIMAL, spell
lazy from caribbean_stud.odds.counting.counts import ALWAYS, whole_game

SUITS_NOTE = "Where suits matter, your cards in the upcard's suit block a flush, and favour raising."


class Play(StrEnum):
    RAISE = "raise"
    FOLD = "fold"
    SUITS = "suits"
    """It depends on which cards share the upcard's suit."""


@dataclass(frozen=True)
class AceKingHand:
    kickers: str
    """The other three cards: "J-8-3"."""
    plays: tuple[Play, ...]
    """By the upcard's rank, deuce first."""
    gains: tuple[float, ...]
    """What raising gains over folding, in antes, averaged over suits."""


@dataclass(frozen=True)
class AceKingChart:
    table: str
    """The name of the rules."""
    ante: Money
    upcards: tuple[str, ...]
    rows: tuple[AceKingHand, ...]
    """The strongest hand first."""

    def panels(self, count: int) -> list[tuple[AceKingHand, ...]]:
        """The rows in columns of equal length, to set side by side."""
        length = -(-len(self.rows) // count)
        return [self.rows[first : first + length] for first in range(0, len(self.rows), length)]


def ace_king_chart(
    rules: RulesSource = None, *, ante: Amount | None = None, jackpot: bool = False, meter: Amount | None = None
) -> AceKingChart:
    """Optimal play for each ace-king high hand against each upcard."""
    rules, ante, _ = stakes = Stakes.read(rules, ante, jackpot, meter)
    table = OPTIMAL.table(rules, ante, jackpot=jackpot, meter=meter)
    strengths = range(WEAKEST[Category.PAIR] - 1, ACE_KING - 1, -1)
    *raised, folded = net_cents(rules, Category.HIGH_CARD, ante)
    folded -= stakes.forfeit(Category.HIGH_CARD).cents
    deals = whole_game(rules.qualifier).if_raised[strengths]
    gains = deals @ ((np.array(raised) - folded) / ante.cents) / deals.sum(2)
    plays = {0: Play.FOLD, int(ALWAYS): Play.RAISE}
    rows = (
        AceKingHand(spell(SHAPES[strength].ranks[2:]), tuple(plays.get(x, Play.SUITS) for x in row), tuple(gain))
        for strength, row, gain in zip(strengths, table[strengths].tolist(), gains.tolist(), strict=True)
    )
    return AceKingChart(rules.name, ante, tuple(RANKS), tuple(rows))
