"""Every orderly stop leaves one whole file, prints no traceback, and exits as a shell expects."""

import os
import select
import shutil
import signal
import subprocess
import sys
import time
from contextlib import closing
lazy import termios

import pytest

from caribbean_stud import Casino
from stress.harness import ServerProcess
from tests.serving import Bot

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
COMMAND = [sys.executable, "-m", "caribbean_stud"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
SETTLED = "SELECT count(settled_at) FROM rounds"


def in_a_copy(db, query):
    assert {path.name for path in db.parent.iterdir()} <= {"casino.db", "casino.db-lock"}
    with Casino.open(shutil.copy(db, db.with_name("copy.db"))) as copy:
        return copy.db.value(query)


def read_until(descriptor, text, times=1):
    seen = b""
    while seen.count(text) < times:
        assert select.select([descriptor], [], [], 30)[0], seen
        seen += (more := os.read(descriptor, 4096))
        assert more, seen


@pytest.mark.parametrize(("stop", "code"), [("SIGINT", 0), ("SIGTERM", -15), ("SIGHUP", -1)])
def test_stopping_the_server_even_twice(db, capfd, stop, code):
    with ServerProcess(db) as server, closing(Bot(server.url)) as me:
        me.bet()
        me.act("fold")
        for _ in range(2):
            server.process.send_signal(getattr(signal, stop))
        assert server.process.wait(30) == code
    assert (in_a_copy(db, SETTLED), capfd.readouterr().err) == (1, "")


def test_terminating_a_drill(db):
    with subprocess.Popen([*COMMAND, "train"], **PIPES) as drill:
        os.write(drill.stdin.fileno(), b"f\n")
        read_until(drill.stdout.fileno(), b"Question 2")
        drill.terminate()
        assert (drill.wait(30), drill.stderr.read()) == (-15, b"")
    assert in_a_copy(db, "SELECT answered FROM drills") == 1


@pytest.mark.skipif(sys.platform != "linux", reason="needs setsid")
def test_closing_the_terminal_of_a_game(db):
    screen, terminal = os.openpty()
    command = ["setsid", "--ctty", *COMMAND, "play", "--coach=off"]
    with subprocess.Popen(command, stdin=terminal, stdout=terminal, stderr=subprocess.PIPE) as game:
        os.close(terminal)
        os.write(screen, b"\n")
        read_until(screen, b"[h]int?")
        while termios.tcgetattr(screen)[3] & termios.ICANON:  # A key that is pressed any sooner is dropped.
            time.sleep(0.01)
        os.write(screen, b"f")  # With no Enter.
        read_until(game.stderr.fileno(), b"Ante [Enter", times=2)  # Where Python prompts a terminal.
        os.close(screen)
        assert (game.wait(30), b"Traceback" in game.stderr.read()) == (-1, False)
    assert in_a_copy(db, SETTLED) == 1


@pytest.mark.parametrize("command", ["--help", "rules", "rules --toml", "play"])
def test_a_closed_output_stream(db, command):
    reader, writer = os.pipe()
    os.close(reader)
    ran = subprocess.run([*COMMAND, *command.split()], input=b"\nf\n", stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (141, b"")


def test_streams_that_were_never_open():
    ran = subprocess.run(["sh", "-c", '"$@" <&- >&-', "sh", *COMMAND, "rules"], stderr=subprocess.PIPE)
    assert (ran.returncode, ran.stderr) == (0, b"")


@pytest.mark.parametrize(
    "work",
    [
        "interrupt()",
        "ctypes.CFUNCTYPE(None)(interrupt)(); time.sleep(30)",
        "try: interrupt()\n    except KeyboardInterrupt: raise SystemError('as compiled code does')",
    ],
)
def test_ctrl_c_wherever_it_lands(work):
    script = f"""
import ctypes, signal, time
from caribbean_stud.cli import stopping
signal.signal(signal.SIGINT, signal.default_int_handler)
def interrupt(): signal.raise_signal(signal.SIGINT)
def command():
    {work}
stopping.run(command)
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=20)
    assert (ran.returncode, ran.stderr) == (130, b"")
