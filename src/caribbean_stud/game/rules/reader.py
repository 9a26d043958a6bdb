"""Reads rules files, loosely typed or not, or names what is wrong with them."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

from caribbean_stud.game.errors import InputError, quoted, unknown
from caribbean_stud.game.formats.names import parse_category, parse_name
from caribbean_stud.game.formats.numbers import looks_like_odds, parse_odds, parse_share
from caribbean_stud.game.money import ZERO, Money
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules import PRESETS, Rules
from caribbean_stud.game.rules.jackpot import Jackpot, Multiple, Prize, Share

MAX_FILE_BYTES = 64 * 1024
MAX_STAKE = Money(1_000_000)
MAX_PRIZE = Money(1_000_000_000)

_CUSTOM = "custom"


def load_rules(source: str | PathLike[str]) -> Rules:
    if isinstance(source, str) and source.strip().lower() in PRESETS:
        return _preset(source.strip().lower())
    if not isinstance(source, str | PathLike):
        raise InputError(f"rules are a preset's name or a path, not {quoted(source)}: see Rules.from_dict")
    path = Path(source)
    try:
        with path.expanduser().open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError, RuntimeError) as error:
        if isinstance(error, FileNotFoundError) and str(source) == path.stem:
            raise unknown("preset or rules file", source, PRESETS) from None
        cause = getattr(error, "strerror", error)
        raise InputError(f"can't read the rules file {str(source)!r}: {cause}") from None
    with _at(str(path)):
        _require_small(len(data))
        try:
            return read_toml(data.decode("utf-8-sig"), path.stem)
        except UnicodeDecodeError:
            raise InputError("this is not UTF-8 text: save it as UTF-8") from None


@cache
def _preset(name: str) -> Rules:
    return _read(tomllib.loads((Path(__file__).parent / "presets" / f"{name}.toml").read_text(encoding="utf-8")))


def _require_small(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"a rules file may have {MAX_FILE_BYTES // 1024} kB at most")


def read_toml(text: str, untitled: str = _CUSTOM) -> Rules:
    _require_small(len(text))
    try:
        settings = tomllib.loads(text, parse_float=lambda typed: typed.replace("_", ""))  # Keeps "1.000" as typed.
    except RecursionError:
        raise InputError("not valid TOML: it is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"not valid TOML: {error}{_toml_hint(text, str(error))}") from None
    return read_settings(settings, untitled=untitled)


def _toml_hint(text: str, message: str) -> str:
    place = re.search(r"at line (\d+)", message)
    line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
    if "overwrite" in message or "twice" in message:
        return f"; {quoted(line.strip())} sets something a second time"
    if re.match(r"\s*\w+ +\w[\w ]*=", line):
        return f"; in {quoted(line.strip())}, join the key's words with underscores"
    if re.search(r"=\s*(true|false|yes|no)\b", line, re.IGNORECASE):
        return f"; in {quoted(line.strip())}, write true or false, in lower case"
    return f'; in {quoted(line.strip())}, write key = value, with text in plain quotes: "6 to 1", "1,000"'


def read_settings(settings: Mapping[str, Any], base: Rules | None = None, untitled: str = _CUSTOM) -> Rules:
    """`untitled` names rules that have no name, or a preset's without being that preset."""
    rules = _read(settings, base)
    if rules.name and (rules.name not in PRESETS or rules == _preset(rules.name)):
        return rules
    try:
        return replace(rules, name=_CUSTOM if untitled in PRESETS else parse_name(untitled[:40], longest=40))
    except InputError:
        return replace(rules, name=_CUSTOM)


def _read(settings: Mapping[str, Any], base: Rules | None = None) -> Rules:
    given = _keys(settings, ("extends", *_RULES_KEYS))
    if "extends" in given:
        with _at("extends"):
            parent = parse_name(given.pop("extends"), longest=200).lower()
            if parent not in PRESETS:
                raise unknown("preset", parent, PRESETS)
        base = _preset(parent)
    defaults = {"name": "", "max_payout": None, "jackpot": None, "bonus_pays": None}
    rules = Rules(**_fields(given, _RULES_KEYS, vars(base) if base else defaults))
    if rules.min_ante > rules.max_ante:
        raise InputError(f"min_ante ({rules.min_ante:,}) is above max_ante ({rules.max_ante:,})")
    return rules


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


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
        with _at(key):
            fields[key] = readers[key](value, old.get(key))
    if missing := [key for key in readers if key not in fields]:
        raise InputError(f"missing {', '.join(missing)}: set them, or extend a preset that does")
    return fields


def _pays[T](value: object, old: Iterable[T | None] | None, read: Callable[[Any], T]) -> tuple[T | None, ...]:
    pays = list(old or [None] * len(Category))
    named: set[Category] = set()
    for typed, pay in _table(value).items():
        if misplaced := _misplaced(str(typed)):
            raise misplaced
        category = parse_category(typed)
        if category in named:
            raise InputError(f"{category.label} is named twice")
        named.add(category)
        with _at(category.key):
            pays[category] = None if _is_off(pay) else read(pay)
    return tuple(pays)


def _unpaid(pays: tuple[object, ...], lowest: int = 0) -> str:
    return ", ".join(category.key for category in Category if category >= lowest and pays[category] is None)


def _raise_pays(value: object, old: tuple[Fraction, ...] | None) -> tuple[Fraction | None, ...]:
    pays = _pays(value, old, parse_odds)
    if missing := _unpaid(pays):
        raise InputError(f"every hand needs odds: missing {missing}")
    return pays


def _side_pays[T](value: object, old: Iterable[T | None] | None, read: Callable[[Any], T]) -> tuple[T | None, ...]:
    pays = _pays(value, old, read)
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
    "raise_pays": _raise_pays,
    "jackpot": _jackpot,
    "bonus_pays": lambda value, old: None if _is_off(value) else _side_pays(value, old, parse_odds),
}
