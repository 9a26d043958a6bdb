import io
import os
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import Phase, settings

from caribbean_stud import Rules
from caribbean_stud.casino.service import Casino
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.casino.table.sources import Sources
from caribbean_stud.cli.app import main
from caribbean_stud.cli.terminal.output import console
from caribbean_stud.cli.terminal.table_dialogue import TableDialogue
from tests.serving import Bot, Server
from tests.tabletop import Clock, Stack

# Shrinking a failure of a whole table takes minutes.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=100, phases=[Phase.explicit, Phase.generate]
)
settings.load_profile("seeded")


os.environ["XDG_CACHE_HOME"] = str(Path(__file__).parents[1] / ".pytest_cache" / "user")  # Not the user's own.


class Ran(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def db(tmp_path, monkeypatch):
    """No test touches the user's own casino."""
    path = tmp_path / "casino.db"
    monkeypatch.setenv("CARIBBEAN_STUD_DB", str(path))
    return path


@pytest.fixture
def run(capsys, monkeypatch):
    """Run the command in this process: run("settle", ..., typed="10\\n")."""

    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "argv", ["caribbean-stud", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        console.cache_clear()
        with pytest.raises(SystemExit) as stop:
            main()
        return Ran(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def stack():
    """Stack the next deal: stack(hand, ..., dealer). Later deals are fair again."""
    return Stack()


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def casino(db, stack, clock):
    """Its time stands still, but for `clock.advance`."""
    with Casino(Database(db), sources=Sources(deck=stack.deal, date=clock, stopwatch=clock)) as casino:
        yield casino


@pytest.fixture
def at_terminal(casino, capsys, monkeypatch):
    """Play at the terminal table of `casino`, whose decks can be stacked, and return what it printed."""

    def play(typed, rules=None):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        console.cache_clear()
        TableDialogue(casino, casino.players.profile(), Rules.load(rules), repeatable=False).run()
        return capsys.readouterr().out

    return play


@pytest.fixture
def server(db, stack):
    server = Server(db, stack, host_names=["stud.test"])
    yield server
    server.stop()


@pytest.fixture
def bot(server):
    """Seat another API player: bot(), or bot("Ann", table_id)."""
    with ExitStack() as bots:
        yield lambda name=None, table=None: bots.push(Bot(server.url, name, table))
