"""Computer players and tournaments as they look in a terminal."""

from rich.table import Table
from rich.text import Text

from caribbean_stud.casino.company.results import KEY, Result
from caribbean_stud.casino.table.views import TableView, TournamentView
from caribbean_stud.cli.terminal.drawing import signed, sparkline
from caribbean_stud.cli.terminal.output import console, table
from caribbean_stud.game.formats.numbers import percent

_DID = {"raise": "raised", "fold": "folded"}
_CLOSING_HANDS = 3


def neighbours(felt: TableView) -> Table | None:
    """What the computer players did in the round on the felt."""
    seats = {seat.seat: seat for seat in felt.round.seats} if felt.round else {}
    grid = table("Computer", "Plays", ">Ante", "", ">In all")
    for chair in felt.chairs:
        if (computer := chair.computer) and chair.in_round:
            seat, habit = seats[chair.seat], "" if felt.tournament else f", {computer.habit}"
            did = "exchanged, " * (seat.fee is not None) + _DID[seat.decision or "fold"]
            played = (f"{seat.bet.ante:,}", did if seat.net is None else signed(seat.net), signed(computer.net))
            grid.add_row(chair.name, computer.strategy + habit, *played)
    return grid if grid.row_count else None


def standings(tournament: TournamentView, seat: int) -> None:
    is_closing = tournament.hands - tournament.played <= _CLOSING_HANDS
    title = f"\nHand {tournament.played + 1} of {tournament.hands}" + ": antes stay secret" * tournament.secret_antes
    console().print(title, style="bold")
    places = Text()
    for each in tournament.standings:
        stack = "out" if each.is_out else f"{each.stack:,}"
        entry = f"{each.place}. {each.name}{'*' * each.is_computer} {stack}"
        places.append(entry, "bold yellow" if each.seat == seat else "").append("   ")
    console().print(places)
    mine = next(each for each in tournament.standings if each.seat == seat)
    if is_closing and mine.to_lead:
        print(f"To lead, you must gain {mine.to_lead:,} on the leader.")


def result(ended: Result) -> None:
    grid = table(">Place", "Player", ">Stack", "Hand by hand", ">Accuracy", ">Skill", ">Luck", title="\nThe result")
    every_stack = [stack.cents for stacks in ended.stacks.values() for stack in stacks]
    for each in ended.standings:
        split, stacks = ended.reviews[each.seat], [stack.cents for stack in ended.stacks[each.seat]]
        grid.add_row(
            *(str(each.place), each.name + "*" * each.is_computer, f"{each.stack:,}"),
            sparkline(stacks, min(len(stacks), 12), min(every_stack), max(every_stack)),
            percent(split.right / split.decisions, 0) if split.decisions else "",
            *(signed(split.mistakes), signed(split.net - split.mistakes - split.edge)),
            style="bold yellow" if each.seat == ended.seat else "",
        )
    console().print(grid)
    console().print(KEY, style="dim")
    mine = next(each for each in ended.standings if each.seat == ended.seat)
    verdict = "You win" if mine.place == 1 else f"You are placed {mine.place} of {len(ended.standings)}"
    console().print(f"{verdict}, with {mine.stack:,}.", style="bold")
