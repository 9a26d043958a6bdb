"""`analyze`: the par sheet of any table."""

from pathlib import Path
from typing import Annotated

import typer

from caribbean_stud.cli.odds_options import (
    AnteOption,
    JackpotOption,
    SeatsOption,
    StrategyOption,
    counting_bar,
    load_strategy,
    print_sheets,
)
from caribbean_stud.cli.options import JsonOption, MeterOption, RulesOption, output_file
from caribbean_stud.cli.terminal.drawing import limits
from caribbean_stud.cli.terminal.output import note, print_json
from caribbean_stud.game.errors import InputError
from caribbean_stud.game.rules import Rules
from caribbean_stud.odds.par import USUAL_PACE
lazy from caribbean_stud.odds.analysis import analyze as work_out
lazy from caribbean_stud.odds.report.exports import outcomes_csv, report_file
lazy from caribbean_stud.odds.report.par_sheet import all_sheets, terms


def analyze(
    rules: RulesOption = None,
    strategy: StrategyOption = "optimal",
    known_cards: Annotated[int, typer.Option(metavar="K", help="The dealer's cards seen, 1 to 5.")] = 1,
    marked: Annotated[
        str | None, typer.Option(metavar="RANKS", help='Ranks that can be told by their backs: "A K".')
    ] = None,
    ante: AnteOption = None,
    jackpot: JackpotOption = False,
    meter: MeterOption = None,
    bonus: Annotated[
        str | None, typer.Option(metavar="B", help="The stake on the 5+1 bonus.", show_default="the ante")
    ] = None,
    seats: SeatsOption = 1,
    pace: Annotated[int, typer.Option(metavar="N", help="Rounds an hour.")] = USUAL_PACE,
    report: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Write the par sheet: .html to print, .xlsx with live formulas, or .csv.",
            callback=output_file(".html", ".htm", ".xlsx", ".csv"),
        ),
    ] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print every wager's results as CSV.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Work out a table's exact par sheet."""
    if as_csv and as_json:
        raise InputError("choose one of --csv and --json")
    table, played = Rules.load(rules), load_strategy(strategy)

    with counting_bar() as progress:
        analysis = work_out(
            table,
            played,
            known_cards,
            ante=ante,
            jackpot=jackpot,
            meter=meter,
            bonus=bonus,
            seats=seats,
            pace=pace,
            marked=marked,
            progress=progress,
        )
    if report:
        report.write_bytes(report_file(analysis, report.suffix))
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
