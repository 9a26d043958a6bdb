"""`analyze`: the par sheet of any table."""

from pathlib import Path
from typing import Annotated

import typer

from caribbean_stud.cli.odds_options import AnteOption, JackpotOption, StrategyOption, load_strategy, print_sheets
from caribbean_stud.cli.options import JsonOption, MeterOption, RulesOption, output_file
from caribbean_stud.cli.terminal.drawing import limits
from caribbean_stud.cli.terminal.output import note, print_json
from caribbean_stud.game.errors import InputError
from caribbean_stud.game.rules import Rules
lazy from caribbean_stud.odds.analysis import analyze as work_out
lazy from caribbean_stud.odds.report import report_html
lazy from caribbean_stud.odds.report.par_sheet import all_sheets, outcomes_csv, terms


def analyze(
    rules: RulesOption = None,
    strategy: StrategyOption = "optimal",
    known_cards: Annotated[int, typer.Option(metavar="K", help="The dealer's cards seen, 1 to 5.")] = 1,
    ante: AnteOption = None,
    jackpot: JackpotOption = False,
    meter: MeterOption = None,
    report: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE.html", help="Write a par sheet with charts, to print.", callback=output_file(".html", ".htm")
        ),
    ] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the outcome table as CSV.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Work out a table's exact par sheet."""
    if as_csv and as_json:
        raise InputError("choose one of --csv and --json")
    table, played = Rules.load(rules), load_strategy(strategy)

    analysis = work_out(table, played, known_cards, ante=ante, jackpot=jackpot, meter=meter)
    if report:
        report.write_text(report_html(analysis), encoding="utf-8")
        note(f"Wrote {report}")
    if as_json:
        print_json(analysis)
    elif as_csv:
        print(outcomes_csv(analysis), end="")
    else:
        print(f"{table.name}: {limits(table)}\n{terms(analysis)}")
        print_sheets(all_sheets(analysis))
    for warning in table.warnings:
        note(f"Note: {warning}.")
