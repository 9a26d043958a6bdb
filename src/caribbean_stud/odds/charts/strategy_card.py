"""The close decisions on one page, and when to exchange."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from textwrap import fill

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Patch
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import Affine2D

from caribbean_stud.display.pages import as_text
from caribbean_stud.display.sheets import Sheet
from caribbean_stud.odds.ace_king import AceKingChart, Play
from caribbean_stud.odds.figures import GREEN, INK, LEGEND, MUTED, PALE, new_figure

_PLAYS = {Play.RAISE: ("Raise", GREEN), Play.SUITS: ("Depends on suits", "#d18f0a"), Play.FOLD: ("Fold", PALE)}
# Lengths are in points.
_INCH, _CHART_WIDTH, _EXCHANGES_WIDTH, _TALLEST = 72, 576, 404, 734
_MARGIN, _ROW, _FOOT, _TYPE = 11, 14, 48, 7.5

type _Places = list[tuple[float, float]]


def ace_king_figure(chart: AceKingChart, *, heading: bool = True, exchanges: Sheet | None = None) -> Figure:
    """When to raise ace-king, or a table's other close hands, with any `exchanges` beside them."""
    title, cards = (chart.title, "hand") if not chart.held else ("When to raise ace-king", "other three cards")
    subtitle = f"{chart.table}, ante {chart.ante:,}. Find your {cards}, then the dealer's upcard."
    panels, top, aside = chart.panels(4 if chart.held else 3), 86 if heading else 32, _aside(exchanges)
    row_height = min(_ROW, (_TALLEST - top - _FOOT) / len(panels[0]))
    width = _CHART_WIDTH + _EXCHANGES_WIDTH * bool(aside)
    height = top + _FOOT + max(row_height * len(panels[0]), 12 * aside.count("\n"))
    figure = new_figure(width / _INCH, height / _INCH, *((title, subtitle) if heading else ()))
    figure.set_layout_engine(None)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()

    panel_width = (_CHART_WIDTH - _MARGIN) / len(panels)
    names = max(sum(map(_advance, row.kickers)) for row in chart.rows) + 3
    cell_width = (panel_width - names - _MARGIN) / len(chart.upcards)
    cells, letters, raises = (defaultdict[str, _Places](list) for _ in range(3))
    for number, rows in enumerate(panels):
        left = _MARGIN + number * panel_width + names
        columns = {upcard: left + (at + 0.5) * cell_width for at, upcard in enumerate(chart.upcards)}
        axes.text(left + 6.5 * cell_width, top - 18, "Dealer's upcard", size=8, color=MUTED, ha="center")
        for upcard, x in columns.items():
            letters[upcard] += [(x, top - 7), (x, top + len(rows) * row_height + 7)]
        for place, row in enumerate(rows):
            x, y = left - 3, top + (place + 0.5) * row_height
            for letter in reversed(row.kickers):
                letters[letter].append((x - _advance(letter) / 2, y))
                x -= _advance(letter)
            for (upcard, x), play in zip(columns.items(), row.plays, strict=True):
                cells[_PLAYS[play][1]].append((x, y))
                if play is not Play.FOLD:
                    raises[upcard].append((x, y))
    cell = Affine2D().translate(-0.5, -0.5).scale(cell_width - 0.6, row_height - 0.6)
    for color, places in cells.items():
        _stamp(axes, Path.unit_rectangle().transformed(cell), places, color)
    for letter, places in letters.items():
        if letter != " ":
            _stamp(axes, _outline(letter, _TYPE, "normal"), places, INK)
    for letter, places in raises.items():
        _stamp(axes, _outline(letter, 6.3, "bold"), places, "white")

    if exchanges:
        axes.text(_CHART_WIDTH + _MARGIN, 26, exchanges.title, size=11, color=INK, weight="bold")
        axes.text(_CHART_WIDTH + _MARGIN, 58, aside, size=8, color=INK, family="monospace", va="top", linespacing=1.4)
    key = [Patch(facecolor=color, edgecolor=MUTED, linewidth=0.4, label=name) for name, color in _PLAYS.values()]
    figure.legend(handles=key, loc="lower center", bbox_to_anchor=(_CHART_WIDTH / 2 / width, 0), ncols=3, **LEGEND)
    return figure


def _aside(exchanges: Sheet | None) -> str:
    if exchanges is None:
        return ""
    notes = (fill(note, 76) for note in (*exchanges.note.splitlines(), "The chart is for a hand that stands pat."))
    return "\n\n".join([as_text([replace(exchanges, title="", note="")]), *notes])


def _stamp(axes: Axes, shape: Path, places: _Places, color: str) -> None:
    """As markers, thousands of cells and letters draw far faster than as patches and text."""
    size = 2 * np.abs(shape.vertices).max()
    axes.plot(*zip(*places, strict=True), linestyle="", marker=shape, markersize=size, color=color, markeredgewidth=0)


@cache
def _advance(letter: str, size: float = _TYPE, weight: str = "normal") -> float:
    font = FontProperties(size=size, weight=weight)
    between, without = (text_to_path.get_text_width_height_descent(f"H{it}H", font, False)[0] for it in (letter, ""))
    return between - without


def _outline(letter: str, size: float, weight: str) -> Path:
    """Centred as a capital is."""
    corner = -_advance(letter, size, weight) / 2, -0.36 * size
    return TextPath(corner, letter, prop=FontProperties(size=size, weight=weight))
