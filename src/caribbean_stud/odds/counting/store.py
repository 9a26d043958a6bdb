"""Keeps work on the user's disk, in files that are used only if they are whole, and were made from the same code."""

import atexit
import pickle
from collections import OrderedDict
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
_MOST_ANSWERS = 1000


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


def _code(function: Callable[..., object]) -> bytes:
    """Read on import: an upgrade may have replaced the files by the time that the function is called."""
    folders = dict.fromkeys([Path(function.__code__.co_filename).parent, Path(__file__).parent])
    return sha256(b"".join(map(sources, folders)) + Path(ranking.__file__).read_bytes()).digest()


def _path(name: str) -> Path:
    return user_cache_path("caribbean-stud") / name


def stored[*A, R](count: Callable[[*A], R]) -> Callable[[*A], R]:
    """Keep the arrays from a function that depends only on its arguments, its folder, this one and the ranking."""
    code = _code(count)

    @wraps(count)
    def recall(*arguments: *A) -> R:
        question = repr(arguments).encode()
        path = _path(f"{count.__name__.strip('_')}-{sha256(question).digest()[0] % _SLOTS}")
        made_from = code + np.__version__.encode() + question
        if (content := read_sealed(path, made_from)) is not None:
            return cast("R", pickle.loads(content))
        result = count(*arguments)
        write_sealed(path, made_from, pickle.dumps(result))
        return result

    return recall


class Answers:
    """The latest small results, in one file that is read when first needed and written as the program ends."""

    def __init__(self, path: Path) -> None:
        self._path, self._has_news = path, False
        content = read_sealed(path, b"")
        self._kept = OrderedDict[bytes, bytes](pickle.loads(content) if content else ())

    def recall[R](self, question: bytes, work_out: Callable[[], R]) -> R:
        if (answer := self._kept.pop(question, None)) is None:
            answer, self._has_news = pickle.dumps(work_out()), True
        self._kept[question] = answer
        if len(self._kept) > _MOST_ANSWERS:
            self._kept.popitem(last=False)
        return cast("R", pickle.loads(answer))

    def save(self) -> None:
        if self._has_news:
            write_sealed(self._path, b"", pickle.dumps(list(self._kept.items())))


@cache
def _answers() -> Answers:
    atexit.register((answers := Answers(_path("answers"))).save)
    return answers


def remembered[*A, R](count: Callable[[*A], R]) -> Callable[[*A], R]:
    """As `stored`, for small results in plain Python. A program that finds all that it needs never loads NumPy."""
    code = _code(count) + count.__qualname__.encode()

    @wraps(count)
    def recall(*arguments: *A) -> R:
        return _answers().recall(sha256(code + repr(arguments).encode()).digest(), lambda: count(*arguments))

    return recall
