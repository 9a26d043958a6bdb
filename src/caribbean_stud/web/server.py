"""Listening on a port."""

import errno
import gc
import socket
import sys

import uvicorn
from starlette.types import ASGIApp

from caribbean_stud.game.errors import InputError
from caribbean_stud.web.limits import MESSAGE_BYTES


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


def make_server(app: ASGIApp) -> uvicorn.Server:
    # The casino's thread gives up the GIL at each SQL statement, and must get it back quickly.
    sys.setswitchinterval(0.0005)
    # Play makes almost no cycles. By default the search for them takes a tenth of a busy server's time,
    # and a full one, with Numba loaded, pauses every table for a tenth of a second.
    gc.freeze()
    gc.set_threshold(20_000, 3, 100)
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=MESSAGE_BYTES,
        ws_per_message_deflate=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)
