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
HOW_TO_PAY = "Give each win without the stake. Push returns a stake; take collects a losing one.\n"
_DECLARATIONS = {Action.DECLARE: "declared", Action.PASS: "not declared", None: ""}


def welcome(drill: Drill, rules: Rules, strategy: Strategy, is_kept: bool) -> None:
    out = console()
    out.print(f"{drill.label}, at the {rules.name} table", style="bold")
    out.print(f"Your bankroll is not touched{'' if is_kept else ', and nothing is stored'}.")
    out.print("Type ? for the paytable and rules, or q to stop.")
    if drill is Drill.DECIDE:
        out.print(f"Marked against {strategy.name}: {strategy.description}")
    else:
        out.print(HOW_TO_PAY)
        out.print(paytable(rules))


def notices(layout: Layout) -> None:
    console().print("\n".join(layout.notices), style="yellow")


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes else f"{seconds:.1f} s"


def heading(question: Question) -> None:
    again = f"  {_AGAIN[question.again]}" if question.again else ""
    console().print(Text.assemble((f"\nQuestion {question.progress.answered + 1:,}", "bold"), (again, "yellow")))
    for earlier in question.marks:
        mark(earlier)


def face_up(layout: Layout) -> object:
    """Changes when the felt needs drawing again: a card is turned, or a seat bets, plays or declares."""
    return layout.dealer.cards, [(seat.hand.cards, seat.bet, seat.decision, seat.declaration) for seat in layout.seats]


def _cards(hand: ShownHand, title: str) -> Text:
    return draw_cards([*hand.cards, *[None] * (5 - len(hand.cards))], title, hand.name or "")


def _stakes(seat: ShownSeat) -> dict[str, Money | None]:
    bet = seat.bet
    return {"Ante": bet.ante, "Fee": seat.fee, "Raise": seat.raised, "Jackpot": bet.jackpot, "5+1": bet.bonus}


def _status(seat: ShownSeat) -> str:
    exchange = f"gave up {seat.swap.discard} for {seat.swap.drawn}" if seat.swap else "exchanged" * seat.exchanged
    end = "folded" if seat.decision is Action.FOLD else _DECLARATIONS[seat.declaration]
    return ", ".join(filter(None, (exchange, end)))


def _staked(seat: ShownSeat) -> str:
    stakes = "   ".join(f"{wager} {stake:,}" for wager, stake in _stakes(seat).items() if stake)
    return f"{stakes}   {status[0].upper()}{status[1:]}." if (status := _status(seat)) else stakes


def _posted(layout: Layout) -> Text:
    rules = layout.rules
    signs = {
        "Jackpot meter": layout.meter,
        "A raise wins at most": rules.max_payout,
        "All raises win at most": rules.max_round_payout,
    }
    return Text("   ".join(f"{sign} {amount:,}" for sign, amount in signs.items() if amount), "bold yellow")


def _held(hand: ShownHand) -> str:
    return " ".join([*map(str, hand.cards), *["##"] * (5 - len(hand.cards))])


def felt(layout: Layout, in_brief: bool = False) -> None:
    out = console()
    out.print(f"Dealer: {_held(layout.dealer)}" if in_brief else _cards(layout.dealer, "Dealer"))
    if len(layout.seats) == 1:
        [seat] = layout.seats
        who = "You" if seat.hand.cards and not seat.decision else "Player"  # Only your own are seen unplayed.
        hand = Text(f"{who}: {_held(seat.hand)}") if in_brief else _cards(seat.hand, who)
        out.print(Group(hand, Text(_staked(seat))))
    else:
        wagers = [wager for wager in _stakes(layout.seats[0]) if any(_stakes(seat)[wager] for seat in layout.seats)]
        grid = table(">Seat", "Cards", *(f">{wager}" for wager in wagers), "")
        grid.columns[1].no_wrap = True
        for seat in layout.seats:
            amounts = (f"{stake:,}" if (stake := _stakes(seat)[wager]) else "" for wager in wagers)
            grid.add_row(str(seat.number), _held(seat.hand), *amounts, _status(seat))
        out.print(grid)
    if posted := _posted(layout):
        out.print(posted)


def close_up(layout: Layout, number: int) -> None:
    """The two hands again, as a full table scrolls away while it is paid."""
    seat = layout.seats[number - 1]
    held = (format_cards(seat.hand.cards) or "face down") + (f" ({status})" if (status := _status(seat)) else "")
    dealer = f"{format_cards(layout.dealer.cards)} ({layout.dealer.name})"
    console().print(f"\nSeat {number}: {held}   Dealer: {dealer}", style="bold")
    if layout.rules.max_payout or layout.rules.max_round_payout:
        console().print(_posted(layout))


def ways_to_answer(prompt: Prompt) -> str:
    plays = dict.fromkeys("exchange CARD" if each.startswith(Action.EXCHANGE) else each for each in prompt.choices)
    words = [f"[{word[0]}]{word[1:]}" for word in plays]
    amount = ["amount", *words]
    how = {"choice": words, "payment": amount, "fee": amount, "seats": ["seats", "[a]ll", "[n]one"], "order": ["seats"]}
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


def score(is_player: bool, correct: int, answered: int, lost: Money) -> str:
    money = f"{lost:,} {'given up' if is_player else 'mispaid'}"
    return f"{correct:,} of {answered:,} right ({percent(correct / answered, 0)}), {money}"


def _standing(progress: Progress) -> str:
    so_far = score(progress.drill is Drill.DECIDE, progress.correct, progress.answered, progress.lost)
    waiting = f", {progress.to_retry:,} to come back" if progress.to_retry else ""
    return f"{so_far}, streak {progress.streak:,} (best {progress.best_streak:,}){waiting}."


def result(question: Question) -> None:
    right, steps = sum(each.correct for each in question.marks), len(question.marks)
    print(f"{right} of {steps} steps right. " * (steps > 1) + f"That took {duration(question.seconds)}.")
    console().print(f"So far: {_standing(question.progress)}", style="dim")


def summary(finished: Sequence[Question], is_kept: bool) -> None:
    if not finished:
        print("\nNo questions finished." + " This one comes back next time." * is_kept)
        return
    progress, lost = finished[-1].progress, sum((question.lost for question in finished), ZERO)
    right, took = sum(question.correct for question in finished), sum(question.seconds for question in finished)
    sitting = score(progress.drill is Drill.DECIDE, right, len(finished), lost)
    console().print(f"\nThis sitting: {sitting}, in {duration(took)}.", style="bold")
    if is_kept:
        console().print(f"All time: {_standing(progress)}")


def scores(drills: Sequence[Progress]) -> None:
    if not drills:
        print("No drills yet: start one with `caribbean-stud train`.")
        return
    grid = table("Drill", ">Right", ">Lately", ">Lost", ">Best streak", ">To retry", ">Pace")
    for each in drills:
        grid.add_row(
            each.drill.label + (f" ({each.strategy})" if each.strategy else ""),
            f"{each.correct:,} of {each.answered:,}",
            f"{sum(each.recent)} of {len(each.recent)}",
            *(f"{figure:,}" for figure in (each.lost, each.best_streak, each.to_retry)),
            "" if each.pace is None else duration(each.pace),
        )
    console().print(grid)
