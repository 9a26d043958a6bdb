"""The door: checks Host, Origin and size, and adds the security headers."""

import ipaddress
import re
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from caribbean_stud.game.errors import InputError, quoted
from caribbean_stud.web.limits import REQUEST_BYTES, RETRY_SECONDS
from caribbean_stud.web.problems import problem

_NAME = re.compile(r"[\w-]{1,63}(\.[\w-]{1,63})*\.?")
_ROOT_PATH = re.compile(r"(/[\w~-][\w.~-]*)*", re.ASCII)
_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    b"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]


def host_name(host: str) -> str:
    """A Host header without its port, brackets or final dot."""
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0].removesuffix(".")


def read_host(text: str) -> str:
    """The name that a browser sends for a host as people write it, perhaps copied from the address bar."""
    typed = text.strip()
    if _is_address(typed):
        return typed
    with suppress(ValueError):
        url = urlsplit(typed if "://" in typed else f"//{typed}")
        name = (url.hostname or "").encode("idna").decode()
        plain = url.scheme in ("", "http", "https", "ws", "wss") and url.username is None and url.port != 0
        if plain and (_is_address(name) or _NAME.fullmatch(name)):
            return name.removesuffix(".")
    raise InputError(f"{quoted(text)} is not a host name: give one such as stud.example.org, with no wildcard")


def read_root_path(text: str) -> str:
    """The path that a proxy serves the site under, as `/stud`; or nothing."""
    path = f"/{text.strip().strip('/')}".rstrip("/")
    if not _ROOT_PATH.fullmatch(path):
        raise InputError(f"{quoted(text)} is not a root path: give one such as /stud")
    return path


@lru_cache(maxsize=256)
def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


class Guard:
    def __init__(self, app: ASGIApp, host_names: Collection[str], root: str) -> None:
        self._app, self._root = app, root
        self._names = {"localhost", *host_names}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        root = scope["root_path"] = self._root or scope.get("root_path", "")
        if not f"{scope['path']}/".startswith(f"{root}/"):  # Some proxies take the root off, and some leave it on.
            scope["path"] = root + scope["path"]

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = b"no-store" if scope["path"].startswith(f"{root}/api/") else b"no-cache"
                message["headers"] = [*message["headers"], *_HEADERS, (b"cache-control", caching)]
                if seconds := RETRY_SECONDS.get(message["status"]):
                    message["headers"].append((b"retry-after", b"%d" % seconds))
            await send(message)

        refusal = self._refusal(dict(scope["headers"]))
        if scope["type"] == "websocket":
            return await (
                send({"type": "websocket.close", "code": 1008}) if refusal else self._app(scope, receive, send)
            )
        return await (problem(*refusal) if refusal else self._app)(scope, receive, send_guarded)

    def _refusal(self, headers: dict[bytes, bytes]) -> tuple[int, str, str] | None:
        host = headers.get(b"host", b"").decode("latin-1").lower()
        # Only a name can be rebound to this machine by another site, so any numeric address is safe.
        if not (host_name(host) in self._names or _is_address(host_name(host))):
            return 403, "forbidden", "this server doesn't answer to that name: start it with --allow-host NAME"
        origin = headers.get(b"origin")
        if origin is not None and origin.decode("latin-1").lower() not in (f"http://{host}", f"https://{host}"):
            return 403, "forbidden", "requests from other sites are refused"
        if b"transfer-encoding" in headers:
            return 411, "too_large", "a request needs a Content-Length"
        if int(headers.get(b"content-length", 0)) > REQUEST_BYTES:
            return 413, "too_large", f"a request may have {REQUEST_BYTES // 1024} kB at most"
        return None
