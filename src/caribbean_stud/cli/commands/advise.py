"""`advise`: the best play, exactly."""

from typing import Annotated

import typer

from caribbean_stud.cli.odds_options import AnteOption, JackpotOption, print_sheets
from caribbean_stud.cli.options import HandArgument, JsonOption, MeterOption, RulesOption
from caribbean_stud.cli.terminal.output import console, print_json
from caribbean_stud.game.cards import RANKS, format_cards, parse_cards
from caribbean_stud.game.errors import InputError
from caribbean_stud.game.rules import Rules
lazy from caribbean_stud.odds.advice import advise as work_out
lazy from caribbean_stud.odds.advice_sheets import advice_sheets, reasons, verdict
lazy from caribbean_stud.odds.counting.pricing import Stakes, read_ranks
lazy from caribbean_stud.odds.question import read_question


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
    console().print(f"\n{verdict(advice)}", style="bold")
    console().print(*reasons(advice), sep="\n")
    print_sheets(advice_sheets(advice))
