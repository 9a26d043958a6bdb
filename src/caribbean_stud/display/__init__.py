"""How a value shows itself: as text, in a notebook, and as a data frame. Nothing here knows the game."""

from collections.abc import Iterable, Iterator, Mapping

lazy from caribbean_stud.display.frames import DataFrame, cells, frame, rows_at
lazy from caribbean_stud.display.pages import Block, as_html, as_text


class Shown:
    """Both views come from one list of blocks, so they say the same."""

    __slots__ = ()

    def _blocks(self) -> Iterable[Block]:
        raise NotImplementedError

    def __str__(self) -> str:
        return as_text(self._blocks())

    def _repr_html_(self) -> str:
        return as_html(self._blocks())

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        """Otherwise IPython's text would be the dataclass's `repr`."""
        return {"text/plain": str(self)}


class Row(Mapping[str, object]):
    """For a dataclass. Its attributes stay exact, and its items are the plain values that `pandas.DataFrame` reads."""

    __slots__ = ()

    def __getitem__(self, name: str) -> object:
        return dict(cells(self))[name]

    def __iter__(self) -> Iterator[str]:
        return (name for name, _ in cells(self))

    def __len__(self) -> int:
        return sum(1 for _ in cells(self))


class Result(Shown):
    __slots__ = ()

    def _rows(self) -> Iterable[object]:
        """Of the main table: dataclasses or mappings."""
        raise NotImplementedError

    def to_frame(self, part: str | None = None) -> DataFrame:
        """The main table, or the field named `part`, such as "jackpot.prizes". Money and ratios become floats."""
        return frame(self._rows() if part is None else rows_at(self, part))
