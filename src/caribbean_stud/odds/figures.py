"""The look that all charts share, and turning one into a file or bytes."""

import io
import threading
from os import PathLike
from pathlib import Path

from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from caribbean_stud.game.errors import InputError, quoted

FORMATS = ("png", "svg", "pdf")
INK, MUTED, RULE = "#1c2b2a", "#5d6b69", "#dde3e1"
GREEN, RED, GOLD, PALE = "#14705a", "#b23a3a", "#e3a92b", "#eef1f0"
LEGEND = frozendict(frameon=False, fontsize=9, labelcolor=INK)

_DRAWING = threading.Lock()  # Matplotlib's figures share fonts and caches.


def new_figure(width: float, height: float, title: str = "", subtitle: str = "") -> Figure:
    """A figure in inches, with room under its heading for the charts."""
    figure = Figure(figsize=(width, height), facecolor="white")
    heading = 0.75 / height if title else 0
    figure.set_layout_engine("constrained", rect=(0.01, 0.01, 0.98, 0.98 - heading))
    for text, inches, size, color, weight in ((title, 0.36, 14, INK, "bold"), (subtitle, 0.62, 9, MUTED, None)):
        place = 0.15 / width, 1 - inches / height
        figure.text(*place, _drawable(text), size=size, color=color, weight=weight, parse_math=False)
    return figure


def tidy(axes: Axes, grid: str) -> None:
    """No frame, quiet labels, and grid lines along the axis "x" or "y" only."""
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0, labelsize=9, labelcolor=INK)
    getattr(axes, f"{grid}axis").grid(color=RULE, linewidth=0.7)
    axes.set_axisbelow(True)
    for label in (axes.xaxis.label, axes.yaxis.label):
        label.set(color=MUTED, size=9)


def render(figure: Figure, kind: str = "svg") -> bytes:
    """The chart as a png, svg or pdf file's contents."""
    image = io.BytesIO()
    with _DRAWING:
        figure.savefig(image, format=_known(kind), dpi=150)
    return image.getvalue()


def save(figure: Figure, path: str | PathLike[str]) -> None:
    """Write the chart in the format that the file's name ends with."""
    Path(path).write_bytes(render(figure, Path(path).suffix.lower().removeprefix(".")))


def _known(kind: str) -> str:
    if kind not in FORMATS:
        raise InputError(f"a chart is saved as .png, .svg or .pdf, not {quoted('.' + kind)}")
    return kind


def _drawable(text: str) -> str:
    """Users' names may be in scripts that the chart's font lacks."""
    font = font_manager.get_font(font_manager.findfont(font_manager.FontProperties()))
    return "".join(letter if font.get_char_index(ord(letter)) else "?" for letter in text)
