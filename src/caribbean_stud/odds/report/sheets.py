"""A table of words and figures, for the terminal, the printed report and the lab alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

FIGURES = ("", ">", "")
"""The columns of a list of figures: name, figure and unit."""


@dataclass(frozen=True)
class Sheet:
    """All plain text. `numeric` says which columns hold figures."""

    title: str
    headings: Sequence[str]
    numeric: Sequence[bool]
    rows: Sequence[Sequence[str]]
    total: Sequence[str]
    note: str

    @staticmethod
    def of(
        title: str, columns: Sequence[str], rows: Sequence[Sequence[str]], total: Sequence[str] = (), note: str = ""
    ) -> Sheet:
        """A column of figures has ">" before its heading."""
        headings = [column.removeprefix(">") for column in columns]
        return Sheet(title, headings, [column.startswith(">") for column in columns], rows, total, note)


def chance(probability: Fraction) -> tuple[str, str]:
    one_in = f"{float(1 / probability):,.1f}" if probability else "never"
    return f"{float(probability):.9f}", one_in


def signed_return(ratio: Fraction) -> str:
    return f"{float(ratio):+,.6f}" if ratio else "0"


def indices(volatility_index: Mapping[str, float]) -> str:
    return ", ".join(f"{index:,.2f} at {confidence}" for confidence, index in volatility_index.items())
