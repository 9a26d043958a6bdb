"""`jackpot`: what the jackpot bet is worth."""

from caribbean_stud.cli.odds_options import (
    AnteOption,
    SeatsOption,
    StrategyOption,
    counting_bar,
    load_strategy,
    print_sheets,
)
from caribbean_stud.cli.options import JsonOption, MeterOption, RulesOption
from caribbean_stud.cli.terminal.output import print_json
from caribbean_stud.game.formats.numbers import percent
from caribbean_stud.game.rules import Rules
lazy from caribbean_stud.odds.jackpot import jackpot_value
lazy from caribbean_stud.odds.report.jackpot import jackpot_sheets


def jackpot(
    meter: MeterOption = None,
    ante: AnteOption = None,
    seats: SeatsOption = 1,
    rules: RulesOption = None,
    strategy: StrategyOption = "optimal",
    as_json: JsonOption = False,
) -> None:
    """Show what the jackpot bet is worth, and when it breaks even."""
    table, played = Rules.load(rules), load_strategy(strategy)

    with counting_bar() as progress:
        value = jackpot_value(table, meter=meter, strategy=played, ante=ante, seats=seats, progress=progress)
    if as_json:
        print_json(value)
    else:
        even = value.round_break_even_meter
        when = "never breaks even" if even is None else f"breaks even from a meter of {even:,}"
        print(f"{table.name}: at an ante of {value.ante:,}, the whole round {when}.")
        print(f"At this meter the jackpot bet returns {percent(value.return_to_player)}.")
        print_sheets(jackpot_sheets(value))
