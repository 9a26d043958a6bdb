"""Everything that the package refuses is one of these, with a message fit to show."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from numbers import Rational
lazy from difflib import SequenceMatcher


class StudError(Exception):
    """The base of every error that the package raises on purpose."""


class InputError(StudError, ValueError):
    """Cards, an amount, rules or a record that can't be read or used."""

    def __init__(self, cause: str, *path: str) -> None:
        super().__init__(": ".join((*path, cause)))
        self.cause = cause
        self.path = path
        """The keys that lead to the faulty field, outermost first: ("raise_pays", "flush")."""


class IllegalActionError(StudError):
    """An action that the rules don't allow now. Nothing has changed."""


@contextmanager
def within(key: str) -> Iterator[None]:
    """Put `key` at the head of the path of any `InputError` raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, key, *error.path) from None


def quoted(value: object) -> str:
    """A user's value for a message: short, with control characters escaped."""
    if isinstance(value, Rational) and max(abs(int(value.numerator)), int(value.denominator)) >> 128:
        return "a huge number"
    if isinstance(value, dict | list | tuple | set):
        return "a table" if isinstance(value, dict) else "a list"
    text = repr(value) if isinstance(value, str) else repr(str(value))[1:-1]
    return text if len(text) <= 42 else f"{text[:38]}...{text[-1]}"


def unknown(kind: str, given: object, known: Iterable[str]) -> InputError:
    """The error for a name that isn't in `known`, pointing at the nearest one that is."""
    names = list(known)
    typed = (given if isinstance(given, str) else quoted(given))[:80]
    nearest = max(names, key=lambda name: _likeness(typed, name), default="")
    hint = f"did you mean {nearest!r}?" if _likeness(typed, nearest) else f"use one of {', '.join(names)}"
    return InputError(f"unknown {kind} {quoted(given)}: {hint}")


def _likeness(typed: str, name: str) -> float:
    """Zero unless `typed` is a slip for `name`, or for some of its words: one word in common isn't enough."""
    mine, theirs = (re.findall(r"[^\W_]+", text.lower()) for text in (typed, name))
    whole = SequenceMatcher(None, "".join(mine), "".join(theirs)).ratio()
    each_word = all(any(_is_slip(word, other) for other in theirs) for word in mine)
    return whole if whole >= 0.85 or (whole >= 0.5 and each_word) else 0


def _is_slip(word: str, other: str) -> bool:
    """Misspelt, cut short or drawn out."""
    shorter, longer = sorted((word, other), key=len)
    return (len(shorter) > 2 and longer.startswith(shorter)) or SequenceMatcher(None, word, other).ratio() >= 0.7
