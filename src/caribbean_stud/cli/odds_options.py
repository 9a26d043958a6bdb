"""What the commands about odds share: their options, and printing their tables."""

import re
import runpy
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from functools import cache, partial
from pathlib import Path
from typing import Annotated

import typer
lazy from rich.console import Console
lazy from rich.progress import Progress as Bars

from caribbean_stud.cli.terminal.output import console, table
from caribbean_stud.game.errors import InputError, quoted
lazy from caribbean_stud.odds.counting.pricing import Progress
lazy from caribbean_stud.odds.report.sheets import Sheet
lazy from caribbean_stud.odds.strategy import Strategy

AnteOption = Annotated[
    str | None, typer.Option("--ante", metavar="A", help="The ante.", show_default="the table minimum")
]
JackpotOption = Annotated[bool, typer.Option("--jackpot", help="The round includes the jackpot bet.")]
SeatsOption = Annotated[int, typer.Option("--seats", metavar="N", help="Seats that play alike, 1 to 7: for envy.")]
StrategyOption = Annotated[
    str,
    typer.Option(
        "--strategy",
        metavar="S",
        help="A name that `strategies` lists, the lowest hand to raise (AKQ92), or FILE.py:FUNCTION.",
    ),
]


def load_strategy(text: str) -> Strategy:
    """Only the command line runs a file, so that no text from elsewhere ever can."""

    if not (match := re.fullmatch(r"(.+\.py)(?::(.*))?", text)):
        return Strategy.load(text)
    path, name = match.groups()
    if not name:
        raise InputError(f"name the function in the file too: {quoted(path + ':my_strategy')}")
    try:
        sys.path.append(str(Path(path).expanduser().parent))
        with redirect_stdout(sys.stderr):
            names = runpy.run_path(str(Path(path).expanduser()))
    except (Exception, SystemExit) as error:
        raise InputError(f"can't run {quoted(path)}: {type(error).__name__}: {error}") from None
    if name not in names:
        raise InputError(f"{quoted(path)} has no function {quoted(name)}")
    return Strategy.load(names[name])


@contextmanager
def counting_bar() -> Iterator[Progress]:
    """A bar on a terminal's standard error, from the first report of a long count until it ends."""
    with ExitStack() as stack:

        @cache
        def bar() -> Callable[..., None]:
            shown = stack.enter_context(Bars(console=Console(stderr=True), transient=True))
            return partial(shown.update, shown.add_task("Counting every exchange"))

        yield lambda done, steps: bar()(completed=done, total=steps) if sys.stderr.isatty() else None


def print_sheets(sheets: Iterable[Sheet]) -> None:
    for whole in sheets:
        sheet = whole.within(console().width)
        grid = table(*(">" * numeric + heading for heading, numeric in zip(sheet.headings, sheet.numeric, strict=True)))
        for column, cells in zip(grid.columns, sheet.columns(), strict=True):  # Words wrap, and figures never do.
            column.no_wrap = column.justify == "right" and not any(" " in cell for cell in cells[1:])
        for row in sheet.rows:
            grid.add_row(*row)
        if sheet.total:
            grid.add_row(*sheet.total, style="bold")
        print()
        if sheet.title:
            console().print(sheet.title, style="bold")
        console().print(grid)
        if sheet.note:
            console().print(sheet.note, style="dim")
