"""Five-card hands, and what a dealer calls them."""

from collections.abc import Iterator, Mapping
from functools import cache, total_ordering
from itertools import combinations
from typing import Any, Self

from caribbean_stud.game.cards import (
    ACE,
    CARD_BY_TOKEN,
    KING,
    RANK_NAMES,
    Card,
    Cards,
    format_cards,
    formatted,
    listed,
    parse_cards,
)
from caribbean_stud.game.errors import InputError
from caribbean_stud.game.formats.text_value import TextValue
from caribbean_stud.game.ranking import SHAPES, Category, strength_of
lazy from caribbean_stud.display.pages import CardRow, as_html

_LISTS = frozenset({list, tuple})
_CALLS = (
    "{high} high",
    "pair of {firsts}",
    "two pair, {firsts} and {seconds}",
    "three of a kind, {firsts}",
    "straight, {first} high",
    "flush, {first} high",
    "full house, {firsts} full of {seconds}",
    "four of a kind, {firsts}",
    "straight flush, {first} high",
    "royal flush",
)


def plural(rank: int) -> str:
    return "sixes" if RANK_NAMES[rank] == "six" else f"{RANK_NAMES[rank]}s"


@cache
def _call(strength: int) -> str:
    category, ranks = SHAPES[strength]
    first = RANK_NAMES[ranks[0]]
    return _CALLS[category].format(
        high="ace-king" if ranks[:2] == (ACE, KING) else first,
        first=first,
        firsts=plural(ranks[0]),
        seconds=plural(ranks[3]),
    )


@total_ordering
class Hand(TextValue):
    """Five cards in the order dealt. Hands compare by strength, so hands that tie are equal."""

    __slots__ = ("_cards", "_strength")

    def __init__(self, cards: Cards) -> None:
        tokens: Any = cards.split() if isinstance(cards, str) else cards if type(cards) in _LISTS else listed(cards)
        try:  # Five clean cards are the usual case, and take half the time this way.
            a, b, c, d, e = tokens
            five: tuple[Card, ...] = (
                CARD_BY_TOKEN[a],
                CARD_BY_TOKEN[b],
                CARD_BY_TOKEN[c],
                CARD_BY_TOKEN[d],
                CARD_BY_TOKEN[e],
            )
        except KeyError, ValueError, TypeError:
            five = ()
        if len(set(five)) != 5:
            five = parse_cards(cards if isinstance(cards, str) else tokens, 5)
        self._cards = five
        self._strength = strength_of(five)

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(text)

    @classmethod
    def best_of(cls, cards: Cards) -> Self:
        """The strongest five of five or more cards."""
        pool = parse_cards(cards)
        if len(pool) < 5:
            raise InputError(f"expected at least 5 cards, got {len(pool)}")
        return cls(max(combinations(pool, 5), key=strength_of))

    @property
    def cards(self) -> tuple[Card, ...]:
        return self._cards

    @property
    def strength(self) -> int:
        """From 0 (7-5-4-3-2) to 7461 (a royal flush)."""
        return self._strength

    @property
    def category(self) -> Category:
        return SHAPES[self._strength].category

    @property
    def ranks(self) -> tuple[int, ...]:
        """The five ranks in the order that breaks ties."""
        return SHAPES[self._strength].ranks

    @property
    def arranged(self) -> tuple[Card, ...]:
        """The cards as a dealer lays them out: in the order of `ranks`."""
        place = self.ranks.index
        return tuple(sorted(self._cards, key=lambda card: 4 * place(card >> 2) - (card & 3)))

    @property
    def name(self) -> str:
        """As a dealer would say it: "two pair, tens and threes"."""
        return _call(self._strength)

    def deciding_cards(self, other: Hand) -> tuple[Card, Card] | None:
        """This hand's and the other's card that part two hands of one category, if any does."""
        if self.category == other.category:
            for mine, theirs in zip(self.arranged, other.arranged, strict=True):
                if mine.rank != theirs.rank:
                    return mine, theirs
        return None

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __eq__(self, other: object) -> bool:
        return self._strength == other._strength if isinstance(other, Hand) else NotImplemented

    def __lt__(self, other: Hand) -> bool:
        return self._strength < other._strength if isinstance(other, Hand) else NotImplemented

    def __hash__(self) -> int:
        return self._strength

    def __str__(self) -> str:
        return format_cards(self._cards)

    def __format__(self, spec: str) -> str:
        return formatted(self._cards, spec)

    def __repr__(self) -> str:
        return f"Hand('{self}')"

    def _repr_html_(self) -> str:
        return as_html([CardRow("", self._cards, self.name)])


class EqualByCards:
    """For a dataclass with `eq=False` that holds hands: it compares their cards, where they would compare strength."""

    __slots__ = ()

    def _compared(self: Any) -> tuple[object, ...]:
        return tuple([_by_cards(getattr(self, name)) for name in self.__dataclass_fields__])

    def __eq__(self, other: object) -> bool:
        return self._compared() == other._compared() if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._compared())


def _by_cards(value: object) -> object:
    if isinstance(value, Mapping):
        return frozendict({key: _by_cards(item) for key, item in value.items()})
    return value.cards if isinstance(value, Hand) else value
