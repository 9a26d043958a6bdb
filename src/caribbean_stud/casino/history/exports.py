"""History as CSV and JSON, streamed in flat memory, and the check of a JSON export."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import fields
from functools import lru_cache
from itertools import chain, groupby
from typing import Any, TextIO

from caribbean_stud.casino import history
from caribbean_stud.casino.history import Entry
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.game.bets import Wager
from caribbean_stud.game.errors import InputError
from caribbean_stud.game.formats.json_format import MAX_BYTES, from_data, kind_of, to_json
from caribbean_stud.game.record import Check, Record

_BETWEEN_RECORDS = re.compile(r"[\s,\[\]]*")
_ONLY_IN_ENTRY = (
    "seat",
    "time",
    "player",
    "by_clock",
    "advice_shown",
    "first_choice",
    "best_play",
    "raise_value",
    "fold_value",
    "started_again",
)
_WAGERS = tuple(Wager)
_COLUMNS = [field.name for field in fields(Entry) if field.name != "results"]
_to_json = json.JSONEncoder(separators=(",", ":"), default=str).encode


def as_csv(entries: Iterable[Entry]) -> Iterator[str]:
    line = io.StringIO()
    writer = csv.writer(line)
    header: list[object] = [*_COLUMNS, *(f"{wager}_net" for wager in _WAGERS)]
    for row in chain([header], map(_cells, entries)):
        writer.writerow(row)
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def _cells(entry: Entry) -> list[object]:
    *cells, _ = (vars(entry) | {"player": _as_text(entry.player), "rules": _as_text(entry.rules)}).values()
    return [*cells, *map(entry.results.get, _WAGERS)]


@lru_cache(maxsize=256)
def _as_text(name: str) -> str:
    """A leading quote keeps a name such as "=1+1" from being run as a formula, even after a semicolon."""
    return re.sub(r"(^|; ?)(?=[-+=@])", r"\1'", name)


def as_json(db: Database, entries: Iterable[Entry]) -> Iterator[str]:
    """An array with one full record a line. `notes` has what the record doesn't: names, times and advice."""
    yield "["
    for index, (round_id, group) in enumerate(groupby(entries, key=lambda entry: entry.round)):
        notes = [{key: getattr(entry, key) for key in _ONLY_IN_ENTRY} for entry in group]
        record = to_json(history.settled(db, round_id).record)
        yield f'{"," if index else ""}\n{record[:-1]},"notes":{_to_json(notes)}}}'
    yield "\n]\n"


def check_export(file: TextIO) -> Iterator[Check]:
    """Check each record in a file: one, an array of them, or one a line, however it is indented."""
    for position, data in enumerate(_objects(file), start=1):
        kind_of(data, Record)
        number = data["id"] if isinstance(data.get("id"), int) else position
        try:
            record = from_data(data, Record)
            yield Check(number, record.problems(), record.round.rules)
        except InputError as error:  # Such as a deck in which one card was changed into another.
            yield Check(number, [f"it is not a possible round: {error}"])


def _objects(file: TextIO) -> Iterator[Any]:
    decode, text, depth, count = json.JSONDecoder().raw_decode, "", 0, 0
    while True:
        try:
            text += file.read(max(0, MAX_BYTES - len(text)))
        except UnicodeDecodeError:
            raise InputError("this is not UTF-8 text: save it as UTF-8") from None
        if not text:
            break
        gap = _BETWEEN_RECORDS.match(text)
        if gap and gap[0]:
            text, depth = text[gap.end() :], depth + gap[0].count("[") - gap[0].count("]")
            continue
        try:
            data, end = decode(text)
        except (ValueError, RecursionError) as error:
            fault = f"not valid JSON, cut short, or over {MAX_BYTES // 1024} kB"
            raise InputError(f"record {count + 1} is {fault}: {error}") from None
        text, count = text[end:], count + 1
        yield data
    if depth:
        raise InputError("not valid JSON: the file is cut short")
