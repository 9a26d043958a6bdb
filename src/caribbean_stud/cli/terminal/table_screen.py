"""What the terminal table shows."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from caribbean_stud.casino.table.views import Scene
from caribbean_stud.cli.terminal.drawing import draw_cards, limits, paytable, settlement_table, signed
from caribbean_stud.cli.terminal.output import console
from caribbean_stud.game.bets import Bet
from caribbean_stud.game.money import Money
from caribbean_stud.game.rules import Rules, placard
lazy from caribbean_stud.casino.coach.review import Tally
lazy from caribbean_stud.cli.terminal.coaching import comment, hint
lazy from caribbean_stud.cli.terminal.company_screen import neighbours, standings

_CARDS_WIDTH = 41


def describe(bet: Bet) -> str:
    return " + ".join(f"{wager} {stake:,}" for wager, stake in bet.stakes.items()).removeprefix("ante ")


def welcome(scene: Scene, rules: Rules, practice: bool) -> None:
    console().print(f"Caribbean Stud, {rules.name} table: {limits(rules)}", style="bold")
    print(f"Welcome, {scene.you.name}. This is play money{'; practice stores nothing' if practice else ''}.")
    print(*placard.for_players(rules), "", sep="\n")
    console().print(paytable(rules, compact=console().width < 50))


def _status(scene: Scene) -> Text:
    status = Text.assemble("Chips " if scene.table.tournament else "Balance ", (f"{scene.you.balance:,}", "bold"))
    return status if scene.meter is None else status.append("   Jackpot ").append(f"{scene.meter:,}", "bold yellow")


def before_bet(scene: Scene) -> None:
    if scene.table.tournament:
        standings(scene.table.tournament, scene.you.seat)
    console().print(Text("\n") + _status(scene).append(f"   Next deck {scene.table.commitment[:12]}", "dim"))


def table(scene: Scene, rules: Rules) -> None:
    round, play, out = scene.table.round, scene.you.play, console()
    if round is None or play is None:
        return
    if round.dealer:
        verdict = "qualifies" if round.dealer_qualifies else "doesn't qualify"
        dealer = draw_cards(round.dealer.cards.arranged, f"Dealer {verdict}", round.dealer.name)
    else:
        dealer = draw_cards([round.upcard, *[None] * 4], "Dealer")
    felt: RenderableType = Group(dealer, draw_cards(play.hand.cards.arranged, "You", play.hand.name))
    if out.is_terminal:
        out.clear()
        felt = _beside(felt, paytable(rules, lit=play.hand.cards.category, compact=True))
    else:
        print()
    out.print(felt)
    if others := neighbours(scene.table):
        out.print(others)
    if play.discard:
        print(f"You exchanged {play.discard} for {play.drawn}.")
    if play.net is not None:
        out.print(settlement_table(play.lines))
        if play.by_clock:
            print("This round was played out for you after ten minutes, as others were feeding its jackpot.")
        if play.lesson and play.lesson.mistaken:
            out.print(comment(play.lesson))
        return
    seat = next(seat for seat in round.seats if seat.seat == play.seat)
    out.print(_status(scene).append(f"   Ante {describe(seat.bet)}   Raise {seat.raise_stake:,}"))
    if play.lesson and play.lesson.open:
        out.print(hint(play.lesson))


def _beside(cards: RenderableType, pays: Table) -> RenderableType:
    if console().width < _CARDS_WIDTH + console().measure(pays).maximum + 1:
        return Group(pays, cards)
    grid = Table.grid(padding=(0, 1))
    grid.add_column(width=_CARDS_WIDTH)
    grid.add_row(cards, pays)
    return grid


def goodbye(balance: Money, summary: Tally | None, seconds: float, kept: str | None) -> None:
    print()
    if summary and summary.rounds:
        rounds = f"{summary.rounds:,} round{'s' * (summary.rounds != 1)}"
        console().print(
            Text.assemble(f"{rounds} in {seconds // 60:.0f} min {seconds % 60:.0f} s, net ", signed(summary.net))
        )
        if summary.decisions:
            cost = f"; mistakes cost {-summary.mistakes:,} on average" if summary.mistakes else ""
            console().print(
                f"Your first choice was the better play {summary.right:,} of {summary.decisions:,} times{cost}."
            )
    if kept:
        print(f"Your {kept} stays on the table: the same cards come back next time.")
    print(f"You leave with {balance:,}.")
