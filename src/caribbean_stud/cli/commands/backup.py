"""`backup` and `restore`: a checked copy of the casino's file, and the way back to it."""

from pathlib import Path
from typing import Annotated

import typer

from caribbean_stud.cli.casino_file import casino_path, shown_progress
from caribbean_stud.cli.options import DbOption
lazy from caribbean_stud.casino.storage import backups


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The copy to make, or a folder for a dated one.")],
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
    db: DbOption = None,
) -> None:
    """Save a checked copy of the casino. Tables can keep running."""
    with shown_progress() as progress:
        copy = backups.back_up(casino_path(db), file, progress, replace=force)
    print(f"Saved and checked {copy.path}: {_contents(copy)}.")
    for problem in copy.problems:
        print(f"FAILS: {problem}, in the casino as in the copy.")
    raise typer.Exit(1 if copy.problems else 0)


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup, from this release or an earlier one.")],
    db: DbOption = None,
) -> None:
    """Check a backup and put it in the casino's place. What it replaces is kept."""
    with shown_progress() as progress:
        copy = backups.restore(casino_path(db), file, progress)
    print(f"Restored {copy.path}: {_contents(copy)}.")
    if copy.replaced:
        print(f"What it replaced is kept as {copy.replaced}.")


def _contents(copy: backups.Copy) -> str:
    return f"{copy.players:,} player{'s' * (copy.players != 1)} and {copy.rounds:,} round{'s' * (copy.rounds != 1)}"
