import io
import sys
from typing import NamedTuple

import pytest
from hypothesis import settings

from caribbean_stud.cli.app import main
from caribbean_stud.cli.output import console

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
