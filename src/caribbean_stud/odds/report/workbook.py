"""The par sheet as a workbook, whose returns are live formulas over the counts."""

import io
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from xlsxwriter import Workbook

from caribbean_stud.game.money import Money
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules import RAISE_MULTIPLE, Rules
from caribbean_stud.game.rules.jackpot import Jackpot, Multiple, Share
from caribbean_stud.game.showdown import Outcome
from caribbean_stud.odds.analysis import Analysis
from caribbean_stud.odds.bonus import BonusValue
from caribbean_stud.odds.jackpot import JackpotValue
from caribbean_stud.odds.par.volatility import Z_SCORES
from caribbean_stud.odds.report.cells import CHANCE, COUNT, MONEY, PERCENT, Cell, Formula, Input, Page
from caribbean_stud.odds.report.house import WAGERS
from caribbean_stud.odds.report.par_sheet import all_sheets, result_name, terms
from caribbean_stud.odds.report.rules import made_by

_ANTES = {Outcome.NO_QUALIFY: 1, Outcome.PUSH: 0, Outcome.FOLD: -1, Outcome.LOSE: -1 - RAISE_MULTIPLE}


class _Wager(NamedTuple):
    """Formulas for its stake, and for these in stakes."""

    stake: str
    house_edge: str
    wagered: str = "1"
    variance: str = ""


def workbook(analysis: Analysis) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        summary = Page(book, "Summary")
        wagers = [_main_game(Page(book, "Main game"), analysis)]
        if analysis.jackpot:
            wagers.append(_jackpot(Page(book, "Jackpot"), analysis.jackpot, analysis.rules.require_jackpot()))
        if analysis.bonus:
            wagers.append(_bonus(Page(book, "5+1 bonus"), analysis.bonus, analysis.rules))
        summary.add(analysis.rules.name, bold=True)
        summary.add(terms(analysis))
        summary.add(made_by(analysis.provenance))
        summary.add(
            "Change a shaded cell on any page, and the figures follow. The counts, and so the play, stay fixed."
        )
        _summary(summary, analysis, wagers[0])
        _whole_round(summary, analysis, wagers)
        _as_printed(Page(book, "As printed", (40, *[22] * 5)), analysis)
    return file.getvalue()


def _cents_up(amount: str) -> str:
    """The inner rounding drops binary noise, which would otherwise gain a cent."""
    return f"ROUNDUP(ROUND({amount},8),2)"


def _chances(count: int, out_of: str, probability: Fraction) -> tuple[Cell, ...]:
    """Columns B to D."""
    one_in = Formula('IF(B#=0,"never",1/C#)', 1 / probability if probability else "never", "#,##0.0")
    return count, Formula(f"B#/{out_of}", probability, CHANCE), one_in


