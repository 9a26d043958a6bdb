"""The charts of exact results. `figures.render` and `figures.save` turn one into an image."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from caribbean_stud.game.formats.numbers import percent
from caribbean_stud.game.money import Money
from caribbean_stud.odds.analysis import Analysis
from caribbean_stud.odds.charts.strategy_card import ace_king_figure as ace_king_figure
from caribbean_stud.odds.figures import GOLD, GREEN, INK, LEGEND, MUTED, RED, new_figure, tidy
from caribbean_stud.odds.jackpot import JackpotValue
from caribbean_stud.odds.report.par_sheet import result_name
lazy from caribbean_stud.odds.risk import Risk


def returns_figure(analysis: Analysis) -> Figure:
    """What each outcome adds to the player's return, or takes from it."""
    figure = new_figure(7.4, 0.52 + 0.17 * len(analysis.outcomes))
    axes = figure.subplots()
    returns = [float(row.contribution) for row in analysis.outcomes]
    colors = [GREEN if value > 0 else RED for value in returns]
    _bars(axes, [result_name(row) for row in analysis.outcomes], returns, colors, "{:+,.2%}")
    axes.set_xlabel("Contribution to the player's return, per ante")
    return figure


def strategies_figure(analysis: Analysis) -> Figure:
    """The house edge against each strategy."""
    figure = new_figure(7.4, 0.55 + 0.19 * len(analysis.strategies))
    axes, rows = figure.subplots(), analysis.strategies
    colors = [GREEN if row.name == analysis.strategy else "#a9bdb7" for row in rows]
    _bars(axes, [row.name for row in rows], [float(row.house_edge) for row in rows], colors, "{:,.3%}")
    axes.set_xlabel("House edge per ante")
    return figure


def _bars(axes: Axes, names: list[str], values: list[float], colors: Sequence[str], label: str) -> None:
    bars = axes.barh(range(len(names)), values, height=0.7, color=colors)
    axes.bar_label(bars, [label.format(value) for value in values], padding=3, size=8, color=INK)
    axes.set_yticks(range(len(names)), names, parse_math=False)
    axes.axvline(0, color=MUTED, linewidth=0.8)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.margins(x=0.16, y=0.01)
    axes.invert_yaxis()
    tidy(axes, "x")
    axes.tick_params(labelsize=8)


def jackpot_figure(value: JackpotValue) -> Figure:
    """The jackpot bet's return as the meter rises."""
    figure = new_figure(7.4, 2.4)
    axes = figure.subplots()
    marks = [
        (f"{name} {amount:,.0f}", _units(amount), color)
        for name, amount, color in (
            ("Meter", value.meter, INK),
            ("Long-run average", value.average_meter, GOLD),
            ("Bet breaks even", value.break_even_meter, MUTED),
            ("Round breaks even", value.round_break_even_meter, RED),
        )
        if amount is not None
    ]
    meters, returns = np.array([(_units(point.meter), point.return_to_player) for point in value.returns_by_meter]).T
    axes.plot(meters, returns, color=GREEN, linewidth=2)
    axes.axhline(1, color=MUTED, linewidth=0.8, linestyle="--")
    for name, level, color in marks:
        axes.plot(level, np.interp(level, meters, returns), "o", color=color, label=name, clip_on=False)
    axes.set(xlabel="Meter", ylabel="Return to player", xlim=(0, meters[-1]), ylim=(0, None))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside upper right", ncols=2, **LEGEND)
    tidy(axes, "y")
    return figure


def risk_figure(risk: Risk, *, heading: bool = True, narrow: bool = False) -> Figure:
    """The fan of the balance over time, above the chances of having stopped. A `narrow` one suits a phone."""
    subtitle = f"Table: {risk.table}. Strategy: {risk.strategy}. Those who stop keep their balance."
    width, height = (4.2, 5.6) if narrow else (9, 6.2)
    figure = new_figure(width, height, *((risk.terms, subtitle) if heading else ()))
    fan, stops = figure.subplots(2, sharex=True, height_ratios=(5, 2))
    rounds = [point.rounds for point in risk.timeline]

    def balance(percentile: int) -> list[float]:
        return [_units(point.percentiles[percentile]) for point in risk.timeline]

    fan.plot(rounds, balance(50), color=INK, linewidth=1.8, label="Median")
    for tail, color in ((25, "#5fa792"), (5, "#a5cfc2"), (1, "#dcede7")):
        name = f"Middle {100 - 2 * tail}%"
        fan.fill_between(rounds, balance(tail), balance(100 - tail), color=color, label=name, zorder=tail / 25)
    fan.axhline(_units(risk.bankroll), color=MUTED, linewidth=0.9, linestyle="--", label="Bankroll")
    curves = [("Ruined", "ruin", RED), ("Ahead", "ahead", GREEN)]
    if risk.goal_balance:
        curves.append(("Reached the goal", "goal", GOLD))
        if risk.goal >= 0.001:  # A goal out of reach would flatten the fan.
            fan.axhline(_units(risk.goal_balance), color=GOLD, linewidth=1.4, label="Goal")
    fan.set(ylabel="Balance", xlim=(0, risk.rounds))
    fan.yaxis.set_major_formatter("{x:,.12g}")
    for name, field, color in curves:
        chances = [getattr(point, field) for point in risk.timeline]
        stops.plot(rounds, chances, color=color, linewidth=1.8, label=f"{name}: {percent(chances[-1], 2)}")
    stops.set(xlabel="Rounds played", ylabel="Chance", ylim=(0, None))
    stops.yaxis.set_major_formatter(PercentFormatter(1))
    stops.xaxis.set_major_locator(MaxNLocator(4 if narrow else 10, integer=True, steps=(1, 2, 5, 10)))
    stops.xaxis.set_major_formatter("{x:,.0f}")
    for axes, across in ((fan, 2 if narrow else 6), (stops, 1 if narrow else 3)):
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=across, borderaxespad=0.1, **LEGEND)
        tidy(axes, "y")
    return figure


def _units(amount: Money) -> float:
    return amount.cents / 100
