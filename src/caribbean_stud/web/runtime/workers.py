"""Runs heavy sums in a second, low-priority process, so that they never stall a table."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial

from caribbean_stud.casino.errors import LimitError
from caribbean_stud.web.limits import LAB_JOBS_WAITING


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Threads of linear algebra wait for each other: with a core busy, 20 ms becomes 300.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if hasattr(os, "nice"):
        os.nice(10)

    def leave_with_the_server() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(0)

    threading.Thread(target=leave_with_the_server, daemon=True).start()


class Worker:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0

    async def run[**P, T](self, job: Callable[P, T], /, *arguments: P.args, **keywords: P.kwargs) -> T:
        """Call a module-level function in the worker, which starts on first use."""
        if self._waiting >= LAB_JOBS_WAITING:
            raise LimitError("the odds lab is busy: try again in a moment")
        pool = self._pool = self._pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start_worker)
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, partial(job, *arguments, **keywords))
        except BrokenExecutor:
            if self._pool is pool:
                self._pool = None
            raise LimitError("the odds lab stopped and is starting again: try once more") from None
        finally:
            self._waiting -= 1

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