def _main_game(page: Page, analysis: Analysis) -> _Wager:
    rules, rows = analysis.rules, analysis.outcomes
    ante = page.figure("Ante", Input(analysis.ante, MONEY))
    cap = page.figure(
        "A raise wins at most", Input(analysis.cap.max_payout if analysis.cap else None, MONEY), "blank: no cap"
    )
    fee = ""
    if rules.exchange_fee is not None:
        in_antes = page.figure("Exchange fee, in antes", Input(rules.exchange_fee))
        fee = page.figure(
            "Exchange fee", Formula(f"ROUNDDOWN(ROUND({ante}*{in_antes},8),2)", rules.fee(analysis.ante), MONEY)
        )
    page.headings("The raise pays", "So many", "To", "Wins")
    wins = {}
    for hand in reversed(Category):
        odds, full = rules.raise_pays[hand], _cents_up(f"{RAISE_MULTIPLE}*{ante}*B#/C#")
        win = Formula(f"MIN({full},{cap})", rules.raise_win(hand, analysis.ante), MONEY)
        wins[hand] = page.add(hand.label.capitalize(), Input(odds.numerator), Input(odds.denominator), win)

    page.headings("Outcome", "Deals", "Probability", "1 in", "Net", "Net, in antes", "Return", "Wagered, in antes")
    first, last = page.next_row, page.next_row + len(rows) - 1
    for row in rows:
        net = f"{_ANTES[row.outcome]}*{ante}" if row.hand is None else f"{ante}+D{wins[row.hand]}"
        staked = 1 if row.outcome is Outcome.FOLD else 1 + RAISE_MULTIPLE
        paid = Fraction(rules.fee(analysis.ante).cents, analysis.ante.cents) if row.exchanged else 0
        page.add(
            result_name(row),
            *_chances(row.count, f"B${last + 1}", row.probability),
            Formula(net + f"-{fee}" * row.exchanged, row.net, MONEY),
            Formula(f"E#/{ante}", row.pays, "General"),
            Formula("C#*F#", row.contribution),
            Formula(f"{staked}" + f"+{fee}/{ante}" * row.exchanged, staked + paid, "General"),
        )
    chances, pays, returns, staked_in = (f"{column}{first}:{column}{last}" for column in "CFGH")
    deals, returned = (
        Formula(f"SUM(B{first}:B{last})", analysis.deals, COUNT),
        Formula(f"SUM({returns})", -analysis.house_edge),
    )
    wagered = Formula(f"SUMPRODUCT({chances},{staked_in})", analysis.average_wager)
    total = page.add("Total", deals, Formula(f"SUM({chances})", 1, CHANCE), "", "", "", returned, wagered, bold=True)
    variance = Formula(f"SUMPRODUCT({pays},{returns})-G{total}^2", analysis.standard_deviation**2)
    return _Wager(ante, f"-{page.address('G', total)}", page.address("H", total), page.figure("Variance", variance))


def _jackpot(page: Page, value: JackpotValue, jackpot: Jackpot) -> _Wager:
    bet, meter = page.figure("Bet", Input(value.bet, MONEY)), page.figure("Meter", Input(value.meter, MONEY))
    seats, out_of = (
        page.figure("Seats that make the bet", Input(value.seats)),
        page.figure("Combinations", value.combinations),
    )
    terms = ("Amount", "Times the bet", "Share of meter", "At least", "At most", "Envy")
    page.headings("Hand", "Count", "Probability", "1 in", *terms, "Prize", "Return")
    first = page.next_row
    for row in value.prizes:
        prize, envy = jackpot.pays[row.hand], jackpot.envy_for(row.hand)
        share = (prize.of_meter, prize.least, prize.most) if isinstance(prize, Share) else (None,) * 3
        page.add(
            row.hand.label.capitalize(),
            *_chances(row.count, out_of, row.probability),
            Input(prize if isinstance(prize, Money) else None, MONEY),
            Input(prize.times if isinstance(prize, Multiple) else None),
            *map(Input, share, ("0.00%", MONEY, MONEY), strict=True),
            Input(envy or None, MONEY),
            Formula(f"MIN(MAX({_cents_up(f'E#+F#*{bet}+G#*{meter}')},H#),I#)", row.prize, MONEY),
            Formula(
                f"C#*(K#+J#*({seats}-1))/{bet}",
                row.contribution + sum(each.contribution for each in value.envy if each.hand is row.hand),
                PERCENT,
            ),
        )
    page.add()
    returned = page.figure("Return", Formula(f"SUM(L{first}:L{page.next_row - 2})", value.return_to_player, PERCENT))
    return _Wager(bet, page.figure("House edge", Formula(f"1-{returned}", value.house_edge, PERCENT), "of the bet"))


def _bonus(page: Page, value: BonusValue, rules: Rules) -> _Wager:
    stake = page.figure("Stake", Input(value.stake, MONEY))
    page.headings("Best five of six cards", "Hands", "Probability", "1 in", "Pays", "To", "Net, in stakes", "Return")
    first, last = page.next_row, page.next_row + len(value.outcomes) - 1
    for row in value.outcomes:
        odds = rules.bonus_pays[row.hand] if rules.bonus_pays and row.hand is not None else None
        page.add(
            "Anything else" if row.hand is None else row.hand.label.capitalize(),
            *_chances(row.count, f"SUM(B${first}:B${last})", row.probability),
            *(("", "") if odds is None else (Input(odds.numerator), Input(odds.denominator))),
            -1 if odds is None else Formula(f"{_cents_up(f'{stake}*E#/F#')}/{stake}", row.pays, "General"),
            Formula("C#*G#", row.contribution),
        )
    page.add()
    house_edge = Formula(f"-SUM(H{first}:H{last})", value.house_edge, PERCENT)
    return _Wager(stake, page.figure("House edge", house_edge, "of the bet"))


