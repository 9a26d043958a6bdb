"""Kinds of hand as casinos post them: a line of a paytable, or the lowest hand that qualifies."""

import re
from collections.abc import Iterator
from functools import cache

from caribbean_stud.game.cards import RANK_NAMES, RANKS, TEN
from caribbean_stud.game.errors import InputError, quoted, unknown
from caribbean_stud.game.hands import plural
from caribbean_stud.game.ranking import SHAPES, SUITED, WEAKEST, Category

_POSTED_NAMES = {
    Category.HIGH_CARD: ("nothing", "nopair"),
    Category.PAIR: ("onepair", "1pair"),
    Category.TWO_PAIR: ("twopairs", "2pair", "2pairs"),
    Category.THREE_OF_A_KIND: ("3ofakind", "trips"),
    Category.FOUR_OF_A_KIND: ("4ofakind", "quads"),
    Category.ROYAL_FLUSH: ("royal", "royalstraightflush"),
}
_CATEGORIES = {
    name: category
    for category in Category
    for name in (category.key.replace("_", ""), *_POSTED_NAMES.get(category, ()))
}
_RANKS = {
    word: rank
    for rank in range(13)
    for figure in (RANKS[rank].lower(), "10" if rank == TEN else RANK_NAMES[rank])
    for word in (figure, f"{figure}s", RANK_NAMES[rank], plural(rank))
} | {"deuce": 0, "deuces": 0}
_RANK = re.compile("|".join(sorted(_RANKS, key=len, reverse=True)))
_QUALIFIERS = 'write "ace-king", "pair", "pair of eights", five ranks such as "AKJ83", or "any"'


def _letters(name: object) -> str:
    return re.sub(r"[\s_/,'\u2019\-\u2010-\u2015]", "", str(name)[:80].lower())


def parse_category(name: object) -> Category:
    """A kind of hand, in any case, with spaces, dashes or underscores, or as casinos post it."""
    if isinstance(name, Category):
        return name
    letters = _letters(name)
    if letters.endswith("pairorless"):
        raise InputError(f"{quoted(name)} is two hands: set both pair and high_card")
    try:
        return _CATEGORIES[letters]
    except KeyError:
        raise unknown("hand", name, (category.key for category in Category)) from None


def names_a_high_card(name: object) -> bool:
    """Whether this is a name such as "Ace-King": some high-card hands, but not all."""
    ranks = _ranks(_letters(name).removesuffix("high"))
    return len(ranks) == len(set(ranks)) == 2 or (len(ranks) == 1 and _letters(name).endswith("high"))


def _ranks(letters: str) -> tuple[int, ...]:
    words = _RANK.findall(letters)
    return tuple(_RANKS[word] for word in words) if "".join(words) == letters else ()


def parse_qualifier(name: object) -> int:
    """The strength of the lowest hand of this name."""
    words = re.sub(r"^\s*an? (?=[a-z]{3})|\bor (better|higher)\s*$|\band\b( an?\b)?|&", "", str(name)[:80].lower())
    letters = _letters(words)
    if letters in ("any", "anyhand"):
        return 0
    if (category := _CATEGORIES.get(letters.removeprefix("any"))) is not None:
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
