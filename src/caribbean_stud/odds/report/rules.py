"""A table's rules in full, in words."""

import tomllib
from collections.abc import Iterator, Mapping
from itertools import batched
from typing import Any

from caribbean_stud.display.sheets import Sheet
from caribbean_stud.game.money import Money
from caribbean_stud.game.rules import Rules
from caribbean_stud.odds.analysis import Analysis
from caribbean_stud.odds.par.provenance import Provenance

SIDE_BETS = ("Jackpot", "5+1 bonus")
_NAMES = {
    "min_ante": "lowest ante",
    "max_ante": "highest ante",
    "max_payout": "payout cap",
    "max_round_payout": "cap on a round",
    "exchange_fee": "exchange fee, in antes",
    "min_bonus": "own lowest 5+1 stake",
    "max_bonus": "own highest 5+1 stake",
    "bonus_pays": "5+1 bonus",
}


def settings(rules: Rules) -> dict[str, str]:
    """Every key of the rules file but the name, defaults included."""
    written = tomllib.loads(rules.to_toml(), parse_float=str)
    del written["name"]
    return dict(_flat(written))


def _flat(written: Mapping[str, Any], within: str = "") -> Iterator[tuple[str, str]]:
    for key, value in written.items():
        name = f"{within} {_NAMES.get(key, key.replace('_', ' '))}".strip().capitalize()
        if isinstance(value, dict):
            yield from [(name, "yes")] * (name in SIDE_BETS)
            yield from _flat(value, name.replace(":", "") + ":")
        elif isinstance(value, bool):
            yield name, "yes" if value else "no"
        else:
            is_amount = key != "exchange_fee" and key != "qualifier" and str(value).replace(".", "").isdigit()
            yield name, f"{Money(value):,}" if is_amount else str(value)


def made_by(provenance: Provenance) -> str:
    return f"caribbean-stud {provenance.version}, {provenance.date}. SHA-256 of the rules: {provenance.rules_digest}"


def rules_sheet(analysis: Analysis) -> Sheet:
    """A paytable, or the jackpot's terms, goes two to a row."""
    rows: dict[str, list[str]] = {"Name": [analysis.rules.name]}
    for name, value in settings(analysis.rules).items():
        group, _, detail = name.partition(": ")
        if not (value == "yes" and name in SIDE_BETS) and not (value == "no" and "5+1 stake" in name):
            rows.setdefault(group, []).append(f"{detail}: {value}" if detail else value)
    told = [
        ("" if place else name, "; ".join(line))
        for name, values in rows.items()
        for place, line in enumerate(batched(values, 2, strict=False))
    ]
    return Sheet.of("Rules", ("", ""), told, note=made_by(analysis.provenance))
