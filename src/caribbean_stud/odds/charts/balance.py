"""The chart of a balance, round by round."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from caribbean_stud.odds.figures import GREEN, INK, MUTED, RED, new_figure, tidy

_POINTS = 500


def balance_figure(
    cents: Sequence[int], restarts: Sequence[int] = (), narrow: bool = False, played: int | None = None
) -> Figure:
    """`cents` is the balance, less what `restarts` granted: evenly over the rounds `played`, or after each."""
    balance = np.array(cents, float) / 100
    # A long run keeps each stretch's highest and lowest point, so no jackpot or ruin drops out.
    width = -(-len(balance) // _POINTS)
    stretches = np.pad(balance, (0, -len(balance) % width), "edge").reshape(-1, width)
    starts = np.arange(0, len(balance), width)
    kept = np.unique([0, *starts + stretches.argmin(1), *starts + stretches.argmax(1), len(balance) - 1])
    rounds = np.linspace(0, played or len(balance) - 1, len(balance))[kept]
    shown, start = balance[kept], balance[0]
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
