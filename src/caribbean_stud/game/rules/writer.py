"""Writes rules as a complete file, which reads back to the same rules."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from caribbean_stud.game.formats.hand_names import format_qualifier
from caribbean_stud.game.formats.numbers import format_odds, format_share
from caribbean_stud.game.money import Money
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules.jackpot import Jackpot, Prize

_COMMENTS = {
    "max_payout": "the most that one hand's raise wins, or false",
    "qualifier": 'the lowest hand that the dealer plays: "ace-queen", "pair of eights", "AKJ83" or "any"',
    "raise_pays": 'odds: 6, "6 to 1", "3 to 2" or "7 for 1"',
    "jackpot.contribution": "of each bet, to the meter",
    "jackpot.pays": 'an amount (75), a multiple of the bet ("100 for 1") or a share of the meter ("10%")',
    "bonus_pays": "the 5+1 bonus: the best five of the hand and the upcard",
}


_LATER_KEYS = {"qualifier": "ace-king"}
"""Keys that format 1 lacks. JSON leaves them out at these defaults, so the same table is always the same text."""


def write_settings(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in _every_setting(fields).items() if _LATER_KEYS.get(key) != value}


def _every_setting(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {key: False if fields[key] is None else write(fields[key]) for key, write in _WRITERS.items()}


def write_jackpot(jackpot: Jackpot) -> dict[str, Any]:
    return {
        "bet": str(jackpot.bet),
        "seed": str(jackpot.seed),
        "contribution": format_share(jackpot.contribution),
        "must_declare": jackpot.must_declare,
        "survives_fold": jackpot.survives_fold,
        "pays": _pays(jackpot.pays),
    }


def _pays(pays: Sequence[Fraction | Prize | None]) -> dict[str, str]:
    return {
        category.key: format_odds(pay) if isinstance(pay, Fraction) else str(pay)
        for category, pay in zip(Category, pays, strict=True)
        if pay is not None
    }


_WRITERS: dict[str, Callable[[Any], object]] = {
    "name": str,
    "min_ante": str,
    "max_ante": str,
    "max_payout": str,
    "qualifier": format_qualifier,
    "raise_pays": _pays,
    "jackpot": write_jackpot,
    "bonus_pays": _pays,
}


def write_toml(fields: Mapping[str, Any]) -> str:
    return "\n".join(_toml_lines(_every_setting(fields), "")) + "\n"


def _toml_lines(settings: Mapping[str, Any], prefix: str) -> Iterator[str]:
    # Plain keys come first: in TOML, whatever follows a [table] belongs to it.
    for key, value in sorted(settings.items(), key=lambda item: isinstance(item[1], dict)):
        comment = f"  # {_COMMENTS[prefix + key]}" if prefix + key in _COMMENTS else ""
        if isinstance(value, dict):
            yield f"\n[{prefix}{key}]{comment}"
            yield from _toml_lines(value, f"{prefix}{key}.")
        else:
            yield f"{key} = {_toml_value(key, value)}{comment}"


def _toml_value(key: str, value: str | bool) -> str:
    if isinstance(value, str) and key != "name" and value.replace(".", "").isdigit():
        return str(Money(value)).removesuffix(".00")
    # Escaped to ASCII, so that the file survives any console's redirection.
    escaped = json.dumps(value, ensure_ascii=False)
    return "".join(letter if letter.isascii() else f"\\U{ord(letter):08x}" for letter in escaped)
