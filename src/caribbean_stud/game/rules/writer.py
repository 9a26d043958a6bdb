"""Writes rules as a complete file, which reads back to the same rules."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from caribbean_stud.game.formats.hand_names import format_qualifier
from caribbean_stud.game.formats.numbers import format_decimal, format_odds, format_share
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules.jackpot import Jackpot, Multiple, Prize

_COMMENTS = {
    "max_payout": "the most that one hand's raise wins, or false",
    "max_round_payout": "the most that all the raises of one round win together, or false",
    "exchange_fee": "in antes, to exchange one card, or false",
    "min_bonus": "the 5+1 bonus's own limits, or false for the ante's",
    "jackpot.compulsory": "every ante carries the bet",
    "jackpot.fixed_prizes_from": '"meter" or "house"',
    "jackpot.envy": "by hand, what the house pays the table's other jackpot bets",
    "qualifier": 'the lowest hand that the dealer plays: "ace-queen", "pair of eights", "AKJ83" or "any"',
    "raise_pays": 'odds: 6, "6 to 1", "3 to 2" or "7 for 1"',
    "jackpot.contribution": "of each bet, to the meter",
    "jackpot.pays": 'an amount (75), a multiple of the bet ("100 for 1") or a share of the meter ("10% up to 5,000")',
    "bonus_pays": "the 5+1 bonus: the best five of the hand and the upcard",
}


_LATER_KEYS = {"qualifier": "ace-king", "fixed_prizes_from": "meter"} | dict.fromkeys(
    ("max_round_payout", "min_bonus", "max_bonus", "exchange_fee", "compulsory", "envy"), False
)
"""Keys that release 1.0 lacked. JSON leaves them out at these defaults, so a table stays the same text for ever."""

type Writers = Mapping[str, Callable[[Any], object]]


def write_settings(fields: Mapping[str, Any]) -> dict[str, Any]:
    return _without_defaults(_every_setting(fields, _RULES))


def meter_key(jackpot: Jackpot) -> str:
    """The same for all jackpots that share a meter. Stored files hold it, so it must never change."""
    # "100 for 1" on a bet of 1 is the same rule as 100.
    pays = [jackpot.bet.times(pay.times) if isinstance(pay, Multiple) else pay for pay in jackpot.pays]
    shared = vars(jackpot) | {"pays": pays, "compulsory": False, "envy": None}
    return json.dumps(_without_defaults(_every_setting(shared, _JACKPOT)))


def _every_setting(fields: Mapping[str, Any], writers: Writers) -> dict[str, Any]:
    return {key: False if fields[key] is None else write(fields[key]) for key, write in writers.items()}


def _without_defaults(settings: Mapping[str, Any]) -> dict[str, Any]:
    kept = {key: value for key, value in settings.items() if _LATER_KEYS.get(key) != value}
    return {key: _without_defaults(value) if isinstance(value, dict) else value for key, value in kept.items()}


def _pays(pays: Sequence[Fraction | Prize | None]) -> dict[str, str]:
    return {
        category.key: format_odds(pay) if isinstance(pay, Fraction) else str(pay)
        for category, pay in zip(Category, pays, strict=True)
        if pay is not None
    }


_JACKPOT: Writers = {
    "bet": str,
    "seed": str,
    "contribution": format_share,
    "must_declare": bool,
    "survives_fold": bool,
    "compulsory": bool,
    "fixed_prizes_from": str,
    "pays": _pays,
    "envy": _pays,
}
_RULES: Writers = {
    "name": str,
    "min_ante": str,
    "max_ante": str,
    "max_payout": str,
    "max_round_payout": str,
    "qualifier": format_qualifier,
    "exchange_fee": format_decimal,
    "min_bonus": str,
    "max_bonus": str,
    "raise_pays": _pays,
    "jackpot": lambda jackpot: _every_setting(vars(jackpot), _JACKPOT),
    "bonus_pays": _pays,
}


def write_toml(fields: Mapping[str, Any]) -> str:
    return "\n".join(_toml_lines(_every_setting(fields, _RULES), "")) + "\n"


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
        return value.removesuffix(".00")
    # Escaped to ASCII, so that the file survives any console's redirection.
    escaped = json.dumps(value, ensure_ascii=False)
    return "".join(letter if letter.isascii() else f"\\U{ord(letter):08x}" for letter in escaped)
