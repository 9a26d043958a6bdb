"""Copies of a casino's file that are whole or absent, never in between."""

import filecmp
import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from glob import escape
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from caribbean_stud.casino.errors import DamagedError
from caribbean_stud.casino.storage import files
from caribbean_stud.casino.storage.files import Progress

_PAGES_A_STEP = 4096


def log_of(path: Path) -> Path:
    return Path(f"{path}-wal")


def companions(path: Path) -> list[Path]:
    """What SQLite keeps beside a file, and would apply to any other file that took its name."""
    return [log_of(path), Path(f"{path}-shm"), Path(f"{path}-journal")]


@contextmanager
def draft(beside: Path) -> Iterator[Path]:
    """An empty file, in a private folder that is removed afterwards. Folders that a kill left are removed first."""
    prefix = f"{beside.name}-draft-"
    for left in beside.parent.glob(f"{escape(prefix)}*/lock"):
        with suppress(OSError):
            with FileLock(left, timeout=0):
                pass  # So whoever made it has gone.
            shutil.rmtree(left.parent)
    with TemporaryDirectory(prefix=prefix, dir=beside.parent) as folder, FileLock(Path(folder, "lock")):
        path = Path(folder, "copy.db")
        path.touch(0o600)  # It will hold the next deck's secret.
        yield path


def pour(source: sqlite3.Connection, target: sqlite3.Connection, doing: str, progress: Progress) -> None:
    """Replace all of `target`, in one transaction, with `source` as it is now."""

    def report(status: int, left: int, pages: int) -> None:
        if status in (sqlite3.SQLITE_OK, sqlite3.SQLITE_DONE):  # A step that failed is reported too, with no count.
            progress(doing, 1 - left / pages)

    # Without a snapshot of our own, each write by another program would start the copy again.
    source.executescript("BEGIN; SELECT count(*) FROM sqlite_schema")
    try:
        source.backup(target, pages=_PAGES_A_STEP, progress=report)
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
    for stale in companions(name):
        stale.unlink(missing_ok=True)
    path.replace(name)
    if sys.platform != "win32":
        folder = os.open(name.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def spare_names(original: Path, label: str) -> Iterator[Path]:
    """Names beside the original, other than those that a program is using."""
    names = (original.with_stem(f"{original.stem}.{label}{f'.{number}' * (number > 1)}") for number in count(1))
    return (name for name in names if not any(map(Path.exists, companions(name))))


def keep(path: Path, original: Path, label: str) -> Path:
    """Publish a draft beside `original`, under a name that is free, or that already holds the same bytes."""
    name = next(n for n in spare_names(original, label) if not n.exists() or filecmp.cmp(path, n, shallow=False))
    publish(path, name)
    return name
