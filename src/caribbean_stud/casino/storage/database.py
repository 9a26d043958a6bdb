"""The SQLite file: opening it safely, and durable transactions."""

import atexit
import logging
import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any
from weakref import WeakSet

from filelock import Timeout
from platformdirs import user_data_path

from caribbean_stud.casino.errors import BusyError, LimitError, StorageError
from caribbean_stud.casino.storage import files
from caribbean_stud.casino.storage.files import Progress
from caribbean_stud.casino.storage.migrate import MIGRATIONS, Migrations, latest, upgrade

FORMAT = latest(MIGRATIONS)

# How to begin, commit and roll back.
_READ = ("BEGIN", "COMMIT", "ROLLBACK")
_WRITE = ("BEGIN IMMEDIATE", "COMMIT", "ROLLBACK")
_INNER_WRITE = ("SAVEPOINT a", "RELEASE a", "ROLLBACK TO a", "RELEASE a")
_NO_LOCK = nullcontext()

_log = logging.getLogger(__name__)
_open: WeakSet[Database] = WeakSet()


@atexit.register
def close_all() -> None:
    """Leave every file whole, even one that its program forgot to close, or was interrupted in closing."""
    for database in list(_open):
        database.close()


def default_path() -> Path:
    return user_data_path("caribbean-stud", appauthor=False) / "casino.db"


