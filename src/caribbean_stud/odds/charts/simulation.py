"""The chart of a simulation: the estimate closing in, and the jackpot meter."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator, NullFormatter, PercentFormatter

from caribbean_stud.game.formats.numbers import percent
from caribbean_stud.odds.figures import GOLD, GREEN, INK, MUTED, new_figure, tidy
from caribbean_stud.odds.report.simulation import terms, title
from caribbean_stud.odds.simulation.results import JackpotResult, Simulation

_SPAN = 10_000  # Earlier estimates swing so widely that they would flatten the rest.


def simulation_figure(found: Simulation) -> Figure:
    figure = new_figure(9, 7 if found.jackpot else 4.6, title(found), terms(found))
    charts = figure.subplots(2 if found.jackpot else 1, squeeze=False)[:, 0]
    _estimate(charts[0], found)
    if found.jackpot:
        _meter(charts[1], found.jackpot)
    for axes in charts:
        axes.set_xlabel("Rounds played")
        counts = EngFormatter(sep=" ")
        counts.ENG_PREFIXES = {0: "", 3: "thousand", 6: "million", 9: "billion", 12: "trillion", 15: "quadrillion"}
        axes.xaxis.set_major_formatter(counts)
        axes.xaxis.set_minor_formatter(NullFormatter())
        axes.tick_params(which="minor", length=0)
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, borderaxespad=0.1, frameon=False, fontsize=9)
        tidy(axes, "y")
    return figure


def _estimate(axes: Axes, found: Simulation) -> None:
    shown = [point for point in found.estimates if point.rounds * _SPAN >= found.rounds]
    rounds, edges = [point.rounds for point in shown], [point.house_edge for point in shown]
    name = f"Estimate: {percent(found.house_edge, 4)}"
    axes.plot(rounds, edges, color=INK, linewidth=1.6, marker="o", markevery=[-1], markersize=4, label=name)
    centre, around = found.house_edge, "the final estimate"
    if found.exact_house_edge is not None:
        centre, around = float(found.exact_house_edge), "it"
        axes.axhline(centre, color=GREEN, linewidth=1.2, label=f"Exact: {percent(centre, 4)}")
    if found.standard_error:
        along = np.geomspace(rounds[0], rounds[-1], 100)
        reach = 2 * found.standard_error * np.sqrt(found.rounds / along)
        name = f"Two standard errors from {around}"
        axes.fill_between(along, centre - reach, centre + reach, color=GREEN, alpha=0.15, linewidth=0, label=name)
    axes.set(xscale="log", ylabel="House edge per ante")
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _meter(axes: Axes, found: JackpotResult) -> None:
    rounds = [reading.rounds for reading in found.meter_over_time]
    meters = [reading.meter.cents / 100 for reading in found.meter_over_time]
    name = f"Meter, read every {rounds[1]:,} rounds" if rounds[1] > 1 else "Meter"
    axes.plot(rounds, meters, color=GOLD, linewidth=1.2, label=name)
    if average := found.long_run_average_meter:
        name = f"Long-run average: {average:,.0f}"
        axes.axhline(average.cents / 100, color=MUTED, linewidth=0.9, linestyle="--", label=name)
    axes.set(ylabel="Jackpot meter", xlim=(0, rounds[-1]), ylim=(0, None))
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=(1, 2, 5, 10)))
    axes.yaxis.set_major_formatter("{x:,.12g}")
