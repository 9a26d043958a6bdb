"""The runner, on scripts that are passed in. test_released_formats.py has the real ones."""

import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from caribbean_stud import Casino
from caribbean_stud.casino.errors import StorageError
from caribbean_stud.casino.storage.database import FORMAT, Database
from tests.tabletop import play, seat_players

NEXT = FORMAT + 1
REBUILD = """
-- Other tables refer to this one; a semicolon in a comment ends nothing.
CREATE TABLE rebuilt (id INTEGER PRIMARY KEY, note TEXT DEFAULT 'a;b');
INSERT INTO rebuilt (id) SELECT id FROM rounds;
DROP TABLE rounds;
ALTER TABLE rebuilt RENAME TO rounds;
"""
LATER = {NEXT: REBUILD, NEXT + 1: "UPDATE rounds SET note = note || '!'"}


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return [*connection.execute("PRAGMA user_version"), *connection.iterdump()]


@pytest.fixture
def before(db):
    with Casino.open(db) as casino:
        play(casino, *seat_players(casino, 1))
    return dump(db)


def test_scripts_run_in_order_after_a_backup_and_only_once(db, before):
    told = []
    with closing(Database(db, progress=lambda *news: told.append(news), migrations=LATER)) as upgraded:
        found = [upgraded.value(query) for query in ("SELECT note FROM rounds", "PRAGMA foreign_keys")]
    assert (found, dump(db)[0]) == (["a;b!", 1], (NEXT + 1,))
    assert (upgraded.backup.name, dump(upgraded.backup)) == (f"casino.format-{FORMAT}.db", before)
    assert sys.platform == "win32" or upgraded.backup.stat().st_mode & 0o077 == 0
    shares = [done for doing, done in told if doing == "Upgrading casino.db"]
    assert (told[0], sorted(set(shares)), len(shares) > 3) == (("Saving a backup", 1), shares, True)
    with closing(Database(db, migrations=LATER)) as again:
        assert again.backup is None


def test_an_earlier_backup_is_never_overwritten(db, before):
    (earlier := db.with_name(f"casino.format-{FORMAT}.db")).write_text("from another casino")
    with closing(Database(db, migrations=LATER)) as upgraded:
        assert (earlier.read_text(), dump(upgraded.backup)) == ("from another casino", before)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("DELETE FROM rounds", "missing from rounds"),
        ("SELECT nothing_of_the_kind FROM rounds", "no such column"),
        ("PRAGMA max_page_count = 1;\nCREATE TABLE big AS SELECT zeroblob(1000000)", "disk is full. It needs about"),
    ],
)
def test_a_failure_changes_nothing_and_trying_again_piles_up_no_backups(db, before, script, cause):
    for _ in range(2):
        with pytest.raises(StorageError, match=cause):
            Database(db, migrations={NEXT: REBUILD, NEXT + 1: script})
    assert (dump(db), len(list(db.parent.glob("casino.format*")))) == (before, 1)


def test_a_damaged_file_is_neither_upgraded_nor_passed_off_as_a_backup(db, before):
    db.write_bytes(db.read_bytes()[:-4096] + b"\xaa" * 4096)
    with pytest.raises(StorageError, match="damaged"):
        Database(db, migrations=LATER)
    assert not list(db.parent.glob("casino.format*"))


def test_a_program_that_is_still_running_keeps_its_file_and_plays_on(casino, db):
    (player,) = seat_players(casino, 1)
    with pytest.raises(StorageError, match="another program has it open"):
        Database(db, migrations=LATER, wait=0.05)
    assert play(casino, player).you.play.lines


def test_a_program_notices_that_the_format_has_changed_under_it(casino, db):
    (player,) = seat_players(casino, 1)
    with closing(sqlite3.connect(db)) as later:
        later.execute(f"PRAGMA user_version = {NEXT}")
    for attempt in (casino.look, casino.leave):
        with pytest.raises(StorageError, match=f"changed it to format {NEXT}"):
            attempt(player)


def test_a_second_program_waits_for_longer_than_it_would_for_a_lock(db, before):
    begun, waited = threading.Event(), threading.Event()

    def dawdle(*_):
        begun.set()
        assert waited.wait(30)

    with ThreadPoolExecutor() as threads:
        first = threads.submit(Database, db, progress=dawdle, migrations=LATER)
        assert begun.wait(30)
        second = Database(db, progress=lambda *_: waited.set(), migrations=LATER, wait=0.2)
    with closing(first.result()) as first, closing(second):
        assert (bool(first.backup), second.backup, second.value("SELECT note FROM rounds")) == (True, None, "a;b!")


@pytest.mark.parametrize("stage", ["Saving a backup", "Checking the copy", "Checking the upgrade"])
def test_a_kill_leaves_the_old_file_and_the_next_start_finishes(db, before, stage):
    spill = {NEXT: f"PRAGMA cache_size = 1;\n{REBUILD}CREATE TABLE big AS SELECT zeroblob(500000);"}
    script = f"""if True:
        import os, pathlib
        from caribbean_stud.casino.storage.database import Database
        die = lambda doing, _: doing == {stage!r} and os._exit(9)
        Database(pathlib.Path({str(db)!r}), True, die, migrations={spill})
    """
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert dump(db) == before
    Database(db, migrations=LATER).close()
    left = {path.name for path in db.parent.iterdir()} - {"casino.db", "casino.db-lock"}
    assert [dump(db.with_name(name)) for name in left] == [before]
