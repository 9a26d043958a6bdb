import os
import re
import runpy
import subprocess
import sys
from itertools import count
from pathlib import Path

import numba
import pytest

from caribbean_stud.odds.counting import store
from caribbean_stud.odds.counting.kernel_cache import CheckedCache

DOUBLE = """
from caribbean_stud.odds.counting.kernel import Kernel
@Kernel
def double(number):
    return 2 * number
print(double(21))
"""


def python(*arguments, **environment):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, check=True)


def test_a_hint_needs_neither_numba_nor_numpy():
    script = """
import sys
from caribbean_stud import Strategy
print(Strategy.load("optimal").decide("As Kd Jh 8c 3s", "8d"), {"numba", "numpy"} & set(sys.modules))
"""
    assert python("-c", script).stdout == "raise set()\n"


@pytest.mark.parametrize("module", ["explain", "report.ratios", "analysis", "ace_king"])
def test_words_and_result_types_load_no_heavy_library(module):
    script = f"import sys, caribbean_stud.odds.{module}; print({{'numba', 'numpy', 'matplotlib'}} & set(sys.modules))"
    assert python("-c", script).stdout == "set()\n"


def test_a_damaged_half_written_or_stale_cache_is_compiled_again_and_repaired(tmp_path):
    (script := tmp_path / "double.py").write_text(DOUBLE.replace("2 *", "FACTOR *").replace("print(double(21))", ""))

    def answer(factor=2):
        """The kernel is loaded afresh, and says whether it came from the disk."""
        plain = runpy.run_path(str(script), {"FACTOR": factor})["double"].plain
        kernel, misses = numba.njit(plain), []
        kernel._cache = CheckedCache(plain, bytes([factor]), lambda: misses.append(1))
        return kernel(21), "compiled" if misses else "loaded", Path(kernel._cache.cache_path)

    (stored,) = answer()[2].glob("double*.nbc")
    whole = stored.read_bytes()
    middle = len(whole) // 2
    for damaged in (b"", whole[:middle], whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :]):
        stored.write_bytes(damaged)
        assert [answer()[:2], answer()[:2]] == [(42, "compiled"), (42, "loaded")]
    assert [answer(3)[:2], answer(3)[:2]] == [(63, "compiled"), (63, "loaded")]
    stored.unlink()
    stored.mkdir()  # It can be neither read nor written.
    assert answer()[:2] == (42, "compiled")


@pytest.mark.slow
def test_it_compiles_and_says_so_only_at_first_and_after_an_edit_to_a_file_beside_the_kernel(tmp_path):
    (script := tmp_path / "double.py").write_text("from factor import FACTOR" + DOUBLE.replace("2 *", "FACTOR *"))
    runs = []
    for factor in (2, 2, 10):
        (tmp_path / "factor.py").write_text(f"FACTOR = {factor}")
        ran = python(script, NUMBA_CACHE_DIR=str(tmp_path))
        runs.append((ran.stdout, "Compiling" in ran.stderr))
    assert runs == [("42\n", True), ("42\n", False), ("210\n", True)]


@pytest.mark.slow
def test_a_kernel_runs_where_it_cannot_be_cached():
    assert python("-c", DOUBLE).stdout == "42\n"


def test_without_numba_the_tables_and_ordinary_commands_work_and_the_rest_says_what_it_needs(tmp_path):
    script = """
import io, sys
sys.modules["numba"] = None
import caribbean_stud as stud
from caribbean_stud.cli.app import main
from caribbean_stud.web.app import create_app
from caribbean_stud.odds.warm_up import warm_up
warm_up().join()
print(stud.advise("2h 6h 9h Jh Ks", "Ad", rules="oasis").discard, stud.analyze().house_edge)
for command in (
    "play --coach comment", "strategies", "jackpot", "risk --bankroll 300 --ante 10 --rounds 100",
    "analyze --known-cards 2", "simulate --rounds 1000",
):
    sys.argv[1:] = command.split()
    sys.stdin = io.StringIO("10\\nn\\nh\\nf\\nq\\n")
    try:
        main()
    except SystemExit as end:
        print("ended with", end.code or 0)
"""
    ran = python("-c", script, CARIBBEAN_STUD_DB=str(tmp_path / "casino.db"))
    assert ran.stdout.startswith("Ks 142031221/2718662100\n")
    assert re.findall(r"ended with (\d)", ran.stdout) == list("000022")
    assert ran.stderr.count("this needs the library Numba") == 2


