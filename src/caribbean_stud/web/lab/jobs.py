"""Puts the lab's questions to `odds`. These run in worker processes, which alone load the heavy libraries."""

from base64 import b64encode
from collections.abc import Iterator

from caribbean_stud.game.cards import parse_cards
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.money import Money
from caribbean_stud.odds.advice import advise
from caribbean_stud.odds.counting.pricing import in_money
from caribbean_stud.odds.explain import explain
from caribbean_stud.web.lab import answers
from caribbean_stud.web.lab.questions import HandQuestion, RiskQuestion, SheetQuestion, StrategyQuestion, TableQuestion
from caribbean_stud.web.limits import LAB_RISK_WORK
lazy from caribbean_stud.odds.ace_king import SUITS_NOTE, ace_king_chart
lazy from caribbean_stud.odds.analysis import Analysis, analyze
lazy from caribbean_stud.odds.bonus import BonusValue
lazy from caribbean_stud.odds.charts import risk_figure
lazy from caribbean_stud.odds.comparison import comparison
lazy from caribbean_stud.odds.figures import render
lazy from caribbean_stud.odds.jackpot import JackpotValue
lazy from caribbean_stud.odds.report.par_sheet import all_sheets, terms
lazy from caribbean_stud.odds.risk import risk


def calculate(asked: HandQuestion) -> answers.Calculation:
    held, shown, seen = ([str(card) for card in parse_cards(text)] for text in (asked.hand, asked.dealer, asked.seen))
    hand = Hand(held) if len(held) == 5 else None
    advice = _advice(hand, asked) if hand and shown else None
    return answers.Calculation(held, shown, seen, hand.name if hand else None, advice)


def _advice(hand: Hand, asked: HandQuestion) -> answers.HandAdvice:
    shown, seen, rules = parse_cards(asked.dealer), parse_cards(asked.seen), asked.rules
    advice = advise(hand, shown, seen=seen, rules=rules, ante=asked.ante, jackpot=asked.jackpot, meter=asked.meter)
    why = None
    if len(shown) == 1 and not seen:  # The coach's reasons are true only of what a seat sees.
        why = explain(hand, shown[0], advise(hand, shown, rules=rules, ante=asked.ante), advice.forfeit)
    raising, folding, cost = (
        answers.Worth(float(antes), in_money(antes, advice.ante))
        for antes in (advice.raise_ev, advice.fold_ev, advice.cost)
    )
    chances = float(advice.no_qualify), float(advice.win), float(advice.push), float(advice.lose)
    return answers.HandAdvice(
        advice.action, advice.ante, raising, folding, cost, advice.forfeit, *chances, advice.counts.total, why
    )


def par_sheet(asked: SheetQuestion) -> answers.ParSheet:

    analysis = analyze(asked.rules, asked.strategy, ante=asked.ante, meter=asked.meter)
    compared = None
    if rules := asked.compare_with:
        ante, meter = rules.nearest_ante(analysis.ante), asked.meter if rules.jackpot else None
        other = analyze(rules, asked.strategy, ante=ante, meter=meter)
        compared = answers.Comparison(_headline(other), comparison(analysis, other))
    sheets = list(all_sheets(analysis))
    return answers.ParSheet(terms(analysis), _headline(analysis), list(_warnings(analysis)), sheets, compared)


def _headline(analysis: Analysis) -> answers.Headline:
    jackpot, bonus = analysis.jackpot, analysis.bonus
    return answers.Headline(
        analysis.rules.name,
        float(analysis.house_edge),
        float(analysis.cap.house_edge_at_max_ante) if analysis.cap else None,
        float(analysis.return_to_player),
        analysis.standard_deviation,
        jackpot.meter if jackpot else None,
        float(jackpot.house_edge) if jackpot else None,
        jackpot.break_even_meter if jackpot else None,
        float(bonus.house_edge) if bonus else None,
    )


def _warnings(analysis: Analysis) -> Iterator[str]:
    wagers: dict[str, Analysis | JackpotValue | BonusValue | None]
    wagers = {"main game": analysis, "jackpot bet, at this meter": analysis.jackpot, "5+1 bonus": analysis.bonus}
    for wager, value in wagers.items():
        if value and value.house_edge < 0:
            yield f"the player has the edge on the {wager}"
    yield from analysis.rules.warnings


def strategies(asked: StrategyQuestion) -> answers.Strategies:

    analysis = analyze(asked.rules, asked.strategy, ante=asked.ante)
    return answers.Strategies(analysis.ante, analysis.strategies)


def ace_king(asked: TableQuestion) -> answers.AceKing:

    chart = ace_king_chart(asked.rules, ante=asked.ante)
    return answers.AceKing(chart.upcards, chart.rows, SUITS_NOTE)


def outlook(asked: RiskQuestion) -> answers.Outlook:

    found = risk(
        asked.rules,
        bankroll=asked.bankroll,
        ante=asked.ante or asked.rules.min_ante,
        rounds=asked.rounds,
        goal=asked.goal,
        strategy=asked.strategy,
        max_work=LAB_RISK_WORK,
    )

    def ending(balance: Money) -> answers.Ending:
        return answers.Ending(balance, balance - found.bankroll)

    chart = render(risk_figure(found, heading=False, narrow=asked.narrow), "svg")
    return answers.Outlook(
        found.terms,
        found.ruin,
        found.goal if found.goal_balance else None,
        found.ahead,
        ending(found.mean),
        {level: ending(balance) for level, balance in found.percentiles.items()},
        f"data:image/svg+xml;base64,{b64encode(chart).decode()}",
    )
