"""Two tables side by side: what differs in their rules, and what that does to their figures."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from caribbean_stud.display.sheets import Sheet
from caribbean_stud.odds.analysis import Analysis
from caribbean_stud.odds.report.rules import SIDE_BETS, settings

_ABSENT = "none"
_PERCENT = ",.4%"
_FIGURES: tuple[tuple[str, str, Callable[[Analysis], Any]], ...] = (
    ("House edge, per ante", _PERCENT, lambda table: table.house_edge),
    ("Capped edge, at the highest ante", _PERCENT, lambda table: table.cap and table.cap.house_edge_at_max_ante),
    ("Return, per unit wagered", _PERCENT, lambda table: table.return_to_player),
    ("Standard deviation, in antes", ",.4f", lambda table: table.standard_deviation),
    ("Exchange rate", _PERCENT, lambda table: None if table.rules.exchange_fee is None else table.exchange_rate),
    ("Volatility index, at 90%", ",.4f", lambda table: table.volatility_index["90%"]),
    ("Jackpot meter", ",", lambda table: table.jackpot and table.jackpot.meter),
    ("Jackpot edge, at that meter", _PERCENT, lambda table: table.jackpot and table.jackpot.house_edge),
    ("Break-even meter, whole round", ",", lambda table: table.jackpot and table.jackpot.round_break_even_meter),
    ("Break-even meter, the bet alone", ",", lambda table: table.jackpot and table.jackpot.break_even_meter),
    ("5+1 edge", _PERCENT, lambda table: table.bonus and table.bonus.house_edge),
    ("Return, with every side bet", _PERCENT, lambda table: table.whole_round.return_to_player),
    ("Hit frequency", _PERCENT, lambda table: table.whole_round.hit_frequency),
    ("House win per hour", ",", lambda table: table.whole_round.win_per_hour),
    ("Largest loss, full table", ",", lambda table: table.largest_losses[-1].total),
)


def comparison(ours: Analysis, theirs: Analysis) -> Sheet:
    changes = list(_changes(settings(ours.rules), settings(theirs.rules)))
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


def _changes(ours: Mapping[str, str], theirs: Mapping[str, str]) -> Iterator[tuple[str, ...]]:
    """A side bet that only one table has is one line."""
    for name in {**ours, **theirs}:
        this, that = ours.get(name, "no"), theirs.get(name, "no")
        is_detail = any(name.startswith(bet) and name != bet and ours[bet] != theirs[bet] for bet in SIDE_BETS)
        if this != that and not is_detail:
            yield name, this, that, ""
