"""Reaching a casino's file: connections, locks, and naming what went wrong."""

import errno
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from filelock import BaseFileLock, FileLock, Timeout

from caribbean_stud.casino.errors import BusyError, DamagedError, StorageError

APPLICATION_ID = int.from_bytes(b"CStd")
LOCK_SECONDS = 5.0
OLDEST_SQLITE = (3, 37)  # For STRICT tables.

type Progress = Callable[[str, float | None], None]
"""Told what long work is doing, and the share of that which is done, if it is known."""

NOT_OURS = "it is not a caribbean-stud database"
NOTHING_PLAYED = "nothing has been played there yet"
FOLDER = "it is a folder, not a file"
DAMAGED = "it is damaged; put a backup in its place with `caribbean-stud restore`"
_LOCKED = "another program is keeping it locked"
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: "it or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "it or its folder is read-only or unreadable",
    sqlite3.SQLITE_PROTOCOL: "its disk doesn't lock files properly",
    sqlite3.SQLITE_CONSTRAINT: "the change would break its books, so nothing was changed",
}
_LIKE: dict[int | None, int] = {
    errno.ENOSPC: sqlite3.SQLITE_FULL,
    errno.EDQUOT: sqlite3.SQLITE_FULL,
    errno.EACCES: sqlite3.SQLITE_READONLY,
    errno.EROFS: sqlite3.SQLITE_READONLY,
}


def quietly(doing: str, done: float | None) -> None:
    """The `Progress` that shows nothing."""


def check_sqlite(place: object, version: tuple[int, ...] = sqlite3.sqlite_version_info) -> None:
    if version < OLDEST_SQLITE:
        found, needed = (".".join(map(str, numbers)) for numbers in (version, OLDEST_SQLITE))
        raise StorageError(place, f"this Python has SQLite {found}, and {needed} or later is needed")


def require(path: Path, otherwise: str) -> None:
    check_sqlite(path)
    if not path.is_file():
        raise StorageError(path, FOLDER if path.is_dir() else otherwise)


def uri(path: PurePath, options: str) -> str:
    # Separators are escaped too, or SQLite would take \\server\share for a host, and refuse it.
    return f"file:{quote(os.fsencode(path), safe='')}?{options}"


def connect(path: Path | None, options: str = "mode=rw", wait: float = LOCK_SECONDS) -> sqlite3.Connection:
    """A connection that hasn't read the file yet, and begins no transaction unasked."""
    connection = sqlite3.connect(
        uri(path, options) if path else ":memory:", uri=True, timeout=wait, autocommit=True, check_same_thread=False
    )
    connection.execute("PRAGMA fullfsync = ON")  # On macOS a plain fsync stops at the drive's cache.
    return connection


def format_of(connection: sqlite3.Connection, place: object) -> int:
    """The number of the file's format, or 0 if it is empty. Another program's database is refused."""
    application, version, objects = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if application != APPLICATION_ID and (application, version, objects) != (0, 0, 0):
        raise StorageError(place, NOT_OURS)
    return int(version)


def newer_format(place: object, found: int, known: int) -> StorageError:
    return StorageError(place, f"it has format {found}, from a newer release; this one reads up to {known}")


def writers_lock(path: Path, wait: float = LOCK_SECONDS) -> BaseFileLock:
    """Held by every release as it writes: up to SQLite 3.51.2, writing during a checkpoint can corrupt a WAL."""
    return FileLock(f"{path}-lock", timeout=wait, poll_interval=0.002, thread_local=False)


@contextmanager
def turn(path: Path, progress: Progress) -> Iterator[None]:
    """Hold the writers' lock, however long it takes to come: another program may be upgrading the file."""
    lock = writers_lock(path, 0.25)
    while not lock.is_locked:
        try:
            lock.acquire()
        except Timeout:
            progress(f"Waiting for another program to finish with {path.name}", None)
    try:
        yield
    finally:
        lock.release()


@contextmanager
def alone(path: Path, otherwise: str, wait: float) -> Iterator[sqlite3.Connection]:
    """The only connection to the file. A running table, of any release, holds a lock that rules this out."""
    with closing(connect(path, wait=min(wait, 2))) as connection:  # Any longer, and that table's play would fail.
        try:
            with explained(path):
                connection.executescript(
                    "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT; PRAGMA synchronous = FULL"
                )
        except BusyError:
            raise BusyError(path, otherwise) from None
        yield connection


@contextmanager
def explained(place: object) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise explain(place, error) from error


def explain(place: object, error: sqlite3.Error | OSError) -> BaseException:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if isinstance(error, Timeout) or code == sqlite3.SQLITE_BUSY:
        return BusyError(place, _LOCKED)
    if isinstance(error, OSError):
        return StorageError(place, _CAUSES[_LIKE[error.errno]] if error.errno in _LIKE else str(error))
    if code == sqlite3.SQLITE_INTERRUPT:
        return KeyboardInterrupt()  # sqlite3 swallows the one that was raised in `interruptible`.
    if code == sqlite3.SQLITE_CORRUPT:
        return DamagedError(place, DAMAGED)
    if code == sqlite3.SQLITE_NOTADB:
        return DamagedError(place, f"{NOT_OURS}, or it is badly damaged")
    return StorageError(place, _CAUSES.get(code, f'SQLite says "{error}"'))


def interruptible(connection: sqlite3.Connection) -> sqlite3.Connection:
    """Let Ctrl-C stop a long statement. Python notices a signal only while it runs Python."""
    connection.set_progress_handler(lambda: None, 200_000)
    return connection
