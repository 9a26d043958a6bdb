"""Episodes a second beside Gymnasium's Blackjack-v1, and the time to score a policy exactly."""

import time
from collections.abc import Callable, Iterator

import gymnasium
import numpy as np

from benchmarks.measure import Row, timed
from caribbean_stud.gym import evaluate, policy_of

STUD = "caribbean_stud.gym:CaribbeanStud-v0"
TABLES = 16_384


def single(name: str, **settings: str) -> Callable[[], int]:
    """Random actions, drawn beforehand, through the wrappers that `make` adds."""
    env = gymnasium.make(name, **settings)
    env.reset(seed=1)
    actions = np.random.default_rng(1).integers(env.action_space.n, size=4000).tolist()

    def play() -> int:
        episodes = 0
        for action in actions:
            if env.step(action)[2]:
                episodes += 1
                env.reset()
        return episodes

    return play


def vector(tables: int, **settings: str) -> Callable[[], int]:
    envs = gymnasium.make_vec(STUD, tables, **settings)
    envs.reset(seed=1)
    actions = np.random.default_rng(1).integers(envs.single_action_space.n, size=(100 * TABLES // tables, tables))
    return lambda: sum(np.count_nonzero(envs.step(each)[2]) for each in actions)


def rate(play: Callable[[], int]) -> float:
    start = time.process_time()
    return play() / (time.process_time() - start)


def run() -> Iterator[Row]:
    jobs = {
        "`Blackjack-v1`": (single("Blackjack-v1"), None),
        "One environment": (single(STUD), 2),
        "One environment, `oasis`": (single(STUD, rules="oasis"), 2),
        "1,024 in the vector form": (vector(1024), 200),
        f"{TABLES:,} in the vector form": (vector(TABLES), 200),
        f"{TABLES:,} in the vector form, `oasis`": (vector(TABLES, rules="oasis"), 200),
    }
    rates = np.median([[rate(play) for play, _ in jobs.values()] for _ in range(5)], 0)
    for (job, (_, target)), episodes, times in zip(jobs.items(), rates, rates / rates[0], strict=True):
        measured = f"{episodes:,.0f} episodes/s, {times:.1f} x"
        yield Row(job, measured, f"{target} x", times >= target) if target else Row(job, measured)
    for job, policy, rules in [
        ("optimal play", policy_of(), None),
        ("optimal play, `oasis`", policy_of(rules="oasis"), "oasis"),
        ("random play, `oasis`", lambda seen: np.full((len(seen), 7), 1 / 7), "oasis"),
    ]:
        start = time.process_time()
        evaluate(policy, rules)
        yield timed(f"`evaluate`, {job}", time.process_time() - start)
