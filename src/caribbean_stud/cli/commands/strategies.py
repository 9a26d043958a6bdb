"""`strategies`: the ways to play side by side, the close decisions, and when to exchange."""

from itertools import zip_longest
from textwrap import fill

from caribbean_stud.cli.odds_options import AnteOption, JackpotOption, StrategyOption, load_strategy, print_sheets
from caribbean_stud.cli.options import JsonOption, MeterOption, PlotOption, RulesOption
from caribbean_stud.cli.terminal.output import note, print_json
from caribbean_stud.game.rules import Rules
lazy from caribbean_stud.display.sheets import Sheet
lazy from caribbean_stud.odds import charts, figures
lazy from caribbean_stud.odds.ace_king import KEY, MARKS, AceKingChart, ace_king_chart, close_decisions
lazy from caribbean_stud.odds.analysis import analyze
lazy from caribbean_stud.odds.exchange_card import exchange_card
lazy from caribbean_stud.odds.report import par_sheet


def strategies(
    rules: RulesOption = None,
    strategy: StrategyOption = "optimal",
    ante: AnteOption = None,
    jackpot: JackpotOption = False,
    meter: MeterOption = None,
    plot: PlotOption = None,
    as_json: JsonOption = False,
) -> None:
    """Compare strategies, and chart the close decisions and when to exchange."""
    table, played = Rules.load(rules), load_strategy(strategy)

    chart = ace_king_chart(table, ante=ante, jackpot=jackpot, meter=meter)
    close = close_decisions(table, ante=ante, jackpot=jackpot, meter=meter)
    card = None if table.exchange_fee is None else exchange_card(table, ante=ante, jackpot=jackpot, meter=meter)
    analysis = analyze(table, played, ante=ante, jackpot=jackpot, meter=meter)
    if plot:
        figures.save(charts.ace_king_figure(close, exchanges=card.sheet() if card else None), plot)
        note(f"Wrote {plot}")
    if as_json:
        print_json(
            {"strategies": analysis.strategies, "ace_king": chart, "close_decisions": close, "exchange_card": card}
        )
        return
    print(f"Table: {table.name}")
    meanings = [(row.name, fill(row.description, 64)) for row in analysis.strategies]
    key = KEY
    sheets = [par_sheet.strategies(analysis), Sheet.of("", ("", ""), meanings)]
    if card:
        sheets, key = [*sheets, card.sheet()], f"For a hand that stands pat. {key}"
    print_sheets([*sheets, Sheet.of(close.title, *_grid(close), note=key)])


def _grid(chart: AceKingChart) -> tuple[tuple[str, ...], list[list[str]]]:
    width = max(len(row.kickers) for row in chart.rows)
    columns = [
        [f"{row.kickers:{width}} {''.join(MARKS[play] for play in row.plays)}" for row in rows]
        for rows in chart.panels(3 if width < 10 else 2)
    ]
    corner = f"{chart.held} +" if chart.held else "Hand"
    headings = (f"{corner:{width}} {''.join(chart.upcards)}",) * len(columns)
    return headings, [list(row) for row in zip_longest(*columns, fillvalue="")]
