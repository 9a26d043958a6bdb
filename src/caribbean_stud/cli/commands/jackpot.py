"""`jackpot`: what the jackpot bet is worth."""

from caribbean_stud.cli.odds_options import AnteOption, StrategyOption, load_strategy, print_sheets
from caribbean_stud.cli.options import JsonOption, MeterOption, RulesOption
from caribbean_stud.cli.terminal.output import print_json
from caribbean_stud.game.formats.numbers import percent
from caribbean_stud.game.rules import Rules
lazy from caribbean_stud.odds.jackpot import jackpot_value
lazy from caribbean_stud.odds.report.jackpot import jackpot_sheets


def jackpot(
    meter: MeterOption = None,
    ante: AnteOption = None,
    rules: RulesOption = None,
    strategy: StrategyOption = "optimal",
    as_json: JsonOption = False,
) -> None:
    """Show what the jackpot bet is worth, and when it breaks even."""
    table, played = Rules.load(rules), load_strategy(strategy)

    value = jackpot_value(table, meter=meter, strategy=played, ante=ante)
    if as_json:
        print_json(value)
    else:
        returned = percent(value.return_to_player)
        print(f"{table.name}: the jackpot bet returns {returned} at this meter, with an ante of {value.ante:,}.")
        print_sheets(jackpot_sheets(value))
