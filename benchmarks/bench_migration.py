"""Upgrading, backing up and restoring a million rounds that release 1.0 stored."""

import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.measure import Row, timed
from caribbean_stud.casino.storage import backups
from caribbean_stud.casino.storage.database import Database

FORMAT_1 = Path(__file__).parents[1] / "tests" / "fixtures" / "format-1.db"
ROUNDS = 1_000_000
_ID_COLUMN = {"rounds": "id", "plays": "round_id", "transfers": "round_id"}


def build(path: Path, rounds: int) -> None:
    """Release 1.0's fixture, with its settled rounds repeated. The books balance."""
    shutil.copy(FORMAT_1, path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("INSERT INTO transfers SELECT NULL, 1, id, 1e12, 'opening', NULL FROM accounts WHERE id > 2")
        last, settled = db.execute("SELECT max(id), count(settled_at) FROM rounds").fetchone()
        db.execute(
            "CREATE TEMP TABLE shifts AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT ?) "
            "SELECT i * ? AS shift FROM n",
            (rounds // settled, last),
        )
        for table, key in _ID_COLUMN.items():
            names = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(f"{key} + shift" if name == key else "NULL" if name == "id" else name for name in names)
            played = f"{key} IN (SELECT id FROM rounds WHERE settled_at NOT NULL AND id <= {last})"
            db.execute(f"CREATE TEMP TABLE first_{table} AS SELECT * FROM {table} WHERE {played}")
            db.execute(f"INSERT INTO {table} ({', '.join(names)}) SELECT {values} FROM shifts CROSS JOIN first_{table}")


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path, copy = Path(folder, "casino.db"), Path(folder, "copy.db")
        build(path, ROUNDS)
        jobs = {
            "Upgrade, with its checked backup,": lambda: Database(path).close(),
            "Back up and check": lambda: backups.back_up(path, copy),
            "Check and restore": lambda: backups.restore(path, copy),
        }
        for name, job in jobs.items():
            size, started = path.stat().st_size // 10**6, time.perf_counter()
            job()
            yield timed(f"{name} {ROUNDS:,} rounds ({size:,} MB)", time.perf_counter() - started)
