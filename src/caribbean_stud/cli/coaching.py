"""The coach's hints, comments and reviews as they look in a terminal."""

from rich.table import Table
from rich.text import Text

from caribbean_stud.casino.coaching import Lesson
from caribbean_stud.casino.review import Review
from caribbean_stud.cli.drawing import signed
from caribbean_stud.cli.output import percent, table


def hint(lesson: Lesson) -> Text:
    advice = lesson.advice
    lead = f"Are you sure? That gives up {advice.cost:,} on average. " if lesson.shown == "warning" else ""
    return Text.assemble(
        (f"{lead}The better play is to {advice.best}.\n", "bold cyan"),
        f"{advice.why}\n",
        *("Raising is worth ", signed(advice.raise_value), " and folding ", signed(advice.fold_value), ".\n"),
        f"Dealer doesn't qualify {percent(advice.no_qualify, 1)}, you win {percent(advice.win, 1)}, "
        f"push {percent(advice.push, 1)}, lose {percent(advice.lose, 1)}.",
    )


def comment(lesson: Lesson) -> Text | None:
    advice = lesson.advice
    if not lesson.mistaken:
        return None
    return Text(f"Coach: it was better to {advice.best}, by {advice.cost:,} on average. {advice.why}", "cyan")


def review_table(review: Review) -> Table:
    grid = table("", ">", "")
    grid.add_row("The house's edge", signed(review.edge), "what perfect play loses on average")
    right = f"{review.right:,} of {review.decisions:,} first choices right"
    grid.add_row("Mistakes", signed(review.mistakes), right)
    grid.add_row("Luck", signed(review.luck), "the cards")
    grid.add_row("Side bets", signed(review.side_bets))
    return grid
