"""`history`: list and export settled rounds."""

import io
import sys
from typing import Annotated

import typer

from caribbean_stud.cli.options import DbOption, JsonOption
from caribbean_stud.cli.terminal.drawing import signed
from caribbean_stud.cli.terminal.output import console, table
from caribbean_stud.game.errors import InputError

_ON_SCREEN = 20


def history(
    name: Annotated[str | None, typer.Option(help="Only this terminal profile.", show_default="every player")] = None,
    limit: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="The latest N.", show_default="20; all in an export"),
    ] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV, a line a hand.")] = False,
    as_json: JsonOption = False,
    db: DbOption = None,
) -> None:
    """List settled rounds, newest first, or export them. `verify` checks the JSON."""
    from caribbean_stud.casino import history as stored
    from caribbean_stud.casino.service import Casino

    if as_csv and as_json:
        raise InputError("choose one of --csv and --json")
    with Casino.open(db, create=False) as casino:
        player = None if name is None else casino.players.find_profile(name)
        entries = stored.entries(casino.db, player, limit or (None if as_csv or as_json else _ON_SCREEN))
        if as_csv or as_json:
            from caribbean_stud.casino.history import exports

            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8", newline="")
            sys.stdout.writelines(exports.as_csv(entries) if as_csv else exports.as_json(casino.db, entries))
            return
        grid = table(">Round", "Player", "Hand", "Dealer", ">Ante", "Result", ">Net")
        for entry in entries:
            notes = [entry.outcome.replace("_", " "), "by the clock" * entry.by_clock, entry.advice_shown]
            grid.add_row(
                *(str(entry.round), entry.player, str(entry.hand), str(entry.dealer), f"{entry.ante:,}"),
                *(", ".join(filter(None, notes)), signed(entry.net)),
            )
        console().print(grid if grid.row_count else "No rounds have been settled yet.")
        if restarts := stored.restarts(casino.db, player):
            print(f"Started again {restarts} time{'s' * (restarts != 1)}.")
