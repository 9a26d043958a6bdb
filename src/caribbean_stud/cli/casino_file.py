"""Opening the casino's file, and showing long work on it."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

lazy from rich import progress as bars
lazy from rich.console import Console

from caribbean_stud.cli.terminal.output import note
lazy from caribbean_stud.casino.service import Casino
lazy from caribbean_stud.casino.storage.database import Database, default_path
lazy from caribbean_stud.casino.storage.files import Progress

_UNNOTICED_SECONDS = 0.2


def casino_path(db: Path | None) -> Path:
    return db or default_path()


def open_casino(db: Path | None, create: bool = True) -> Casino:
    """`Casino.open`, but an upgrade of the file is shown."""
    with shown_progress() as progress:
        database = Database(casino_path(db), create, progress)
    if database.backup:
        note(f"Upgraded {database.path} for this release. The file as it was is kept as {database.backup.name}.")
    return Casino(database)


@contextmanager
def shown_progress() -> Iterator[Progress]:
    """A bar in a terminal, and elsewhere a line for each stage once the work has proved long."""
    started, stage = time.monotonic(), ""
    bar: bars.Progress | None = None

    def as_lines(doing: str, _: float | None) -> None:
        nonlocal stage
        if doing != stage and time.monotonic() - started > _UNNOTICED_SECONDS:
            note(f"{(stage := doing)}...")

    def as_bar(doing: str, done: float | None) -> None:
        nonlocal bar, stage
        if bar is None:
            name = bars.TextColumn("{task.description}", markup=False)
            columns = name, bars.BarColumn(), bars.TaskProgressColumn(), bars.TimeElapsedColumn()
            bar = stack.enter_context(bars.Progress(*columns, console=Console(stderr=True), transient=True))
        if doing != stage:
            for task in bar.task_ids:
                bar.remove_task(task)
            bar.add_task(stage := doing, total=None if done is None else 1)
        bar.update(bar.task_ids[0], completed=done)

    with ExitStack() as stack:
        yield as_bar if sys.stderr.isatty() else as_lines
