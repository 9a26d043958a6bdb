"""Timing, and the C yardstick."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

COMMAND = str(Path(sys.executable).with_name("caribbean-stud"))


class Row(NamedTuple):
    job: str
    measured: str
    target: str = ""
    met: bool | None = None


@cache
def baseline() -> dict[str, float]:
    """What baseline.c prints on this machine, now: the best of three runs."""
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "baseline")
        source = Path(__file__).with_name("baseline.c")
        subprocess.run(["cc", "-O3", "-march=native", source, "-o", program], check=True)
        runs = [json.loads(subprocess.check_output([program])) for _ in range(3)]
    return {key: (max if key.endswith("per_s") else min)(run[key] for run in runs) for key in runs[0]}


def seconds(job: Callable[[], object], repeats: int = 7) -> float:
    """The median time of a job, after one run to warm up."""
    job()
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def command_seconds(*arguments: str, repeats: int = 7) -> float:
    """The median time of the whole process."""
    return seconds(lambda: subprocess.run([COMMAND, *arguments], check=True, capture_output=True), repeats)


def duration(taken: float) -> str:
    scale, unit = (1, "s") if taken >= 1 else (1e3, "ms") if taken >= 1e-3 else (1e6, "µs")
    return f"{taken * scale:.3g} {unit}"


def timed(job: str, taken: float, limit: float | None = None) -> Row:
    return Row(job, duration(taken), duration(limit), taken <= limit) if limit else Row(job, duration(taken))
