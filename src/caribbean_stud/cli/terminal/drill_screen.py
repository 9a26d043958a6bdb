"""What the drills show in a terminal."""

from collections.abc import Sequence

from rich.console import Group
from rich.text import Text

from caribbean_stud.casino.drills.questions import Drill, Layout, Mark, Progress, Prompt, Question, ShownHand, ShownSeat
from caribbean_stud.cli.terminal.coaching import advice_text
from caribbean_stud.cli.terminal.drawing import draw_cards, paytable
from caribbean_stud.cli.terminal.output import console, table
from caribbean_stud.game.cards import format_cards
from caribbean_stud.game.formats.numbers import percent
from caribbean_stud.game.money import ZERO, Money
from caribbean_stud.game.moves import Action
from caribbean_stud.game.rules import Rules
from caribbean_stud.odds.strategy import Strategy

_AGAIN = {"table": "You got this one wrong at the table.", "drill": "You missed this one earlier."}
_DECLARATIONS = {Action.DECLARE: "declared", Action.PASS: "not declared", None: ""}


def welcome(drill: Drill, rules: Rules, strategy: Strategy, is_kept: bool) -> None:
    out = console()
    out.print(f"{drill.label}, at the {rules.name} table", style="bold")
    out.print(f"Your bankroll is not touched{'' if is_kept else ', and nothing is stored'}.")
    out.print("Type ? for the paytable, or q to stop.")
    if drill is Drill.DECIDE:
        out.print(f"Marked against {strategy.name}: {strategy.description}")
    else:
        out.print("Give each win without the stake. Push returns a stake; take collects a losing one.\n")
        out.print(paytable(rules))


def heading(question: Question) -> None:
    again = f"  {_AGAIN[question.again]}" if question.again else ""
    console().print(Text.assemble((f"\nQuestion {question.progress.answered + 1:,}", "bold"), (again, "yellow")))
    for earlier in question.marks:
        mark(earlier)


def face_up(layout: Layout) -> object:
    """Changes when the felt needs drawing again: a card is turned, or a seat at a full table declares."""
    return layout.dealer.cards, [(seat.hand.cards, seat.declaration) for seat in layout.seats]


def _cards(hand: ShownHand, title: str) -> Text:
    return draw_cards([*hand.cards, *[None] * (5 - len(hand.cards))], title, hand.name or "")


def _stakes(seat: ShownSeat) -> dict[str, Money | None]:
    return {"Ante": seat.bet.ante, "Raise": seat.raised, "Jackpot": seat.bet.jackpot, "5+1": seat.bet.bonus}


def _posted(layout: Layout) -> Text:
    signs = {"Jackpot meter": layout.meter, "A raise wins at most": layout.rules.max_payout}
    return Text("   ".join(f"{sign} {amount:,}" for sign, amount in signs.items() if amount), "bold yellow")


def felt(layout: Layout) -> None:
    out = console()
    out.print(_cards(layout.dealer, "Dealer"))
    if len(layout.seats) == 1:
        [seat] = layout.seats
        stakes = "   ".join(f"{wager} {stake:,}" for wager, stake in _stakes(seat).items() if stake)
        declared = f" ({_DECLARATIONS[seat.declaration]})" if seat.declaration else ""
        out.print(Group(_cards(seat.hand, "Player" if seat.decision else "You"), Text(stakes + declared)))
    else:
        wagers = [wager for wager in _stakes(layout.seats[0]) if any(_stakes(seat)[wager] for seat in layout.seats)]
        grid = table(">Seat", "Cards", *(f">{wager}" for wager in wagers), "")
        for seat in layout.seats:
            amounts = (f"{stake:,}" if (stake := _stakes(seat)[wager]) else "" for wager in wagers)
            status = "folded" if seat.decision is Action.FOLD else _DECLARATIONS[seat.declaration]
            grid.add_row(str(seat.number), format_cards(seat.hand.cards) or "## ## ## ## ##", *amounts, status)
        out.print(grid)
    if posted := _posted(layout):
        out.print(posted)


def close_up(layout: Layout, number: int) -> None:
    """The two hands again, as a full table scrolls away while it is paid."""
    seat = layout.seats[number - 1]
    held = format_cards(seat.hand.cards) or "face down"
    dealer = f"{format_cards(layout.dealer.cards)} ({layout.dealer.name})"
    console().print(f"\nSeat {number}: {held}   Dealer: {dealer}", style="bold")
    if layout.rules.max_payout:
        console().print(_posted(layout))


def ways_to_answer(prompt: Prompt) -> str:
    words = [f"[{word[0]}]{word[1:]}" for word in prompt.choices]
    how = {"choice": words, "payment": ["amount", *words], "seats": ["seats", "[n]one"], "order": ["seats"]}
    return f"{', '.join(how[prompt.kind])}:"


def mark(marked: Mark) -> None:
    if marked.correct:
        verdict = Text(f"Right: {marked.expected}.", "bold green")
    else:
        verdict = Text(f"Wrong: the answer is {marked.expected}, not {marked.given}.", "bold red")
    if marked.advice and marked.lost:
        verdict.append(f" That gives up {marked.lost:,} on average.")
    console().print(Text.assemble(verdict, f" {marked.why}".rstrip()))
    if marked.advice:
        console().print(advice_text(marked.advice))


def _score(drill: Drill, correct: int, answered: int, lost: Money) -> str:
    money = f"{lost:,} {'given up' if drill is Drill.DECIDE else 'mispaid'}"
    return f"{correct:,} of {answered:,} right ({percent(correct / answered, 0)}), {money}"


def _standing(progress: Progress) -> str:
    score = _score(progress.drill, progress.correct, progress.answered, progress.lost)
    waiting = f", {progress.to_retry:,} to come back" if progress.to_retry else ""
    return f"{score}, streak {progress.streak:,} (best {progress.best_streak:,}){waiting}."


def result(question: Question) -> None:
    if len(question.marks) > 1:
        print(f"{sum(each.correct for each in question.marks)} of {len(question.marks)} steps right.")
    console().print(f"So far: {_standing(question.progress)}", style="dim")


def summary(finished: Sequence[Question], is_kept: bool) -> None:
    if not finished:
        print("\nNo questions finished." + " This one comes back next time." * is_kept)
        return
    progress, lost = finished[-1].progress, sum((question.lost for question in finished), ZERO)
    score = _score(progress.drill, sum(question.correct for question in finished), len(finished), lost)
    console().print(f"\nThis sitting: {score}.", style="bold")
    if is_kept:
        console().print(f"All time: {_standing(progress)}")


def scores(drills: Sequence[Progress]) -> None:
    if not drills:
        print("No drills yet: start one with `caribbean-stud train`.")
        return
    grid = table("Drill", ">Right", ">Lately", ">Lost", ">Best streak", ">To retry")
    for each in drills:
        grid.add_row(
            each.drill.label + (f" ({each.strategy})" if each.strategy else ""),
            f"{each.correct:,} of {each.answered:,}",
            f"{sum(each.recent)} of {len(each.recent)}",
            *(f"{figure:,}" for figure in (each.lost, each.best_streak, each.to_retry)),
        )
    console().print(grid)
