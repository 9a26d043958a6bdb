"""Keeps work on the user's disk, in files that are used only if they are whole, and were made from the same code."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from hashlib import sha256
from pathlib import Path
from typing import cast

lazy import numpy as np
lazy from platformdirs import user_cache_path

from caribbean_stud.game import ranking

_SLOTS = 16  # Questions share this many files, so the folder never grows past them.


def read_sealed(path: Path, made_from: bytes) -> bytes | None:
    with suppress(OSError):
        seal, _, content = path.read_bytes().partition(b"\n")
        if seal == _seal(made_from, content):
            return content
    return None


def write_sealed(path: Path, made_from: bytes, content: bytes) -> None:
    with suppress(OSError):  # Whatever a full disk, a crash or a second writer leaves, its seal won't match.
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_seal(made_from, content) + b"\n" + content)


def _seal(made_from: bytes, content: bytes) -> bytes:
    digest = sha256(made_from)
    digest.update(content)
    return digest.hexdigest().encode()


@cache
def sources(folder: Path) -> bytes:
    return b"".join(path.read_bytes() for path in sorted(folder.glob("[!.]*.py")))


def stored[*A, R](count: Callable[[*A], R]) -> Callable[[*A], R]:
    """Keep the results of a function that depends only on its arguments, its own folder and the ranking."""
    # Read on import: an upgrade may have replaced the files by the time that this is called.
    code = sources(Path(count.__code__.co_filename).parent) + Path(ranking.__file__).read_bytes()

    @wraps(count)
    def recall(*arguments: *A) -> R:
        question = repr(arguments).encode()
        name = f"{count.__name__.strip('_')}-{sha256(question).digest()[0] % _SLOTS}"
        path, made_from = user_cache_path("caribbean-stud") / name, code + np.__version__.encode() + question
        if (content := read_sealed(path, made_from)) is not None:
            return cast("R", pickle.loads(content))
        result = count(*arguments)
        write_sealed(path, made_from, pickle.dumps(result))
        return result

    return recall
