"""Kinds of hand as casinos post them: a line of a paytable, or the lowest hand that qualifies."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from caribbean_stud.game.cards import RANK_NAMES, RANKS, TEN
from caribbean_stud.game.errors import InputError, quoted, unknown
from caribbean_stud.game.hands import plural
from caribbean_stud.game.ranking import SHAPES, SUITED, WEAKEST, Category

_POSTED_NAMES = {
    Category.HIGH_CARD: ("nothing", "nopair", "highestcard"),
    Category.PAIR: ("onepair", "1pair", "singlepair"),
    Category.TWO_PAIR: ("2pair",),
    Category.THREE_OF_A_KIND: ("3ofakind", "threeofkind", "3ofkind", "trips", "triple", "triplet"),
    Category.FULL_HOUSE: ("fullboat",),
    Category.FOUR_OF_A_KIND: ("4ofakind", "fourofkind", "4ofkind", "quads"),
    Category.ROYAL_FLUSH: ("royal", "royalstraightflush"),
}
_CATEGORIES = {
    f"{article}{name}{ending}": category
    for category in Category
    for name in (category.key.replace("_", ""), *_POSTED_NAMES.get(category, ()))
    for article in ("", "a", "any")
    for ending in ("", "es" if name.endswith("sh") else "s")
}
_RANKS = {
    word: rank
    for rank in range(13)
    for figure in (RANKS[rank].lower(), "10" if rank == TEN else RANK_NAMES[rank])
    for word in (figure, f"{figure}s", RANK_NAMES[rank], plural(rank))
} | {"deuce": 0, "deuces": 0}
# The s in "ace-six" and "ace-seven" makes no plural.
_RANK = re.compile(f"(?:{'|'.join(sorted(_RANKS, key=len, reverse=True))})(?!ix|even)")
_QUALIFIERS = 'write "ace-king", "pair", "pair of eights", five ranks such as "AKJ83", or "any"'


_HIGH_CARDS = range(WEAKEST[Category.PAIR])
_OTHERS = re.compile(
    r"((all|any|every)?(other|remaining)s?|all(the)?rest|(all|anything|everything)else)(winning)?(hands?|wins?)?"
)
_OPEN_ENDED = re.compile(
    r"(.+?) ?(?:(?:\bor|\band|&) (?:(better|higher|more|above|up|greater)|less|lower|worse|below|under)|(\+))"
)
_JOINED_RANKS = re.compile(rf"\b({_RANK.pattern}) ?(?:[/&,]|and(?: an?\b)?) ?({_RANK.pattern})\b(?! (?:of|pair))")


class Coverage(NamedTuple):
    """The hands that a line of a paytable is for."""

    named: frozenset[Category]
    implied: frozenset[Category] = frozenset()
    """Those that it takes in with "or better", "or less" or "all other"."""
    high_cards: range = _HIGH_CARDS
    """The strengths that it means by a high card: "Ace-King" is only some of them."""


def _words(name: object) -> str:
    text = name if isinstance(name, str) else quoted(name)
    return " ".join(re.sub(r"[_*:.()\-\u2010-\u2015]", " ", text[:200].lower()).split())


def _letters(name: object) -> str:
    return re.sub(r"[ '\u2019]", "", _words(name))


def parse_category(name: object) -> Category:
    """A kind of hand, in any case, with spaces, dashes or underscores, or as casinos post it."""
    if isinstance(name, Category):
        return name
    try:
        return _CATEGORIES[_letters(name)]
    except KeyError:
        raise unknown("hand", name, (category.key for category in Category)) from None


def parse_line(name: object) -> Coverage:
    """The name on a line of a paytable: "Flush", "AK or pair", "Pair or less", "All other"."""
    if isinstance(name, Category):
        return Coverage(frozenset({name}))
    if _OTHERS.fullmatch(_letters(name)):
        return Coverage(frozenset(), frozenset(Category))
    words = _JOINED_RANKS.sub(r"\1 \2", _words(name))
    open_ended = _OPEN_ENDED.fullmatch(words)
    parts = re.split(r",? (?:or|and) |[,/&]", open_ended[1] if open_ended else words)
    hands = [_one_hand(part.strip(), name if len(parts) == 1 and not open_ended else part.strip()) for part in parts]
    named = frozenset(category for category, _ in hands)
    meant = [strengths for category, strengths in hands if category is Category.HIGH_CARD] or [_HIGH_CARDS]
    if len(named) < len(hands):
        raise InputError(f"{quoted(name)} names one kind of hand twice")
    if not open_ended:
        return Coverage(named, high_cards=meant[0])
    if open_ended[2] or open_ended[3]:
        better = frozenset(hand for hand in Category if hand > max(named))
        return Coverage(named, better, range(meant[0].start, _HIGH_CARDS.stop))
    return Coverage(named, frozenset(hand for hand in Category if hand < min(named)), range(meant[0].stop))


def _one_hand(words: str, typed: object) -> tuple[Category, range]:
    letters = _letters(words)
    if letters in _CATEGORIES:
        return _CATEGORIES[letters], _HIGH_CARDS
    ranks = tuple(sorted(_ranks(re.sub("high(card)?$", "", letters)), reverse=True))
    if len(ranks) > 1 or (ranks and "high" in letters):
        strengths = [each for each in _HIGH_CARDS if SHAPES[each].ranks[: len(ranks)] == ranks]
        if strengths:
            return Category.HIGH_CARD, range(strengths[0], strengths[-1] + 1)
    if _ranks(re.sub("^a?pairof", "", letters)):
        raise InputError(f"{quoted(typed)} is not a whole kind of hand, such as pair: a kind has one pay")
    return parse_category(typed), _HIGH_CARDS


def _ranks(letters: str) -> tuple[int, ...]:
    words = _RANK.findall(letters)
    return tuple(_RANKS[word] for word in words) if "".join(words) == letters else ()


def parse_qualifier(name: object) -> int:
    """The strength of the lowest hand of this name."""
    if isinstance(name, Category):
        return WEAKEST[name]
    if not isinstance(name, str):  # 88 could be a pair of eights, or a strength.
        raise InputError(f"{quoted(name)} is not a hand's name in quotes: {_QUALIFIERS}")
    words = re.sub(r"^an? (?=[a-z]{3})|\bor (better|higher)$|\band\b( an?\b)?|[&/,]|\+$", "", _words(name))
    letters = _letters(words)
    if letters in ("any", "anyhand"):
        return 0
    if (category := _CATEGORIES.get(letters)) is not None:
        return WEAKEST[category]
    is_pair = letters.startswith("pairof")
    ranks = sorted(_ranks(letters.removeprefix("pairof").removesuffix("high")), reverse=True)
    if len(ranks) == 1 and (is_pair or letters.endswith("s")):
        ranks, is_pair = ranks * 2, True
    kind = Category.PAIR if is_pair or len(set(ranks)) < len(ranks) else Category.HIGH_CARD
    for strength, (category, five) in enumerate(SHAPES if ranks else ()):
        if len(ranks) == 5 and category not in SUITED and sorted(five, reverse=True) == ranks:
            return strength
        if category is kind and list(five[: len(ranks)]) == ranks:
            return strength
    raise InputError(f"{quoted(name)} is not a hand: {_QUALIFIERS}")


@cache
def format_qualifier(strength: int) -> str:
    """The shortest name that reads back to this strength, fit for a sentence."""
    return next(name for name in _names(strength) if parse_qualifier(name) == strength)


def _names(strength: int) -> Iterator[str]:
    category, ranks = SHAPES[strength]
    yield "any hand"
    yield category.label if "kind" in category.label or category is Category.TWO_PAIR else f"a {category.label}"
    if category is Category.HIGH_CARD:
        yield f"{RANK_NAMES[ranks[0]]} high"
        yield f"{RANK_NAMES[ranks[0]]}-{RANK_NAMES[ranks[1]]}"
    yield f"a pair of {plural(ranks[0])}"
    yield "-".join(RANKS[rank] for rank in ranks)
