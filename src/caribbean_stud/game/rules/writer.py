"""Writes rules as a complete file, which reads back to the same rules."""

import json
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from caribbean_stud.game.formats.numbers import format_odds, format_share
from caribbean_stud.game.money import Money
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules import Rules
from caribbean_stud.game.rules.jackpot import Jackpot, Prize

_COMMENTS = {
    "max_payout": "the most that one hand's raise wins, or false",
    "raise_pays": 'odds: 6, "6 to 1", "3 to 2" or "7 for 1"',
    "jackpot.contribution": "of each bet, to the meter",
    "jackpot.pays": 'an amount (75), a multiple of the bet ("100 for 1") or a share of the meter ("10%")',
    "bonus_pays": "the 5+1 bonus: the best five of the hand and the upcard",
}


def write_settings(rules: Rules) -> dict[str, Any]:
    return {
        "name": rules.name,
        "min_ante": str(rules.min_ante),
        "max_ante": str(rules.max_ante),
        "max_payout": str(rules.max_payout) if rules.max_payout else False,
        "raise_pays": _pays(rules.raise_pays),
        "jackpot": write_jackpot(rules.jackpot) if rules.jackpot else False,
        "bonus_pays": _pays(rules.bonus_pays) if rules.bonus_pays else False,
    }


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


def write_toml(rules: Rules) -> str:
    return "\n".join(_toml_lines(write_settings(rules), "")) + "\n"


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