class Database:
    """One connection, for any thread. With no path it is in memory, and stores nothing.

    A file from an earlier release is upgraded as it opens. `wait` is the patience with another program's lock.
    """

    def __init__(
        self,
        path: Path | None,
        create: bool = True,
        progress: Progress = files.quietly,
        *,
        migrations: Migrations = MIGRATIONS,
        wait: float = files.LOCK_SECONDS,
    ) -> None:
        self.path = path = path and path.expanduser().resolve()
        self.on_rollback: Callable[[], None] = lambda: None
        self.backup: Path | None = None
        """The file as it was, if opening it upgraded it."""
        self._place = path or "the practice table"
        self._migrations, self._format, self._wait = migrations, latest(migrations), wait
        self._threads = threading.RLock()
        self._writers: AbstractContextManager[object] = files.writers_lock(path, wait) if path else _NO_LOCK
        files.check_sqlite(self._place)
        with files.explained(self._place):
            if path:
                self._prepare(path, create, progress)
            self._connection = files.connect(path, wait=wait)
            self._connection.row_factory = sqlite3.Row
            self.execute = self._connection.execute
            self.execute_many = self._connection.executemany
            self.execute("PRAGMA synchronous = FULL")
            self.execute("PRAGMA foreign_keys = ON")
            if not path:
                self._create(self._connection)
            elif os.access(path, os.W_OK):
                self.execute("PRAGMA journal_mode = WAL")  # A copy made by VACUUM INTO has lost it.
        _open.add(self)

    def _prepare(self, path: Path, create: bool, progress: Progress) -> None:
        """Leave a file of this format at the path."""
        if create and not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError):
                path.touch(0o600, exist_ok=False)  # It will hold the next deck's secret.
        files.require(path, files.NOTHING_PLAYED)
        with suppress(BusyError):
            if self._look(path, create, wait=0.1) == self._format:
                return
        with files.turn(path, progress):  # Then look again: another program may have got here first.
            found = self._look(path, create, self._wait)
            if found == 0:
                with closing(files.connect(path)) as connection:
                    self._create(connection)
            elif found < self._format:
                self.backup = upgrade(path, self._migrations, progress, self._wait)

    def _look(self, path: Path, create: bool, wait: float) -> int:
        """The file's format, or 0 for a new one. It doesn't write, so a file that isn't ours is left as it is."""
        with files.explained(path), closing(files.connect(path, "mode=ro", wait)) as probe:
            found = files.format_of(probe, path)
        if found > self._format:
            raise files.newer_format(path, found, self._format)
        if found == 0 and path.stat().st_size == 1:  # SQLite takes a one-byte file for an empty one.
            raise StorageError(path, files.NOT_OURS)
        if found == 0 and not create:
            raise StorageError(path, files.NOTHING_PLAYED)
        return found

    def _create(self, connection: sqlite3.Connection) -> None:
        schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
        connection.executescript(
            f"PRAGMA journal_mode = WAL; BEGIN IMMEDIATE; {schema}\n"
            f"PRAGMA application_id = {files.APPLICATION_ID}; PRAGMA user_version = {FORMAT}; COMMIT;"
        )

    def value(self, query: str, *parameters: object) -> Any:
        """The first column of the first row, or None."""
        row = self.execute(query, parameters).fetchone()
        return None if row is None else row[0]

    def insert(self, query: str, *parameters: object) -> int:
        return self.execute(query, parameters).lastrowid or 0

    def read(self) -> AbstractContextManager[None]:
        """One consistent snapshot, which holds up no writer."""
        return self._transaction(writes=False)

    def write(self) -> AbstractContextManager[None]:
        """All or nothing, and on the disk when it ends. Inside another write, it is committed with that."""
        return self._transaction(writes=True)

    @contextmanager
    def _transaction(self, writes: bool) -> Iterator[None]:
        connection = self._connection
        try:
            with self._threads:
                is_inner, changes = connection.in_transaction, connection.total_changes
                if is_inner and not writes:
                    yield
                    return
                begin, commit, *rollback = _INNER_WRITE if is_inner else _WRITE if writes else _READ
                with self._writers if writes and not is_inner else _NO_LOCK:
                    try:
                        self.execute(begin)
                        if not is_inner:
                            self._check_format()
                        yield
                        self.execute(commit)
                    except BaseException:
                        if connection.total_changes != changes:
                            self.on_rollback()
                        for statement in rollback if connection.in_transaction else ():
                            self.execute(statement)
                        raise
        except (sqlite3.Error, Timeout) as error:
            raise self._explained(error) from error

    def _check_format(self) -> None:
        if (found := self.value("PRAGMA user_version")) != self._format:
            raise StorageError(
                self._place, f"another release has changed it to format {found}; start this program again"
            )

    def _explained(self, error: sqlite3.Error | Timeout) -> BaseException:
        if not self.path and getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_FULL:
            return LimitError("this practice table has no room for more rounds: start a new one")
        return files.explain(self._place, error)

    def aside(self) -> AbstractContextManager[Database]:
        """A connection for a long read, which would otherwise keep this one from writing."""
        return closing(Database(self.path, create=False)) if self.path else nullcontext(self)

    def keep_scratch_in_memory(self) -> None:
        """For many small writes in one: what would undo them otherwise spills to a file. Long sorts go `aside`."""
        self.execute("PRAGMA temp_store = MEMORY")

    def limit_size(self, size: int) -> None:
        self.execute(f"PRAGMA max_page_count = {size // self.value('PRAGMA page_size')}")

    def close(self) -> None:
        """Leaves all that was played in the one file, even if other programs still have it open."""
        with self._threads:
            if self in _open:
                if self.path:
                    self._gather(self.path)
                _open.discard(self)
            self._connection.close()

    def _gather(self, path: Path) -> None:
        # A long read holds later rounds back in the WAL. So a reader gathers them too, but waits for nobody.
        wrote = self._connection.total_changes > 0
        try:
            with files.explained(self._place), self._writers if wrote else files.writers_lock(path, 0):
                if self._connection.in_transaction:
                    self.execute("ROLLBACK")
                self.execute(f"PRAGMA busy_timeout = {min(self._wait, 1) * 1000:.0f}")
                _, logged, gathered = self.execute(
                    f"PRAGMA wal_checkpoint({'FULL' if wrote else 'PASSIVE'})"
                ).fetchone()
            cause = "another program is still reading it" if gathered < logged else None
        except StorageError as error:
            cause = error.cause
        if cause and wrote:
            _log.warning(
                "The latest rounds are safe in %s-wal, but not yet in the file itself: %s. "
                "To copy it, use `caribbean-stud backup`.",
                self.path,
                cause,
            )
