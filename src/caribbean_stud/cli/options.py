"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

RulesOption = Annotated[
    str | None,
    typer.Option(
        "--rules",
        metavar="R",
        help="A preset (progressive, online, live) or a rules file.",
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
