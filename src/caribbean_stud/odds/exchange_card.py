"""The one-page strategy card for a table with an exchange, read from the counts."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from caribbean_stud.display import Result, Row
from caribbean_stud.display.sheets import Sheet
from caribbean_stud.game.cards import RANKS
from caribbean_stud.game.errors import InputError
from caribbean_stud.game.formats.numbers import percent
from caribbean_stud.game.money import Amount, Money
from caribbean_stud.game.rules import RulesSource
from caribbean_stud.odds.counting.pricing import Progress, Stakes, exchange_rate, round_edge
from caribbean_stud.odds.strategy import OPTIMAL
lazy from caribbean_stud.display.pages import Block
lazy from caribbean_stud.odds.counting.counts import optimal_tally
lazy from caribbean_stud.odds.counting.exchange.kinds import DRAWS, HOLDINGS, PAIRS, worth_by_kind


@dataclass(frozen=True)
class CardRow(Row):
    hand: str
    """As it is dealt: "Ace-king"."""
    draw: str
    """The best that four of its cards make: "Four to a flush"."""
    when: str
    """Which of those hands: "always", "pair 2-6", or "3-4 overcards"."""
    rate: Fraction
    """The share of all rounds."""
    gain: Fraction
    """Over standing pat, in antes, on average."""


@dataclass(frozen=True)
class ExchangeCard(Result):
    """Edges are per ante, on the whole round, with each raise or fold played perfectly."""

    table: str
    ante: Money
    fee: Money
    rows: tuple[CardRow, ...]
    """The hands to exchange. All others stand pat."""
    house_edge: Fraction
    optimal_house_edge: Fraction
    house_edge_never_exchanging: Fraction
    cost: Fraction
    """Antes a round that playing by the card loses beyond optimal play."""
    exchange_rate: Fraction
    optimal_exchange_rate: Fraction

    def sheet(self) -> Sheet:
        rows = [(row.hand, row.draw, row.when, f"{float(row.gain):+,.2f}") for row in self.rows]
        note = (
            "Take the best draw that the hand has: royal, straight flush, flush, open straight, inside straight. "
            "Give up the lowest card that leaves it; with no draw, the lowest unmatched card. "
            "Overcards are cards kept that outrank the upcard. "
            "Stand pat on every hand not listed. Gain is in antes, over standing pat.\n"
            f"With each raise or fold played perfectly, this card leaves the house {percent(self.house_edge, 4)} "
            f"of the ante, which is {percent(self.cost, 4)} more than optimal play does. "
            f"Never exchanging leaves it {percent(self.house_edge_never_exchanging, 4)}."
        )
        title = f"When to exchange, for {self.fee:,} on an ante of {self.ante:,}"
        return Sheet.of(title, ("Hand", "Draw", "When", ">Gain"), rows or [("Any", "Any", "never", "")], note=note)

    def _blocks(self) -> Iterable[Block]:
        return [self.sheet()]

    def _rows(self) -> Iterable[object]:
        return self.rows


def exchange_card(
    rules: RulesSource = "oasis",
    *,
    ante: Amount | None = None,
    jackpot: bool = False,
    meter: Amount | None = None,
    progress: Progress | None = None,
) -> ExchangeCard:
    """Lists each kind of hand for which an exchange gains on average."""
    rules, ante, _ = stakes = Stakes.read(rules, ante, jackpot, meter)
    if rules.exchange_fee is None:
        raise InputError("this table has no exchange")
    best, rows = OPTIMAL.tally(stakes, progress=progress), []
    gained = Fraction()
    for (holding, draw), group in groupby(worth_by_kind(stakes), lambda kind: (kind.holding, kind.draw)):
        kinds = list(group)
        if good := [kind for kind in kinds if kind.gain > 0]:
            rate, gain = sum((kind.rate for kind in good), Fraction()), sum((kind.gain for kind in good), Fraction())
            when = "always" if good == kinds else _when([kind.level for kind in good], holding in PAIRS)
            rows.append(CardRow(HOLDINGS[holding], DRAWS[draw], when, rate, gain / rate))
            gained += gain
    never, optimal = round_edge(optimal_tally(stakes), stakes), round_edge(best, stakes)
    edge = never - gained
    rate = sum((row.rate for row in rows), Fraction())
    return ExchangeCard(
        rules.name, ante, rules.fee(ante), tuple(rows), edge, optimal, never, edge - optimal, rate, exchange_rate(best)
    )


def _when(levels: list[int], is_pair: bool) -> str:
    names = RANKS if is_pair else "01234"
    runs = ([names[level] for _, level in run] for _, run in groupby(enumerate(levels), lambda at: at[1] - at[0]))
    listed = ", ".join(run[0] if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)
    return f"pair {listed}" if is_pair else f"{listed} overcards"
