"""`advise`: raise or fold, exactly."""

from typing import Annotated

import typer

from caribbean_stud.cli.odds_options import AnteOption, JackpotOption
from caribbean_stud.cli.options import HandArgument, JsonOption, MeterOption, RulesOption, read_hand
from caribbean_stud.cli.terminal.output import console, print_json, table
from caribbean_stud.game.cards import format_cards, parse_cards
from caribbean_stud.game.errors import InputError
from caribbean_stud.game.formats.numbers import percent
from caribbean_stud.game.moves import Action
lazy from caribbean_stud.odds.advice import advise as work_out


def advise(
    hand: HandArgument,
    dealers: Annotated[list[str], typer.Option("--dealer", metavar="CARDS", help="The dealer's 1 to 5 known cards.")],
    others_seen: Annotated[
        list[str] | None, typer.Option("--seen", metavar="CARDS", help="Any other cards seen. Repeatable.")
    ] = None,
    ante: AnteOption = None,
    jackpot: JackpotOption = False,
    meter: MeterOption = None,
    rules: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say whether to raise or fold, with the exact chances."""

    if meter is not None and not jackpot:
        raise InputError("--meter is about the jackpot bet: add --jackpot")
    cards, dealer, seen = read_hand(hand), " ".join(dealers), " ".join(others_seen or ())
    advice = work_out(cards, dealer, seen=seen, rules=rules, ante=ante, jackpot=jackpot, meter=meter)
    if as_json:
        print_json(advice)
        return

    print(f"Player  {cards}  {cards.name}\nDealer  {format_cards(parse_cards(dealer))}")
    if others := parse_cards(seen):
        print(f"Seen    {format_cards(others)}")
    other = "Folding" if advice.action is Action.RAISE else "Raising"
    cost = f"costs {float(advice.cost):,.4f} antes" if advice.cost else "is worth exactly the same"
    console().print(f"\n{advice.action.capitalize()}. {other} {cost}.\n", style="bold")

    values = table("Play", ">Worth, in antes", f">At an ante of {advice.ante:,}")
    for play, worth in advice.values.items():
        values.add_row(
            str(play).replace(play.action, play.action.capitalize()),
            f"{float(worth):+,.4f}",
            f"{float(worth * advice.ante.cents / 100):+,.2f}",
        )
    console().print(values)
    if jackpot:
        print("Both count the jackpot bet." + f" A fold forfeits {advice.forfeit:,}." * bool(advice.forfeit))
    print()

    chances = table("After a raise", ">Chance", ">Dealer hands")
    names = {"no_qualify": "Dealer doesn't qualify", "win": "Win", "push": "Push", "lose": "Lose"}
    for field, name in names.items():
        chances.add_row(name, percent(getattr(advice, field)), f"{getattr(advice.counts, field):,}")
    console().print(chances)
