"""Printing: results to standard output, everything else to standard error."""

import json
import sys
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from caribbean_stud.game.formats.json_values import jsonable

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table


@cache
def console() -> Console:
    """Markup is off, so that users' text stays text. Style with `rich.text.Text`."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 200)


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def print_json(result: Mapping[str, Any] | Any) -> None:
    print(json.dumps(jsonable(result), indent=2))


def table(*columns: str, title: str | None = None) -> Table:
    """A plain table. A column whose heading starts with ">" is aligned right."""
    from rich import box
    from rich.table import Table

    grid = Table(
        title=title,
        title_justify="left",
        title_style="bold",
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        show_header=any(column.strip(">") for column in columns),
    )
    for column in columns:
        grid.add_column(
            column.removeprefix(">"), justify="right" if column.startswith(">") else "left", overflow="fold"
        )
    return grid
