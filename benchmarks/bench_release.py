"""What users wait for, as a ratio to release 1.0, which is taken from git and run turn about with this one."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import httpx

from benchmarks.measure import Row, duration, seconds
from stress import load, release
from stress.harness import ServerProcess

SETTLE = ("settle", "As Kd Jh 8c 3s", "--dealer=2c 2d 5h 7s 9d", "--ante=5")
EXPORTED, REVIEWED = 200_000, 1_000_000


def python(*arguments: str) -> list[str]:
    return [sys.executable, "-m", *arguments]


class Release(NamedTuple):
    folder: Path
    env: dict[str, str]

    def time(self, *arguments: str) -> float:
        """Of a whole command."""
        start, command = time.perf_counter(), python("caribbean_stud", *arguments)
        subprocess.run(
            command, env=self.env, cwd=self.folder, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        )
        return time.perf_counter() - start

    def time_to_prompt(self) -> float:
        start, command = time.perf_counter(), python("caribbean_stud", "play", "--db=play.db")
        pipe, shown = subprocess.PIPE, b""
        with subprocess.Popen(command, env=self.env, cwd=self.folder, stdin=pipe, stdout=pipe, bufsize=0) as table:
            assert table.stdout
            while b"Ante" not in shown.rpartition(b"\n")[2]:
                shown += (more := table.stdout.read(4096))
                assert more, shown
            taken = time.perf_counter() - start
            table.communicate(b"q\n")
        return taken

    def build(self, rounds: int) -> tuple[Path, str]:
        """A casino with so long a history, and a code that signs its player in."""
        path = self.folder / f"{rounds}.db"
        command = python("benchmarks.big_casino", str(path), str(rounds))
        return path, subprocess.check_output(command, env=self.env, cwd=Path(__file__).parents[1], text=True).strip()

    def time_review(self, db: Path, code: str) -> list[float]:
        """Over HTTP: the figures, and the chart."""
        with (
            ServerProcess(db, env=self.env) as server,
            httpx.Client(base_url=f"{server.url}/api", timeout=600, trust_env=False) as api,
        ):
            api.post("/session/link", json={"code": code}).raise_for_status()

            def get(path: str) -> None:
                api.get(path).raise_for_status()

            return [seconds(partial(get, path), 2) for path in ("/review", "/review/chart")]


def installed(folder: Path, env: dict[str, str]) -> Release:
    """With empty caches of its own, where the system lets them be moved."""
    folder.mkdir(exist_ok=True)
    caches = {"NUMBA_CACHE_DIR": str(folder / "numba"), "XDG_CACHE_HOME": str(folder / "cache")}
    fresh = Release(folder, {name: value for name, value in env.items() if name != "PYTHONDONTWRITEBYTECODE"} | caches)
    fresh.time(*SETTLE)
    return fresh


def turn_about(both: list[Release], job: Callable[[Release], float], repeats: int) -> list[float]:
    """Each release's median, after one run to warm up."""
    times = [[job(each) for each in both] for _ in range(1 + repeats)]
    return [statistics.median(each[1:]) for each in zip(*times, strict=True)]


def quicker(job: str, old: float, new: float, must: float) -> Row:
    measured = f"{old / new:.2f} times as fast ({duration(old)}, now {duration(new)})"
    return Row(job, measured, f"{must:g} times", old / new >= must)


def commands(both: list[Release]) -> Iterator[Row]:
    def times(*arguments: str, repeats: int = 5) -> list[float]:
        return turn_about(both, lambda each: each.time(*arguments), repeats)

    def beside_settle(job: str, taken: list[float], most: float) -> Row:
        old, new = (each / base for each, base in zip(taken, settle, strict=True))
        return Row(job, f"{new:.1f} times `settle` (was {old:.1f})", f"{most:g} at most", new <= most)

    settle = times(*SETTLE, repeats=7)
    yield beside_settle("The first `analyze`", [each.time("analyze") for each in both], 10)
    for command in ("analyze", "jackpot", "strategies", "risk --bankroll=1000 --ante=10 --rounds=100"):
        yield beside_settle(f"`{command.split()[0]}`", times(*command.split(), repeats=3), 2)
    yield quicker("`settle`", *settle, must=1)
    yield quicker("`advise`", *times("advise", "As Kd Jh 8c 3s", "--dealer=Qh"), must=1)
    yield quicker("`play`, to its first prompt", *turn_about(both, Release.time_to_prompt, 5), must=1)
    yield quicker("`--help`", *times("--help"), must=1)
    yield quicker("`analyze --report`", *times("analyze", "--report=report.html", repeats=3), must=2)


def server(old: Release, new: Release) -> Iterator[Row]:
    was, now = load.find_limits(old.folder, 10, old.env), load.find_limits(new.folder, 10)
    for job, key in (("The server's ceiling, actions a second", "ceiling"), ("Full tables held", "tables_held")):
        ratio = now[key] / max(was[key], 1)
        yield Row(job, f"{ratio:.2f} times as many ({was[key]:,}, now {now[key]:,})", "2 times", ratio >= 2)
    yield quicker("The server's CPU time for an action", was["cpu_ms"] / 1000, now["cpu_ms"] / 1000, 2)


def records(both: list[Release]) -> Iterator[Row]:
    with ThreadPoolExecutor() as builders:
        sizes = (1000, EXPORTED, REVIEWED)
        small, exported, large = [[builders.submit(each.build, size) for each in both] for size in sizes]
    for command in ("history --json", "history --csv", "verify --all"):
        old, new = (
            (
                each.time(*command.split(), f"--db={many.result()[0]}")
                - each.time(*command.split(), f"--db={few.result()[0]}")
            )
            / (EXPORTED - 1000)
            for each, many, few in zip(both, exported, small, strict=True)
        )
        yield quicker(f"`{command}`, each round, on {os.process_cpu_count()} cores", old, new, 3)
    was, now = (each.time_review(*built.result()) for each, built in zip(both, large, strict=True))
    short = both[1].time_review(*small[1].result())
    for job, old, new, least in zip(("review", "review's chart"), was, now, short, strict=True):
        yield quicker(f"The {job}, a million rounds", old, new, 4)
        yield Row(f"The {job}, a million rounds against a thousand", f"{new / least:.2f} times as long")


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        old = installed(Path(scratch, "old"), release.install(Path(scratch, "old")))
        new = installed(Path(scratch, "new"), dict(os.environ))
        yield from commands([old, new])
        yield from server(old, new)
        yield from records([old, new])
