"""The jackpot bet's value as tables."""

from collections.abc import Iterator

from caribbean_stud.game.formats.numbers import percent
from caribbean_stud.odds.jackpot import JackpotValue
from caribbean_stud.odds.report.sheets import FIGURES, Sheet, chance


def jackpot_sheets(value: JackpotValue) -> Iterator[Sheet]:
    rows = [
        (
            row.hand.label.capitalize(),
            f"{row.prize:,}" + f" ({row.pays})" * (row.pays != str(row.prize)),
            *chance(row.probability),
            percent(row.contribution),
        )
        for row in value.prizes
    ]
    forfeited = sum(row.forfeited for row in value.prizes)
    yield Sheet.of(
        f"Jackpot bet of {value.bet:,}, with the meter at {value.meter:,}",
        ("Hand", ">Prize", ">Probability", ">1 in", ">Return"),
        rows,
        ("Total", "", *chance(value.hit_rate), percent(value.return_to_player)),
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
    yield Sheet.of("", FIGURES, figures)
