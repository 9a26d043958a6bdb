import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from caribbean_stud import Money
from caribbean_stud.casino.errors import StorageError
from caribbean_stud.casino.service import Casino
from caribbean_stud.casino.storage import files, rounds
from caribbean_stud.casino.storage.audit import audit
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.game.formats.json_values import jsonable
from tests.tabletop import act, bet, play, seat_players


def sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def newer(path):
    Casino.open(path).db.close()
    sql(path, "PRAGMA user_version = 99")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (newer, "newer release"),
        (lambda path: sql(path, "CREATE TABLE recipes (name)"), "not a caribbean-stud"),
        (lambda path: path.write_text("my notes\n" * 50), "not a caribbean-stud"),
        (lambda path: path.write_text("x"), "not a caribbean-stud"),
    ],
)
def test_a_file_that_is_newer_or_not_ours_is_refused_untouched(db, make, cause):
    make(db)
    before = db.read_bytes()
    with pytest.raises(StorageError, match=cause):
        Casino.open(db)
    assert db.read_bytes() == before


def test_commits_are_synced_and_the_file_is_private(casino, db):
    assert casino.db.value("PRAGMA synchronous") == 2
    assert casino.db.value("PRAGMA fullfsync") == 1
    assert sys.platform == "win32" or db.stat().st_mode & 0o077 == 0


def test_an_old_sqlite_is_named(db):
    with pytest.raises(StorageError, match=r"has SQLite 3\.31\.1, and 3\.37 or later is needed"):
        files.check_sqlite(db, (3, 31, 1))


@pytest.mark.skipif(sys.platform == "win32", reason="stands in for a network share")
@pytest.mark.parametrize("name", [r"\\server\share\casino.db", r"C:\100% Zoë\a?b#c.db"])
def test_sqlite_is_given_a_windows_path_exactly(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sqlite3.connect(files.uri(PureWindowsPath(name), "mode=rwc"), uri=True).close()
    assert [made.name for made in tmp_path.iterdir()] == [name]


def rounds_in_a_copy(db):
    """As `cp` would copy it. Closing the file in this process would drop SQLite's locks."""
    copy = db.with_name("copy.db")
    subprocess.run([sys.executable, "-Sc", "import shutil, sys; shutil.copy(*sys.argv[1:])", db, copy], check=True)
    with Casino.open(copy) as casino:
        return audit(casino.db).rounds


def test_closing_leaves_every_round_in_the_file_while_another_program_has_it_open(casino, db):
    with Casino.open(db) as other:
        play(other, *seat_players(other, 1))
    assert rounds_in_a_copy(db) == 1


def test_rounds_that_a_long_read_holds_back_are_reported_and_follow_when_it_ends(casino, db, caplog):
    with Casino.open(db) as reader, reader.db.read(), Casino(Database(db, wait=0.05)) as other:
        play(other, *seat_players(other, 1))
    assert "not yet in the file itself: another program is still reading it" in caplog.text
    assert rounds_in_a_copy(db) == 1


def test_an_action_that_fails_halfway_leaves_nothing_behind(casino):
    (player,) = seat_players(casino, 1, "online")
    before = bet(casino, player)
    casino.db.execute("CREATE TEMP TRIGGER fail AFTER UPDATE OF settled_at ON rounds BEGIN SELECT RAISE(FAIL, ''); END")
    with pytest.raises(StorageError):
        act(casino, player, "raise")
    assert jsonable(casino.look(player)) == jsonable(before)


def test_only_the_house_may_go_below_zero(casino):
    (player,) = seat_players(casino, 1)
    with pytest.raises(StorageError), casino.db.write():
        rounds.ledger.post(casino.db, None, (player, 1, Money("1000.01"), "too much"))
    assert casino.players.get(player).balance == Money(1000)


def test_a_locked_file_is_named_and_play_goes_on_once_it_is_free(db):
    with Casino(Database(db, wait=0.05)) as casino, closing(sqlite3.connect(db)) as other:
        (player,) = seat_players(casino, 1)
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StorageError, match="locked"):
            bet(casino, player)
        other.rollback()
        assert bet(casino, player).you.balance == Money(990)


def test_two_processes_on_one_new_file_stay_correct(db):
    command = [sys.executable, "-m", "caribbean_stud", "play", "--coach", "off", "--name"]
    games = [subprocess.Popen([*command, name], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) for name in "AB"]
    for game in games:
        game.stdin.write(b"1\ny\nr\n" + b"\nr\n" * 79)
        game.stdin.close()
    assert [game.wait(60) for game in games] == [0, 0]
    with Casino.open(db) as casino:
        found = audit(casino.db)
    assert (found.rounds, found.problems) == (160, [])


@pytest.mark.parametrize(
    ("tampering", "finding"),
    [
        ("UPDATE accounts SET balance = balance + 1 WHERE kind = 'player'", "not zero"),
        ("UPDATE transfers SET cents = cents + 1 WHERE reason = 'bet'", "its entries sum to"),
        ("UPDATE wagers SET paid = paid + 1", "their rounds leave"),
        ("UPDATE results SET net = net + 1", "history nets"),
        ("INSERT INTO transfers (source, target, cents, reason) VALUES (1, 2, 5, 'x')", "held as stakes"),
        ("INSERT INTO transfers (source, target, cents, reason) SELECT id, 1, 5, 'x' FROM meters", "below its seed"),
        ("UPDATE tables SET open_round = NULL", "open at no table"),
    ],
)
def test_audit_finds_a_cent_out_of_place(casino, db, run, tampering, finding):
    (player,) = seat_players(casino, 1)
    play(casino, player)
    bet(casino, player)
    assert run("audit").code == 0
    sql(db, tampering)
    ran = run("audit")
    assert (ran.code, finding in ran.out) == (1, True)
