"""A table of words and figures, for the terminal, the printed report and the lab alike."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

FIGURES = ("", ">", "")
"""The columns of a list of figures: name, figure and unit."""
GAP = 3


@dataclass(frozen=True)
class Sheet:
    """All plain text. `numeric` says which columns hold figures."""

    title: str
    headings: Sequence[str]
    numeric: Sequence[bool]
    rows: Sequence[Sequence[str]]
    total: Sequence[str]
    note: str

    def __post_init__(self) -> None:
        """A row that stops short is filled out, so that every reader finds a whole grid."""
        vars(self).update(rows=list(map(self._whole, self.rows)), total=self._whole(self.total) if self.total else ())

    def _whole(self, cells: Sequence[str]) -> Sequence[str]:
        missing = len(self.headings) - len(cells)
        if missing < 0:
            raise ValueError(f"{cells} has more cells than there are columns")
        return (*cells, *[""] * missing) if missing else cells

    @staticmethod
    def of(
        title: str, columns: Sequence[str], rows: Sequence[Sequence[str]], total: Sequence[str] = (), note: str = ""
    ) -> Sheet:
        """A column of figures has ">" before its heading."""
        headings = [column.removeprefix(">") for column in columns]
        return Sheet(title, headings, [column.startswith(">") for column in columns], rows, total, note)

    def columns(self) -> list[tuple[str, ...]]:
        return list(zip(self.headings, *self.rows, *filter(None, [self.total]), strict=True))

    def within(self, width: int) -> Sheet:
        """If it is wider than so many letters, without the probabilities, which "1 in" repeats."""
        if "1 in" not in self.headings or sum(max(map(len, cells)) + GAP for cells in self.columns()) <= width + GAP:
            return self

        def kept[T](cells: Sequence[T]) -> list[T]:
            return [cell for cell, heading in zip(cells, self.headings, strict=False) if heading != "Probability"]

        rows = list(map(kept, self.rows))
        return replace(
            self, headings=kept(self.headings), numeric=kept(self.numeric), rows=rows, total=kept(self.total)
        )
