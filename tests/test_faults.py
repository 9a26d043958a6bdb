"""What goes wrong in the world: kills, crowds, full disks, bad files and clients that stop listening."""

import asyncio
import os
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from caribbean_stud import Casino, Money
from caribbean_stud.casino.errors import LimitError, StorageError
from caribbean_stud.casino.storage.audit import audit
from caribbean_stud.web import limits
from stress import crashes, load
from stress.harness import ServerProcess
from tests.serving import Bot, until
from tests.tabletop import QUALIFIES, ROYAL, bet, play, seat_players

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's process limits")


def test_nothing_acknowledged_is_lost_to_kill_9(tmp_path):
    assert asyncio.run(crashes.run(tmp_path, kills=3, tables=len(crashes.KINDS), seed=1))["actions"] > 0


def test_a_crowd_plays_without_an_error(tmp_path):
    assert asyncio.run(load.run(tmp_path, tables=5, seconds=3))["actions_per_s"] > 0


def test_the_terminal_and_the_server_share_one_file(server, bot):
    command = [sys.executable, "-m", "caribbean_stud", "play", "--coach", "off"]
    me, rounds = bot(), 0
    server.app.state.server.requests = limits.Rate(1e6, 1, "requests")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as terminal:
        terminal.stdin.write(b"1\ny\nr\n" + b"\nr\n" * 59)
        terminal.stdin.close()
        while terminal.poll() is None and rounds < 240:  # Any more could lose the whole bankroll.
            me.bet("1", jackpot=True)
            me.act("raise")
            rounds += 1
    found = audit(server.casino.db)
    assert (terminal.returncode, found.rounds, found.problems) == (0, 60 + rounds, [])


def test_royals_at_once_on_different_connections_take_the_meter_once(casino, db, stack):
    players = [seat_players(casino, 1)[0] for _ in range(6)]
    for player in players:
        stack(ROYAL, QUALIFIES)
        bet(casino, player, jackpot=True)

    def collect(player):
        with Casino.open(db) as own:
            return own.act(player, own.look(player).table.round.id, "raise").you.play.lines[-1].net + Money(1)

    with ThreadPoolExecutor(6) as threads:
        assert sorted(threads.map(collect, players)) == [Money(10000)] * 5 + [Money("10004.20")]
    assert audit(casino.db).problems == []


def test_a_full_database_refuses_the_action_whole(casino):
    (player,) = seat_players(casino, 1)
    casino.db.limit_size(4096)
    with pytest.raises(StorageError, match="the disk is full"):  # noqa: PT012
        for _ in range(500):
            play(casino, player, "fold", ante=1)
    casino.db.limit_size(10**9)
    played = casino.db.value("SELECT count(*) FROM plays")
    assert (casino.look(player).you.balance, audit(casino.db).problems) == (Money(1000 - played), [])


def test_a_full_rehearsal_does_not_blame_the_disk():
    with Casino.practice() as casino:
        (player,) = seat_players(casino, 1)
        casino.db.limit_size(4096)
        with pytest.raises(LimitError, match="practice table has no room"):  # noqa: PT012
            for _ in range(500):
                play(casino, player, "fold", ante=1)


@linux_only
def test_the_server_says_that_the_disk_is_full_and_recovers_when_it_is_not(db):
    import resource

    with ServerProcess(db) as server:
        me = Bot(server.url)
        before = me.bet()
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        refused = me.post("/table/act", json={"round": 1, "action": "fold"})
        assert (refused.status_code, "the disk is full" in refused.text, str(db) in refused.text) == (503, True, False)
        assert me.look() == before
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert me.act("fold")["you"]["balance"] == "990.00"
        me.close()
    with Casino.open(db) as casino:
        assert audit(casino.db).problems == []


@linux_only
@pytest.mark.parametrize("command", ["audit", "backup copy.db", "restore format-1.db"])
def test_a_disk_too_full_for_a_copy_is_named_and_nothing_changes(db, command):
    old = Path(shutil.copy(Path(__file__).with_name("fixtures") / "format-1.db", db.parent))
    shutil.copy(old, db)
    limited = ["prlimit", "--fsize=50000", sys.executable, "-Bm", "caribbean_stud", *command.split()]
    ran = subprocess.run(limited, cwd=db.parent, capture_output=True, timeout=30)
    assert (ran.returncode, b"the disk is full" in ran.stderr, db.read_bytes()) == (2, True, old.read_bytes())
    assert {path.name for path in db.parent.iterdir() if "db-" not in path.name} == {db.name, old.name}


@linux_only
@pytest.mark.parametrize("target", ["file", "folder"])
def test_a_read_only_file_is_named_and_left_alone(db, run, target):
    run("play", typed="\nr\nr\n")
    before, path = db.read_bytes(), db if target == "file" else db.parent
    path.chmod(0o500)
    as_a_user = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []
    ran = subprocess.run([*as_a_user, sys.executable, "-m", "caribbean_stud", "play"], input=b"\n", capture_output=True)
    path.chmod(0o700)
    assert (ran.returncode, b"read-only" in ran.stderr, db.read_bytes()) == (2, True, before)
    assert "1 round in" in run("play", typed="\nr\nr\n").out


@pytest.mark.parametrize("command", ["play", "history", "review", "verify --all", "audit"])
@pytest.mark.parametrize("damage", ["cut short", "overwritten"])
def test_a_damaged_file_is_named(db, run, command, damage):
    run("play", typed="\nr\nr\n" * 20)
    whole = db.read_bytes()
    db.write_bytes(whole[: len(whole) // 2] if damage == "cut short" else whole[:12288].ljust(len(whole), b"\xaa"))
    ran = run(*command.split(), typed="\n")
    assert (ran.code, "damaged" in ran.out + ran.err) == (1 if command == "audit" else 2, True)


def test_a_client_that_stops_reading_holds_up_nobody(server, bot):
    stalled = bot()
    me, state = bot(table=stalled.table), server.app.state.server
    state.requests = limits.Rate(1e6, 1, "requests")
    stalled.ok("/table/sit-out", out=True)
    with socket.socket() as line:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        line.connect(("127.0.0.1", server.port))
        line.sendall(
            b"GET /api/table/live HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n"
            + f"Cookie: {stalled.cookie['cookie']}\r\n\r\n".encode()
        )
        ((watcher,),) = until(lambda: list(state.queue.watchers.values()))
        transports = [connection.transport for connection in server.uvicorn.server_state.connections]
        for transport in transports:
            transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        for _ in range(80):
            me.bet("1")
            me.act("fold")
        assert me.look()["you"]["balance"] == "920.00"
        assert 1 <= len(watcher.waiting) <= 2
        assert max(transport.get_write_buffer_size() for transport in transports) < 100_000
