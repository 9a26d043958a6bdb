"""Going through a long history on every core."""

import gc
import os
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
lazy import multiprocessing
lazy import signal
lazy import threading
lazy from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from caribbean_stud.casino.errors import LimitError
from caribbean_stud.casino.storage.database import Database

type Job[T] = Callable[[Database, range], T]
"""Works on the rounds whose numbers are in a range. It is sent to another process, so it must pickle."""

PART = 1000
WORTH_WORKERS = 10_000
"""Hands. With fewer, starting the processes would take much of the time that they save."""
_MOST_WORKERS = 8


def in_parts[T](db: Database, job: Job[T], player: int | None = None, effort: float = 1) -> Iterator[T]:
    """The job's result for each run of rounds, newest first.

    Give the `player` if it reads only theirs. `effort` is its cost for a hand, where playing one again is 1.
    """
    with db.read():
        last = db.value("SELECT max(id) FROM rounds") or 0
        hands = db.value("SELECT sum(rounds) FROM totals WHERE player_id = coalesce(?, player_id)", player) or 0
    parts = (range(max(1, end - PART), end) for end in range(last + 1, 1, -PART))
    workers = min(os.process_cpu_count() or 1, _MOST_WORKERS)
    if db.path is None or workers == 1 or hands * effort < WORTH_WORKERS:
        yield from (job(db, part) for part in parts)
        return
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker) as pool:
        try:
            yield from pool.map(partial(_on_file, db.path, job), parts, buffersize=2 * workers)
        except BrokenExecutor:
            raise LimitError("a worker process was killed, perhaps for lack of memory") from None


def _start_worker() -> None:
    follow_the_parent()
    gc.set_threshold(100_000)  # A page of rounds makes no cycles, and searching it for them is a fifth of the work.


def _on_file[T](path: Path, job: Job[T], part: range) -> T:
    with closing(Database(path, create=False)) as db:
        return job(db, part)


def follow_the_parent() -> None:
    """Make a worker process leave Ctrl-C to its parent, and end when that does, however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=wait, daemon=True).start()
