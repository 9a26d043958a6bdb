"""The names of tables and players, as people type them."""

import unicodedata

lazy import regex

from caribbean_stud.game.errors import InputError, quoted

# Invisible, but emoji and several scripts need them: the joiners, and the tags that spell a flag such as Scotland's.
_NEEDED = r"[\u200c\u200d]|\U0001f3f4[\U000e0030-\U000e007a]{2,7}\U000e007f"
_CONTROL = r"[\p{Cc}\p{Cf}\p{Cs}]"
# A mark needs something to sit on, and U+2800 and U+1D159 are symbols that print nothing.
_VISIBLE = r"[^\s\p{M}\p{Default_Ignorable_Code_Point}\u2800\U0001d159]"


def parse_name(name: object, longest: int, is_stored: bool = False) -> str:
    """A name that is safe to print: one line that can be seen, with no control or text-direction characters.

    Release 1.0 took invisible names, so one that `is_stored` may be so.
    """
    if not isinstance(name, str):
        raise InputError(f"a name is text in quotes, not {quoted(name)}")
    tidy = " ".join(unicodedata.normalize("NFC", name[: 20 * longest]).split())
    if not 0 < len(tidy) <= longest:
        raise InputError(f"a name needs 1 to {longest} characters")
    if tidy.isascii() and tidy.isprintable():
        return tidy  # Most names, and every preset's: no command waits for `regex` to load.
    plain = regex.sub(_NEEDED, lambda found: found[0][:1].strip("\u200c\u200d"), tidy)
    if regex.search(_CONTROL, plain):
        raise InputError(f"the name {quoted(name)} has a control character")
    if not (is_stored or regex.search(_VISIBLE, plain)):
        raise InputError("a name needs a character that can be seen")
    return tidy
