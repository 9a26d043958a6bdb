"""Where a server can be reached, which it notes beside the casino's file for `link` to find."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
lazy from glob import escape
lazy from urllib.parse import urlsplit

from caribbean_stud.game.errors import InputError, quoted

DEFAULT_PORT = 8752


def url_of(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def read_url(text: str, scheme: str = "http") -> str:
    """The origin of an address as it was typed or pasted."""
    with suppress(ValueError):
        parts = urlsplit(text.strip() if "://" in text else f"{scheme}://{text.strip()}")
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and " " not in parts.netloc:
            return f"{parts.scheme}://{parts.netloc}"
    raise InputError(f"{quoted(text)} is not an address such as https://stud.example.org")


def read_site(text: str) -> str:
    """With its root path, but without the page that was open when it was copied."""
    origin, path = read_url(text), urlsplit(text.strip() if "://" in text else f"//{text.strip()}").path
    return origin + re.sub(r"(/lab|/drills)?/*$", "", path)


@contextmanager
def serving_at(path: Path | None, urls: Sequence[str], port: int) -> Iterator[None]:
    notice = Path(f"{path}-port-{port}")
    with suppress(OSError):  # A full disk must not keep the table shut.
        notice.write_text("\n".join(urls), encoding="utf-8")
    try:
        yield
    finally:
        with suppress(OSError):
            notice.unlink()


def served_at(path: Path | None) -> list[str]:
    """The addresses of the latest server to start on this file, of those that haven't been stopped."""
    notices = list(path.parent.glob(f"{escape(path.name)}-port-*")) if path else []
    return max(notices, key=lambda notice: notice.stat().st_mtime).read_text("utf-8").split() if notices else []
