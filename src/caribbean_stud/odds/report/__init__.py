"""The par sheet as one self-contained HTML page, fit to print."""

from collections.abc import Iterator
from dataclasses import replace
lazy from base64 import b64encode
lazy from html import escape
lazy from importlib.resources import files

lazy from matplotlib.figure import Figure

from caribbean_stud.game.formats.numbers import format_odds, format_share, percent
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules import Rules
lazy from caribbean_stud.display.pages import table_html, tag
lazy from caribbean_stud.display.sheets import Sheet
lazy from caribbean_stud.odds import charts
lazy from caribbean_stud.odds.ace_king import SUITS_NOTE, close_decisions
lazy from caribbean_stud.odds.analysis import Analysis
lazy from caribbean_stud.odds.exchange_card import exchange_card
lazy from caribbean_stud.odds.figures import render
lazy from caribbean_stud.odds.report.bonus import bonus_sheet
lazy from caribbean_stud.odds.report.house import house_sheets
lazy from caribbean_stud.odds.report.jackpot import jackpot_sheets
lazy from caribbean_stud.odds.report.par_sheet import outcomes, strategies, summary, terms
lazy from caribbean_stud.odds.report.rules import made_by, rules_sheet


def report_html(analysis: Analysis) -> str:
    style = files(__package__).joinpath("report.css").read_text(encoding="utf-8")
    head = (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        tag("title", f"Par sheet: {analysis.rules.name}"),
        f"<style>\n{style}</style>",
    )
    wagers = [*_main_game(analysis), *_side_bets(analysis), *map(_table, house_sheets(analysis))]
    play = [*_strategies(analysis), _table(rules_sheet(analysis)), *_close_decisions(analysis)]
    return "\n".join([*head, *wagers, *play, "</html>\n"])


def _main_game(analysis: Analysis) -> Iterator[str]:
    rules = analysis.rules
    yield f"<header><small>Caribbean Stud Poker · Par sheet</small>{tag('h1', rules.name)}"
    yield tag("p", f"Antes of {rules.min_ante:,} to {rules.max_ante:,}. {terms(analysis)}")
    yield tag("p", made_by(analysis.provenance), "note")
    yield '</header><div class="headline">'
    for figure, meaning in (
        (percent(analysis.house_edge), "house edge, per ante"),
        (percent(analysis.house_edge_per_wagered), "edge, per unit wagered"),
        (percent(analysis.return_to_player), "return, per unit wagered"),
        (f"{analysis.standard_deviation:,.3f}", "std. deviation, in antes"),
    ):
        yield f"<div>{tag('strong', figure)}{tag('span', meaning)}</div>"
    yield "</div>"
    for warning in ("the player has the edge",) * (analysis.house_edge < 0) + rules.warnings:
        yield tag("p", f"Note: {warning}.", "warning")
    qualifier = rules.qualifier_name + " or better" * bool(rules.qualifier)
    figures = summary(analysis)
    method = (
        f"One deck. The raise is twice the ante, and the dealer qualifies with {qualifier}. These "
        f"figures count all {analysis.deals:,} deals; nothing is sampled. Exactly, the house edge per ante "
        f"is {analysis.house_edge}."
    )
    figures = replace(figures, note=f"{method} {figures.note}")
    yield f'<div class="pair">{_table(figures)}{_table(_paytable(rules))}</div>'
    yield _table(outcomes(analysis))
    yield "<section><h2>Where the money goes</h2>"
    yield _image(charts.returns_figure(analysis), "What each outcome adds to the return") + "</section>"


def _paytable(rules: Rules) -> Sheet:
    rows = [(hand.label.capitalize(), format_odds(rules.raise_pays[hand])) for hand in reversed(Category)]
    return Sheet.of("The raise pays", ("", ">"), rows)


def _strategies(analysis: Analysis) -> Iterator[str]:
    yield _table(strategies(analysis))
    yield _image(charts.strategies_figure(analysis), "The house edge against each strategy")
    meanings = (tag("dt", row.name) + tag("dd", row.description) for row in analysis.strategies)
    yield f"<dl>{''.join(meanings)}</dl>"


def _side_bets(analysis: Analysis) -> Iterator[str]:
    if analysis.jackpot:
        jackpot = analysis.rules.require_jackpot()
        note = (
            f"{format_share(jackpot.contribution)} of each bet goes on the meter, which the house keeps at "
            f"{jackpot.seed:,} or more. A prize {'survives' if jackpot.survives_fold else 'is lost on'} a "
            "fold. Figures are for one seat that claims every prize."
        )
        yield '<div class="together">'
        yield from map(_table, jackpot_sheets(analysis.jackpot))
        yield _image(charts.jackpot_figure(analysis.jackpot), "The jackpot bet's return as the meter rises")
        yield tag("p", note, "note") + "</div>"
    if analysis.bonus:
        yield _table(bonus_sheet(analysis.bonus))


def _close_decisions(analysis: Analysis) -> Iterator[str]:
    rules, ante, with_jackpot = analysis.rules, analysis.ante, analysis.with_jackpot
    meter, has_exchange = (
        analysis.jackpot.meter if analysis.jackpot and with_jackpot else None,
        rules.exchange_fee is not None,
    )
    if has_exchange:
        yield _table(exchange_card(rules, ante=ante, jackpot=with_jackpot, meter=meter).sheet())
    chart = close_decisions(rules, ante=ante, jackpot=with_jackpot, meter=meter)
    yield f'<div class="together">{tag("h2", chart.title)}'
    yield tag(
        "p", f"Optimal play on the upcard alone{', for a hand that stands pat' * has_exchange}. {SUITS_NOTE}", "note"
    )
    yield _image(charts.ace_king_figure(chart, heading=False), "Raise or fold, by hand and upcard") + "</div>"


def _table(sheet: Sheet) -> str:
    parts = (sheet.title and tag("h2", sheet.title), table_html(sheet), sheet.note and tag("p", sheet.note, "note"))
    return "\n".join(["<section>", *filter(None, parts), "</section>"])


def _image(figure: Figure, description: str) -> str:
    return f'<img alt="{escape(description)}" src="data:image/svg+xml;base64,{b64encode(render(figure)).decode()}">'
