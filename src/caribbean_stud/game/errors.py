"""Everything that the package refuses is one of these, with a message fit to show."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
lazy from difflib import get_close_matches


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
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    text = repr(value) if isinstance(value, str) else repr(str(value))[1:-1]
    return text if len(text) <= 42 else f"{text[:38]}...{text[-1]}"


def unknown(kind: str, given: object, known: Iterable[str]) -> InputError:
    """The error for a name that isn't in `known`, pointing at the nearest one that is."""
    names = list(known)
    nearest = get_close_matches(str(given)[:80].lower(), names, n=1, cutoff=0.5)
    hint = f"did you mean {nearest[0]!r}?" if nearest else f"use one of {', '.join(names)}"
    return InputError(f"unknown {kind} {quoted(given)}: {hint}")
