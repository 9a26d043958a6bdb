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
from caribbean_stud.game.rules import Rules
lazy from caribbean_stud.odds.jackpot import jackpot_value
lazy from caribbean_stud.odds.report.jackpot import jackpot_heading, jackpot_sheets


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
        print(jackpot_heading(value, table.name))
        print_sheets(jackpot_sheets(value))
