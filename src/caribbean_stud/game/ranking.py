"""The one ranking of five-card hands: 7,462 strengths, from 0 up to the royal flush."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from caribbean_stud.game.cards import ACE, KING


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    ROYAL_FLUSH = 9

    @cached_property
    def key(self) -> str:
        """The name in rules files and JSON: "two_pair"."""
        return self.name.lower()

    @cached_property
    def label(self) -> str:
        """The name in a sentence: "two pair"."""
        return self.key.replace("_", " ")


class Shape(NamedTuple):
    """What hands of one strength have in common: five ranks, in the order that breaks ties."""

    category: Category
    ranks: tuple[int, ...]


SUITED = frozenset({Category.FLUSH, Category.STRAIGHT_FLUSH, Category.ROYAL_FLUSH})


def _kickers(count: int, *without: int) -> list[tuple[int, ...]]:
    """Every choice of `count` different ranks, weakest first."""
    return list(combinations([rank for rank in range(ACE, -1, -1) if rank not in without], count))[::-1]


def _shapes() -> Iterator[Shape]:
    ranks = range(13)
    runs = [(3, 2, 1, 0, ACE), *(tuple(range(top, top - 5, -1)) for top in range(4, 13))]
    consecutive = {tuple(sorted(run, reverse=True)) for run in runs}
    scattered = [five for five in _kickers(5) if five not in consecutive]
    by_category: tuple[Sequence[tuple[int, ...]], ...] = (
        scattered,
        [(a, a, *rest) for a in ranks for rest in _kickers(3, a)],
        [(a, a, b, b, c) for a, b in _kickers(2) for c in ranks if c not in (a, b)],
        [(a, a, a, *rest) for a in ranks for rest in _kickers(2, a)],
        runs,
        scattered,
        [(a, a, a, b, b) for a in ranks for b in ranks if b != a],
        [(a, a, a, a, b) for a in ranks for b in ranks if b != a],
        runs[:-1],
        runs[-1:],
    )
    for category, group in zip(Category, by_category, strict=True):
        for five in group:
            yield Shape(category, five)


SHAPES = tuple(_shapes())
"""The shape of each strength."""

WEAKEST = tuple(bisect_left(SHAPES, category, key=lambda shape: shape.category) for category in Category)
"""The lowest strength of each category."""

ACE_KING = SHAPES.index(Shape(Category.HIGH_CARD, (ACE, KING, 2, 1, 0)))
"""The strength of A-K-4-3-2, the usual qualifier."""

# Five of these sum to a number that identifies the ranks, and that fits one digit of a Python int.
RANK_KEYS = (0, 1, 5, 22, 94, 312, 992, 2422, 5624, 12522, 19998, 43258, 79415)
_KEYS = tuple(RANK_KEYS[card >> 2] for card in range(52))


def _strengths_by_key(suited: bool) -> dict[int, int]:
    keys = RANK_KEYS
    return {
        keys[a] + keys[b] + keys[c] + keys[d] + keys[e]: strength
        for strength, (category, (a, b, c, d, e)) in enumerate(SHAPES)
        if (category in SUITED) == suited
    }


PLAIN_BY_KEY, FLUSH_BY_KEY = _strengths_by_key(suited=False), _strengths_by_key(suited=True)


def strength_of(cards: Sequence[int]) -> int:
    """The strength of five distinct cards. They are not checked: `Hand` does that."""
    a, b, c, d, e = cards
    table = FLUSH_BY_KEY if a & 3 == b & 3 == c & 3 == d & 3 == e & 3 else PLAIN_BY_KEY
    return table[_KEYS[a] + _KEYS[b] + _KEYS[c] + _KEYS[d] + _KEYS[e]]
