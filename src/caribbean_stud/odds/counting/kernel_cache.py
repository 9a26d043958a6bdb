"""Keeps a compiled kernel in a file that is used only if it is whole, and was made from the same code.

Numba's own files go unchecked: it never repairs a damaged one, and a run that stops between writing its index
and its data leaves old code under the new name.
"""

import pickle
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.serialize import dumps

from caribbean_stud.odds.counting.store import read_sealed, write_sealed


class CheckedCache(FunctionCache):
    """Numba still picks the folder and packs the code. This stands in for its index and data files."""

    def __init__(self, kernel: Callable[..., Any], sources: bytes, on_miss: Callable[[], None]) -> None:
        super().__init__(kernel)  # type: ignore[no-untyped-call]
        self._made_from = sources + f"{numba.__version__} {llvmlite.__version__} {np.__version__}".encode()
        self._on_miss = on_miss
        self._cache_file: Any = self

    def load(self, key: object) -> Any:
        if (code := read_sealed(self._path(key), self._made_from)) is not None:
            return pickle.loads(code)
        self._on_miss()
        return None

    def save(self, key: object, compiled: object) -> None:
        write_sealed(self._path(key), self._made_from, dumps(compiled))

    def _path(self, key: object) -> Path:
        """The key holds the arguments' types, the processor and the kernel's bytecode."""
        return Path(self.cache_path, f"{self._impl.filename_base}.{sha256(repr(key).encode()).hexdigest()[:16]}.nbc")
