"""Every strategy and every odds command, on the default table / on an awkward one."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.measure import Row, command_seconds, duration, seconds
from caribbean_stud import Category, analyze, risk, simulate
from caribbean_stud.odds.strategy import STRATEGIES

AWKWARD = """
extends = "progressive"
max_payout = 777
raise_pays = { high_card = "1 to 2", pair = "3 to 2", straight = "9 to 2", royal_flush = 5000 }
jackpot = { bet = 0.25, contribution = "61.5%", pays = { three_of_a_kind = 2, straight = 5, four_of_a_kind = "1%" } }
bonus_pays = { four_of_a_kind = "901 to 2", straight_flush = 1000, royal_flush = 10000 }
"""
COMMANDS = (
    "analyze --ante=10",
    "analyze --ante=10 --known-cards=3",
    "analyze --ante=10 --report=FOLDER/par.html",
    "strategies --ante=10",
    "jackpot",
    "risk --ante=10 --bankroll=1000 --rounds=1000 --plot=FOLDER/fan.png",
    "simulate --ante=10 --rounds=1e8 --jackpot",
    "simulate --ante=10 --rounds=1e7 --jackpot --seats=7",
    "simulate --ante=10 --rounds=1e6 --jackpot --seats=7 --share-cards",
)


def own_strategy(ranks: tuple[int, ...], category: Category, upcard: int) -> bool:
    return category > Category.HIGH_CARD or upcard in ranks


def by_strategy(job: Callable[..., object], rules: str) -> str:
    """From the quickest to the slowest of the named strategies and a threshold."""
    times = [seconds(partial(job, rules, ante=10, strategy=name), 3) for name in (*STRATEGIES, "AKQ92")]
    return f"{duration(min(times))} to {duration(max(times))}"


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        awkward = Path(folder, "awkward.toml")
        awkward.write_text(AWKWARD)
        tables = ("progressive", str(awkward))
        for name, job in (
            ("`analyze()`", analyze),
            ("`risk()`, 1,000 rounds", partial(risk, bankroll=1000, rounds=1000)),
            ("`simulate()`, 10 million rounds", partial(simulate, rounds=10**7)),
        ):
            yield Row(f"{name}, by strategy", " / ".join(by_strategy(job, rules) for rules in tables))
        times = (seconds(partial(analyze, rules, strategy=own_strategy), 3) for rules in tables)
        yield Row("`analyze()` of a new Python function", " / ".join(map(duration, times)))
        for command in COMMANDS:
            words = [word.replace("FOLDER", folder) for word in command.split()]
            times = (command_seconds(*words, f"--rules={rules}", repeats=1) for rules in tables)
            yield Row(f"`{command.replace(' --ante=10', '').replace('FOLDER/', '')}`", " / ".join(map(duration, times)))
