"""What the 5+1 bonus is worth."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from math import comb, sqrt

lazy import numpy as np

from caribbean_stud.display import Result, Row
from caribbean_stud.game.money import Money
from caribbean_stud.game.ranking import RANK_KEYS, WEAKEST, Category
from caribbean_stud.odds.counting.keys import strength_table
from caribbean_stud.odds.counting.store import remembered
from caribbean_stud.odds.par.volatility import one_in, volatility_index
lazy from caribbean_stud.display.pages import Block
lazy from caribbean_stud.odds.counting.classes import rank_multisets, repeats_in
lazy from caribbean_stud.odds.report.bonus import bonus_sheet

_SIX_CARDS = comb(52, 6)


@dataclass(frozen=True)
class BonusRow(Row):
    hand: Category | None
    """None for all the hands that lose."""
    count: int
    probability: Fraction
    pays: Fraction
    """The net, in stakes."""
    contribution: Fraction
    one_in: float | None


@dataclass(frozen=True)
class BonusValue(Result):
    stake: Money
    outcomes: tuple[BonusRow, ...]
    house_edge: Fraction
    """Per unit staked on the bonus."""
    house_edge_basis: str = field(default="bonus bet", init=False)
    hit_rate: Fraction
    standard_deviation: float
    volatility_index: frozendict[str, float]

    def _blocks(self) -> Iterable[Block]:
        return [bonus_sheet(self)]

    def _rows(self) -> Iterable[object]:
        return self.outcomes


@cache
@remembered
def six_card_hands() -> list[int]:
    """How many sets of six cards have their best five in each category."""
    ranks = rank_multisets(6)
    repeats = repeats_in(ranks)
    ways = (4 - repeats).prod(1) // (repeats + 1).prod(1)
    ranks, repeats, ways = ranks[ways > 0], repeats[ways > 0], ways[ways > 0]
    keys = np.array(RANK_KEYS)[ranks]
    plain, flush = strength_table()[:, keys.sum(1, keepdims=True) - keys]  # By the card that is left out.
    best_plain = plain.max(1)
    # Five ranks in one suit: the card left out is in any of three others, or all six share the suit.
    distinct = ~repeats.any(1)
    five_suited = 12 * (distinct[:, None] | (repeats.sum(1, keepdims=True) == 1) & (repeats == 1))
    counts = np.zeros(len(Category), np.int64)
    for strengths, hands in (
        (np.maximum(flush, best_plain[:, None]), five_suited),
        (flush.max(1), 4 * distinct),
        (best_plain, ways - five_suited.sum(1) - 4 * distinct),
    ):
        np.add.at(counts, np.searchsorted(WEAKEST, strengths, side="right") - 1, hands)
    return list(map(int, counts))


def bonus_value(pays: Sequence[Fraction | None], stake: Money) -> BonusValue:
    def row(hand: Category | None, count: int, net: Money) -> BonusRow:
        probability, stakes = Fraction(count, _SIX_CARDS), Fraction(net.cents, stake.cents)
        return BonusRow(hand, count, probability, stakes, probability * stakes, one_in(probability))

    rows = [
        row(hand, six_card_hands()[hand], stake.times(odds))
        for hand in reversed(Category)
        if (odds := pays[hand]) is not None
    ]
    hits = sum(row.count for row in rows)
    rows.append(row(None, _SIX_CARDS - hits, -stake))
    mean = sum((row.contribution for row in rows), Fraction())
    deviation = sqrt(sum(row.probability * (row.pays - mean) ** 2 for row in rows))
    return BonusValue(stake, tuple(rows), -mean, Fraction(hits, _SIX_CARDS), deviation, volatility_index(deviation))