def test_a_stored_count_is_used_only_if_it_is_whole_and_answers_this_question_from_this_code(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "user_cache_path", lambda _: tmp_path / "cache")
    calls = []

    def square(number):
        calls.append(number)
        return number**2

    def ask(number):
        calls.clear()
        assert store.stored(square)(number) == number**2
        return "counted" if calls else "recalled"

    assert [ask(3), ask(3)] == ["counted", "recalled"]
    (file,) = (tmp_path / "cache").iterdir()
    whole = file.read_bytes()
    for damaged in (b"", whole[:-1], whole[:-2] + bytes([whole[-2] ^ 1]) + whole[-1:]):
        file.write_bytes(damaged)
        assert [ask(3), ask(3)] == ["counted", "recalled"]
    monkeypatch.setattr(store, "sources", lambda _: b"an upgrade")
    assert [ask(3), ask(3)] == ["counted", "recalled"]
    assert {ask(number) for number in range(4, 100)} == {"counted"}
    assert len(list(file.parent.iterdir())) <= 16
    monkeypatch.setattr(store, "user_cache_path", lambda _: file / "no such folder")
    assert [ask(3), ask(3)] == ["counted", "counted"]


def test_answers_outlive_the_program_unless_their_file_is_damaged_and_only_the_latest_are_kept(tmp_path):
    def recall(*numbers):
        """Those that a new program has to work out."""
        answers, new = store.Answers(path), []
        for number in numbers:
            assert answers.recall(b"%d" % number, lambda n=number: new.append(n) or n**2) == number**2
        answers.save()
        return new

    path = tmp_path / "answers"
    assert [recall(3, 4, 3), recall(4, 5, 3)] == [[3, 4], [5]]
    path.write_bytes(path.read_bytes()[:-1])
    assert [recall(3), recall(3)] == [[3], []]
    recall(*range(10, 1010))
    assert recall(1009, 3) == [3]


def test_a_remembered_answer_is_for_one_version_of_the_code(monkeypatch, tmp_path):
    answers = store.Answers(tmp_path / "answers")
    monkeypatch.setattr(store, "_answers", lambda: answers)
    counter = count()
    assert [store.remembered(lambda: next(counter))() for _ in range(2)] == [0, 0]
    monkeypatch.setattr(store, "sources", lambda _: b"an upgrade")
    assert [store.remembered(lambda: next(counter))() for _ in range(2)] == [1, 1]


def test_a_question_that_was_asked_before_needs_no_numpy():
    script = """
import sys
from caribbean_stud import analyze
from caribbean_stud.odds.ace_king import close_decisions
print(analyze(), analyze("live"), close_decisions(), "numpy" in sys.modules)
"""
    first, again = (python("-c", script).stdout.rsplit(maxsplit=1) for _ in range(2))
    assert again == [first[0], "False"]


@pytest.mark.slow
def test_warming_up_compiles_the_kernel_of_a_long_sitting():
    script = """
from caribbean_stud import risk
from caribbean_stud.odds.counting.kernel import _compile
from caribbean_stud.odds.warm_up import warm_up
warm_up().join()
risk(bankroll=300, ante=10, rounds=10**6)
print(_compile.cache_info().misses, _compile.cache_info().hits > 1)
"""
    assert python("-c", script).stdout == "1 True\n"
