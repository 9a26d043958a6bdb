"""The jackpot bet's value as tables."""

from collections.abc import Iterator

from caribbean_stud.display.sheets import FIGURES, Sheet
from caribbean_stud.game.formats.numbers import percent
from caribbean_stud.game.money import Money
from caribbean_stud.odds.jackpot import JackpotValue
from caribbean_stud.odds.report.ratios import chance, indices


def jackpot_heading(value: JackpotValue, table: str = "") -> str:
    even = value.round_break_even_meter
    when = "never breaks even" if even is None else f"breaks even from a meter of {even:,}"
    when = "favours the player at any meter" if even == 0 else when
    return (
        f"{f'{table}: at' if table else 'At'} an ante of {value.ante:,}, the whole round {when}.\n"
        f"At this meter the jackpot bet returns {percent(value.return_to_player)}."
    )


def jackpot_sheets(value: JackpotValue) -> Iterator[Sheet]:
    yield _figures(value)
    yield _prizes(value)


def _figures(value: JackpotValue) -> Sheet:
    def break_even(name: str, meter: Money | None, meaning: str) -> tuple[str, str, str]:
        return (name, "none", "no meter is enough") if meter is None else (name, f"{meter:,}", meaning)

    average, whole_round = value.average_meter, f"at an ante of {value.ante:,}"
    figures = [
        break_even("Break-even meter, whole round", value.round_break_even_meter, whole_round),
        break_even("Break-even meter, the bet alone", value.break_even_meter, "leaves out the ante and raise"),
        ("House edge at this meter", percent(value.house_edge), "of the jackpot bet"),
        ("House edge, whole round", percent(value.round_house_edge), "per ante"),
        ("Standard deviation", f"{value.standard_deviation:,.2f}", "bets"),
        ("Long-run average meter", "none", "the meter grows without limit")
        if average is None
        else ("Long-run average meter", f"{average:,.0f}", ""),
        ("Long-run house margin", percent(value.house_margin, 2), "of jackpot bets, after top-ups"),
    ]
    title = f"Jackpot bet of {value.bet:,}, with the meter at {value.meter:,}"
    return Sheet.of(title, FIGURES, figures, note=f"Volatility index: {indices(value.volatility_index)}.")


def _prizes(value: JackpotValue) -> Sheet:
    rows = [
        (
            row.hand.label.capitalize(),
            f"{row.count:,}",
            *chance(row.probability),
            f"{row.prize:,}" + f" ({row.pays})" * (row.pays != str(row.prize)),
            percent(row.contribution),
        )
        for row in value.prizes
    ]
    rows += [
        (f"Envy: {row.hand.label}", "", *chance(row.frequency), f"{row.prize:,}", percent(row.contribution))
        for row in value.envy
        if value.seats > 1
    ]
    hits, forfeited = sum(row.count for row in value.prizes), sum(row.forfeited for row in value.prizes)
    notes = [f"Out of {value.combinations:,} combinations."]
    if forfeited:
        notes.append(f"This strategy gives a prize up in {percent(forfeited, 4)} of rounds.")
    if value.envy:
        company = f"is for {value.seats} seats that all make the bet"
        notes.append(f"Envy {company if value.seats > 1 else 'pays nothing to a lone seat'}.")
    return Sheet.of(
        "Jackpot prizes",
        ("Hand", ">Count", ">Probability", ">1 in", ">Prize", ">Return"),
        rows,
        ("Total", f"{hits:,}", *chance(value.hit_rate), "", percent(value.return_to_player)),
        " ".join(notes),
    )
