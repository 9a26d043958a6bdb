"""`risk`: the chances of a sitting."""

from typing import Annotated

import typer

from caribbean_stud.cli.odds_options import JackpotOption, StrategyOption, load_strategy, print_sheets
from caribbean_stud.cli.options import JsonOption, MeterOption, PlotOption, RulesOption
from caribbean_stud.cli.terminal.output import note, print_json
from caribbean_stud.game.rules import Rules
lazy from caribbean_stud.odds import charts, figures
lazy from caribbean_stud.odds.report.risk import risk_setting, risk_sheets
lazy from caribbean_stud.odds.risk import risk as work_out


def risk(
    bankroll: Annotated[str, typer.Option(metavar="B", help="The balance at the start.")],
    ante: Annotated[str, typer.Option(metavar="A", help="The ante of every round.")],
    rounds: Annotated[str, typer.Option(metavar="N", help="The most rounds to play.")],
    goal: Annotated[str | None, typer.Option(metavar="G", help="A balance to stop at.")] = None,
    strategy: StrategyOption = "optimal",
    rules: RulesOption = None,
    jackpot: JackpotOption = False,
    meter: MeterOption = None,
    bonus: Annotated[str | None, typer.Option(metavar="B", help="Every round stakes this on the 5+1 bonus.")] = None,
    plot: PlotOption = None,
    as_json: JsonOption = False,
) -> None:
    """Work out the chances of ruin, of reaching a goal and of finishing ahead."""
    table, played = Rules.load(rules), load_strategy(strategy)

    found = work_out(
        table,
        bankroll=bankroll,
        ante=ante,
        rounds=rounds,
        goal=goal,
        strategy=played,
        jackpot=jackpot,
        meter=meter,
        bonus=bonus,
    )
    if plot:
        figures.save(charts.risk_figure(found), plot)
        note(f"Wrote {plot}")
    if as_json:
        print_json(found)
        return
    print(found.terms, risk_setting(found), sep="\n")
    print_sheets(risk_sheets(found))
