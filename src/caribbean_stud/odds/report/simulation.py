"""A simulation as tables of words and figures."""

from collections.abc import Iterator
from fractions import Fraction

from caribbean_stud.display.sheets import FIGURES, Sheet
from caribbean_stud.game.formats.numbers import percent
from caribbean_stud.odds.report.par_sheet import outcome_name
from caribbean_stud.odds.simulation.results import BonusResult, JackpotResult, Simulation
lazy from caribbean_stud.display.pages import Block, Title


def title(found: Simulation) -> str:
    seats = f"{found.seats} seat{'s' * (found.seats != 1)}{' sharing cards' * found.share_cards}"
    return f"{found.rounds:,} round{'s' * (found.rounds != 1)} at {seats}"


def terms(found: Simulation) -> str:
    return f"Table: {found.rules.name}. Strategy: {found.strategy}. Ante: {found.ante:,}. Seed: {found.seed}."


def blocks(found: Simulation) -> Iterator[Block]:
    yield Title(title(found) + ", stopped early" * found.interrupted)
    yield terms(found)
    yield from all_sheets(found)


def all_sheets(found: Simulation) -> Iterator[Sheet]:
    yield _summary(found)
    yield _outcomes(found)
    yield _table(found)
    if found.jackpot:
        yield from _jackpot(found.jackpot)
    if found.bonus:
        yield from _bonus(found.bonus)


def _edge(basis: str, edge: float, error: float | None, exact: Fraction | None) -> Iterator[tuple[str, str, str]]:
    yield "House edge", percent(edge, 4), basis
    yield "Standard error", "none" if error is None else percent(error, 4), "with each round as one sample"
    if exact is not None:
        gap = f"the estimate is {abs(edge - exact) / error:,.1f} standard errors away" if error else ""
        yield "Exact house edge", percent(exact, 4), gap


def _stakes(found: Simulation) -> str:
    return "antes, raises and fees" if found.exchange else "antes and raises"


def _summary(found: Simulation) -> Sheet:
    exchange = found.exchange
    wager = "ante, raise and fee" if exchange else "ante and raise"
    rows = [
        *_edge("per ante", found.house_edge, found.standard_error, found.exact_house_edge),
        ("House edge", percent(found.house_edge_per_wagered, 4), f"per unit wagered ({wager})"),
        ("Players raise", percent(found.raise_rate, 4), "of hands"),
        ("House's net", f"{found.house_net:+,}", f"on {_stakes(found)}"),
    ]
    if exchange:
        rows += [
            ("Players exchange", percent(exchange.rate, 4), f"of hands; exactly {percent(exchange.exact_rate, 4)}"),
            ("Fees", f"{exchange.fees:,}", f"at {exchange.fee:,} each"),
        ]
    if found.rules.max_round_payout and found.seats > 1:
        rows.append(("Cut by the round's cap", f"{found.cut_by_round_cap:,}", "from what each would win alone"))
    return Sheet.of("Main game", FIGURES, rows)


def _outcomes(found: Simulation) -> Sheet:
    known = any(row.probability is not None for row in found.outcomes)
    rows = [
        (
            outcome_name(row),
            f"{row.count:,}",
            f"{row.frequency:.9f}",
            *[f"{float(row.probability or 0):.9f}"] * known,
            f"{row.net:+,}" if row.net else "0",
        )
        for row in found.outcomes
    ]
    columns = ("Outcome", ">Hands", ">Frequency", *[">Exact"] * known, ">Player's net")
    total = ("Total", f"{found.hands:,}", *[f"{1:.9f}"] * (1 + known), "")
    return Sheet.of("Outcomes, before any fee" if found.exchange else "Outcomes", columns, rows, total)


def _table(found: Simulation) -> Sheet:
    table = found.table
    deviation = "none" if table.standard_deviation is None else f"{table.standard_deviation:,.5f}"
    rows = [
        ("Average", f"{table.mean:+,.5f}", "antes"),
        ("Standard deviation", deviation, "antes"),
        ("House loses", percent(table.loss_rate, 2), "of rounds"),
        ("Worst", f"{table.worst:+,}", ""),
        *((f"Percentile {level}", f"{net:+,}", "") for level, net in table.percentiles.items()),
        ("Best", f"{table.best:+,}", ""),
    ]
    return Sheet.of(f"The house's result in one round, on the whole table's {_stakes(found)}", FIGURES, rows)


def _jackpot(found: JackpotResult) -> Iterator[Sheet]:
    prizes = [(row.hand.label.capitalize(), f"{row.count:,}", f"{row.paid:,}") for row in found.prizes]
    total = ("Total", f"{sum(row.count for row in found.prizes):,}", f"{found.paid:,}")
    yield Sheet.of("Jackpot", ("Hand", ">Prizes", ">Paid"), prizes, total)
    margin, average = found.long_run_house_margin, found.long_run_average_meter
    meters = [reading.meter for reading in found.meter_over_time]
    rows = [
        ("Staked", f"{found.staked:,}", ""),
        ("Put on the meter", f"{found.to_meter:,}", ""),
        ("House's top-ups", f"{found.top_ups:,}", ""),
        *[("Prizes from the house", f"{found.paid_by_house:,}", "not from the meter")] * bool(found.paid_by_house),
        *[("Envy bonuses", f"{found.envy:,}", "")] * bool(found.envy),
        ("House's net", f"{found.house_net:+,}", "the stakes, less the rest"),
        (
            "House margin",
            percent(found.house_margin),
            "of jackpot bets" + ("" if margin is None else f"; {percent(margin)} in the long run"),
        ),
        ("Meter at the start", f"{found.first_meter:,}", ""),
        (
            "Average meter",
            f"{sum(meter.cents for meter in meters) / len(meters) / 100:,.0f}",
            f"over {len(meters)} readings" + ("" if average is None else f"; {average:,.0f} in the long run"),
        ),
        ("Meter at the end", f"{found.last_meter:,}", ""),
    ]
    yield Sheet.of("", FIGURES, rows)


def _bonus(found: BonusResult) -> Iterator[Sheet]:
    rows = [
        (
            "Anything else" if row.hand is None else row.hand.label.capitalize(),
            f"{row.count:,}",
            f"{row.frequency:.9f}",
            f"{float(row.probability):.9f}",
        )
        for row in found.outcomes
    ]
    yield Sheet.of(f"5+1 bonus of {found.stake:,}", ("Best five of six cards", ">Hands", ">Frequency", ">Exact"), rows)
    edge = _edge("of the bonus bet", found.house_edge, found.standard_error, found.exact_house_edge)
    yield Sheet.of("", FIGURES, [*edge, ("House's net", f"{found.house_net:+,}", "")])
