"""A table of words and figures, for the terminal, the printed report and the lab alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

FIGURES = ("", ">", "")
"""The columns of a list of figures: name, figure and unit."""
_GAP = 3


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

    def columns(self) -> list[tuple[str, ...]]:
        return list(zip(self.headings, *self.rows, *filter(None, [self.total]), strict=False))

    def within(self, width: int) -> Sheet:
        """If it is wider than so many letters, without the probabilities, which "1 in" repeats."""
        if "1 in" not in self.headings or sum(max(map(len, cells)) + _GAP for cells in self.columns()) <= width + _GAP:
            return self

        def kept[T](cells: Sequence[T]) -> list[T]:
            return [cell for cell, heading in zip(cells, self.headings, strict=False) if heading != "Probability"]

        rows = list(map(kept, self.rows))
        return replace(
            self, headings=kept(self.headings), numeric=kept(self.numeric), rows=rows, total=kept(self.total)
        )


def chance(probability: Fraction) -> tuple[str, str]:
    one_in = f"{float(1 / probability):,.1f}" if probability else "never"
    return f"{float(probability):.9f}", one_in


def signed_return(ratio: Fraction) -> str:
    return f"{float(ratio):+,.6f}" if ratio else "0"


def indices(volatility_index: Mapping[str, float]) -> str:
    return ", ".join(f"{index:,.2f} at {confidence}" for confidence, index in volatility_index.items())
