"""Two tables side by side: what differs in their rules, and what that does to their figures."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from caribbean_stud.game.money import Money
from caribbean_stud.odds.analysis import Analysis
from caribbean_stud.odds.report.sheets import Sheet

_ABSENT = "none"
_NAMES = {"min_ante": "lowest ante", "max_ante": "highest ante", "max_payout": "payout cap", "bonus_pays": "5+1 bonus"}
_PERCENT = ",.4%"
_FIGURES: tuple[tuple[str, str, Callable[[Analysis], Any]], ...] = (
    ("House edge, per ante", _PERCENT, lambda table: table.house_edge),
    ("Capped edge, at the highest ante", _PERCENT, lambda table: table.cap and table.cap.house_edge_at_max_ante),
    ("Return, per unit wagered", _PERCENT, lambda table: table.return_to_player),
    ("Standard deviation, in antes", ",.4f", lambda table: table.standard_deviation),
    ("Jackpot meter", ",", lambda table: table.jackpot and table.jackpot.meter),
    ("Jackpot edge, at that meter", _PERCENT, lambda table: table.jackpot and table.jackpot.house_edge),
    ("Break-even meter", ",", lambda table: table.jackpot and table.jackpot.break_even_meter),
    ("5+1 edge", _PERCENT, lambda table: table.bonus and table.bonus.house_edge),
)


def comparison(ours: Analysis, theirs: Analysis) -> Sheet:
    changes = list(_changes(ours.rules.to_dict() | {"name": ""}, theirs.rules.to_dict() | {"name": ""}))
    note = "Below the figures are the rules that differ." if changes else "The two tables have the same rules."
    if ours.ante != theirs.ante:
        note += f" The other table's limits put its ante at {theirs.ante:,}."
    at_seed = [side.jackpot.meter == side.rules.require_jackpot().seed for side in (ours, theirs) if side.jackpot]
    if at_seed:
        note += f" Each jackpot is priced at {'its own seed' if all(at_seed) else 'the meter given'}."
    columns = ("", ">This table", f">{theirs.rules.name}", ">Difference")
    return Sheet.of(f"Compared with {theirs.rules.name}", columns, [*_figures(ours, theirs), *changes], note=note)


def _figures(ours: Analysis, theirs: Analysis) -> Iterator[tuple[str, ...]]:
    for name, style, read in _FIGURES:
        this, that = (float(value) if isinstance(value, Fraction) else value for value in (read(ours), read(theirs)))
        if this is not None or that is not None:
            difference = "" if None in (this, that) or this == that else f"{this - that:+{style}}"
            yield name, *(_ABSENT if value is None else f"{value:{style}}" for value in (this, that)), difference


def _changes(ours: Mapping[str, Any], theirs: Mapping[str, Any], within: str = "") -> Iterator[tuple[str, ...]]:
    for key in {**ours, **theirs}:
        this, that, name = ours.get(key), theirs.get(key), f"{within} {_NAMES.get(key, key.replace('_', ' '))}".strip()
        if isinstance(this, dict) and isinstance(that, dict):
            yield from _changes(this, that, name + ":" * key.endswith("pays"))
        elif this != that:
            yield name.capitalize(), _setting(this), _setting(that), ""


def _setting(value: object) -> str:
    if isinstance(value, str):
        return f"{Money(value):,}" if value.replace(".", "").isdigit() else value
    return "yes" if value else "no"
