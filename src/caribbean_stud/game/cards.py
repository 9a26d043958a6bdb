"""The 52 cards, and reading them as people type them."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from operator import itemgetter
from typing import Any, Self

from caribbean_stud.game.errors import InputError
from caribbean_stud.game.formats.text_value import TextValue
lazy from caribbean_stud.game.formats.card_names import card_number, card_numbers

RANKS = "23456789TJQKA"
SUITS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠"
RANK_NAMES = (*("two", "three", "four", "five", "six", "seven", "eight"),
              *("nine", "ten", "jack", "queen", "king", "ace"))  # fmt: skip
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
TEN, JACK, QUEEN, KING, ACE = range(8, 13)


class Card(TextValue, int):
    """A card, numbered 4 * rank + suit: the deuce is rank 0, and suits run c, d, h, s."""

    __slots__ = ()

    def __new__(cls, card: int | str) -> Self:
        if isinstance(card, str):
            return cls.parse(card)
        return super().__new__(cls, card if type(card) is int and 0 <= card < 52 else _one_card(card))

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(parse_cards(text, count=1)[0])

    @property
    def rank(self) -> int:
        return self >> 2

    @property
    def suit(self) -> int:
        return self & 3

    @property
    def name(self) -> str:
        return f"{RANK_NAMES[self.rank]} of {SUIT_NAMES[self.suit]}"

    def __bool__(self) -> bool:
        return True  # The two of clubs is a card too.

    def __str__(self) -> str:
        return _TEXTS[self]

    def __format__(self, spec: str) -> str:
        return formatted((self,), spec)

    def __repr__(self) -> str:
        return f"Card('{self}')"


Cards = str | Iterable[int | str]
"""Text such as "As Kd", or cards one by one."""

CARDS = tuple(Card(number) for number in range(52))
_TEXTS = tuple(rank + suit for rank in RANKS for suit in SUITS)
_SPELLINGS = {
    rank + suit: card
    for card in CARDS
    for rank in (RANKS[card.rank], RANKS[card.rank].lower(), "10" if card.rank == TEN else RANKS[card.rank])
    for suit in (SUITS[card.suit], SUITS[card.suit].upper(), SUIT_SYMBOLS[card.suit], "♧♢♡♤"[card.suit])
}
CARD_BY_TOKEN: dict[int | str, Card] = {**_SPELLINGS, **{card: card for card in CARDS}}  # type: ignore[dict-item]
_PLAIN = re.compile(r"10.|[^ ,-].?")


def parse_cards(cards: Cards, count: int | None = None) -> tuple[Card, ...]:
    """Read distinct cards, exactly `count` of them if that is given."""
    tokens = cards.split() if isinstance(cards, str) else listed(cards)
    try:
        parsed: tuple[Card, ...] = (
            itemgetter(*tokens)(CARD_BY_TOKEN) if len(tokens) > 1 else tuple([CARD_BY_TOKEN[one] for one in tokens])
        )
    except KeyError, TypeError:
        parsed = _from_text(cards) if isinstance(cards, str) else tuple([CARDS[_one_card(item)] for item in tokens])
    if count is not None and len(parsed) != count:
        raise InputError(f"expected {count} card{'s' * (count != 1)}, got {len(parsed)}")
    if len(set(parsed)) != len(parsed):
        require_distinct(parsed)
    return parsed


def _from_text(text: str) -> tuple[Card, ...]:
    try:  # Plain cards, run together or joined by commas or dashes, take a fifth of the time this way.
        return tuple([CARD_BY_TOKEN[token] for token in _PLAIN.findall(text)])
    except KeyError:
        return tuple([CARDS[number] for number in card_numbers(text)])


def listed(cards: Any) -> Sequence[Any]:
    """Cards one by one, from any collection or from a lone card."""
    if type(cards) is tuple or type(cards) is list:
        return cards
    try:
        each = iter(cards)
    except TypeError:
        return (cards,)
    items = tuple(islice(each, 53))
    if len(items) > 52:
        raise InputError("there are more cards here than a deck has")
    return items


def _one_card(item: Any) -> int:
    try:
        return CARD_BY_TOKEN[item]
    except KeyError, TypeError:
        return card_number(item)


def require_distinct(*groups: Iterable[Card]) -> None:
    """Refuse a card that appears twice, within a group or across them."""
    seen: set[Card] = set()
    for group in groups:
        for card in group:
            if card in seen:
                raise InputError(f"the {card.name} ({card}) appears twice")
            seen.add(card)


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join([_TEXTS[card] for card in cards])


def formatted(cards: Iterable[Card], spec: str) -> str:
    """As text is formatted, and with suit symbols if `spec` ends so: f"{hand:symbols}", f"{card:>4symbols}"."""
    text = format_cards(cards)
    if spec.endswith("symbols"):
        text = text.replace("T", "10").translate(str.maketrans(SUITS, SUIT_SYMBOLS))
    return format(text, spec.removesuffix("symbols"))
