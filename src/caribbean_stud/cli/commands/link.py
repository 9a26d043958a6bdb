"""`link`: give a browser player their bankroll back."""

import time
from collections.abc import Sequence
from typing import Annotated

import typer

from caribbean_stud.cli.addresses import DEFAULT_PORT, read_site, served_at
from caribbean_stud.cli.casino_file import open_casino
from caribbean_stud.cli.options import DbOption
from caribbean_stud.cli.terminal.output import console, note, table
from caribbean_stud.game.errors import InputError, quoted
lazy from caribbean_stud.casino import players


def link(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="A browser player. With no name, they are listed.")
    ] = None,
    number: Annotated[
        int | None, typer.Option("--id", metavar="N", help="Choose by number, where players share a name.")
    ] = None,
    url: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Where players open the table.", show_default="the server's")
    ] = None,
    db: DbOption = None,
) -> None:
    """Print a one-use link that signs a browser in as a player who has lost their cookie."""
    given = [] if url is None else [read_site(url)]
    with open_casino(db, create=False) as casino:
        found = casino.players.in_browsers(name, number)
        if name is None and number is None:
            return _list(found)
        if not found:
            wanted = [f"called {quoted(name)}"] * (name is not None) + [f"with the id {number}"] * (number is not None)
            raise InputError(f"there is no browser player {' '.join(wanted)}. `caribbean-stud link` lists them")
        if len(found) > 1:
            _list(found)
            raise InputError(f"{len(found):,} players are called {quoted(name)}: choose one with --id")
        code, addresses = casino.players.make_link(found[0].id), given or served_at(casino.db.path)
    who = f"{found[0].name}, who has {found[0].balance:,}"
    note(f"Whoever opens this first, within {players.LINK_SECONDS // 60} minutes, plays as {who}:")
    for address in addresses or [f"http://localhost:{DEFAULT_PORT}"]:
        print(f"{address}/#link={code}")
    if not addresses:
        note("No server is running on this file: start `caribbean-stud serve` first.")
    return None


def _list(found: Sequence[players.Visits]) -> None:
    grid = table(">Id", "Name", ">Balance", ">Rounds", ">Drills", "First came", "Last round")
    for player in found:
        counts = (f"{count:,}" for count in (player.balance, player.rounds, player.answers))
        grid.add_row(str(player.id), player.name, *counts, _when(player.came_at)[:10], _when(player.played_at))
    console().print(grid if found else "Nobody has played in a browser yet.")


def _when(moment: float | None) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(moment)) if moment else ""
