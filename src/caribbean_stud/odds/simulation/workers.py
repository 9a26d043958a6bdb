"""Plays batches here, on threads or on any executor, and hands them back in order."""

import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor

from caribbean_stud.odds.simulation.batches import Batch, Played, play_batch
from caribbean_stud.odds.simulation.plan import Plan

_BATCHES_A_WORKER = 3  # So that nobody idles behind one slow batch.


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_all(plan: Plan, batches: Iterable[Batch], workers: int, executor: Executor | None) -> Generator[Played]:
    """Closing it cancels whatever has not started."""
    if executor:
        yield from _in_order(plan, batches, workers, executor)
    elif workers == 1:
        yield from (play_batch(plan, batch) for batch in batches)
    else:
        play_batch(plan, Batch(0, 1))  # Compile once, where Ctrl-C can reach.
        with ThreadPoolExecutor(workers, "caribbean-stud") as threads:
            yield from _in_order(plan, batches, workers, threads)


def _in_order(plan: Plan, batches: Iterable[Batch], workers: int, executor: Executor) -> Iterator[Played]:
    waiting: deque[Future[Played]] = deque()
    try:
        for batch in batches:
            waiting.append(executor.submit(play_batch, plan, batch))
            if len(waiting) >= _BATCHES_A_WORKER * workers:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()
