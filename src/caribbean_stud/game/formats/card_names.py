"""Cards as people type and paste them. Plain ones, such as "As Kd", never need this module."""

import re
import unicodedata
from collections.abc import Iterator
from operator import index
from typing import Any

from caribbean_stud.game.cards import ACE, JACK, KING, QUEEN, RANK_NAMES, RANKS, SUIT_NAMES, SUIT_SYMBOLS, SUITS, TEN
from caribbean_stud.game.errors import InputError, quoted

_MAX_LENGTH = 4000

_RANK_WORDS = {name: rank for rank, name in enumerate(RANK_NAMES)} | {"deuce": 0, "trey": 1}
_RANKS = {figure.lower(): rank for rank, figure in enumerate(RANKS)} | {"10": TEN} | _RANK_WORDS
_SUIT_WORDS = {word: suit for suit, name in enumerate(SUIT_NAMES) for word in (name, name.removesuffix("s"))}
_SUITS = {sign: suit for signs in (SUITS, SUIT_SYMBOLS, "♧♢♡♤") for suit, sign in enumerate(signs)} | _SUIT_WORDS
# Unicode's playing cards run from spades down, and from the ace up. Its twelfth is a knight.
_PICTURES = {
    chr(0x1F0A0 + 16 * (3 - suit) + place): 4 * rank + suit
    for suit in range(4)
    for place, rank in (*enumerate((ACE, *range(JACK + 1)), start=1), (13, QUEEN), (14, KING))
}

_FIGURE, _LETTER, _SYMBOL = "10|[2-9tjqka]", "[cdhs]", "[♠-♧]"
_RANK_WORD, _SUIT_WORD = "|".join(_RANK_WORDS), "|".join(_SUIT_WORDS)
_OF = r"[ _-]*+(?:of[ _-]*+)?"
_SEPARATOR = r"""[\s,;.|/+&_()\[\]{}<>'"`\-\u2010-\u2015\u2018-\u201f\u2212、]"""
# A rank in words takes no suit letter, or "aces" would be the ace of spades.
_CARD = "|".join(
    (
        rf"({_RANK_WORD}|{_FIGURE}){_OF}({_SUIT_WORD}|{_SYMBOL})",
        rf"({_SUIT_WORD}|{_SYMBOL})[ _-]*+({_RANK_WORD}|{_FIGURE})",
        rf"({_FIGURE})[ _-]?({_LETTER})",
        rf"({_LETTER})[ _-]?({_FIGURE})",
    )
)
_NEXT = re.compile(
    rf"{_SEPARATOR}+|\b(?:and|the|an)\b|\b(?:card|hand)\(|({'|'.join(_PICTURES)})|{_CARD}", re.IGNORECASE
)
# Phones put a variation selector after a suit, and web pages bring spaces of no width.
_INVISIBLE = dict.fromkeys((0xFE0E, 0xFE0F, 0xFEFF, 0x2060, *range(0x200B, 0x2010)))


def card_numbers(text: str) -> Iterator[int]:
    if len(text) > _MAX_LENGTH:
        raise InputError(f"{quoted(text)} is too long to be cards")
    text = unicodedata.normalize("NFKC", text).translate(_INVISIBLE).replace("❤", "♥")
    place = 0
    while place < len(text):
        found = _NEXT.match(text, place)
        parts = [part.lower() for part in found.groups() if part] if found else []
        if not found or not all(part in _RANKS or part in _SUITS or part in _PICTURES for part in parts):
            raise _refusal(text, place)
        if len(parts) == 2:
            rank, suit = parts if parts[0] in _RANKS else reversed(parts)
            yield 4 * _RANKS[rank] + _SUITS[suit]
        elif parts:
            yield _PICTURES[parts[0]]
        place = found.end()


def card_number(item: Any) -> int:
    """One item of a list: a card's text or number, or its rank and suit as a pair."""
    if isinstance(item, list | tuple) or getattr(item, "ndim", False):
        if len(item) != 2 or not any(isinstance(part, str) for part in item):
            raise InputError('a list inside a list of cards is one card, such as ["A", "s"]: pass one hand at a time')
        item = " ".join(part if isinstance(part, str) else quoted(part) for part in item)
    if isinstance(item, str):
        numbers = list(card_numbers(item))
        if len(numbers) != 1:
            raise InputError(f"{quoted(item)} is not one card")
        return numbers[0]
    try:
        number = index(item)
    except TypeError:
        raise InputError(f'give text such as "As", or a number: {quoted(item)} is not a card') from None
    if number not in range(52):
        raise InputError(f"{quoted(item)} is not a card: they are numbered 0 to 51")
    return number


def _refusal(text: str, place: int) -> InputError:
    """Names the whole word in which reading stopped."""
    word = re.split(_SEPARATOR, text[:place])[-1] + re.split(_SEPARATOR, text[place:])[0]
    if re.search(r"joker|^jk$|[🃏🂿🃟]", word, re.IGNORECASE):
        return InputError("there are no jokers in this game")
    hint = "write a rank (2-9, T or 10, J, Q, K, A) and a suit (c, d, h, s), like Th"
    if foreign := next((letter for letter in word if letter.isalnum() and not letter.isascii()), None):
        hint = f"{foreign!r} is the {unicodedata.name(foreign, 'character').lower()}, of another alphabet; {hint}"
    elif word.lower() in _RANKS:
        hint = f"it has no suit; {hint}"
    return InputError(f"{quoted(word)} is not a card: {hint}")
