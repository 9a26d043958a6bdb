"""Compiles kernels with Numba when they are first needed, and keeps them on disk where it can.

What is on disk is tied to the source files in the kernel's own folder. So a kernel takes as an argument
whatever comes from outside that folder.
"""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, cast

lazy import numba

from caribbean_stud.game.errors import StudError
from caribbean_stud.odds.counting.store import sources
lazy from caribbean_stud.odds.counting.kernel_cache import CheckedCache

_BACKGROUND = "caribbean-stud warm-up"
_log = logging.getLogger(__name__)


class Kernel[**P, R]:
    """A function that runs as machine code, without the GIL."""

    def __init__(self, plain: Callable[P, R]) -> None:
        self.plain = plain
        # Read on import: an upgrade may have replaced the files by the time that this is compiled.
        self.sources = sources(Path(plain.__code__.co_filename).parent)

    def __call__(self, *arguments: P.args, **keywords: P.kwargs) -> R:
        try:
            return self.compiled(*arguments, **keywords)(*arguments, **keywords)
        except SystemError as wrapped:  # Numba wraps a Ctrl-C that is heard while it hands back an array.
            cause: BaseException = wrapped
            while cause.__cause__:
                cause = cause.__cause__
            raise cause from None

    def compiled(self, *arguments: P.args, **_: P.kwargs) -> Callable[P, R]:
        """For arguments of these types."""
        require_numba()
        return cast("Callable[P, R]", _compile(self, tuple(map(numba.typeof, arguments))))


@cache
def require_numba() -> None:
    if not find_spec("numba"):
        raise StudError(
            "this needs the library Numba, which isn't installed: "
            "play, the coach, advice and par sheets for the upcard alone all work without it"
        )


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
def _compile(kernel: Kernel[..., Any], types: tuple[Any, ...]) -> Any:
    dispatcher: Any = numba.njit(nogil=True, error_model="numpy")(kernel.plain)
    with suppress(RuntimeError):  # No folder is writable.
        dispatcher._cache = CheckedCache(kernel.plain, kernel.sources, on_miss=_announce)
    dispatcher.compile(types)
    dispatcher.disable_compile()
    return dispatcher


def _announce() -> None:
    if threading.current_thread().name != _BACKGROUND:
        _say_once("Compiling the odds engine. This takes a few seconds, on the first run only.")


_say_once = cache(_log.warning)
