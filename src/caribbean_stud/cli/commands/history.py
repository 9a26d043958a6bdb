"""`history`: list and export settled rounds."""

from collections.abc import Iterable
from typing import Annotated

import typer

from caribbean_stud.cli.options import DbOption, JsonOption, OutputOption
lazy from caribbean_stud.casino import history as stored
lazy from caribbean_stud.casino.history import exports
lazy from caribbean_stud.cli.casino_file import open_casino
lazy from caribbean_stud.cli.terminal.drawing import signed
lazy from caribbean_stud.cli.terminal.output import console, export, table
lazy from caribbean_stud.game.errors import InputError

_ON_SCREEN = 20


def history(
    name: Annotated[str | None, typer.Option(help="Only this terminal profile.", show_default="every player")] = None,
    limit: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="The latest N.", show_default="20; all in an export"),
    ] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV, a line a hand.")] = False,
    as_json: JsonOption = False,
    output: OutputOption = None,
    db: DbOption = None,
) -> None:
    """List settled rounds, newest first, or export them. `verify` checks the JSON."""
    if as_csv and as_json:
        raise InputError("choose one of --csv and --json")
    if output and not (as_csv or as_json):
        as_csv, as_json = (output.suffix.lower() == suffix for suffix in (".csv", ".json"))
        if not (as_csv or as_json):
            raise InputError("add --csv or --json, or end the file's name with .csv or .json")
    with open_casino(db, create=False) as casino:
        player = None if name is None else casino.players.find_profile(name)
        entries = stored.entries(casino.db, player, limit or _ON_SCREEN)
        if as_csv:
            lines = exports.as_csv(entries) if limit else exports.all_as_csv(casino.db, player)
            export(lines, output, "utf-8-sig")  # Without the mark, Excel garbles "Zoë".
        elif as_json:
            export(exports.as_json(casino.db, entries) if limit else exports.all_as_json(casino.db, player), output)
        else:
            _list(entries)
            if restarts := stored.restarts(casino.db, player):
                print(f"Started again {restarts} time{'s' * (restarts != 1)}.")


def _list(entries: Iterable[stored.Entry]) -> None:
    grid = table(">Round", "Player", "Hand", "Dealer", ">Ante", "Result", ">Net")
    for entry in entries:
        if entry.started_again:  # It came after this round, and the newest is on top.
            grid.add_row("", entry.player, "", "", "", f"started again, given {entry.started_again:,}", style="dim")
        exchanged = f"exchanged {entry.discard}" if entry.discard else None
        notes = [exchanged, entry.outcome.replace("_", " "), "by the clock" * entry.by_clock, entry.advice_shown]
        grid.add_row(
            *(str(entry.round), entry.player, str(entry.hand), str(entry.dealer), f"{entry.ante:,}"),
            *(", ".join(filter(None, notes)), signed(entry.net)),
        )
    console().print(grid if grid.row_count else "No rounds have been settled yet.")
