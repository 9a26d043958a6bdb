"""The 52 cards, and reading them as people type them."""

import re
from collections.abc import Iterable
from typing import Self

from caribbean_stud.game.errors import InputError, quoted
from caribbean_stud.game.formats.text_value import TextValue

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
        if card not in range(52):
            raise InputError(f"{quoted(card)} is not a card: they are numbered 0 to 51")
        return super().__new__(cls, card)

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
# A card, or else a run of whatever isn't a separator. Phones put U+FE0F after a suit.
_TOKEN = re.compile(r"(?:10|[2-9TJQKA])[cdhs♠-♧]|[^\s,;\-\u2010-\u2015\ufe0e\ufe0f]+", re.IGNORECASE)


def parse_cards(cards: Cards, count: int | None = None) -> tuple[Card, ...]:
    """Read distinct cards, exactly `count` of them if that is given."""
    tokens: Iterable[int | str] = cards.split() if isinstance(cards, str) else tuple(cards)
    try:
        parsed = tuple([CARD_BY_TOKEN[token] for token in tokens])
    except KeyError:
        parsed = tuple(map(_one_card, _TOKEN.findall(cards) if isinstance(cards, str) else tokens))
    if count is not None and len(parsed) != count:
        raise InputError(f"expected {count} card{'s' * (count != 1)}, got {len(parsed)}")
    if len(set(parsed)) != len(parsed):
        require_distinct(parsed)
    return parsed


def _one_card(token: int | str) -> Card:
    if token in CARD_BY_TOKEN:
        return CARD_BY_TOKEN[token]
    if not isinstance(token, str):
        return Card(token)
    if "joker" in token.lower() or token in ("🃏", "jk", "Jk", "JK"):
        raise InputError("there are no jokers in this game")
    raise InputError(
        f"{quoted(token)} is not a card: write a rank (2-9, T or 10, J, Q, K, A) and a suit (c, d, h, s), like Th"
    )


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
