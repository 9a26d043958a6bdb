"""The 5+1 bonus's value as a table."""

from caribbean_stud.display.sheets import Sheet
from caribbean_stud.game.formats.numbers import format_odds, percent
from caribbean_stud.odds.bonus import BonusValue
from caribbean_stud.odds.report.ratios import chance, indices, signed_return


def bonus_sheet(value: BonusValue) -> Sheet:
    rows = [
        (
            "Anything else" if row.hand is None else row.hand.label.capitalize(),
            f"{row.count:,}",
            *chance(row.probability),
            "loses" if row.hand is None else format_odds(row.pays),
            signed_return(row.contribution),
        )
        for row in value.outcomes
    ]
    hands = sum(row.count for row in value.outcomes)
    return Sheet.of(
        "5+1 bonus",
        ("Best five of six cards", ">Hands", ">Probability", ">1 in", ">Pays", ">Return"),
        rows,
        ("Total", f"{hands:,}", f"{1:.9f}", "", "", signed_return(-value.house_edge)),
        f"House edge {percent(value.house_edge, 4)} of the bonus bet. It wins {percent(value.hit_rate, 2)} "
        f"of rounds, with a standard deviation of {value.standard_deviation:,.2f} bets. "
        f"Volatility index: {indices(value.volatility_index)}.",
    )
