"""How far a long count has got, passed from a worker to the server as the length of a file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from caribbean_stud.web.lab.questions import TableQuestion

_FULL = 1000


@dataclass(frozen=True)
class Gauge:
    path: Path

    @staticmethod
    def of(folder: Path, asked: TableQuestion) -> Gauge:
        """One for each table and ante, so that nobody is shown another question's progress."""
        return Gauge(folder / sha256(f"{asked.rules!r} {asked.ante}".encode()).hexdigest())

    @contextmanager
    def running(self) -> Iterator[Callable[[float], None]]:
        """Gives a function to call with the share that is done."""
        try:
            with self.path.open("wb", buffering=0) as file:

                def reached(share: float) -> None:
                    file.truncate(round(share * _FULL))

                yield reached
        finally:
            self.path.unlink(missing_ok=True)

    def read(self) -> float | None:
        try:
            return self.path.stat().st_size / _FULL
        except FileNotFoundError:
            return None
