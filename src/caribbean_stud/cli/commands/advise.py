"""`advise`: the best play, exactly."""

from typing import Annotated

import typer

from caribbean_stud.cli.odds_options import AnteOption, JackpotOption
from caribbean_stud.cli.options import HandArgument, JsonOption, MeterOption, RulesOption
from caribbean_stud.cli.terminal.output import console, print_json, table
from caribbean_stud.game.cards import RANKS, format_cards, parse_cards
from caribbean_stud.game.errors import InputError
from caribbean_stud.game.formats.numbers import percent
from caribbean_stud.game.moves import Action, Exchange, Move
from caribbean_stud.game.rules import Rules
lazy from caribbean_stud.odds.advice import advise as work_out
lazy from caribbean_stud.odds.counting.pricing import Stakes, read_ranks
lazy from caribbean_stud.odds.question import read_question

_DOING = {Action.RAISE: "Raising", Action.FOLD: "Folding"}


def _named(move: Move) -> str:
    return str(move).replace(move.action, move.action.capitalize())


def advise(
    hand: HandArgument,
    dealers: Annotated[list[str], typer.Option("--dealer", metavar="CARDS", help="The dealer's 1 to 5 known cards.")],
    others_seen: Annotated[
        list[str] | None, typer.Option("--seen", metavar="CARDS", help="Any other cards seen. Repeatable.")
    ] = None,
    discarded: Annotated[
        str,
        typer.Option(metavar="CARD", help="Ask about the new hand, after exchanging this card.", show_default=False),
    ] = "",
    marked: Annotated[
        str | None, typer.Option(metavar="RANKS", help='Ranks that can be told by their backs: "A K".')
    ] = None,
    marked_in_hole: Annotated[
        int | None, typer.Option(metavar="N", help="How many of the dealer's hidden cards are marked.")
    ] = None,
    ante: AnteOption = None,
    jackpot: JackpotOption = False,
    meter: MeterOption = None,
    rules: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say whether to raise, fold or exchange, with the exact chances. Ranks alone will do: A-K-8-5-2."""
    table_rules = Rules.load(rules)
    with_jackpot = jackpot or Stakes.read(table_rules, ante).meter is not None
    if meter is not None and not with_jackpot:
        raise InputError("--meter is about the jackpot bet: add --jackpot")
    if (marked is None) != (marked_in_hole is None):
        raise InputError("--marked and --marked-in-hole go together: the ranks, and how many hidden cards have them")
    cards, dealer, seen = " ".join(hand), " ".join(dealers), " ".join(others_seen or ())
    try:
        question = read_question(cards, dealer, seen, discarded)
    except InputError as error:
        raise InputError(f"{error}" + ". Put an option's cards in quotes" * (len(hand) > 5)) from None
    advice = work_out(
        cards,
        dealer,
        seen=seen,
        discarded=discarded,
        marked=marked,
        marked_in_hole=marked_in_hole,
        rules=table_rules,
        ante=ante,
        jackpot=jackpot,
        meter=meter,
    )
    if as_json:
        print_json(advice)
        return

    held, shown, *_ = question.situations[0]
    ranks = "-".join(RANKS[card.rank] for card in held)
    print(f"Player  {ranks if question.hand_by_rank else held}  {held.name}")
    print(f"Dealer  {RANKS[shown[0].rank] if question.by_rank else format_cards(shown)}")
    for label, others in (("Seen", seen), ("Gave up", discarded)):
        if parsed := parse_cards(others):
            print(f"{label:8}{format_cards(parsed)}")
    if marked is not None:
        listed = " ".join(RANKS[rank] for rank in sorted(read_ranks(marked), reverse=True))
        print(f"Marked  {listed}: {marked_in_hole} of the hidden cards")
    other = max((move for move in advice.values if move != advice.move), key=advice.values.__getitem__)
    doing = f"Exchanging {other.card}" if isinstance(other, Exchange) else _DOING[other]
    cost = f"costs {float(advice.cost):,.4f} antes" if advice.cost else "is worth exactly the same"
    console().print(f"\n{_named(advice.move)}. {doing} {cost}.", style="bold")
    console().print(advice.why)
    if question.by_rank:
        effect = (
            "Some suits change the play: give them to be sure" if advice.suits_matter else "No suits change the play"
        )
        console().print(f"These are means over the suits{' that make no flush' * question.hand_by_rank}. {effect}.")
    print()

    values = table("Play", ">Worth, in antes", f">At an ante of {advice.ante:,}")
    for play, worth in advice.values.items():
        values.add_row(
            _named(play),
            f"{float(worth):+,.4f}",
            f"{float(worth * advice.ante.cents / 100):+,.2f}",
        )
    console().print(values)
    if with_jackpot and not question.after_exchange:
        every, giving_up = ("Both", "A fold") if advice.exchange_ev is None else ("All", "A fold or an exchange")
        print(f"{every} count the jackpot bet." + f" {giving_up} forfeits {advice.forfeit:,}." * bool(advice.forfeit))
    if question.after_exchange:
        print("The fee is already paid, and isn't counted.")
    print()

    chances = table("After a raise", ">Chance", ">Dealer hands")
    names = {"no_qualify": "Dealer doesn't qualify", "win": "Win", "push": "Push", "lose": "Lose"}
    for field, name in names.items():
        chances.add_row(name, percent(getattr(advice, field)), f"{getattr(advice.counts, field):,}")
    console().print(chances)
