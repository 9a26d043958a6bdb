"""`audit`: check the books."""

import typer

from caribbean_stud.cli.options import DbOption, JsonOption
lazy from caribbean_stud.casino.errors import DamagedError
lazy from caribbean_stud.casino.storage.audit import audit as check
lazy from caribbean_stud.cli.casino_file import open_casino
lazy from caribbean_stud.cli.terminal.output import console, print_json, table
lazy from caribbean_stud.game.formats.json_values import jsonable
lazy from caribbean_stud.game.money import ZERO

_ACCOUNTS = {"player": "Players", "stakes": "Stakes in play", "meter": "Jackpot meters", "house": "The house"}


def audit(as_json: JsonOption = False, db: DbOption = None) -> None:
    """Check that the books balance to the cent. Exits with 1 if they don't."""
    try:
        with open_casino(db, create=False) as casino:
            found = check(casino.db)
    except DamagedError as error:
        print_json({"ok": False, "problems": [str(error)]}) if as_json else print(f"FAILS: {error}.")
        raise typer.Exit(1) from None
    if as_json:
        print_json({"ok": not found.problems} | jsonable(found))
    else:
        grid = table("Account", ">Balance")
        for kind, label in _ACCOUNTS.items():
            grid.add_row(label, f"{found.balances[kind]:,}")
        grid.add_row("Sum", f"{sum(found.balances.values(), ZERO):,}", style="bold")
        console().print(grid)
        print(f"\nPlayers: {found.players:,}. Rounds: {found.rounds:,}. Transfers: {found.transfers:,}.")
        print("\n".join(f"FAILS: {problem}." for problem in found.problems) or "The books balance.")
    raise typer.Exit(1 if found.problems else 0)
