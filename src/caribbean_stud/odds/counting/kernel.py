"""Compiles kernels with Numba when they are first needed, and keeps them on disk where it can.

Numba's disk cache notices a change only in the kernel's own file. So a kernel takes every table as an
argument, and uses no function or constant from another module of ours.
"""

import logging
import threading
from collections.abc import Callable
from functools import cache
from typing import Any, cast

_BACKGROUND = "caribbean-stud warm-up"
_log = logging.getLogger(__name__)


def compiled[**P, R](kernel: Callable[P, R], /, *arguments: P.args, **_: P.kwargs) -> Callable[P, R]:
    """The kernel as machine code that releases the GIL, for arguments of these types."""
    import numba

    return cast("Callable[P, R]", _compile(kernel, tuple(map(numba.typeof, arguments))))


def run[**P, R](kernel: Callable[P, R], /, *arguments: P.args, **keywords: P.kwargs) -> R:
    return compiled(kernel, *arguments, **keywords)(*arguments, **keywords)


def in_background(job: Callable[[], object]) -> threading.Thread:
    """Start a job that compiles, without a word. If it fails, whoever needs the kernel tries again."""

    def attempt() -> None:
        try:
            job()
        except Exception:
            _log.debug("Warming up failed.", exc_info=True)

    # Not a daemon: a process that exits while LLVM is at work can crash.
    thread = threading.Thread(target=attempt, name=_BACKGROUND, daemon=False)
    thread.start()
    return thread


@cache
def _compile(kernel: Callable[..., Any], types: tuple[Any, ...]) -> Any:
    import numba
    from numba.core import event

    class Announcer(event.Listener):
        def on_start(self, _: object) -> None:
            if threading.current_thread().name != _BACKGROUND:
                _announce()

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", Announcer()):
        try:
            return numba.njit(types, nogil=True, error_model="numpy", cache=True)(kernel)
        except Exception:  # No folder is writable, or the cache is damaged. A real fault is raised again.
            return numba.njit(types, nogil=True, error_model="numpy")(kernel)


@cache
def _announce() -> None:
    _log.warning("Compiling the odds engine. This takes a few seconds, on the first run only.")
