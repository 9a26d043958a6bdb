"""A review in words and tables."""

from collections.abc import Iterable, Iterator

from caribbean_stud.casino.coach.review import Mistake, Review
from caribbean_stud.display.sheets import FIGURES, Sheet
from caribbean_stud.game.formats.numbers import percent
from caribbean_stud.game.money import Money
lazy from caribbean_stud.display.pages import Block

NOTHING_YET = "There are no rounds to review yet."


def review_blocks(result: Review) -> Iterator[Block]:
    if not result.rounds:
        yield NOTHING_YET
        return
    rows = [(name, f"{amount:+,}", meaning) for name, amount, meaning in parts(result)]
    yield Sheet.of(f"Rounds played: {result.rounds:,}", FIGURES, rows, ("Net result", f"{result.net:+,}"))
    yield from remarks(result)


def parts(result: Review) -> Iterator[tuple[str, Money, str]]:
    yield "The house's edge", result.edge, "what perfect play nets on average"
    yield "Mistakes", result.mistakes, "what your plays gave up against the best ones"
    yield "Luck", result.luck, "how the cards fell"
    yield "Side bets", result.side_bets, "won less staked; a prize thrown away is a mistake"


def remarks(result: Review) -> Iterator[str]:
    if result.restarts:
        times = f"{result.restarts:,} time{'s' * (result.restarts != 1)}"
        yield f"You started again {times}, which added {result.granted:,}. That is no part of your result."
    if result.decisions:
        right = f"{result.right:,} of {result.decisions:,} first choices were the better play"
        yield f"Accuracy {percent(result.right / result.decisions, 1)}: {right}."


def mistakes_sheet(mistakes: Iterable[Mistake]) -> Sheet:
    rows = [
        (str(each.round), str(each.hand), str(each.upcard), f"{each.cost:,}{' (taken back)' * each.corrected}")
        for each in mistakes
    ]
    return Sheet.of("Costliest mistakes", (">Round", "Hand", "Upcard", ">Cost"), rows)
