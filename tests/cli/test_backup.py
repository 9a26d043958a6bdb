import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from caribbean_stud import Casino
from caribbean_stud.casino.errors import StorageError
from caribbean_stud.casino.storage import backups, copies
from caribbean_stud.casino.storage.audit import audit
from tests.tabletop import bet, play, seat_players

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1.db"


def play_rounds(casino, count):
    casino.sit(player := casino.players.profile())
    for _ in range(count):
        play(casino, player, "fold")


def rounds_in(path):
    with Casino.open(path, create=False) as casino:
        found = audit(casino.db)
    assert found.problems == []
    return found.rounds


def in_a_child(script):
    imports = "import os; from tests.cli.test_backup import *\n"
    return subprocess.run([sys.executable, "-c", imports + script], cwd=Path(__file__).parents[2]).returncode


def change(path, statement):
    with closing(sqlite3.connect(path, autocommit=True)) as connection:
        connection.execute(statement)


@pytest.fixture
def saved(db, tmp_path):
    """A backup of two rounds, of a casino that has since played a third."""
    with Casino.open(db) as casino:
        play_rounds(casino, 2)
        backups.back_up(db, tmp_path / "saved.db")
        play_rounds(casino, 1)
    return tmp_path / "saved.db"


def test_a_backup_is_one_private_file_with_every_round_of_a_running_table(casino, run, tmp_path):
    play_rounds(casino, 3)
    (folder := tmp_path / "backups").mkdir()
    assert "1 player and 3 rounds" in run("backup", folder).out
    (copy,) = folder.iterdir()
    assert sys.platform == "win32" or copy.stat().st_mode & 0o077 == 0
    assert rounds_in(copy) == 3


def test_play_during_a_backup_neither_waits_nor_restarts_it(casino, db, tmp_path):
    play_rounds(casino, 1)
    casino.db.execute("CREATE TABLE ballast AS SELECT zeroblob(20000000)")
    backups.back_up(db, tmp_path / "saved.db", lambda *_: play_rounds(casino, 1))
    assert (rounds_in(tmp_path / "saved.db"), rounds_in(db)) == (1, 5)


def test_a_backup_replaces_a_file_only_when_asked_and_never_the_casino(run, db, saved):
    assert ("already exists" in run("backup", saved).err, rounds_in(saved)) == (True, 2)
    assert (run("backup", saved, "--force").code, rounds_in(saved)) == (0, 3)
    for own in (db, copies.log_of(db)):
        assert "the casino's own file" in run("backup", own, "--force").err


def test_a_damaged_casino_does_not_replace_a_good_backup(run, db, saved):
    db.write_bytes(db.read_bytes()[:-4096] + b"\xaa" * 4096)
    assert (f"{db}: it is damaged" in run("backup", saved, "--force").err, rounds_in(saved)) == (True, 2)


def test_a_backup_says_when_the_books_are_wrong(run, db, saved, tmp_path):
    change(db, "UPDATE accounts SET balance = balance + 1 WHERE kind = 'player'")
    ran = run("backup", tmp_path / "wrong.db")
    assert (ran.code, "FAILS" in ran.out) == (1, True)


def test_restoring_keeps_what_it_replaces_and_is_not_undone_by_a_stale_wal(run, db, saved):
    in_a_child(f"play_rounds(casino := Casino.open({str(db)!r}), 4); os._exit(9)")
    assert copies.log_of(db).stat().st_size > 0
    before = saved.read_bytes()
    for rounds in (7, 2):
        kept = re.search(r"kept as (.*)\.", run("restore", saved).out)[1]
        assert (rounds_in(db), rounds_in(kept)) == (2, rounds)
    assert rounds_in(db.with_name("casino.replaced.db")) == 7
    assert (saved.read_bytes(), list(saved.parent.glob("saved*"))) == (before, [saved])


def test_a_restored_table_does_not_deal_from_a_secret_that_has_been_shown(run, db, saved):
    def next_hash(path):
        with Casino.open(path) as casino:
            return casino.look(casino.players.profile()).table.commitment

    run("restore", saved)
    assert next_hash(db) != next_hash(saved)


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: whole[: len(whole) // 2],
        lambda whole: whole[:-8192] + b"\xaa" * 8192,
        lambda whole: b"\xaa" * 200 + whole[200:],
        lambda whole: b"",
    ],
)
def test_restoring_replaces_a_damaged_file_and_keeps_it(run, db, saved, damage):
    db.write_bytes(damaged := damage(db.read_bytes()))
    assert (run("restore", saved).code, rounds_in(db)) == (0, 2)
    assert not damaged or db.with_name("casino.replaced.db").read_bytes()[200:] == damaged[200:]


def test_restoring_where_only_a_stale_wal_is_left(run, db, saved):
    in_a_child(f"play_rounds(casino := Casino.open({str(db)!r}), 4); os._exit(9)")
    db.unlink()
    assert (run("restore", saved).code, rounds_in(db)) == (0, 2)


def test_restoring_takes_a_copy_from_release_1_0(run, db, tmp_path):
    old = Path(shutil.copy(FORMAT_1, tmp_path))
    assert run("backup", tmp_path / "again.db", "--db", old).code == 0
    assert (run("restore", tmp_path / "again.db").code, old.read_bytes()) == (0, FORMAT_1.read_bytes())
    assert rounds_in(db) == rounds_in(old) - 1 > 0  # One had yet to be dealt, so its bet went back.


def test_restoring_is_refused_while_a_table_runs(saved, casino, db):
    with pytest.raises(StorageError, match="a table is running"):
        backups.restore(db, saved, wait=0.05)
    play_rounds(casino, 1)
    assert rounds_in(db) == 4


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-4096]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xaa" * 4096), "damaged"),
        (lambda path: path.write_text("my notes\n" * 50), "not a backup"),
        (lambda path: path.write_text(""), "not a caribbean-stud"),
        (lambda path: change(path, "PRAGMA user_version = 99"), "newer release"),
        (lambda path: change(path, "UPDATE transfers SET cents = cents + 1"), "books don't balance"),
        (Path.unlink, "no such file"),
    ],
)
def test_a_bad_backup_is_refused_and_nothing_changes(run, db, saved, spoil, cause):
    spoil(saved)
    ran = run("restore", saved)
    assert (ran.code, f"{saved}: " in ran.err, cause in ran.err, rounds_in(db)) == (2, True, True, 3)


@pytest.mark.parametrize("stage", ["Keeping the present file", "Restoring"])
def test_a_kill_while_restoring_leaves_the_old_casino(db, saved, stage):
    change(saved, "CREATE TABLE ballast AS SELECT zeroblob(20000000)")
    die = f"lambda doing, _: doing == {stage!r} and os._exit(9)"
    assert in_a_child(f"backups.restore(Path({str(db)!r}), Path({str(saved)!r}), {die})") == 9
    assert rounds_in(db) == 3
    backups.restore(db, saved)
    assert (rounds_in(db), list(db.parent.glob("*draft*"))) == (2, [])


def test_restoring_brings_back_no_deck_whose_secret_has_been_shown(run, db, tmp_path):
    with Casino.open(db) as casino:
        first, _ = seat_players(casino, 2)
        shown = bet(casino, first).table.commitment
    assert [run(command, tmp_path / "copy.db").code for command in ("backup", "restore")] == [0, 0]
    with Casino.open(db) as casino:
        scene = casino.look(first)
    assert (scene.table.commitment != shown, scene.you.balance, run("audit").code) == (True, 1000, 0)
