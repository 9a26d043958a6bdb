"""`risk`: the chances of a sitting."""

from typing import Annotated

import typer

from caribbean_stud.cli.odds_options import StrategyOption, load_strategy, print_sheets
from caribbean_stud.cli.options import JsonOption, PlotOption, RulesOption
from caribbean_stud.cli.terminal.output import note, print_json
from caribbean_stud.game.rules import Rules


def risk(
    bankroll: Annotated[str, typer.Option(metavar="B", help="The balance at the start.")],
    ante: Annotated[str, typer.Option(metavar="A", help="The ante of every round.")],
    rounds: Annotated[str, typer.Option(metavar="N", help="The most rounds to play.")],
    goal: Annotated[str | None, typer.Option(metavar="G", help="A balance to stop at.")] = None,
    strategy: StrategyOption = "optimal",
    rules: RulesOption = None,
    plot: PlotOption = None,
    as_json: JsonOption = False,
) -> None:
    """Work out the chances of ruin, of reaching a goal and of finishing ahead."""
    table, played = Rules.load(rules), load_strategy(strategy)
    from caribbean_stud.game.formats.numbers import percent
    from caribbean_stud.odds.report.sheets import Sheet
    from caribbean_stud.odds.risk import risk

    found = risk(table, bankroll=bankroll, ante=ante, rounds=rounds, goal=goal, strategy=played)
    if plot:
        from caribbean_stud.odds import charts, figures

        figures.save(charts.risk_figure(found), plot)
        note(f"Wrote {plot}")
    if as_json:
        print_json(found)
        return
    print(f"{found.terms}\nTable: {found.table}. Strategy: {found.strategy}.")
    chances = [("Ruin", percent(found.ruin, 4), "the balance can't cover ante and raise")]
    if found.goal_balance:
        chances.append(("Goal", percent(found.goal, 4), f"the balance reaches {found.goal_balance:,}"))
    chances.append(("Ahead", percent(found.ahead, 4), f"it ends above {found.bankroll:,}"))
    balances = [(f"Percentile {level}", balance) for level, balance in found.percentiles.items()]
    finals = [
        (name, f"{balance:,}", f"{balance - found.bankroll:+,}")
        for name, balance in (*balances, ("Average", found.mean))
    ]
    print_sheets([Sheet("Chances", ("", ">", ""), chances), Sheet("At the end", ("", ">Balance", ">Net"), finals)])
