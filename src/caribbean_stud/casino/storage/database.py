"""The SQLite file: opening it safely, and durable transactions."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from caribbean_stud.casino.errors import DamagedError, StorageError

APPLICATION_ID = int.from_bytes(b"CStd")
FORMAT = 1
LOCK_SECONDS = 5.0

_LOCKED = "another program is keeping it locked"
_CAUSES = {
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: "it is read-only",
    sqlite3.SQLITE_CANTOPEN: "it or its folder is read-only or unreadable",
    sqlite3.SQLITE_NOTADB: "it is not a caribbean-stud database",
}


def default_path() -> Path:
    return user_data_path("caribbean-stud", appauthor=False) / "casino.db"


class Database:
    """One connection, for any thread. With no path it is in memory, and stores nothing."""

    def __init__(self, path: Path | None, create: bool = True) -> None:
        self.path = path = path and path.expanduser().resolve()
        self.on_rollback: Callable[[], None] = lambda: None
        self._threads = threading.RLock()
        # Up to SQLite 3.51.2, two processes that write and checkpoint a WAL at once can corrupt it.
        self._writers = path and FileLock(f"{path}-lock", timeout=LOCK_SECONDS, thread_local=False)
        with self._explained():
            is_new = self._is_new(path, create) if path else True
            self._connection = sqlite3.connect(
                path or ":memory:", timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._connection.row_factory = sqlite3.Row
            self.execute = self._connection.execute
            self.execute_many = self._connection.executemany
            self.execute("PRAGMA synchronous = FULL")
            self.execute("PRAGMA foreign_keys = ON")
            if is_new:
                self._create()

    def _is_new(self, path: Path, create: bool) -> bool:
        """Looks without writing, so that a file that isn't ours is left as it is."""
        if path.is_dir():
            raise self._refusal("it is a folder, not a file")
        if not path.exists():
            if not create:
                raise self._refusal("nothing has been played there yet")
            path.parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError):
                path.touch(0o600, exist_ok=False)  # It will hold the next deck's secret.
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, timeout=LOCK_SECONDS)) as probe:
            application, version, objects = probe.execute(
                "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version"
            ).fetchone()
        # SQLite takes a one-byte file for an empty one.
        if (application, version, objects) == (0, 0, 0) and create and path.stat().st_size != 1:
            return True
        if application != APPLICATION_ID:
            raise self._refusal(_CAUSES[sqlite3.SQLITE_NOTADB])
        if version != FORMAT:
            raise self._refusal(f"it has format {version}, from a newer release; this one reads {FORMAT}")
        return False

    def _create(self) -> None:
        with self._only_writer():
            if self.value("PRAGMA application_id") == APPLICATION_ID:
                return  # Another process got here first.
            self.execute("PRAGMA journal_mode = WAL")
            schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
            self._connection.executescript(
                f"BEGIN IMMEDIATE; {schema} PRAGMA application_id = {APPLICATION_ID}; "
                f"PRAGMA user_version = {FORMAT}; COMMIT;"
            )

    def value(self, query: str, *parameters: object) -> Any:
        """The first column of the first row, or None."""
        row = self.execute(query, parameters).fetchone()
        return None if row is None else row[0]

    def insert(self, query: str, *parameters: object) -> int:
        return self.execute(query, parameters).lastrowid or 0

    @contextmanager
    def read(self) -> Iterator[None]:
        """One consistent snapshot, which holds up no writer."""
        with self._threads, self._explained():
            if self._connection.in_transaction:
                yield
            else:
                with self._transaction("BEGIN", "COMMIT", "ROLLBACK"):
                    yield

    @contextmanager
    def write(self) -> Iterator[None]:
        """All or nothing, and on the disk when it ends. Inside another write, it is committed with that."""
        with self._threads, self._explained():
            if self._connection.in_transaction:
                with self._transaction("SAVEPOINT a", "RELEASE a", "ROLLBACK TO a", "RELEASE a"):
                    yield
            else:
                with self._only_writer(), self._transaction("BEGIN IMMEDIATE", "COMMIT", "ROLLBACK"):
                    yield

    @contextmanager
    def _transaction(self, begin: str, commit: str, *rollback: str) -> Iterator[None]:
        changes = self._connection.total_changes
        try:
            self.execute(begin)
            yield
            self.execute(commit)
        except BaseException:
            if self._connection.total_changes != changes:
                self.on_rollback()
            for statement in rollback if self._connection.in_transaction else ():
                self.execute(statement)
            raise

    def _only_writer(self) -> AbstractContextManager[object]:
        return self._writers.acquire(poll_interval=0.002) if self._writers else nullcontext()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Timeout:
            raise self._refusal(_LOCKED) from None
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_CORRUPT:
                raise DamagedError(self.path, "it is damaged; restore a backup") from error
            raise self._refusal(_CAUSES.get(code, f"it may be damaged ({error})")) from error

    def _refusal(self, cause: str) -> StorageError:
        return StorageError(self.path or "the practice table", cause)

    def aside(self) -> AbstractContextManager[Database]:
        """A connection for a long read, which would otherwise keep this one from writing."""
        return closing(Database(self.path, create=False)) if self.path else nullcontext(self)

    def limit_size(self, size: int) -> None:
        self.execute(f"PRAGMA max_page_count = {size // self.value('PRAGMA page_size')}")

    def close(self) -> None:
        with self._threads:
            self._connection.close()
