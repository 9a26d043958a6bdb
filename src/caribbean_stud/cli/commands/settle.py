"""`settle`: what one hand pays, wager by wager, and why."""

from typing import Annotated

import typer

from caribbean_stud.cli.options import HandArgument, JsonOption, MeterOption, RulesOption, read_hand
lazy from caribbean_stud.cli.terminal.drawing import settlement_table
lazy from caribbean_stud.cli.terminal.output import console, print_json
lazy from caribbean_stud.game.cards import parse_cards
lazy from caribbean_stud.game.errors import InputError, within
lazy from caribbean_stud.game.formats.json_values import jsonable
lazy from caribbean_stud.game.moves import Action
lazy from caribbean_stud.game.round import Round
lazy from caribbean_stud.game.shuffle import Deck


def settle(
    hand: HandArgument,
    dealer: Annotated[list[str], typer.Option(metavar="CARDS", help="The dealer's five cards, upcard first.")],
    ante: Annotated[str, typer.Option(metavar="A", help="The ante. The raise is twice this.")],
    fold: Annotated[bool, typer.Option("--fold", help="The player folded.")] = False,
    jackpot: Annotated[bool, typer.Option("--jackpot", help="The player made the jackpot bet.")] = False,
    meter: MeterOption = None,
    undeclared: Annotated[bool, typer.Option("--undeclared", help="The player didn't declare.")] = False,
    bonus: Annotated[str | None, typer.Option(metavar="B", help="The stake on the 5+1 bonus.")] = None,
    exchange: Annotated[
        str | None, typer.Option(metavar="CARDS", help='The card of HAND given up, then the one drawn: "3s Qh".')
    ] = None,
    rules: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show what one hand pays, wager by wager, and why."""
    held, dealers = read_hand(hand), read_hand(dealer, "the dealer's hand")
    with within("--exchange"):
        swapped = () if exchange is None else parse_cards(exchange, 2)
    round = Round(rules).bet(1, ante, jackpot=jackpot, bonus=bonus).deal(Deck.stacked(held, dealers, draws=swapped[1:]))
    jackpot = bool(round.seat(1).bet.jackpot)
    if (meter is not None or undeclared) and not jackpot:
        raise InputError("--meter and --undeclared are about the jackpot bet: add --jackpot")
    round = round.exchange(1, swapped[0]) if swapped else round
    held = round.hand(1)
    round = round.act(1, Action.FOLD if fold else Action.RAISE)
    round = round.pass_(1) if undeclared and round.actions(1) else round.declare_winners()
    settlement = round.settle(meter)
    if as_json:
        print_json(
            {
                "rules": round.rules.name,
                "hand": held,
                "hand_name": held.name,
                "dealer": dealers,
                "dealer_name": dealers.name,
                "dealer_qualifies": round.dealer_qualifies,
                "outcome": round.outcome(1),
                "lines": [jsonable(line) | {"net": line.net} for line in settlement.lines],
                "meter": settlement.meter if jackpot else None,
                "net": settlement.net(),
            }
        )
    else:
        print(f"Player  {held}  {held.name}\nDealer  {dealers}  {dealers.name}\n")
        console().print(settlement_table(settlement.lines))
