"""How the process ends. Every orderly stop unwinds as Ctrl-C does, so that files are closed whole."""

import atexit
import errno
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
lazy import ctypes
lazy from threading import Timer

lazy from caribbean_stud.casino.storage.database import close_all

INTERRUPTED, OUTPUT_CLOSED = 130, 141

if sys.platform == "win32":
    _STOPS = (signal.SIGINT, signal.SIGTERM, signal.SIGBREAK)
    _signal_self = signal.raise_signal
else:
    _STOPS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

    def _signal_self(number: int) -> None:
        os.kill(os.getpid(), number)  # Unlike `raise_signal`, this wakes the main thread from a wait.


_received: list[int] = []


def run(command: Callable[[], None]) -> None:
    """Run the process's one command, and exit as a shell expects, with no traceback for being stopped."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # It was closed before we started.
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
    sys.unraisablehook = _interrupt_again
    atexit.register(_leave)  # The first to be registered is the last to run.
    try:
        try:
            _handle_stops(_stop)
            _close_with_the_console()
            command()
        finally:
            _handle_stops(lambda number, _: _received.append(number))  # Nothing cuts the tidying up short.
    except BaseException as error:
        if output_is_closed(error) or output_is_closed(error.__context__):  # Typer and Rich turn it into exit code 1.
            sys.exit(OUTPUT_CLOSED)
        # Compiled code turns an interruption into errors of other kinds.
        if isinstance(error, KeyboardInterrupt) or (_received and not isinstance(error, SystemExit)):
            sys.exit(INTERRUPTED)
        raise


def output_is_closed(error: BaseException | None) -> bool:
    closed = errno.EINVAL if sys.platform == "win32" else errno.EPIPE
    return isinstance(error, OSError) and error.errno in (errno.EPIPE, closed) and not error.filename


def _handle_stops(handler: Callable[[int, object], None]) -> None:
    for number in _STOPS:
        if signal.getsignal(number) is not signal.SIG_IGN:  # As under nohup.
            signal.signal(number, handler)


def _stop(number: int, _: object) -> None:
    _received.append(number)
    if number == signal.SIGINT or _received.count(number) == 1:  # A closing terminal hangs up more than once.
        raise KeyboardInterrupt


def _interrupt_again(lost: sys.UnraisableHookArgs) -> None:
    """An interruption that lands in a finalizer, or in a callback from C, would be printed and forgotten."""
    if isinstance(lost.exc_value, KeyboardInterrupt) and _received:
        Timer(0.01, _signal_self, [_received.pop()]).start()
    else:
        sys.__unraisablehook__(lost)


def _close_with_the_console() -> None:
    """Windows ends the process as soon as its handlers return, so the files are closed in one."""
    if sys.platform == "win32":

        @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)
        def on_event(event: int) -> bool:
            if event not in (signal.CTRL_C_EVENT, signal.CTRL_BREAK_EVENT):
                close_all()
            return False

        ctypes.windll.kernel32.SetConsoleCtrlHandler(on_event, True)
        atexit.register(ctypes.windll.kernel32.SetConsoleCtrlHandler, on_event, False)


def _leave() -> None:
    for number, stream in ((1, sys.stdout), (2, sys.stderr)):
        with suppress(OSError, ValueError):
            stream.flush()
            continue
        os.dup2(os.open(os.devnull, os.O_WRONLY), number)  # Or Python would try again, and complain.
    for number in _received:
        if number != signal.SIGINT:  # A service manager counts this as a clean stop, but not an exit code of 143.
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)
