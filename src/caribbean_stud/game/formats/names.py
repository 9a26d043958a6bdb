"""Names as people type them: of hands, tables and players."""

import re
import unicodedata

from caribbean_stud.game.errors import InputError, quoted, unknown
from caribbean_stud.game.ranking import Category

_POSTED_NAMES = {
    Category.HIGH_CARD: ("nothing", "nopair", "aceking", "acekinghigh", "ak"),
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
_JOINERS = "\u200c\u200d"  # Invisible, but emoji and several scripts need them.


def parse_category(name: object) -> Category:
    """A kind of hand, in any case, with spaces, dashes or underscores, or as casinos post it."""
    if isinstance(name, Category):
        return name
    letters = re.sub(r"[\s_\-\u2010-\u2015]", "", str(name).lower())
    if letters.endswith("pairorless"):
        raise InputError(f"{quoted(name)} is two hands: set both pair and high_card")
    try:
        return _CATEGORIES[letters]
    except KeyError:
        raise unknown("hand", name, (category.key for category in Category)) from None


def parse_name(name: object, longest: int) -> str:
    """A name that is safe to print: one line, with no control or text-direction characters."""
    if not isinstance(name, str):
        raise InputError(f"a name is text in quotes, not {quoted(name)}")
    tidy = " ".join(unicodedata.normalize("NFC", name[: 20 * longest]).split())
    if not tidy.strip(_JOINERS) or len(tidy) > longest:
        raise InputError(f"a name needs 1 to {longest} characters")
    if any(unicodedata.category(letter) in ("Cc", "Cf", "Cs") and letter not in _JOINERS for letter in tidy):
        raise InputError(f"the name {quoted(name)} has a control character")
    return tidy
