"""The coach's hints, comments and reviews as they look in a terminal."""

import sys

from rich.text import Text

from caribbean_stud.casino.coach.coaching import Appraisal, Lesson
from caribbean_stud.casino.coach.review import Course, Mistake, costliest_mistakes, course, review
from caribbean_stud.casino.coach.review_sheets import NOTHING_YET, mistakes_sheet, parts, remarks
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.cli.terminal.drawing import draw_cards, signed, sparkline
from caribbean_stud.cli.terminal.output import console, table
from caribbean_stud.cli.terminal.prompts import ask_decision, confirm
from caribbean_stud.game.formats.numbers import percent
from caribbean_stud.game.money import Money
from caribbean_stud.game.moves import Exchange
lazy from caribbean_stud.cli.odds_options import print_sheets

_CHART_WIDTH = 60


def advice_text(advice: Appraisal, lead: str = "") -> Text:
    exchanges = [
        Text.assemble(f"{move.card} ", signed(value))
        for move, value in advice.values.items()
        if isinstance(move, Exchange)
    ]
    return Text.assemble(
        (f"{lead}The {'best' if exchanges else 'better'} play is to {advice.best}.\n", "bold cyan"),
        f"{advice.why}\n",
        *("Raising is worth ", signed(advice.raise_value), " and folding ", signed(advice.fold_value), ".\n"),
        *(("Exchanging: ", Text(", ").join(exchanges), ".\n") if exchanges else ()),
        f"Dealer doesn't qualify {percent(advice.no_qualify, 1)}, you win {percent(advice.win, 1)}, "
        f"push {percent(advice.push, 1)}, lose {percent(advice.lose, 1)}.",
    )


def hint(lesson: Lesson) -> Text:
    warning = f"Are you sure? That gives up {lesson.cost:,} on average. "
    return advice_text(lesson.advice, warning if lesson.first_choice else "")


def comment(lesson: Lesson) -> Text:
    advice = lesson.advice
    return Text(f"Coach: it was better to {advice.best}, by {lesson.cost:,} on average. {advice.why}", "cyan")


def show_review(db: Database, player: int, since: int = 0) -> None:
    result = review(db, player, since)
    if not result.rounds:
        print(NOTHING_YET)
        return
    grid = table("", ">", "", title=f"Rounds played: {result.rounds:,}")
    for name, amount, meaning in parts(result):
        grid.add_row(name, signed(amount), meaning)
    grid.add_row("Net result", signed(result.net), style="bold")
    console().print(grid, "", _chart(course(db, player, since)), sep="\n")
    for remark in remarks(result):
        print(remark)
    if mistakes := costliest_mistakes(db, player, since):
        print_sheets([mistakes_sheet(mistakes)])
        if sys.stdin.isatty() and confirm("Retry them?", True):
            for mistake in mistakes:
                _retry(mistake)


def _chart(played: Course) -> str:
    cents = played.cents
    low, high = min(cents), max(cents)
    line = sparkline(cents, min(len(cents), _CHART_WIDTH), low, high)
    less = ", less fresh starts," if played.restarts else ""
    return f"{line}\nThe balance{less} ranged from {Money.from_cents(low):,} to {Money.from_cents(high):,}."


def _retry(mistake: Mistake) -> None:
    console().print(draw_cards([mistake.upcard, *[None] * 4], "\nDealer"))
    console().print(draw_cards(mistake.hand.arranged, "You", mistake.hand.name))
    if mistake.discard:
        print(f"You had exchanged the {mistake.discard.name}.")
    answer = ask_decision(mistake.hand, mistake.fee)
    console().print(
        advice_text(
            mistake.advice,
            "Right. "
            if answer and mistake.advice.values[answer] == max(mistake.advice.values.values())
            else "Not quite. ",
        )
    )
