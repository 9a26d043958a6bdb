"""The chart of a balance, round by round."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from caribbean_stud.odds.figures import GREEN, INK, MUTED, RED, new_figure, tidy

_POINTS = 1000


def balance_figure(cents: Sequence[int], restarts: Sequence[int] = (), narrow: bool = False) -> Figure:
    """`cents` is the balance before the first round, then after each, less what `restarts` granted."""
    balance = np.array(cents, float) / 100
    # A long run keeps each stretch's highest and lowest point, so no jackpot or ruin drops out.
    stretches = np.array_split(np.arange(len(balance)), min(len(balance), _POINTS))
    extremes = [rounds[pick(balance[rounds])] for rounds in stretches for pick in (np.argmin, np.argmax)]
    rounds = np.unique([0, *extremes, len(balance) - 1])
    shown, start = balance[rounds], balance[0]
    figure = new_figure(*((4, 2.5) if narrow else (9.6, 3.6)))
    axes = figure.subplots()
    axes.plot(rounds, shown, color=INK, linewidth=1.4)
    axes.axhline(start, color=MUTED, linewidth=0.9, linestyle="--")
    for side, color in ((shown >= start, GREEN), (shown <= start, RED)):
        axes.fill_between(rounds, start, shown, where=side, interpolate=True, color=color, alpha=0.3, linewidth=0)
    if restarts:
        marks = axes.vlines(restarts, 0, 1, MUTED, ":", transform=axes.get_xaxis_transform())
        axes.legend([marks], ["Started again"], frameon=False)
    axes.set(
        xlabel="Rounds played",
        ylabel="Balance less fresh starts" if restarts else "Balance",
        xlim=(0, max(1, rounds[-1])),
    )
    axes.xaxis.set_major_locator(MaxNLocator(4 if narrow else 10, integer=True, steps=(1, 2, 5, 10)))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter("{x:,.12g}")
    tidy(axes, "y")
    return figure
