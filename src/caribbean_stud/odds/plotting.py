"""Charts that show themselves in a notebook."""

from functools import partial

from matplotlib.figure import Figure

from caribbean_stud.odds.figures import render

_PIXELS_AN_INCH = 96


def drawn(figure: Figure) -> Figure:
    """Jupyter shows a bare figure only once pyplot has been set up, and these are made without it."""
    vars(figure)["_repr_png_"] = partial(_png, figure)
    return figure


def _png(figure: Figure) -> tuple[bytes, dict[str, int]]:
    return render(figure, "png"), {"width": round(figure.get_figwidth() * _PIXELS_AN_INCH)}
