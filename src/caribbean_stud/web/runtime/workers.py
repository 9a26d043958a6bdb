"""Runs heavy sums in a second, low-priority process, so that they never stall a table."""

import asyncio
import multiprocessing
import os
import pickle
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from typing import Any

from caribbean_stud.casino.errors import LimitError
from caribbean_stud.casino.history.workers import follow_the_parent
from caribbean_stud.web.runtime.fairness import Gate


def _start_worker() -> None:
    follow_the_parent()
    # Threads of linear algebra wait for each other: with a core busy, 20 ms becomes 300.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if hasattr(os, "nice"):
        os.nice(10)


class Worker:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._gate = Gate(1, "jobs waiting")
        self._askers: dict[bytes, list[asyncio.Future[Any]]] = {}

    async def run[**P, T](self, job: Callable[P, T], /, *arguments: P.args, **keywords: P.kwargs) -> T:
        """Call a pure, module-level function. One run answers all who are asking the same, as a class does."""
        call = partial(job, *arguments, **keywords)
        question = pickle.dumps(call)
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        askers = self._askers.setdefault(question, [])
        askers.append(answer)
        try:
            async with self._gate.turn():
                if not answer.done():
                    result = await self._call(call)
                    for waiting in askers:
                        if not waiting.done():
                            waiting.set_result(result)
            return answer.result()
        finally:
            askers.remove(answer)
            if not askers:
                del self._askers[question]

    async def _call[T](self, call: Callable[[], T]) -> T:
        self._pool = self._pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start_worker)
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, call)
        except BrokenExecutor:
            self._pool = None
            raise LimitError("the odds lab stopped and is starting again: try once more") from None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
