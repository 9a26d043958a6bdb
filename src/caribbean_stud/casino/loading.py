"""What was played, loaded in one call for a notebook or a script."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, fields
from os import environ
from pathlib import Path

lazy from matplotlib.figure import Figure

from caribbean_stud.casino.coach.review import Course, Mistake, Review, costliest_mistakes, course, review
from caribbean_stud.casino.coach.review_sheets import mistakes_sheet
from caribbean_stud.casino.history import Entry, entries
from caribbean_stud.casino.service import Casino
from caribbean_stud.display.frames import frame, named
from caribbean_stud.display.pages import Block
from caribbean_stud.game.bets import Wager
from caribbean_stud.game.money import ZERO
lazy from caribbean_stud.display.frames import DataFrame
lazy from caribbean_stud.odds.charts.balance import balance_figure
lazy from caribbean_stud.odds.plotting import drawn

type Source = Casino | Path | str | None
"""An open casino, or its file; by default, the one that the commands use."""

_FIELDS = [each.name for each in fields(Entry) if each.name != "results"]
_NETS = {wager: f"{wager}_net" for wager in Wager}
_AMOUNTS = ("ante", "jackpot", "bonus", "net", "raise_value", "fold_value", "started_again", *_NETS.values())
_TYPES = {"round": "int64", "seat": "int64", "by_clock": "bool", "time": "datetime64[s, UTC]"}


@dataclass(frozen=True)
class PlayerReview(Review):
    """All that the `review` command shows."""

    costliest: tuple[Mistake, ...]
    course: Course = field(repr=False)

    def _blocks(self) -> Iterator[Block]:
        yield from super()._blocks()
        if self.costliest:
            yield mistakes_sheet(self.costliest)

    def plot(self) -> Figure:
        """The balance, round by round."""
        return drawn(balance_figure(self.course.cents, self.course.restarts, played=self.course.rounds))


def load_history(casino: Source = None, *, name: str | None = None) -> DataFrame:
    """A row for each settled hand, oldest first, with the CSV export's columns. `name` picks a terminal profile."""
    with _opened(casino) as opened:
        player = None if name is None else opened.players.find_profile(name)
        hands = frame(map(_row, entries(opened.db, player)), [*_FIELDS, *_NETS.values()])
    types = dict.fromkeys(hands, "str") | dict.fromkeys(_AMOUNTS, "float64") | _TYPES
    return hands[::-1].reset_index(drop=True).astype(types)


def load_review(casino: Source = None, *, name: str | None = None) -> PlayerReview:
    """Where a terminal profile's money went."""
    with _opened(casino) as opened:
        theirs = opened.db, opened.players.find_profile(name)
        split, costliest = named(review(*theirs)), tuple(costliest_mistakes(*theirs))
        return PlayerReview(**split, costliest=costliest, course=course(*theirs))


def _opened(casino: Source) -> AbstractContextManager[Casino]:
    return (
        nullcontext(casino)
        if isinstance(casino, Casino)
        else Casino.open(casino or environ.get("CARIBBEAN_STUD_DB"), create=False)
    )


def _row(entry: Entry) -> dict[str, object]:
    nets = {column: entry.results.get(wager, ZERO) for wager, column in _NETS.items()}
    return {name: getattr(entry, name) for name in _FIELDS} | nets
