"""Reads the keys of a rules file, loosely typed or not, into the fields of `Rules`, or names what is wrong."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from typing import Any

from caribbean_stud.game.errors import InputError, quoted, unknown, within
from caribbean_stud.game.formats.names import parse_name
from caribbean_stud.game.formats.numbers import parse_number, parse_odds, parse_share
from caribbean_stud.game.money import ZERO, Money
from caribbean_stud.game.ranking import ACE_KING, Category
from caribbean_stud.game.rules.files import built_in_names, built_in_text, gallery_names, parse_toml
from caribbean_stud.game.rules.jackpot import Jackpot
from caribbean_stud.game.rules.paytables import assign_lines, require_whole_hands
from caribbean_stud.game.rules.prizes import MAX_PRIZE, parse_amount, parse_prize
lazy from caribbean_stud.game.formats.hand_names import parse_category, parse_qualifier

MAX_STAKE = Money(1_000_000)
MAX_FEE = 10

_OFF = ("max_payout", "max_round_payout", "min_bonus", "max_bonus", "exchange_fee", "jackpot", "bonus_pays")
_LOSES = ("lose", "loses", "loss", "nothing", "no pay", "no prize")
_DEFAULTS = {"name": "", "qualifier": ACE_KING} | dict.fromkeys(_OFF)
_JACKPOT_DEFAULTS = {
    "must_declare": True,
    "survives_fold": False,
    "compulsory": False,
    "fixed_prizes_from": "meter",
    "envy": None,
}


@cache
def built_in_fields(name: str) -> Mapping[str, Any]:
    return read_fields(parse_toml(built_in_text(name)))


def read_fields(settings: object, base: Mapping[str, Any] = _DEFAULTS) -> dict[str, Any]:
    given = _keys(settings, ("extends", *_RULES_KEYS))
    if "extends" in given:
        with within("extends"):
            parent = re.sub(r"[ _]", "-", parse_name(given.pop("extends"), longest=200).lower())
            if parent not in built_in_names():
                raise unknown("preset", parent, built_in_names())
        base = built_in_fields(parent)
    fields = _fields(given, _RULES_KEYS, base)
    with within("raise_pays"):
        require_whole_hands(_by_hand(given.get("raise_pays", {})), fields["qualifier"])
    if "name" not in given and base["name"] in gallery_names() and not fields.items() <= base.items():
        fields["name"] = ""  # It is no longer that casino's table.
    for limit in ("min_bonus", "max_bonus"):
        if fields["bonus_pays"] is None and fields[limit]:
            if limit in given:
                raise InputError("the table has no 5+1 bonus: add [bonus_pays], or take this out", limit)
            fields[limit] = None
    for wager in ("ante", "bonus"):
        low, high = (key if fields[key] else f"{key[:3]}_ante" for key in (f"min_{wager}", f"max_{wager}"))
        if fields[low] > fields[high]:
            raise InputError(f"{fields[low]:,} is above {high} ({fields[high]:,})", low)
    return fields


def _table(value: object) -> Mapping[Any, Any]:
    if not isinstance(value, Mapping):
        raise InputError(f"expected a [table] of settings, not {quoted(value)}")
    return value


def _by_hand(value: object) -> Mapping[Any, Any]:
    """A paytable's lines. Another table's pays, indexed by `Category`, serve too."""
    if isinstance(value, tuple) and len(value) == len(Category):
        return dict(zip(Category, value, strict=True))
    return _table(value)


def _keys(settings: object, known: Iterable[str]) -> dict[str, Any]:
    given = {}
    for typed, value in _table(settings).items():
        key = re.sub(r"[\s-]+", "_", typed.strip().lower()) if isinstance(typed, str) else quoted(typed)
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


def _misplaced(key: object) -> InputError | None:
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


def _pays[T](value: object, old: Iterable[T | None] | None, read: Callable[[Any], T]) -> tuple[T | None, ...]:
    lines = _by_hand(value)
    for typed in lines:
        if misplaced := _misplaced(typed):
            raise misplaced
    pays = list(old or [None] * len(Category))
    for typed, (key, hands) in assign_lines(lines).items():
        with within(key):
            pay = None if _loses(lines[typed]) else read(lines[typed])
        for hand in hands:
            pays[hand] = pay
    return tuple(pays)


def _loses(pay: object) -> bool:
    return _is_off(pay) or (isinstance(pay, str) and pay.strip().lower() in _LOSES)


def _unpaid(pays: tuple[object, ...], lowest: int = 0) -> str:
    return ", ".join(category.key for category in Category if category >= lowest and pays[category] is None)


def _raise_pays(value: object, old: tuple[Fraction, ...] | None) -> tuple[Fraction | None, ...]:
    pays = _pays(value, old, parse_odds)
    if missing := _unpaid(pays):
        raise InputError(f"every hand needs odds: missing {missing}")
    return pays


def _side_pays[T](value: object, old: Iterable[T | None] | None, read: Callable[[Any], T]) -> tuple[T | None, ...]:
    require_whole_hands(_by_hand(value))
    pays = _pays(value, old, read)
    lowest = next((category for category in Category if pays[category] is not None), None)
    if lowest is None:
        raise InputError("no hand pays")
    if gap := _unpaid(pays, lowest):
        raise InputError(f"there is a gap: {lowest.key} pays, but not {gap}")
    return pays


def _fee(value: object) -> Fraction:
    """As `placard.fee` words it, or as a number, a fraction or a percentage of the ante."""
    words = (
        re.sub(r"( times| of)?( the| an)? antes?$", "", value[:80].strip().lower()) if isinstance(value, str) else ""
    )
    what = "a number of antes: write 1, or 0.5 for half"
    if words.endswith("%"):
        fee = parse_number(words[:-1], what) / 100
    else:
        spelt = {"nothing": 0, "free": 0, "half": "0.5", "one": 1, "two": 2}.get(words, words or value)
        fee = parse_odds(spelt) if "/" in words else parse_number(spelt, what)
    if not 0 <= fee <= MAX_FEE or 10**4 % fee.denominator:
        raise InputError(f"must be from 0 to {MAX_FEE} antes, to four decimals at most, not {quoted(value)}")
    return fee


def _payer(value: object, old: object) -> str:
    payer = value.strip().lower().removeprefix("the ") if isinstance(value, str) else None
    if payer not in ("meter", "house"):
        raise InputError(f'must be "meter" or "house", not {quoted(value)}')
    return payer


def _envy(value: object, old: tuple[Money | None, ...] | None) -> tuple[Money | None, ...] | None:
    if _is_off(value):
        return None
    require_whole_hands(_by_hand(value))
    pays = _pays(value, old, partial(parse_amount, most=MAX_PRIZE))
    return pays if any(pays) else None


def _optional(read: Callable[..., object], *more: object) -> Reader:
    return lambda value, _: None if _is_off(value) else read(value, *more)


def _is_off(value: object) -> bool:
    return value is False or value is None


def _switch(value: object, old: object) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"must be true or false, without quotes, not {quoted(value)}")
    return value


def _jackpot(value: object, old: Jackpot | None) -> Jackpot | None:
    if _is_off(value):
        return None
    if isinstance(value, Jackpot):
        value, old = vars(value), None
    jackpot = Jackpot(**_fields(_keys(value, _JACKPOT_KEYS), _JACKPOT_KEYS, vars(old) if old else _JACKPOT_DEFAULTS))
    for hand in Category:
        if jackpot.envy_for(hand) and jackpot.pays[hand] is None:
            raise InputError(f"it would never be paid, as {hand.label} wins no jackpot prize", "envy", hand.key)
    return jackpot


_JACKPOT_KEYS: dict[str, Reader] = {
    "bet": lambda value, _: parse_amount(value, MAX_STAKE),
    "seed": lambda value, _: parse_amount(value, MAX_PRIZE, least=ZERO),
    "contribution": lambda value, _: parse_share(value),
    "must_declare": _switch,
    "survives_fold": _switch,
    "compulsory": _switch,
    "fixed_prizes_from": _payer,
    "pays": lambda value, old: _side_pays(value, old, parse_prize),
    "envy": _envy,
}
_RULES_KEYS: dict[str, Reader] = {
    "name": lambda value, _: parse_name(value, longest=40),
    "min_ante": lambda value, _: parse_amount(value, MAX_STAKE),
    "max_ante": lambda value, _: parse_amount(value, MAX_STAKE),
    "max_payout": _optional(parse_amount, MAX_PRIZE),
    "max_round_payout": _optional(parse_amount, MAX_PRIZE),
    "min_bonus": _optional(parse_amount, MAX_STAKE),
    "max_bonus": _optional(parse_amount, MAX_STAKE),
    "exchange_fee": _optional(_fee),
    "qualifier": lambda value, _: parse_qualifier(value),
    "raise_pays": _raise_pays,
    "jackpot": _jackpot,
    "bonus_pays": lambda value, old: None if _is_off(value) else _side_pays(value, old, parse_odds),
}
