"""Every use of the database, with 1,000, 100,000 and a million stored rounds."""

import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import httpx
import psutil

from benchmarks import big_casino
from benchmarks.measure import COMMAND, Row, command_seconds, duration, seconds, timed
from caribbean_stud import Casino
from caribbean_stud.casino import history
from caribbean_stud.casino.coach import review
from stress.harness import ServerProcess

SIZES = (1000, 100_000, 1_000_000)


def play_round(casino: Casino, player: int) -> None:
    scene = casino.bet(player, casino.sit(player).table.commitment, 1, jackpot=True)
    assert scene.table.round
    casino.act(player, scene.table.round.id, "raise")


def play_over_http(api: httpx.Client) -> None:
    bet = {"commitment": api.post("/table").json()["table"]["commitment"], "ante": 1}
    round = api.post("/table/bet", json=bet).json()["table"]["round"]["id"]
    api.post("/table/act", json={"round": round, "action": "raise"}).raise_for_status()


def whole_process(*arguments: str) -> str:
    """Its time and peak memory."""
    start, peak = time.perf_counter(), 0
    with psutil.Popen([COMMAND, *arguments], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.01)
    assert process.returncode == 0
    return f"{duration(time.perf_counter() - start)}, {peak >> 20} MB"


def measure(db: Path) -> Iterator[tuple[str, str]]:
    with Casino.open(db) as casino:
        player = casino.players.profile()
        code = casino.players.make_link(player)
        yield "A durable round, Python", duration(seconds(partial(play_round, casino, player), 300))
        page = seconds(lambda: list(history.entries(casino.db, player, 20)), 50)
        yield "A page of history, Python", duration(page)
        yield "The review, Python", duration(seconds(lambda: review.review(casino.db, player), 3))
    with ServerProcess(db) as server, httpx.Client(base_url=f"{server.url}/api", timeout=600, trust_env=False) as api:
        api.post("/session/link", json={"code": code}).raise_for_status()
        yield "A durable round, HTTP (3 requests)", duration(seconds(partial(play_over_http, api), 50))
        for job, path, repeats in (
            ("A page of history", "/history", 50),
            ("A replay", "/history/500", 50),
            ("The review with its mistakes", "/review", 3),
            ("The review's chart", "/review/chart", 1),
        ):
            yield f"{job}, HTTP", duration(seconds(lambda path=path: api.get(path).raise_for_status(), repeats))
    for command in ("history", "verify 500"):
        yield f"`{command}`", duration(command_seconds(*command.split(), f"--db={db}", repeats=3))
    for command in ("play", "review", "audit", "history --csv", "history --json", "verify --all"):
        yield f"`{command}`", whole_process(*command.split(), f"--db={db}")


def run() -> Iterator[Row]:
    columns = []
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            db = Path(folder, "casino.db")
            big_casino.build(db, size)
            columns.append({"The file": f"{db.stat().st_size / 1e6:.0f} MB"} | dict(measure(db)))
            if size == 100_000:
                with Casino.open(db) as casino:
                    player = casino.players.profile()
                    parts = (review.review, review.costliest_mistakes, review.course)
                    taken = seconds(lambda: [part(casino.db, player) for part in parts], 3)  # noqa: B023
                yield timed("The whole review of 100,000 rounds", taken, 1)
    for job in columns[0]:
        yield Row(job, " / ".join(column[job] for column in columns))
