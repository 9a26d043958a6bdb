"""The charts of exact results. `figures.render` and `figures.save` turn one into an image."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Patch
from matplotlib.textpath import TextPath
from matplotlib.ticker import MaxNLocator, PercentFormatter
from matplotlib.transforms import Affine2D
from numpy.typing import NDArray

from caribbean_stud.game.formats.numbers import percent
from caribbean_stud.game.money import Money
from caribbean_stud.odds.ace_king import AceKingChart, Play
from caribbean_stud.odds.analysis import Analysis
from caribbean_stud.odds.figures import GOLD, GREEN, INK, MUTED, PALE, RED, new_figure, tidy
from caribbean_stud.odds.jackpot import JackpotValue
from caribbean_stud.odds.report.par_sheet import result_name
from caribbean_stud.odds.risk import Risk

_PLAYS = {Play.RAISE: ("Raise", GREEN), Play.SUITS: ("Depends on suits", "#d18f0a"), Play.FOLD: ("Fold", PALE)}
_LEGEND = {"frameon": False, "fontsize": 9, "labelcolor": INK}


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
    figure.legend(loc="outside upper right", ncols=2, **_LEGEND)
    tidy(axes, "y")
    return figure


def ace_king_figure(chart: AceKingChart, *, heading: bool = True) -> Figure:
    """When to raise ace-king, or a table's other close hands, on one page."""
    title, cards = (chart.title, "hand") if not chart.held else ("When to raise ace-king", "other three cards")
    subtitle = f"{chart.table}, ante {chart.ante:,}. Find your {cards}, then the dealer's upcard."
    panels = chart.panels(4 if chart.held else 3)
    figure = new_figure(8.0, min(1.8 + 0.2 * len(panels[0]), 10.2), *((title, subtitle) if heading else ()))
    colors = ListedColormap([color for _, color in _PLAYS.values()])
    for axes, rows in zip(figure.subplots(1, len(panels), squeeze=False)[0], panels, strict=True):
        cells = [[list(_PLAYS).index(play) for play in row.plays] for row in rows]
        axes.pcolormesh(cells, cmap=colors, vmin=0, vmax=len(_PLAYS) - 1, edgecolor="white", linewidth=0.6)
        _name_raises(axes, chart.upcards, np.array(cells) != list(_PLAYS).index(Play.FOLD))
        # As ticks, so many labels would take seconds to lay out.
        label = partial(axes.text, size=7.5, color=INK, ha="center", va="center_baseline")
        for column, upcard in enumerate(chart.upcards):
            for edge in (-0.5, len(rows) + 0.5):
                label(column + 0.5, edge, upcard)
        for place, row in enumerate(rows):
            label(-0.4, place + 0.5, row.kickers, ha="right")
        label(6.5, -1.3, "Dealer's upcard", size=8, color=MUTED)
        axes.set_axis_off()
        axes.set(xlim=(0, 13), ylim=(len(rows), 0))
    key = [Patch(facecolor=color, edgecolor=MUTED, linewidth=0.4, label=name) for name, color in _PLAYS.values()]
    figure.legend(handles=key, loc="outside lower center", ncols=3, **_LEGEND)
    return figure


def _name_raises(axes: Axes, upcards: Sequence[str], raises: NDArray[np.bool_]) -> None:
    """Write the upcard in its cells. As markers, hundreds of letters draw far faster than as text."""
    for column, upcard in enumerate(upcards):
        letter = TextPath((0, 0), upcard, prop=FontProperties(weight="bold"))
        x, y = letter.get_extents().get_points().mean(0)
        centred = letter.transformed(Affine2D().translate(-x, -y))
        rows = np.flatnonzero(raises[:, column]) + 0.5
        axes.scatter(np.full(len(rows), column + 0.5), rows, 22, "white", marker=centred, linewidths=0)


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
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=across, borderaxespad=0.1, **_LEGEND)
        tidy(axes, "y")
    return figure


def _units(amount: Money) -> float:
    return amount.cents / 100
