"""Writing rows of a worksheet, so that text is never taken for a formula."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from xlsxwriter import Workbook

from caribbean_stud.game.money import Money

COUNT, MONEY, CHANCE, RATIO, PERCENT = "#,##0", "#,##0.00", "0.000000000", "#,##0.000000", "0.0000%"
type Number = Money | Fraction | float


class Formula(NamedTuple):
    text: str
    """With # for the number of its own row."""
    value: Number | str
    """The engine's figure, for viewers that don't calculate."""
    style: str = RATIO


class Input(NamedTuple):
    """A shaded cell that the reader may change."""

    value: Number | None
    style: str = "General"


type Cell = str | int | Formula | Input


class Page:
    def __init__(self, book: Workbook, name: str, widths: Sequence[int] = (34, *[17] * 11)) -> None:
        self._sheet, self._name, self.next_row = book.add_worksheet(name), name, 1
        self._format = cache(lambda **look: book.add_format(look))
        self._sheet.set_landscape()
        self._sheet.fit_to_pages(1, 0)
        for column, width in enumerate(widths):
            self._sheet.set_column(column, column, width)

    def add(self, *cells: Cell, bold: bool = False, figures: Sequence[bool] = ()) -> int:
        """Returns the row's number. `figures` says which cells of text are aligned right."""
        number, self.next_row = self.next_row, self.next_row + 1
        for column, cell in enumerate(cells):
            at = number - 1, column
            match cell:
                case Formula(text, value, style):
                    look = self._format(num_format=style, bold=bold, align="right")
                    self._sheet.write_formula(*at, "=" + text.replace("#", str(number)), look, _plain(value))
                case Input(value, style):
                    self._sheet.write(*at, _plain(value), self._format(num_format=style, bg_color="#fdf6e5", border=7))
                case int():
                    self._sheet.write_number(*at, cell, self._format(num_format=COUNT, bold=bold))
                case str() if cell:
                    side = "right" if any(figures[column : column + 1]) else "left"
                    self._sheet.write_string(*at, cell, self._format(bold=bold, align=side))
        return number

    def headings(self, *names: str) -> None:
        self.add()
        self.add(*names, bold=True, figures=[False, *[True] * len(names)])

    def figure(self, name: str, cell: Cell, unit: str = "") -> str:
        """A named cell. Returns its address, for any page."""
        return self.address("B", self.add(name, cell, unit))

    def address(self, column: str, row: int) -> str:
        return f"'{self._name}'!${column}${row}"


def _plain(value: Number | str | None) -> float | str | None:
    return value.cents / 100 if isinstance(value, Money) else float(value) if isinstance(value, Fraction) else value
