"""The simulator, through `simulate()`, beside the C baseline."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from llvmlite.binding import get_host_cpu_features

from benchmarks.measure import Row, baseline, command_seconds, seconds, timed
from caribbean_stud import Rules, simulate

AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2"}
POSTED = Rules.load().with_changes(
    max_round_payout=50,
    jackpot={
        "compulsory": True,
        "fixed_prizes_from": "house",
        "pays": {"straight_flush": "10% up to 5,000"},
        "envy": {"straight_flush": 300, "royal_flush": 1000},
    },
)
JOBS = {
    "one seat": {"rounds": 200_000_000},
    "jackpot": {"rounds": 200_000_000, "jackpot": True},
    "two cores": {"rounds": 600_000_000, "workers": 2},
    "seven seats": {"rounds": 20_000_000, "seats": 7},
    "exchange": {"rules": "oasis", "rounds": 50_000_000},
    "posted": {"rules": POSTED, "rounds": 20_000_000, "seats": 7},
    "seven jackpots": {"rounds": 20_000_000, "seats": 7, "jackpot": True},
    "sharing": {"rounds": 800_000, "seats": 7, "share_cards": True},
}


def rates() -> dict[str, float]:
    """Rounds a second: the best of three, taken in turns so that a slow spell can't favour one job."""
    for job in JOBS.values():
        simulate(**job | {"rounds": 1})
    best = dict.fromkeys(JOBS, 0.0)
    for seed in range(3):
        for name, job in JOBS.items():
            start = time.perf_counter()
            simulate(**{"workers": 1, **job}, seed=seed)
            best[name] = max(best[name], job["rounds"] / (time.perf_counter() - start))
    return best


def rows(held: str, environment: dict[str, str]) -> Iterator[Row]:
    """Numba picks its instructions when it is imported, so each choice has a process of its own."""
    command = [sys.executable, "-m", "benchmarks.bench_simulation"]
    rate = json.loads(subprocess.check_output(command, env=os.environ | environment, cwd=Path(__file__).parents[1]))
    theirs, one = baseline()["rounds_per_s"], rate["one seat"]

    def row(job: str, measured: str, ratio: float, must: float, aim: float, form: str = "{:.3g} x") -> Row:
        targets = f"{form.format(must)} (aim {form.format(aim)})"
        return Row(job + held, measured.format(form.format(ratio)), targets, ratio >= must)

    hands, shared, jackpot = 7 * rate["seven seats"], rate["sharing"], rate["jackpot"]
    yield row("One seat, one core", f"{one / 1e6:.0f} M rounds/s, {{}} the baseline", one / theirs, 2, 3)
    yield row("Seven seats, one core", f"{hands / 1e6:.0f} M hands/s, {{}} the baseline", hands / theirs, 1, 2)
    yield Row(
        f"Seven seats sharing cards, one core{held}",
        f"{shared / 1e6:.2f} M rounds/s, 1 for every {theirs / shared:.0f} of the baseline's",
        "1 for 300 (aim 1 for 100)",
        shared * 300 >= theirs,
    )
    two = rate["two cores"]
    yield row("Two cores over one", f"{two / 1e6:.0f} M rounds/s, {{}}", two / one, 1.8, 1.95)
    measured = f"{jackpot / 1e6:.0f} M rounds/s, {{}} of the rate without"
    yield row("With the jackpot", measured, jackpot / one, 0.8, 0.95, "{:.0%}")
    posted, exchange = rate["posted"], rate["exchange"]
    measured = f"{posted / 1e6:.0f} M rounds/s, {{}} of the rate on the usual rules"
    yield row("Seven seats, a round's cap and envy", measured, posted / rate["seven jackpots"], 0.8, 0.95, "{:.0%}")
    measured = f"{exchange / 1e6:.0f} M rounds/s, {{}} the baseline"
    yield row("With an exchange, one seat, one core", measured, exchange / theirs, 1 / 25, 1 / 4)


def run() -> Iterator[Row]:
    yield Row("The baseline, one seat, one core", f"{baseline()['rounds_per_s'] / 1e6:.1f} M rounds/s")
    yield from rows("", {})
    if get_host_cpu_features().get("avx2"):
        yield from rows(", held to AVX2", AVX2)
    yield timed("`simulate()`, 1,000 rounds", seconds(lambda: simulate(rounds=1000)))
    yield timed("`simulate --rounds 1e6`, whole process", command_seconds("simulate", "--rounds=1e6", repeats=3))


if __name__ == "__main__":
    print(json.dumps(rates()))
