"""Listening on a port."""

import asyncio
import errno
import gc
import logging
import signal
import socket
import sys
import threading
from collections.abc import Generator
from contextlib import ExitStack, contextmanager
from types import FrameType
lazy import resource

import uvicorn
from starlette.types import ASGIApp

from caribbean_stud.game.errors import InputError
from caribbean_stud.web.limits import MESSAGE_BYTES, OPEN_FILES, PING_SECONDS, PONG_SECONDS

_TICKS_TO_A_FULL_SEARCH = 6000  # Ten minutes.


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(
                f"port {port} is in use. If the table is already running, open http://localhost:{port}; "
                "otherwise choose another with --port"
            ) from None
        raise InputError(f"can't listen on {host!r}, port {port}: {getattr(error, 'strerror', error)}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Server(uvicorn.Server):
    """Stops in the same orderly way for a closed terminal, and for a second Ctrl-C, as for the first."""

    @contextmanager
    def capture_signals(self) -> Generator[None]:
        with super().capture_signals(), ExitStack() as restore:
            hears = sys.platform != "win32" and threading.current_thread() is threading.main_thread()
            if hears and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
                restore.callback(signal.signal, signal.SIGHUP, signal.signal(signal.SIGHUP, self.handle_exit))
            yield

    async def on_tick(self, counter: int) -> bool:
        """Garbage is sought little and often. Left to Python, each search pauses a full room for up to 0.1 s."""
        gc.collect(1 if counter % _TICKS_TO_A_FULL_SEARCH else 2)
        return await super().on_tick(counter)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        if not self.should_exit:
            super().handle_exit(sig, frame)


def _is_news(record: logging.LogRecord) -> bool:
    """A download that is cut off because the server stops deserves no traceback."""
    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))


def _allow_open_files() -> None:
    """Each connection is a file, and many systems start a process with room for only 256 or 1,024."""
    if sys.platform != "win32":
        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        if allowed != resource.RLIM_INFINITY and allowed < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def make_server(app: ASGIApp) -> uvicorn.Server:
    _allow_open_files()
    # The casino's thread gives up the GIL at each SQL statement, and must get it back quickly.
    sys.setswitchinterval(0.0005)
    gc.freeze()
    gc.set_threshold(100_000, 10, 1000)  # `on_tick` collects instead.
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=MESSAGE_BYTES,
        ws_ping_interval=PING_SECONDS,
        ws_ping_timeout=PONG_SECONDS,
        ws_per_message_deflate=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=2,
    )
    logging.getLogger("uvicorn.error").addFilter(_is_news)
    return _Server(config)
