import io
import sys
from contextlib import ExitStack
from typing import NamedTuple

import pytest
from hypothesis import settings

from caribbean_stud import Deck
from caribbean_stud.casino.service import Casino
from caribbean_stud.casino.storage import rounds
from caribbean_stud.cli.app import main
from caribbean_stud.cli.terminal.output import console
from tests.serving import Bot, Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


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
def casino(db):
    with Casino.open(db) as casino:
        yield casino


@pytest.fixture
def stack(monkeypatch):
    """Stack the next deal from inside the test: stack(hand, ..., dealer). Later deals are fair again."""
    waiting = []

    class Stacked(Deck):
        @classmethod
        def fair(cls, secret, seeds):
            return waiting.pop(0) if waiting else Deck.fair(secret, seeds)

        def __new__(cls, cards):
            return Deck(cards)

    monkeypatch.setattr(rounds, "Deck", Stacked)
    return lambda *packets: waiting.append(Deck.stacked(*packets))


@pytest.fixture
def server(db):
    server = Server(db, host_names=["stud.test"])
    yield server
    server.stop()


@pytest.fixture
def bot(server):
    """Seat another API player: bot(), or bot("Ann", table_id)."""
    with ExitStack() as bots:
        yield lambda name=None, table=None: bots.push(Bot(server.url, name, table))
