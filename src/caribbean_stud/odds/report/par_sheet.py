"""A par sheet as tables."""

from collections.abc import Iterator
from fractions import Fraction

from caribbean_stud.display.sheets import FIGURES, Sheet
from caribbean_stud.game.formats.numbers import percent
from caribbean_stud.game.showdown import Outcome
from caribbean_stud.odds.analysis import Analysis, Ending, OutcomeRow
from caribbean_stud.odds.report.bonus import bonus_sheet
from caribbean_stud.odds.report.house import house_sheets
from caribbean_stud.odds.report.jackpot import jackpot_sheets
from caribbean_stud.odds.report.ratios import chance, signed_return
from caribbean_stud.odds.report.rules import rules_sheet
lazy from caribbean_stud.display.pages import Block, Title

_OUTCOMES = {
    Outcome.NO_QUALIFY: "Dealer doesn't qualify",
    Outcome.PUSH: "Push",
    Outcome.FOLD: "Fold",
    Outcome.LOSE: "Lose",
}


def terms(analysis: Analysis) -> str:
    known = analysis.known_cards
    cards = "the upcard" if known == 1 else f"{known} of the dealer's cards"
    cards += f" and the marks on {' '.join(analysis.marked)}" * bool(analysis.marked)
    side_bet = ", with the jackpot bet" * analysis.with_jackpot
    seats = f" Seats: {analysis.seats}." * (analysis.seats > 1)
    return f"Strategy: {analysis.strategy}, seeing {cards}. Ante: {analysis.ante:,}{side_bet}.{seats}"


def outcome_name(row: Ending) -> str:
    return _OUTCOMES[row.outcome] if row.hand is None else f"Win with {row.hand.label}"


def result_name(row: OutcomeRow) -> str:
    return f"Exchange, {outcome_name(row).lower()}" if row.exchanged else outcome_name(row)


def summary(analysis: Analysis) -> Sheet:
    has_exchange = analysis.rules.exchange_fee is not None
    wagered = f"per unit wagered ({'ante, raise and fee' if has_exchange else 'ante and raise'})"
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
        *[("Player exchanges", percent(analysis.exchange_rate, 4), "of rounds")] * has_exchange,
        ("Player wins", percent(analysis.win_rate, 4), "of rounds"),
        ("Dealer qualifies", percent(analysis.qualify_rate, 4), "of rounds"),
    ]
    alone = "Figures are for a lone seat. Winners who share the round's cap get less; a simulation measures that."
    return Sheet.of("Main game", FIGURES, rows, note=alone if analysis.rules.max_round_payout else "")


def outcomes(analysis: Analysis) -> Sheet:
    rows = [
        (
            result_name(row),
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
        "Pays and returns are the player's net on ante and raise together, in antes."
        + " After an exchange they include the fee; the other rows stand pat." * bool(analysis.exchange_rate),
    )


def strategies(analysis: Analysis) -> Sheet:
    has_envy = bool(analysis.rules.jackpot and analysis.rules.jackpot.envy)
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
        + f" Both count the jackpot bet{', but no envy' * has_envy}." * analysis.with_jackpot
        + " Only optimal play looks beyond the upcard." * (analysis.known_cards > 1 or bool(analysis.marked))
        + " Only optimal play exchanges." * (analysis.rules.exchange_fee is not None),
    )


def blocks(analysis: Analysis) -> Iterator[Block]:
    yield Title(f"Par sheet: {analysis.rules.name}")
    yield terms(analysis)
    yield from (f"Note: {warning}." for warning in analysis.rules.warnings)
    yield from all_sheets(analysis)


def all_sheets(analysis: Analysis) -> Iterator[Sheet]:
    yield summary(analysis)
    yield outcomes(analysis)
    yield from side_bet_sheets(analysis)
    yield from house_sheets(analysis)
    yield strategies(analysis)
    yield rules_sheet(analysis)


def side_bet_sheets(analysis: Analysis) -> Iterator[Sheet]:
    if analysis.jackpot:
        yield from jackpot_sheets(analysis.jackpot)
    if analysis.bonus:
        yield bonus_sheet(analysis.bonus)


def _signed(antes: Fraction) -> str:
    return f"{float(antes):+,.4f}".rstrip("0").rstrip(".") if antes else "0"
