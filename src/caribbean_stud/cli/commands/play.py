"""`play`: the terminal table."""

from enum import StrEnum
from typing import Annotated

import typer

from caribbean_stud.cli.options import DbOption, NameOption, RulesOption
lazy from caribbean_stud.casino.players import CoachMode, clean_name
lazy from caribbean_stud.casino.service import Casino
lazy from caribbean_stud.casino.upkeep import ticking
lazy from caribbean_stud.cli.casino_file import open_casino
lazy from caribbean_stud.cli.terminal.table_dialogue import TableDialogue
lazy from caribbean_stud.game.rules import Rules

_RIVALS = 3


class Coach(StrEnum):
    warn = "warn"
    comment = "comment"
    off = "off"


def play(
    name: NameOption = None,
    rules: RulesOption = None,
    seed: Annotated[int | None, typer.Option(help="Practise on repeatable deals. Stores nothing.")] = None,
    bankroll: Annotated[str | None, typer.Option(metavar="B", help="Practise with this sum. Stores nothing.")] = None,
    auto_declare: Annotated[
        bool | None,
        typer.Option("--auto-declare/--no-auto-declare", help="Declare jackpot hands for me. Remembered."),
    ] = None,
    coach: Annotated[
        Coach | None, typer.Option(help="Warn before a mistake, comment after it, or neither. Remembered.")
    ] = None,
    computers: Annotated[
        int | None, typer.Option(min=0, max=6, metavar="N", help="Play beside N computer players.")
    ] = None,
    tournament: Annotated[
        int | None, typer.Option(metavar="HANDS", help="Play 10, 20 or 30 hands against 3 computers, or --computers.")
    ] = None,
    db: DbOption = None,
) -> None:
    """Play at the terminal table."""
    loaded, name = Rules.load(rules), clean_name(name, is_stored=True)
    computers = (0 if tournament is None else _RIVALS) if computers is None else computers
    practice = seed is not None or bankroll is not None
    with Casino.practice(loaded, bankroll, seed=seed) if practice else open_casino(db) as casino:
        player = casino.players.profile(name)
        casino.configure(player, auto_declare=auto_declare, coach=CoachMode(coach) if coach else None)
        with ticking(casino):
            TableDialogue(casino, player, loaded, seed is not None, computers).run(tournament)
