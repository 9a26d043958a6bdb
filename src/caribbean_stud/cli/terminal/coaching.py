"""The coach's hints, comments and reviews as they look in a terminal."""

import sys

from rich.text import Text

from caribbean_stud.casino.coach.coaching import Appraisal, Lesson
from caribbean_stud.casino.coach.review import Course, Mistake, costliest_mistakes, course, review
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.cli.terminal.drawing import draw_cards, signed, sparkline
from caribbean_stud.cli.terminal.output import console, table
from caribbean_stud.cli.terminal.prompts import ask_decision, confirm
from caribbean_stud.game.formats.numbers import percent
from caribbean_stud.game.money import Money
from caribbean_stud.game.moves import Exchange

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
        print("There are no rounds to review yet.")
        return
    grid = table("", ">", "", title=f"Rounds played: {result.rounds:,}")
    grid.add_row("The house's edge", signed(result.edge), "what perfect play loses on average")
    grid.add_row("Mistakes", signed(result.mistakes), "what your plays gave up against the best ones")
    grid.add_row("Luck", signed(result.luck), "how the cards fell")
    grid.add_row("Side bets", signed(result.side_bets), "won less staked; a prize thrown away is a mistake")
    grid.add_row("Net result", signed(result.net), style="bold")
    console().print(grid, "", _chart(course(db, player, since)), sep="\n")
    if result.restarts:
        times = f"{result.restarts:,} time{'s' * (result.restarts != 1)}"
        print(f"You started again {times}, which added {result.granted:,}. That is no part of your result.")
    if result.decisions:
        right = f"{result.right:,} of {result.decisions:,} first choices were the better play"
        print(f"Accuracy {percent(result.right / result.decisions, 1)}: {right}.")
    if mistakes := costliest_mistakes(db, player, since):
        listed = table(">Round", "Hand", "Upcard", ">Cost", title="\nCostliest mistakes")
        for mistake in mistakes:
            taken_back = " (taken back)" * mistake.corrected
            listed.add_row(str(mistake.round), str(mistake.hand), str(mistake.upcard), f"{mistake.cost:,}{taken_back}")
        console().print(listed)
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
