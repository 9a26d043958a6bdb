"""`train`: drills and exams in the terminal."""

from enum import StrEnum
from typing import Annotated

import typer

from caribbean_stud.cli.odds_options import StrategyOption, load_strategy
from caribbean_stud.cli.options import DbOption, JsonOption, NameOption, RulesOption
from caribbean_stud.cli.terminal.output import print_json
from caribbean_stud.game.errors import InputError
from caribbean_stud.game.rules import Rules
lazy from caribbean_stud.casino.drills.exam.papers import Role
lazy from caribbean_stud.casino.drills.exam.service import Examiner
lazy from caribbean_stud.casino.drills.questions import Drill
lazy from caribbean_stud.casino.drills.service import Trainer, progress
lazy from caribbean_stud.casino.players import clean_name
lazy from caribbean_stud.casino.service import Casino
lazy from caribbean_stud.cli.terminal import drill_screen
lazy from caribbean_stud.cli.terminal.drill_dialogue import run_drill
lazy from caribbean_stud.cli.terminal.drill_exam import show_standing, sit_exam


class DrillName(StrEnum):
    decide = "decide"
    deal = "deal"
    table = "table"


def train(
    drill: Annotated[
        DrillName,
        typer.Argument(metavar="DRILL", help="decide: raise or fold. deal: settle one hand. table: settle seven."),
    ] = DrillName.decide,
    strategy: StrategyOption = "optimal",
    exam: Annotated[
        bool, typer.Option("--exam", help="Twenty timed questions: the player's exam, or with deal, the dealer's.")
    ] = False,
    questions: Annotated[int | None, typer.Option(min=1, metavar="N", help="Stop after this many.")] = None,
    name: NameOption = None,
    rules: RulesOption = None,
    seed: Annotated[
        int | None, typer.Option(help="Practise on repeatable questions, storing nothing; or sit this exam paper.")
    ] = None,
    show_progress: Annotated[
        bool, typer.Option("--progress", help="Show your scores, or your last exam, instead.")
    ] = False,
    as_json: JsonOption = False,
    db: DbOption = None,
) -> None:
    """Practise raising or folding, or dealing the table. Your bankroll is not touched."""
    if as_json and not show_progress:
        raise InputError("--json prints your scores: add --progress")
    if exam:
        if questions:
            raise InputError("an exam always has twenty questions: leave out --questions")
        role = Role.PLAYER if drill is DrillName.decide else Role.DEALER
        loaded, marked_against = Rules.load(rules), load_strategy(strategy)
        with Casino.open(db, create=not show_progress) as casino:
            player = casino.players.find_profile(name) if show_progress else casino.players.profile(clean_name(name))
            examiner = Examiner(casino.db, player, role, marked_against)
            if not show_progress:
                return sit_exam(examiner, loaded, seed)
            last = examiner.latest(loaded, seed)
        return print_json({"exam": last}) if as_json else show_standing(last)
    if show_progress:
        with Casino.open(db, create=False) as casino:
            scores = progress(casino.db, casino.players.find_profile(name))
        return print_json({"progress": scores}) if as_json else drill_screen.scores(scores)
    loaded, marked_against, name = Rules.load(rules), load_strategy(strategy), clean_name(name)
    with Casino.open(db) if seed is None else Casino.practice(loaded) as casino:
        trainer = Trainer(casino.db, casino.players.profile(name), Drill(drill), marked_against, seed)
        drill_screen.welcome(Drill(drill), loaded, marked_against, is_kept=seed is None)
        return run_drill(trainer, loaded, questions, is_kept=seed is None)
