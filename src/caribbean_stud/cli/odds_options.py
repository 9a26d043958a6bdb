"""What the commands about odds share: their options, and printing their tables."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from functools import cache, partial
from itertools import zip_longest
from pathlib import Path
from typing import Annotated
lazy import runpy
lazy import shutil
lazy from textwrap import wrap

import typer
lazy from rich.console import Console
lazy from rich.progress import Progress as Bars

from caribbean_stud.cli.terminal.output import PIPE_WIDTH
from caribbean_stud.game.errors import InputError, quoted
lazy from caribbean_stud.display.pages import as_text
lazy from caribbean_stud.display.sheets import GAP, Sheet
lazy from caribbean_stud.odds.counting.pricing import Progress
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
    """Without Rich, which would take longer over them than working them out does."""
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else PIPE_WIDTH
    for whole in sheets:
        sheet = whole.within(width)
        head, body, total = _wrapped(sheet, width)
        grid = Sheet("", [""] * len(sheet.headings), sheet.numeric, [*head, *body, *total], (), "")
        lines = as_text([grid]).split("\n")
        rule = "─" if sys.stdout.encoding.lower().startswith("utf") else "-"
        end = len(lines) - len(total)
        print()
        for line in (*_filled(sheet.title, width), *lines[: len(head)]):
            typer.secho(line, bold=True)
        print("\n".join([rule * max(map(len, lines))] * bool(head) + lines[len(head) : end]))
        for line in lines[end:]:
            typer.secho(line, bold=True)
        for line in _filled(sheet.note, width):
            typer.secho(line, dim=True)


def _filled(text: str, width: int) -> list[str]:
    return [part for line in text.splitlines() for part in (wrap(line, width) if len(line) > width else [line])]


def _wrapped(sheet: Sheet, width: int) -> Iterator[list[Sequence[str]]]:
    """The headings, the rows and the total, each as lines of cells. The widest columns wrap first, between words."""
    columns = sheet.columns()
    widths = [max(map(len, "\n".join(cells).split("\n"))) for cells in columns]
    least = [max(map(len, " ".join(cells).split()), default=0) for cells in columns]
    for _ in range(sum(widths) + GAP * (len(widths) - 1) - width):
        if loose := [column for column, most in enumerate(widths) if most > least[column]]:
            widths[max(loose, key=widths.__getitem__)] -= 1
    for rows in ([sheet.headings] * any(sheet.headings), sheet.rows, [sheet.total] * bool(sheet.total)):
        yield [line for row in rows for line in zip_longest(*map(_filled, row, widths, strict=True), fillvalue="")]
