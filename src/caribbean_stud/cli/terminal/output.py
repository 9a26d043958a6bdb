"""Printing: results to standard output, everything else to standard error."""

import io
import os
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
lazy import json
lazy import shutil
lazy from tempfile import TemporaryDirectory

lazy from rich import box
lazy from rich.console import Console
lazy from rich.table import Table

from caribbean_stud.game.errors import InputError
lazy from caribbean_stud.game.formats.json_values import jsonable

PIPE_WIDTH = 200


@cache
def console() -> Console:
    """Markup is off, so that users' text stays text. Style with `rich.text.Text`."""
    return Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else PIPE_WIDTH)


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def json_text(result: Mapping[str, Any] | Any) -> str:
    return json.dumps(jsonable(result), indent=2) + "\n"


def print_json(result: Mapping[str, Any] | Any) -> None:
    print(json_text(result), end="")


def export(text: Iterable[str], path: Path | None, encoding: str = "utf-8") -> None:
    """Write a document to the file in this encoding, or with no file, to standard output in UTF-8."""
    if path is None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        sys.stdout.writelines(text)
    elif path.exists() and not path.is_file():  # A pipe or a device can't be replaced.
        with path.open("w", encoding=encoding, newline="") as stream:
            stream.writelines(text)
    else:
        try:
            _replace(path.resolve(), text, encoding)
        except OSError as error:
            raise InputError(f"can't write {str(path)!r}: {error.strerror}") from None
        note(f"Wrote {path}")


def _replace(path: Path, text: Iterable[str], encoding: str) -> None:
    """The file is as it was until the new one is whole."""
    with TemporaryDirectory(prefix=".draft-", dir=path.parent) as folder:
        draft = Path(folder, path.name)
        with draft.open("w", encoding=encoding, newline="") as file:
            file.writelines(text)
            file.flush()
            os.fsync(file)
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        draft.replace(path)


def table(*columns: str, title: str | None = None) -> Table:
    """A plain table. A column whose heading starts with ">" is aligned right."""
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
