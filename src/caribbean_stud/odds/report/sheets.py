"""Results as tables of words and figures, for the terminal and the printed report alike."""

import csv
import io
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from caribbean_stud.game.formats.json_values import jsonable
from caribbean_stud.game.formats.numbers import format_odds, percent
from caribbean_stud.game.money import Money
from caribbean_stud.game.showdown import Outcome
from caribbean_stud.odds.analysis import Analysis, CapEffect, Ending
from caribbean_stud.odds.bonus import BonusValue
from caribbean_stud.odds.jackpot import JackpotValue

_OUTCOMES = {
    Outcome.NO_QUALIFY: "Dealer doesn't qualify",
    Outcome.PUSH: "Push",
    Outcome.FOLD: "Fold",
    Outcome.LOSE: "Lose",
}
_FIGURES = ("", ">", "")


class Sheet(NamedTuple):
    """All plain text. A column whose heading starts with ">" is aligned right."""

    title: str
    columns: tuple[str, ...]
    rows: Sequence[Sequence[str]]
    total: Sequence[str] = ()
    note: str = ""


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
    return Sheet("Main game", _FIGURES, rows)


def outcomes(analysis: Analysis) -> Sheet:
    rows = [
        (
            outcome_name(row),
            f"{row.count:,}",
            *_chance(row.probability),
            _signed(row.pays),
            _return(row.contribution),
        )
        for row in analysis.outcomes
    ]
    return Sheet(
        "Outcomes",
        ("Outcome", ">Deals", ">Probability", ">1 in", ">Pays", ">Return"),
        rows,
        ("Total", f"{analysis.deals:,}", f"{1:.9f}", "", "", _return(-analysis.house_edge)),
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
    return Sheet("Payout cap", _FIGURES, rows)


def strategies(analysis: Analysis) -> Sheet:
    rows = [
        (
            row.name,
            percent(row.house_edge, 4),
            percent(row.cost, 4),
            f"{float(row.cost * analysis.ante.cents * 10):,.2f}",
            percent(row.raise_rate, 2),
        )
        for row in analysis.strategies
    ]
    return Sheet(
        "Strategies",
        ("Strategy", ">House edge", ">Cost", ">Cost of 1,000 rounds", ">Raises"),
        rows,
        note=f"Edge and cost are per ante. Cost is the loss beyond optimal play, at antes of {analysis.ante:,}."
        + " Both count the jackpot bet." * analysis.with_jackpot
        + " Only optimal play looks beyond the upcard." * (analysis.known_cards > 1),
    )


def jackpot(value: JackpotValue) -> Iterator[Sheet]:
    rows = [
        (
            row.hand.label.capitalize(),
            f"{row.prize:,}" + f" ({row.pays})" * (row.pays != str(row.prize)),
            *_chance(row.probability),
            percent(row.contribution),
        )
        for row in value.prizes
    ]
    forfeited = sum(row.forfeited for row in value.prizes)
    yield Sheet(
        f"Jackpot bet of {value.bet:,}, with the meter at {value.meter:,}",
        ("Hand", ">Prize", ">Probability", ">1 in", ">Return"),
        rows,
        ("Total", "", *_chance(value.hit_rate), percent(value.return_to_player)),
        f"This strategy folds a prize away in {percent(forfeited, 4)} of rounds." if forfeited else "",
    )
    even, average = value.break_even_meter, value.average_meter
    figures = [
        ("House edge at this meter", percent(value.house_edge), "of the jackpot bet"),
        ("Standard deviation", f"{value.standard_deviation:,.2f}", "bets"),
        ("Break-even meter", "none", "no meter is enough")
        if even is None
        else ("Break-even meter", f"{even:,}", "from here up, the bet returns 100% or more"),
        ("Long-run average meter", "none", "the meter grows without limit")
        if average is None
        else ("Long-run average meter", f"{average:,.0f}", ""),
        ("Long-run house margin", percent(value.house_margin, 2), "of jackpot bets, after top-ups"),
    ]
    yield Sheet("", _FIGURES, figures)


def bonus(value: BonusValue) -> Sheet:
    rows = [
        (
            "Anything else" if row.hand is None else row.hand.label.capitalize(),
            f"{row.count:,}",
            *_chance(row.probability),
            "loses" if row.hand is None else format_odds(row.pays),
            _return(row.contribution),
        )
        for row in value.outcomes
    ]
    hands = sum(row.count for row in value.outcomes)
    return Sheet(
        "5+1 bonus",
        ("Best five of six cards", ">Hands", ">Probability", ">1 in", ">Pays", ">Return"),
        rows,
        ("Total", f"{hands:,}", f"{1:.9f}", "", "", _return(-value.house_edge)),
        f"House edge {percent(value.house_edge, 4)} of the bonus bet. It wins {percent(value.hit_rate, 2)} "
        f"of rounds, with a standard deviation of {value.standard_deviation:,.2f} bets.",
    )


def par_sheet(analysis: Analysis) -> Iterator[Sheet]:
    yield summary(analysis)
    yield outcomes(analysis)
    if analysis.cap:
        yield cap(analysis.cap, analysis.rules.max_ante)
    yield strategies(analysis)
    if analysis.jackpot:
        yield from jackpot(analysis.jackpot)
    if analysis.bonus:
        yield bonus(analysis.bonus)


def outcomes_csv(analysis: Analysis) -> str:
    """The outcome table, with the columns of its JSON."""
    rows, text = jsonable(analysis.outcomes), io.StringIO()
    writer = csv.DictWriter(
        text, [key for key in rows[0] if not key.endswith("_exact")], extrasaction="ignore", lineterminator="\n"
    )
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _chance(probability: Fraction) -> tuple[str, str]:
    one_in = f"{float(1 / probability):,.1f}" if probability else "never"
    return f"{float(probability):.9f}", one_in


def _return(ratio: Fraction) -> str:
    return f"{float(ratio):+,.6f}" if ratio else "0"


def _signed(antes: Fraction) -> str:
    return f"{float(antes):+,.4f}".rstrip("0").rstrip(".") if antes else "0"
