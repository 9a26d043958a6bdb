"""Options that several commands share."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from caribbean_stud.game.errors import InputError
lazy from caribbean_stud.game.hands import Hand

RulesOption = Annotated[
    str | None,
    typer.Option(
        "--rules",
        metavar="R",
        help="A preset (progressive, online, live, oasis), a table from `rules --gallery`, or a rules file.",
        show_default="progressive",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
MeterOption = Annotated[
    str | None, typer.Option("--meter", metavar="M", help="The jackpot meter.", show_default="its seed")
]
DbOption = Annotated[
    Path | None,
    typer.Option("--db", envvar="CARIBBEAN_STUD_DB", help="The casino's file.", show_default="in your data folder"),
]
NameOption = Annotated[str | None, typer.Option("--name", help="A terminal profile.", show_default="Player")]
HandArgument = Annotated[list[str], typer.Argument(metavar="HAND", help='Five cards: "As Kd Jh 8c 3s".')]


def read_hand(words: list[str], whose: str = "the player's hand") -> Hand:
    try:
        return Hand(" ".join(words))
    except InputError as error:
        hint = ". Put an option's cards in quotes" if len(words) > 5 else ""
        raise InputError(f"{whose}: {error}{hint}") from None


def output_file(*suffixes: str) -> Callable[[Path | None], Path | None]:
    """An option's check that refuses a file that can't be written now, rather than after the work."""

    def check(path: Path | None) -> Path | None:
        if path is None:
            return None
        path = path.expanduser()
        if suffixes and path.suffix.lower() not in suffixes:
            cause = f"end its name with {' or '.join(', '.join(suffixes).rsplit(', ', 1))}"
        elif not path.parent.is_dir():
            cause = "there is no folder of that name"
        elif path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
            cause = "it is a folder, or read-only"
        elif _is_database(path):
            cause = "it is a database"
        else:
            return path
        raise InputError(f"can't write {str(path)!r}: {cause}")

    return check


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return path.name.endswith(".db-wal") or file.read(16) == b"SQLite format 3\0"


OutputOption = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        metavar="FILE",
        help="Write to this file, in the encoding that other programs expect.",
        callback=output_file(),
    ),
]
PlotOption = Annotated[
    Path | None,
    typer.Option(
        "--plot",
        metavar="FILE",
        help="Draw the chart to a .png, .svg or .pdf file.",
        callback=output_file(".png", ".svg", ".pdf"),
    ),
]
