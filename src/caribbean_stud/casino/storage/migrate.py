"""Bringing a file from an earlier release up to this one's format."""

import os
import sqlite3
from collections.abc import Iterator, Mapping
from pathlib import Path

from caribbean_stud.casino.errors import DamagedError, StorageError
from caribbean_stud.casino.storage import files
from caribbean_stud.casino.storage.files import Progress
lazy from caribbean_stud.casino.storage import copies

type Migrations = Mapping[int, str]
"""For each format after the first, the SQL that makes it from the one before."""

MIGRATIONS: Migrations = frozendict(
    (int(script.stem), script.read_text(encoding="utf-8"))
    for script in Path(__file__).with_name("migrations").glob("*.sql")
)

_STILL_OPEN = (
    "it must be upgraded for this release, but another program has it open, probably an older caribbean-stud. "
    "Stop that, then try again; open hands are kept"
)


def latest(migrations: Migrations) -> int:
    return max(migrations, default=1)


def upgrade(path: Path, migrations: Migrations, progress: Progress, wait: float) -> Path:
    """Save a backup, and return it; then migrate, all or nothing. The caller holds the writers' lock.

    It runs only with the file to itself, so no older program is left writing to a format that it doesn't know.
    """
    if not os.access(path, os.W_OK):
        raise StorageError(path, "it must be upgraded for this release, but it is read-only")
    with files.alone(path, _STILL_OPEN, wait) as connection:
        found = files.format_of(connection, path)
        try:
            with files.explained(path):
                with copies.draft(path) as draft:
                    copies.fill(draft, connection, "Saving a backup", progress)
                    copies.check(draft, path, progress)
                    backup = copies.keep(draft, path, f"format-{found}")
                _migrate(files.interruptible(connection), path, found, migrations, progress)
        except DamagedError:
            raise
        except StorageError as error:
            room = f" It needs about {3 * path.stat().st_size // 10**6 + 1:,} MB free." * ("full" in error.cause)
            raise StorageError(
                path, f"it must be upgraded for this release, but {error.cause}.{room} Nothing was changed"
            ) from error
    return backup


def _migrate(
    connection: sqlite3.Connection, path: Path, found: int, migrations: Migrations, progress: Progress
) -> None:
    target = latest(migrations)
    steps = [step for number in range(found + 1, target + 1) for step in _statements(migrations[number])]
    # A script may rebuild a table that others refer to. Closing the connection rolls an unfinished one back.
    connection.executescript("PRAGMA foreign_keys = OFF; PRAGMA cache_size = -65536; BEGIN")
    for done, statement in enumerate(steps):
        progress(f"Upgrading {path.name}", done / len(steps))
        connection.executescript(statement)
    progress("Checking the upgrade", None)
    if broken := connection.execute("PRAGMA foreign_key_check").fetchone():
        raise StorageError(path, f"a row of {broken[0]} refers to one that is missing from {broken[2]}")
    connection.executescript(f"PRAGMA user_version = {target}; COMMIT")


def _statements(script: str) -> Iterator[str]:
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement
