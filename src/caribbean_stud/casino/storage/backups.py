"""Backing a casino up, and putting a backup in its place."""

import shutil
import sqlite3
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from caribbean_stud.casino.errors import DamagedError, StorageError
from caribbean_stud.casino.storage import copies, files, rounds
from caribbean_stud.casino.storage.audit import Audit, audit
from caribbean_stud.casino.storage.database import FORMAT, Database
from caribbean_stud.casino.storage.files import Progress
from caribbean_stud.casino.storage.stored_round import load
from caribbean_stud.game.shuffle import new_secret

_RUNNING = "a table is running on it, or another program has it open. Stop that, then restore"


@dataclass(frozen=True)
class Copy:
    path: Path
    players: int
    rounds: int
    problems: list[str]
    """What `audit` finds in it."""
    replaced: Path | None = None
    """Where the file that it replaced is kept."""


def back_up(path: Path, target: Path, progress: Progress = files.quietly, *, replace: bool = False) -> Copy:
    """Copy the casino as it is at one moment, while its tables play on. A folder gets a dated file."""
    path, target = path.expanduser().resolve(), target.expanduser().resolve()
    if target.is_dir():
        target /= f"{path.stem}-{time.strftime('%Y-%m-%d-%H%M%S')}.db"
    files.require(path, files.NOTHING_PLAYED)
    _check_target(path, target, replace)
    # Not a `Database`, which would upgrade the file: the time to back up is before that.
    with files.explained(path), closing(files.connect(path)) as source:
        with files.turn(path, progress):
            if not (found := files.format_of(source, path)):
                raise StorageError(path, files.NOTHING_PLAYED)
        if found > FORMAT:
            raise files.newer_format(path, found, FORMAT)
        with files.explained(target), copies.draft(target) as draft:
            copies.fill(draft, source, "Copying", progress)
            copies.check(draft, path, progress)
            made = _describe(draft, target, progress, check_books=found == FORMAT)
            _check_target(path, target, replace)
            copies.publish(draft, target)
    return made


def _check_target(path: Path, target: Path, replace: bool) -> None:
    if not target.parent.is_dir():
        raise StorageError(target, "there is no folder of that name")
    if target in (*copies.companions(path), Path(f"{path}-lock")) or (target.exists() and target.samefile(path)):
        raise StorageError(target, "it is the casino's own file")
    if target.exists() and not replace:
        raise StorageError(target, "it already exists. Choose another name, or replace it with --force")
    if target.exists() and (not target.is_file() or copies.log_of(target).exists()):
        raise StorageError(target, "it is in use, or not an ordinary file")


def _describe(draft: Path, name: Path, progress: Progress, check_books: bool) -> Copy:
    if check_books:
        progress("Checking the books", None)
        with closing(Database(draft, create=False)) as db:
            found = audit(db)
        return Copy(name, found.players, found.rounds, found.problems)
    with closing(files.connect(draft, "immutable=1")) as old:
        players, played = old.execute("SELECT count(*), (SELECT count(*) FROM rounds) FROM players").fetchone()
    return Copy(name, players, played, [])


def restore(path: Path, backup: Path, progress: Progress = files.quietly, wait: float = files.LOCK_SECONDS) -> Copy:
    """Put a backup of any release in the casino's place, all or nothing, and keep what was there."""
    path, backup = path.expanduser().resolve(), backup.expanduser().resolve()
    files.require(backup, "there is no such file")
    if path.is_dir():
        raise StorageError(path, files.FOLDER)
    if path.exists() and path.samefile(backup):
        raise StorageError(backup, "it is the casino's own file, not a backup")
    with files.explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            with suppress(DamagedError), files.turn(path, progress), files.alone(path, _RUNNING, wait) as present:
                files.format_of(present, path)  # So as to refuse now, rather than after the work.
        with copies.draft(path) as draft:
            try:
                _fetch(draft, backup, progress)
            except DamagedError as error:
                raise DamagedError(backup, "it is damaged, or not a backup. Nothing was changed") from error
            books = _ready(draft, backup, progress)
            with files.turn(path, progress):
                return Copy(path, books.players, books.rounds, [], _swap(path, draft, progress, wait))


def _fetch(draft: Path, backup: Path, progress: Progress) -> None:
    # A copy that was made by hand may have its last rounds in a WAL. Any other is read without a trace.
    options = "mode=ro" if copies.log_of(backup).exists() else "immutable=1"
    with files.explained(backup), closing(files.connect(backup, options)) as source:
        found = files.format_of(source, backup)
        if not 0 < found <= FORMAT:
            raise files.newer_format(backup, found, FORMAT) if found else StorageError(backup, files.NOT_OURS)
        with files.explained(draft.parent.parent):
            copies.fill(draft, source, "Reading the backup", progress)
    copies.check(draft, backup, progress)


def _ready(draft: Path, backup: Path, progress: Progress) -> Audit:
    """Bring the draft to this release's format, and check its books."""
    with closing(Database(draft, False, progress)) as db:
        progress("Checking the books", None)
        books = audit(db)
        if books.problems:
            raise DamagedError(backup, f"its books don't balance: {books.problems[0]}")
        with db.write():
            _renew_secrets(db)
    if copies.log_of(draft).exists():
        raise StorageError(draft.parent.parent, "the disk is full or failing")
    return books


def _renew_secrets(db: Database) -> None:
    """Play since the backup has shown every table's next secret, so bets on those decks go back."""
    query = "SELECT tables.id, open_round FROM tables JOIN rounds ON rounds.id = open_round WHERE deck IS NULL"
    for table, round_id in db.execute(query).fetchall():
        undealt = load(db, round_id)
        for seat in undealt.plays:
            rounds.withdraw(db, undealt, seat)
        db.execute("UPDATE tables SET open_round = NULL WHERE id = ?", (table,))
    renewed = [(new_secret(), table) for (table,) in db.execute("SELECT id FROM tables")]
    db.execute_many("UPDATE tables SET secret = ? WHERE id = ?", renewed)


def _swap(path: Path, draft: Path, progress: Progress, wait: float) -> Path | None:
    if path.exists():
        with suppress(DamagedError), files.explained(path), files.alone(path, _RUNNING, wait) as present:
            return _overwrite(present, path, draft, progress)
    # Nothing can open what is there, so it is safe to move files behind SQLite's back.
    kept = None
    if remains := [part for part in (path, copies.log_of(path)) if part.exists()]:
        kept = next(name for name in copies.spare_names(path, "replaced") if not name.exists())
        for part in remains:
            shutil.copy(part, copy := draft.with_name("kept"))
            copies.publish(copy, kept if part == path else copies.log_of(kept))
    copies.publish(draft, path)
    return kept if path in remains else kept and copies.log_of(kept)


def _overwrite(present: sqlite3.Connection, path: Path, draft: Path, progress: Progress) -> Path | None:
    """In one transaction, so a program that starts meanwhile can't be left holding the old file."""
    kept = None
    if files.format_of(present, path):
        (copy := draft.with_name("kept")).touch(0o600)
        copies.fill(copy, present, "Keeping the present file", progress)
        kept = copies.keep(copy, path, "replaced")
    with closing(files.connect(draft, "immutable=1")) as source:
        copies.pour(source, present, "Restoring", progress)
    present.execute("PRAGMA wal_checkpoint")  # Closing would do it too, but would hide a failure.
    return kept