def _summary(page: Page, analysis: Analysis, main: _Wager) -> None:
    page.headings("Main game")
    edge = page.figure("House edge", Formula(main.house_edge, analysis.house_edge, PERCENT), "per ante")
    returned = Formula(f"1-{edge}/{main.wagered}", analysis.return_to_player, PERCENT)
    page.figure("Return to player", returned, "per unit wagered")
    deviation = page.figure(
        "Standard deviation", Formula(f"SQRT({main.variance})", analysis.standard_deviation), "antes"
    )

    page.headings("Volatility", "z", "Index")
    indices = {}
    for confidence, index in analysis.volatility_index.items():
        row = page.add(confidence, Input(Z_SCORES[confidence]), Formula(f"B#*{deviation}", index))
        indices[confidence] = f"$C${row}"
    page.headings(
        "House edge after so many rounds", *(f"{level}, {end}" for level in indices for end in ("from", "to"))
    )
    for rounds, bands in groupby(analysis.bands, lambda band: band.rounds):
        ends = (
            Formula(f"{edge}{sign}{indices[band.confidence]}/SQRT(A#)", end, "0.00%")
            for band in bands
            for sign, end in (("-", band.lowest_edge), ("+", band.highest_edge))
        )
        page.add(rounds, *ends)


def _whole_round(page: Page, analysis: Analysis, wagers: list[_Wager]) -> None:
    whole, ante = analysis.whole_round, wagers[0].stake
    page.headings("The whole round")
    hands = page.figure("Hands an hour", Input(analysis.pace * analysis.seats), "at all the seats")
    hourly = f"ROUND(C#*{ante}*{hands},2)"
    page.headings("Wager", "Wagered, in antes", "Edge, per ante", "Return", "House win per hour")
    first, main = page.next_row, whole.wagers[0]
    for part, wager in zip(whole.wagers, wagers, strict=True):
        wagered, house_edge = (f"{each}*{wager.stake}/{ante}" for each in (wager.wagered, wager.house_edge))
        if part is main and (main.wagered, main.house_edge) != (analysis.average_wager, analysis.house_edge):
            # The jackpot bet changes the play, which the main game's counts don't show.
            wagered += f"+({float(main.wagered - analysis.average_wager)})"
            house_edge += f"+({float(main.house_edge - analysis.house_edge)})"
        page.add(
            WAGERS[part.wager],
            Formula(wagered, part.wagered),
            Formula(house_edge, part.house_edge, PERCENT),
            Formula("1-C#/B#", 1 - part.house_edge / part.wagered, PERCENT),
            Formula(hourly, part.win_per_hour, MONEY),
        )
    page.add(
        "Total",
        Formula(f"SUM(B{first}:B{page.next_row - 1})", whole.average_wager),
        Formula(f"SUM(C{first}:C{page.next_row - 1})", whole.house_edge, PERCENT),
        Formula("1-C#/B#", whole.return_to_player, PERCENT),
        Formula(hourly, whole.win_per_hour, MONEY),
        bold=True,
    )


def _as_printed(page: Page, analysis: Analysis) -> None:
    page.add("The whole par sheet, for the rules as given. This page doesn't follow changes.")
    for sheet in all_sheets(analysis):
        page.add()
        page.add(sheet.title, bold=True)
        for row in (sheet.headings, *sheet.rows, sheet.total, [sheet.note]):
            if any(row):
                page.add(
                    *row,
                    bold=row is sheet.headings or row is sheet.total,
                    figures=sheet.numeric if len(row) > 1 else (),
                )
