import os
import subprocess
import sys

from caribbean_stud.odds.counting.decision import COUNTER
from caribbean_stud.odds.warm_up import warm_up

DOUBLE = """
from caribbean_stud.odds.counting.kernel import run
def double(number):
    return 2 * number
print(run(double, 21))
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


def test_only_the_first_run_says_that_it_compiles_and_a_damaged_cache_is_no_obstacle(tmp_path):
    (script := tmp_path / "double.py").write_text(DOUBLE)
    first, second = (python(script, NUMBA_CACHE_DIR=str(tmp_path)) for _ in range(2))
    assert ("Compiling" in first.stderr, second.stderr, second.stdout) == (True, "", "42\n")
    next(tmp_path.rglob("*.nbi")).write_bytes(b"damaged")
    assert python(script, NUMBA_CACHE_DIR=str(tmp_path)).stdout == "42\n"


def test_a_kernel_runs_where_it_cannot_be_cached():
    assert python("-c", DOUBLE).stdout == "42\n"


def test_warming_up_compiles_the_hint():
    warm_up().join()
    assert COUNTER._compiled
