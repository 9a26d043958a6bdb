"""A par sheet as tables."""

import csv
import io
from collections.abc import Iterator
from fractions import Fraction

from caribbean_stud.game.formats.json_values import jsonable
from caribbean_stud.game.formats.numbers import percent
from caribbean_stud.game.money import Money
from caribbean_stud.game.showdown import Outcome
from caribbean_stud.odds.analysis import Analysis, CapEffect, Ending
from caribbean_stud.odds.report.bonus import bonus_sheet
from caribbean_stud.odds.report.jackpot import jackpot_sheets
from caribbean_stud.odds.report.sheets import FIGURES, Sheet, chance, signed_return

_OUTCOMES = {
    Outcome.NO_QUALIFY: "Dealer doesn't qualify",
    Outcome.PUSH: "Push",
    Outcome.FOLD: "Fold",
    Outcome.LOSE: "Lose",
}


def terms(analysis: Analysis) -> str:
    known = analysis.known_cards
    cards = "the upcard" if known == 1 else f"{known} of the dealer's cards"
    side_bet = ", with the jackpot bet" * analysis.with_jackpot
    return f"Strategy: {analysis.strategy}, seeing {cards}. Ante: {analysis.ante:,}{side_bet}."


def outcome_name(row: Ending) -> str:
    return _OUTCOMES[row.outcome] if row.hand is None else f"Win with {row.hand.label}"


def summary(analysis: Analysis) -> Sheet:
    wagered = "per unit wagered (ante and raise)"
    favour = ": the player has the edge" if analysis.house_edge < 0 else ""
    whole_round = ("House edge", percent(analysis.round_house_edge, 4), "per ante, with the jackpot bet")
    rows = [
        ("House edge", percent(analysis.house_edge, 4), f"per ante{favour}"),
        *[whole_round] * analysis.with_jackpot,
        ("House edge", percent(analysis.house_edge_per_wagered, 4), wagered),
        ("Return to player", percent(analysis.return_to_player, 4), wagered),
        ("Standard deviation", f"{analysis.standard_deviation:,.5f}", "antes a round"),
        ("Average wager", f"{float(analysis.average_wager):.5f}", "antes"),
        ("Player raises", percent(analysis.raise_rate, 4), "of rounds"),
        ("Player wins", percent(analysis.win_rate, 4), "of rounds"),
        ("Dealer qualifies", percent(analysis.qualify_rate, 4), "of rounds"),
    ]
    return Sheet.of("Main game", FIGURES, rows)


def outcomes(analysis: Analysis) -> Sheet:
    rows = [
        (
            outcome_name(row),
            f"{row.count:,}",
            *chance(row.probability),
            _signed(row.pays),
            signed_return(row.contribution),
        )
        for row in analysis.outcomes
    ]
    return Sheet.of(
        "Outcomes",
        ("Outcome", ">Deals", ">Probability", ">1 in", ">Pays", ">Return"),
        rows,
        ("Total", f"{analysis.deals:,}", f"{1:.9f}", "", "", signed_return(-analysis.house_edge)),
        "Pays and returns are the player's net on ante and raise together, in antes.",
    )


def cap(effect: CapEffect, max_ante: Money) -> Sheet:
    largest = effect.largest_uncapped_ante
    rows = [
        ("A raise wins at most", f"{effect.max_payout:,}", ""),
        (
            "House edge at the table maximum",
            percent(effect.house_edge_at_max_ante, 4),
            f"per ante of {max_ante:,}",
        ),
        (
            "Largest ante that the cap leaves alone",
            "any" if largest is None else f"{largest:,}" if largest else "none",
            "",
        ),
    ]
    return Sheet.of("Payout cap", FIGURES, rows)


def strategies(analysis: Analysis) -> Sheet:
    rows = [
        (
            row.name,
            percent(row.house_edge, 4),
            percent(row.cost, 4),
            f"{row.cost_of_1000_rounds:,}",
            percent(row.raise_rate, 2),
        )
        for row in analysis.strategies
    ]
    return Sheet.of(
        "Strategies",
        ("Strategy", ">House edge", ">Cost", ">Cost of 1,000 rounds", ">Raises"),
        rows,
        note=f"Edge and cost are per ante. Cost is the loss beyond optimal play, at antes of {analysis.ante:,}."
        + " Both count the jackpot bet." * analysis.with_jackpot
        + " Only optimal play looks beyond the upcard." * (analysis.known_cards > 1),
    )


def all_sheets(analysis: Analysis) -> Iterator[Sheet]:
    yield summary(analysis)
    yield outcomes(analysis)
    if analysis.cap:
        yield cap(analysis.cap, analysis.rules.max_ante)
    yield strategies(analysis)
    if analysis.jackpot:
        yield from jackpot_sheets(analysis.jackpot)
    if analysis.bonus:
        yield bonus_sheet(analysis.bonus)


def outcomes_csv(analysis: Analysis) -> str:
    """The outcome table, with the columns of its JSON."""
    rows, text = jsonable(analysis.outcomes), io.StringIO()
    writer = csv.DictWriter(
        text, [key for key in rows[0] if not key.endswith("_exact")], extrasaction="ignore", lineterminator="\n"
    )
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _signed(antes: Fraction) -> str:
    return f"{float(antes):+,.4f}".rstrip("0").rstrip(".") if antes else "0"
