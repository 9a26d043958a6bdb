"""The odds lab over HTTP, and a table beside it."""

import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from benchmarks.measure import Row, seconds, timed
from tests.serving import Bot, Server

PRESET = {"extends": "progressive"}
LONG_SITTING = {"bankroll": 10_000, "ante": 10, "rounds": 50_000}
_edits = count(1)


def one_pay() -> dict[str, Any]:
    """Like every table here, it is new each time, so that no cache has seen it."""
    return {"rules": PRESET | {"raise_pays": {"flush": f"{500 + next(_edits)} to 100"}}}


def everything() -> dict[str, Any]:
    """Fractional pays that move the close decisions, a cap, both side bets, a new strategy and a comparison."""
    edit = next(_edits)
    jackpot = {"bet": "0.37", "seed": 977 + edit, "contribution": "61.5%", "pays": {"straight": 3, "flush": "0.1%"}}
    pays = dict.fromkeys(("high_card", "pair", "two_pair", "trips", "straight", "flush"), f"{edit} to 997")
    bonus = {"straight_flush": "401 to 2", "royal_flush": 10**6}
    rules = PRESET | {"max_payout": 333 + edit, "raise_pays": pays, "jackpot": jackpot, "bonus_pays": bonus}
    return {"rules": rules, "ante": "13.37", "meter": 10**9, "strategy": "AKQ92", "compare_with": PRESET}


@contextmanager
def repeating(url: str, job: Callable[[Bot], object]) -> Iterator[None]:
    """Another visitor does the job over and over, within the rate limit."""
    done = threading.Event()

    def repeat() -> None:
        visitor = Bot(url)
        while not done.wait(0.02):
            job(visitor)
        visitor.close()

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder, "casino.db"))
        try:
            yield from _measure(server.url)
        finally:
            server.stop()


def _measure(url: str) -> Iterator[Row]:
    me = Bot(url)

    def edit(table: Callable[[], dict[str, Any]]) -> float:
        return seconds(lambda: me.ok("/lab/sheet", **table()), 21)

    def table_action() -> float:
        return seconds(lambda: (me.bet("1"), me.act("fold")), 41)

    start = time.perf_counter()
    me.ok("/lab/sheet")
    yield timed("The first par sheet, which starts the worker", time.perf_counter() - start)
    yield timed("An edited paytable: one pay", edit(one_pay), 0.1)
    yield timed("An edited paytable: everything, compared with a preset", edit(everything), 0.1)
    oasis = ({"extends": "oasis", "raise_pays": {"flush": flush}} for flush in count(6))
    yield timed("An edited paytable with an exchange", seconds(lambda: me.ok("/lab/sheet", rules=next(oasis)), 3))
    yield timed("A hand", seconds(lambda: me.ok("/lab/hand", hand="As Kd Jh 8c 3s", dealer="Qd", seen="2c 9h")))
    yield timed("The ace-king chart", seconds(lambda: me.ok("/lab/ace-king", **one_pay())))
    yield timed("Risk and its chart: 500 rounds", seconds(lambda: me.ok("/lab/risk", bankroll=100, rounds=500), 3))
    yield timed("Risk and its chart: 50,000 rounds", seconds(lambda: me.ok("/lab/risk", **LONG_SITTING), 3))
    yield timed("A round at a table, with the lab idle", table_action())
    with repeating(url, lambda visitor: visitor.ok("/lab/risk", **LONG_SITTING)):
        yield timed("An edited paytable, during long risk jobs", edit(everything), 0.1)
        with repeating(url, lambda visitor: visitor.ok("/lab/sheet", **everything())):
            yield timed("A round at a table, with both lab workers busy", table_action())
    me.close()
