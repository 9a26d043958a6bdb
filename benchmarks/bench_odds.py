"""The exact odds, beside the C baseline."""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import batched, count

import numpy as np

from benchmarks.measure import COMMAND, Row, baseline, command_seconds, duration, seconds, timed
from caribbean_stud import Money, Rules, advise, analyze, rank_hands, risk
from caribbean_stud.game.cards import CARDS, format_cards
from caribbean_stud.odds.analysis import optimal_edge
from caribbean_stud.odds.counting.counts import advantages
from caribbean_stud.odds.counting.pricing import Stakes
from caribbean_stud.odds.counting.whole_game import count_afresh
from caribbean_stud.odds.warm_up import warm_up

# A child's peak memory starts from its parent's, so a small process starts the command.
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def faster(job: str, ours: float, theirs: float, times: float) -> Row:
    measured = f"{duration(ours)}, {theirs / ours:,.{2 if theirs < 10 * ours else 0}f} x the baseline"
    return Row(job, measured, f"{times:,} x", ours * times <= theirs)


def first_run(*arguments: str) -> float:
    with tempfile.TemporaryDirectory() as empty:
        start = time.perf_counter()
        environment = os.environ | {"NUMBA_CACHE_DIR": empty, "XDG_CACHE_HOME": empty, "HOME": empty}
        subprocess.run([COMMAND, *arguments], env=environment, check=True, capture_output=True)
        return time.perf_counter() - start


def par_sheets() -> Iterator[Row]:
    whole = baseline()["analysis_s"]
    stakes = Stakes.read(None, None)
    counting = seconds(lambda: count_afresh(stakes.rules.qualifier, 1, advantages(stakes)))
    yield faster("Counting the whole game, once for each installation", counting, whole, 2000)
    for options, times, most in (((), 100, 400), (("--rules=oasis",), 60, 600)):
        name = " ".join(("analyze", *options))
        yield faster(f"`{name}` again, whole process", command_seconds("analyze", *options, repeats=3), whole, times)
        peak = int(subprocess.check_output([sys.executable, "-c", PEAK, COMMAND, "analyze", *options]))
        megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
        yield Row("Its peak memory", f"{megabytes:.0f} MB", f"{most} MB", megabytes < most)
    yield timed(
        "`analyze` with aces and kings marked, whole process", command_seconds("analyze", "--marked=AK", repeats=3)
    )

    fresh = count(random.randrange(101, 2000))  # Answers are remembered from one run to the next.

    def new_table() -> Rules:
        """No cache has seen it."""
        number = next(fresh)
        pays = {"high_card": f"{number} to 100", "pair": f"{number} to 100", "flush": number}
        return Rules.load().with_changes(raise_pays=pays, max_payout=5000, jackpot={"seed": 100 * number})

    yield timed("Another paytable, with a new cap and jackpot", seconds(lambda: analyze(new_table())), 0.02)
    cents, capped = count(100), new_table()
    edges = seconds(lambda: [optimal_edge(capped, Money.from_cents(next(cents))) for _ in range(100)], 3)
    yield timed("The edge alone, at another ante", edges / 100)
    for known in range(2, 6):
        taken = command_seconds("analyze", f"--known-cards={known}", repeats=3)
        yield timed(f"`analyze --known-cards {known}`, whole process", taken, 3)


def starting() -> Iterator[Row]:
    settle = command_seconds("settle", "AsKdJh8c3s", "--dealer=2c2d5h6h9s", "--ante=10")
    runs = [(f"`{name}`", command_seconds(name), 2) for name in ("analyze", "jackpot", "strategies")]
    for job, taken, most in (*runs, ("The first `analyze` after installing", first_run("analyze"), 10)):
        measured = f"{duration(taken)}, {taken / settle:.1f} x `settle`"
        yield Row(f"{job}, beside `settle`", measured, f"{most} x", taken <= most * settle)


def hands() -> Iterator[Row]:
    draw = random.Random(1)
    deals = [draw.sample(CARDS, 6) for _ in range(8000)]
    texts = [(format_cards(deal[:5]), str(deal[5])) for deal in deals]
    unseen = batched(texts, 1000, strict=True)  # Counts are cached, so no deal is asked about twice.
    each = seconds(lambda: [advise(hand, upcard).action for hand, upcard in next(unseen)]) / 1000
    yield faster("`advise()`, text in", each, baseline()["decision_s"], 4)
    hints = seconds(lambda: [advise(hand, upcard, rules="oasis") for hand, upcard in texts[:50]]) / 50
    yield timed("`advise()` of all seven plays, with an exchange", hints, 0.02)
    yield timed("`advise`, whole process", command_seconds("advise", "AsKdJh8c3s", "--dealer=Qd"))

    decks = np.random.default_rng(1).permuted(np.tile(np.arange(52, dtype=np.uint8), (10**6, 1)), axis=1)
    for kind, least in (("uint8", 1), ("int64", 0.6)):
        cards = decks[:, :5].astype(kind)
        taken = seconds(lambda cards=cards: rank_hands(cards), 21)
        yield faster(f"`rank_hands`, a million hands as {kind}", taken, 1e6 / baseline()["hands_per_s"], least)


def sittings() -> Iterator[Row]:
    taken = seconds(lambda: risk(bankroll=10_000, ante=10, rounds=10_000))
    yield timed("`risk()`, 10,000 rounds from 1,000 antes", taken, 2)
    taken = command_seconds("risk", "--bankroll=10000", "--ante=10", "--rounds=10000", repeats=3)
    yield timed("The same, whole process", taken, 2)
    capped = Rules.load().with_changes(max_payout=5000)
    taken = seconds(lambda: risk(capped, bankroll=333_330, ante="333.33", rounds=10_000), 3)
    yield timed("`risk()` as long, with a cap of 5,000 on antes of 333.33", taken, 2)
    taken = first_run("risk", "--bankroll=300", "--ante=10", "--rounds=100")
    yield timed("The first `risk` after installing, which compiles the most", taken, 15)


def run() -> Iterator[Row]:
    warm_up().join()
    yield from par_sheets()
    yield from starting()
    yield from hands()
    yield from sittings()
