"""Copies of a casino's file that are whole or absent, never in between."""

import filecmp
import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from caribbean_stud.casino.errors import DamagedError
from caribbean_stud.casino.storage import files
from caribbean_stud.casino.storage.files import Progress

_PAGES_A_STEP = 4096


def companions(path: Path) -> list[Path]:
    """What SQLite keeps beside a file, and would apply to any other file that took its name."""
    return [Path(f"{path}-{suffix}") for suffix in ("wal", "shm", "journal")]


def remove(*paths: Path) -> None:
    for path in paths:
        path.unlink(missing_ok=True)


@contextmanager
def draft(path: Path) -> Iterator[Path]:
    """An empty file of this name, in place of any that a kill left. It is removed unless it has been published."""
    remove(path, *companions(path))
    path.touch(0o600, exist_ok=False)  # It will hold the next deck's secret.
    try:
        yield path
    finally:
        remove(path, *companions(path))


def pour(source: sqlite3.Connection, target: sqlite3.Connection, doing: str, progress: Progress) -> None:
    """Replace all of `target`, in one transaction, with `source` as it is now."""
    # Without a snapshot of our own, each write by another program would start the copy again.
    source.executescript("BEGIN; SELECT count(*) FROM sqlite_schema")
    try:
        source.backup(target, pages=_PAGES_A_STEP, progress=lambda _, left, pages: progress(doing, 1 - left / pages))
    finally:
        source.execute("ROLLBACK")


def fill(path: Path, source: sqlite3.Connection, doing: str, progress: Progress) -> None:
    with closing(files.connect(path)) as target:
        target.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")  # `publish` syncs it.
        pour(source, target, doing, progress)


def check(path: Path, original: Path, progress: Progress) -> None:
    """Read a copy back: every page, and every index against its table. Damage in it came from the original."""
    progress("Checking the copy", None)
    with closing(files.interruptible(files.connect(path, "immutable=1"))) as copy, files.explained(original):
        if copy.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
            raise DamagedError(original, files.DAMAGED)


def publish(path: Path, name: Path) -> None:
    """Give a finished draft its name, so that not even a power cut leaves that name on part of it."""
    with path.open("r+b") as file:
        os.fsync(file)
    remove(*companions(name))
    path.replace(name)
    if sys.platform != "win32":
        folder = os.open(name.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def keep(path: Path, original: Path, label: str) -> Path:
    """Publish a draft beside `original`, under a name that is free, or that already holds the same bytes."""
    names = (original.with_stem(f"{original.stem}.{label}{f'.{n}' * (n > 1)}") for n in count(1))
    for name in names:
        if any(map(Path.exists, companions(name))):
            continue  # Somebody is using that one.
        if not os.path.lexists(name):
            publish(path, name)
            break
        if filecmp.cmp(path, name, shallow=False):
            break
    return name
