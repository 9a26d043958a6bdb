"""Puts the lab's questions to `odds`. These run in worker processes, which alone load the heavy libraries."""

from base64 import b64encode
from collections.abc import Iterator
from fractions import Fraction

from caribbean_stud.game.cards import RANKS
from caribbean_stud.game.formats.json_values import jsonable
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.money import Money
from caribbean_stud.game.moves import Exchange
from caribbean_stud.game.rules import Rules
from caribbean_stud.odds.advice import advise
from caribbean_stud.odds.counting.pricing import Stakes, in_money
from caribbean_stud.odds.strategy import Strategy
from caribbean_stud.web.lab import answers
from caribbean_stud.web.lab.progress import Gauge
from caribbean_stud.web.lab.questions import (
    HandQuestion,
    ParQuestion,
    ReportQuestion,
    RiskQuestion,
    SheetQuestion,
    StrategyQuestion,
    TableQuestion,
    read_cards,
)
from caribbean_stud.web.limits import LAB_RISK_WORK
lazy from caribbean_stud.odds.ace_king import SUITS_NOTE, ace_king_chart, close_decisions
lazy from caribbean_stud.odds.analysis import Analysis, analyze, nearest_bonus
lazy from caribbean_stud.odds.bonus import BonusValue
lazy from caribbean_stud.odds.charts import risk_figure
lazy from caribbean_stud.odds.comparison import comparison
lazy from caribbean_stud.odds.exchange_card import exchange_card
lazy from caribbean_stud.odds.figures import render
lazy from caribbean_stud.odds.jackpot import JackpotValue
lazy from caribbean_stud.odds.report.exports import report_file
lazy from caribbean_stud.odds.report.par_sheet import all_sheets, terms
lazy from caribbean_stud.odds.risk import risk


def calculate(asked: HandQuestion) -> answers.Calculation:
    held, shown, seen, discarded = (
        [str(card) for card in read_cards(getattr(asked, place), place)]
        for place in ("hand", "dealer", "seen", "discarded")
    )
    name = advice = None
    if len(held) == 5:
        name = "-".join(held) if held[0] in RANKS else Hand(held).name
        advice = _advice(asked) if shown else None
    return answers.Calculation(held, shown, seen, discarded, name, advice)


def _advice(asked: HandQuestion) -> answers.HandAdvice:
    advice = advise(
        asked.hand,
        asked.dealer,
        seen=asked.seen,
        discarded=asked.discarded,
        marked=asked.marked or None,
        marked_in_hole=asked.marked_in_hole,
        rules=asked.rules,
        ante=asked.ante,
        jackpot=asked.jackpot,
        meter=asked.meter,
    )

    def worth(antes: Fraction) -> answers.Worth:
        return answers.Worth(float(antes), in_money(antes, advice.ante))

    best = max(advice.values.values())
    plays = [
        answers.PlayWorth(
            move.action, str(move.card) if isinstance(move, Exchange) else None, worth(ev), worth(best - ev)
        )
        for move, ev in sorted(advice.values.items(), key=lambda play: -play[1])
    ]
    worths = worth(advice.raise_ev), worth(advice.fold_ev), worth(advice.cost)
    chances = float(advice.no_qualify), float(advice.win), float(advice.push), float(advice.lose)
    return answers.HandAdvice(
        advice.action,
        plays,
        advice.ante,
        *worths,
        advice.forfeit,
        *chances,
        advice.counts.total,
        advice.why,
        advice.suits_matter,
    )


def par_sheet(asked: SheetQuestion, gauge: Gauge) -> answers.ParSheet:
    tables = [asked.rules, *filter(None, [asked.compare_with])]
    analysis, *others = _analyses(asked, tables, gauge)
    compared = _compare(analysis, *others) if others else None
    sheets, warnings = list(all_sheets(analysis)), list(_warnings(analysis))
    return answers.ParSheet(terms(analysis), _headline(analysis), warnings, sheets, compared, jsonable(analysis))


def _compare(ours: Analysis, other: Analysis) -> answers.Comparison:
    return answers.Comparison(_headline(other), comparison(ours, other), jsonable(other))


def report(asked: ReportQuestion, gauge: Gauge) -> bytes:
    return report_file(_analyses(asked, [asked.rules], gauge)[0], f".{asked.format}")


