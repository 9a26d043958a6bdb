"""Reads the keys of a rules file, loosely typed or not, into the fields of `Rules`, or names what is wrong."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cache
from typing import Any

from caribbean_stud.game.errors import InputError, quoted, unknown, within
from caribbean_stud.game.formats.hand_names import names_a_high_card, parse_category, parse_qualifier
from caribbean_stud.game.formats.names import parse_name
from caribbean_stud.game.formats.numbers import looks_like_odds, parse_odds, parse_share
from caribbean_stud.game.money import ZERO, Money
from caribbean_stud.game.ranking import ACE_KING, Category
from caribbean_stud.game.rules.files import PRESETS, read_preset
from caribbean_stud.game.rules.jackpot import Jackpot, Multiple, Prize, Share

MAX_STAKE = Money(1_000_000)
MAX_PRIZE = Money(1_000_000_000)

_DEFAULTS = {"name": "", "max_payout": None, "jackpot": None, "bonus_pays": None, "qualifier": ACE_KING}


@cache
def preset_fields(name: str) -> Mapping[str, Any]:
    return read_fields(read_preset(name))


def read_fields(settings: object, base: Mapping[str, Any] = _DEFAULTS) -> dict[str, Any]:
    given = _keys(settings, ("extends", *_RULES_KEYS))
    if "extends" in given:
        with within("extends"):
            parent = parse_name(given.pop("extends"), longest=200).lower()
            if parent not in PRESETS:
                raise unknown("preset", parent, PRESETS)
        base = preset_fields(parent)
    fields = _fields(given, _RULES_KEYS, base)
    if fields["min_ante"] > fields["max_ante"]:
        raise InputError(f"{fields['min_ante']:,} is above max_ante ({fields['max_ante']:,})", "min_ante")
    return fields


def _table(value: object) -> Mapping[Any, Any]:
    if not isinstance(value, Mapping):
        raise InputError(f"expected a [table] of settings, not {quoted(value)}")
    return value


def _keys(settings: object, known: Iterable[str]) -> dict[str, Any]:
    given = {}
    for typed, value in _table(settings).items():
        key = re.sub(r"[\s-]+", "_", str(typed).strip().lower())
        if key not in known:
            with suppress(InputError):
                key = parse_category(typed).key
            if key in (category.key for category in Category):
                raise InputError(f"{key} belongs under [raise_pays], [jackpot.pays] or [bonus_pays]")
            raise _misplaced(key) or unknown("key", typed, known)
        if key in given:
            raise InputError(f"{key} is set twice")
        given[key] = value
    return given


def _misplaced(key: str) -> InputError | None:
    """TOML puts a key in whichever table is above it, which surprises people who add a line at the end."""
    if key in ("extends", *_RULES_KEYS):
        return InputError(f"{key} belongs at the top of the file, above the first [table]")
    return InputError(f"{key} belongs under [jackpot]") if key in _JACKPOT_KEYS else None


Reader = Callable[[Any, Any], Any]
"""Reads a key's value, given the one that it replaces."""


def _fields(given: Mapping[str, Any], readers: Mapping[str, Reader], old: Mapping[str, Any]) -> dict[str, Any]:
    fields = {key: old[key] for key in readers if key in old}
    for key, value in given.items():
        with within(key):
            fields[key] = readers[key](value, old.get(key))
    if missing := [key for key in readers if key not in fields]:
        raise InputError(f"missing {', '.join(missing)}: set them, or extend a preset that does")
    return fields


def _pays[T](
    value: object, old: Iterable[T | None] | None, read: Callable[[Any], T], hand: Callable[[object], Category]
) -> tuple[T | None, ...]:
    pays = list(old or [None] * len(Category))
    named: set[Category] = set()
    for typed, pay in _table(value).items():
        if misplaced := _misplaced(str(typed)):
            raise misplaced
        category = hand(typed)
        if category in named:
            raise InputError(f"{category.label} is named twice")
        named.add(category)
        with within(category.key):
            pays[category] = None if _is_off(pay) else read(pay)
    return tuple(pays)


def _raised_hand(name: object) -> Category:
    return Category.HIGH_CARD if names_a_high_card(name) else parse_category(name)


def _side_hand(name: object) -> Category:
    if names_a_high_card(name):
        raise InputError(f"a side bet can't pay {quoted(name)} alone: write high_card to pay every such hand")
    return parse_category(name)


def _unpaid(pays: tuple[object, ...], lowest: int = 0) -> str:
    return ", ".join(category.key for category in Category if category >= lowest and pays[category] is None)


def _raise_pays(value: object, old: tuple[Fraction, ...] | None) -> tuple[Fraction | None, ...]:
    pays = _pays(value, old, parse_odds, _raised_hand)
    if missing := _unpaid(pays):
        raise InputError(f"every hand needs odds: missing {missing}")
    return pays


def _side_pays[T](value: object, old: Iterable[T | None] | None, read: Callable[[Any], T]) -> tuple[T | None, ...]:
    pays = _pays(value, old, read, _side_hand)
    lowest = next((category for category in Category if pays[category] is not None), None)
    if lowest is None:
        raise InputError("no hand pays")
    if gap := _unpaid(pays, lowest):
        raise InputError(f"there is a gap: {lowest.key} pays, but not {gap}")
    return pays


def _amount(value: Any, most: Money, least: Money = Money("0.01")) -> Money:  # noqa: B008
    amount = Money(value)
    if not least <= amount <= most:
        raise InputError(f"must be from {least:,} to {most:,}, not {amount:,}")
    return amount


def _prize(value: Any) -> Prize:
    if isinstance(value, str) and value.rstrip().endswith("%"):
        if share := parse_share(value):
            return Share(share)
        raise InputError("a prize must be above zero")
    return Multiple(parse_odds(value) + 1) if looks_like_odds(value) else _amount(value, MAX_PRIZE)


def _is_off(value: object) -> bool:
    return value is False or value is None


def _switch(value: object, old: object) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"must be true or false, without quotes, not {quoted(value)}")
    return value


def _jackpot(value: object, old: Jackpot | None) -> Jackpot | None:
    if _is_off(value):
        return None
    defaults = {"must_declare": True, "survives_fold": False}
    return Jackpot(**_fields(_keys(value, _JACKPOT_KEYS), _JACKPOT_KEYS, vars(old) if old else defaults))


_JACKPOT_KEYS: dict[str, Reader] = {
    "bet": lambda value, _: _amount(value, MAX_STAKE),
    "seed": lambda value, _: _amount(value, MAX_PRIZE, least=ZERO),
    "contribution": lambda value, _: parse_share(value),
    "must_declare": _switch,
    "survives_fold": _switch,
    "pays": lambda value, old: _side_pays(value, old, _prize),
}
_RULES_KEYS: dict[str, Reader] = {
    "name": lambda value, _: parse_name(value, longest=40),
    "min_ante": lambda value, _: _amount(value, MAX_STAKE),
    "max_ante": lambda value, _: _amount(value, MAX_STAKE),
    "max_payout": lambda value, _: None if _is_off(value) else _amount(value, MAX_PRIZE),
    "qualifier": lambda value, _: parse_qualifier(value),
    "raise_pays": _raise_pays,
    "jackpot": _jackpot,
    "bonus_pays": lambda value, old: None if _is_off(value) else _side_pays(value, old, parse_odds),
}
