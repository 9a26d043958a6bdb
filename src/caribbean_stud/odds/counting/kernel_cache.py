"""Keeps a compiled kernel in a file that is used only if it is whole, and was made from the same code.

Numba's own files go unchecked: it never repairs a damaged one, and a run that stops between writing its index
and its data leaves old code under the new name.
"""

import pickle
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.serialize import dumps


class CheckedCache(FunctionCache):
    """Numba still picks the folder and packs the code. This stands in for its index and data files."""

    def __init__(self, kernel: Callable[..., Any], sources: bytes, on_miss: Callable[[], None]) -> None:
        super().__init__(kernel)  # type: ignore[no-untyped-call]
        self._made_from = sources + f"{numba.__version__} {llvmlite.__version__} {np.__version__}".encode()
        self._on_miss = on_miss
        self._cache_file: Any = self

    def load(self, key: object) -> Any:
        with suppress(OSError):
            seal, _, code = self._path(key).read_bytes().partition(b"\n")
            if seal == self._seal(code):
                return pickle.loads(code)
        self._on_miss()
        return None

    def save(self, key: object, compiled: object) -> None:
        code = dumps(compiled)
        with suppress(OSError):  # Whatever a full disk, a crash or a second writer leaves, its seal won't match.
            self._path(key).write_bytes(self._seal(code) + b"\n" + code)

    def _path(self, key: object) -> Path:
        """The key holds the arguments' types, the processor and the kernel's bytecode."""
        return Path(self.cache_path, f"{self._impl.filename_base}.{sha256(repr(key).encode()).hexdigest()[:16]}.nbc")

    def _seal(self, code: bytes) -> bytes:
        return sha256(self._made_from + code).hexdigest().encode()