def _analyses(asked: ParQuestion, tables: list[Rules], gauge: Gauge) -> list[Analysis]:
    """The table asked about comes first. Another is priced on the nearest terms that it allows."""
    found: list[Analysis] = []
    with gauge.running() as reached:
        for rules in tables:
            takes_bet = bool(rules.jackpot) or not found
            analysis = analyze(
                rules,
                asked.strategy,
                ante=rules.nearest_ante(found[0].ante) if found else asked.ante,
                jackpot=asked.jackpot and takes_bet,
                meter=asked.meter if takes_bet else None,
                bonus=nearest_bonus(rules, Money(asked.bonus)) if asked.bonus and rules.bonus_pays else None,
                seats=int(asked.seats),
                pace=int(asked.pace),
                marked=asked.marked,
                progress=lambda done, steps: reached((len(found) + done / steps) / len(tables)),
            )
            found.append(analysis)
    return found


def _headline(analysis: Analysis) -> answers.Headline:
    jackpot, bonus = analysis.jackpot, analysis.bonus
    return answers.Headline(
        analysis.rules.name,
        analysis.ante,
        float(analysis.house_edge),
        float(analysis.cap.house_edge_at_max_ante) if analysis.cap else None,
        float(analysis.return_to_player),
        analysis.standard_deviation,
        jackpot.meter if jackpot else None,
        float(jackpot.house_edge) if jackpot else None,
        jackpot.break_even_meter if jackpot else None,
        float(bonus.house_edge) if bonus else None,
        jackpot.round_break_even_meter if jackpot else None,
        float(analysis.whole_round.return_to_player),
        float(analysis.whole_round.hit_frequency),
        analysis.whole_round.win_per_hour,
        None if analysis.rules.exchange_fee is None else float(analysis.exchange_rate),
    )


def _warnings(analysis: Analysis) -> Iterator[str]:
    wagers: dict[str, Analysis | JackpotValue | BonusValue | None]
    wagers = {"main game": analysis, "jackpot bet, at this meter": analysis.jackpot, "5+1 bonus": analysis.bonus}
    for wager, value in wagers.items():
        if value and value.house_edge < 0:
            yield f"the player has the edge on the {wager}"
    yield from analysis.rules.warnings


def strategies(asked: StrategyQuestion, gauge: Gauge) -> answers.Strategies:
    with gauge.running() as reached:
        analysis = analyze(
            asked.rules, asked.strategy, ante=asked.ante, progress=lambda done, steps: reached(done / steps)
        )
    if asked.rules.exchange_fee is None:
        return answers.Strategies(analysis.ante, analysis.strategies, None, None)
    card = exchange_card(asked.rules, ante=asked.ante, jackpot=analysis.with_jackpot)
    return answers.Strategies(analysis.ante, analysis.strategies, card.sheet(), jsonable(card))


def ace_king(asked: TableQuestion) -> answers.AceKing:
    chart = ace_king_chart(asked.rules, ante=asked.ante)
    pat = " The chart is for a hand that stands pat." * (asked.rules.exchange_fee is not None)
    return answers.AceKing(chart.upcards, chart.rows, SUITS_NOTE + pat, close_decisions(asked.rules, ante=asked.ante))


def _count_ahead(asked: RiskQuestion, gauge: Gauge) -> None:
    """`risk` tells nobody how far it has got, so its long count is made here first, and it finds that in the cache."""
    stakes = Stakes.read(asked.rules, asked.ante, asked.jackpot, asked.meter)
    with gauge.running() as reached:
        Strategy.load(asked.strategy).tally(stakes, progress=lambda done, steps: reached(done / steps))


def outlook(asked: RiskQuestion, gauge: Gauge) -> answers.Outlook:
    if asked.takes_long and not asked.bonus:  # With a bonus, `risk` makes another count instead.
        _count_ahead(asked, gauge)
    found = risk(
        asked.rules,
        bankroll=asked.bankroll,
        ante=asked.ante or asked.rules.min_ante,
        rounds=asked.rounds,
        goal=asked.goal,
        strategy=asked.strategy,
        jackpot=asked.jackpot,
        meter=asked.meter,
        bonus=asked.bonus,
        max_work=LAB_RISK_WORK,
    )

    def ending(balance: Money) -> answers.Ending:
        return answers.Ending(balance, balance - found.bankroll)

    chart = render(risk_figure(found, heading=False, narrow=asked.narrow), "svg")
    return answers.Outlook(
        found.terms,
        found.jackpot_bet,
        found.meter,
        found.bonus,
        found.ruin,
        found.goal if found.goal_balance else None,
        found.ahead,
        ending(found.mean),
        {level: ending(balance) for level, balance in found.percentiles.items()},
        f"data:image/svg+xml;base64,{b64encode(chart).decode()}",
    )
