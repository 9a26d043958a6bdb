"""History as CSV and JSON, streamed in flat memory, and the check of a JSON export."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import fields
from functools import lru_cache, partial
from itertools import batched, chain, groupby
from operator import attrgetter
from types import SimpleNamespace
from typing import Any, TextIO

lazy from pydantic import TypeAdapter

from caribbean_stud.casino import history
from caribbean_stud.casino.history import PAGE, Entry
from caribbean_stud.casino.history.workers import in_parts
from caribbean_stud.casino.storage.database import Database
from caribbean_stud.casino.storage.stored_round import fetch, played_again
from caribbean_stud.game.bets import Wager
from caribbean_stud.game.errors import InputError
from caribbean_stud.game.record import Check, Record
lazy from caribbean_stud.game.formats.json_format import MAX_BYTES, from_data, kind_of, to_json

_BETWEEN_RECORDS = re.compile(r"[\s,\[\]]*")
_ONLY_IN_ENTRY = {
    *("seat", "time", "player", "by_clock", "started_again"),
    *("advice_shown", "first_choice", "best_play", "raise_value", "fold_value"),
}
_COLUMNS = [field.name for field in fields(Entry) if field.name != "results"]
_cells = attrgetter(*_COLUMNS)
_NAMES = (_COLUMNS.index("player"), _COLUMNS.index("rules"))
_WAGERS = tuple(Wager)
_HEADER = ",".join([*_COLUMNS, *(f"{wager}_net" for wager in Wager)]) + "\r\n"


def as_csv(entries: Iterable[Entry]) -> Iterator[str]:
    return chain([_HEADER], _lines(entries))


def all_as_csv(db: Database, player: int | None) -> Iterator[str]:
    """`as_csv` of all the entries. For a long history this starts worker processes."""
    return chain([_HEADER], in_parts(db, partial(_csv_part, player), player, effort=0.25))


def _csv_part(player: int | None, db: Database, part: range) -> str:
    return "".join(_lines(history.entries(db, player, before=part.stop, since=part.start)))


def _lines(entries: Iterable[Entry]) -> Iterator[str]:
    writer = csv.writer(SimpleNamespace(write=str))  # `writerow` returns what `write` does.
    return map(writer.writerow, map(_row, entries))


def _row(entry: Entry) -> list[object]:
    row = [*_cells(entry), *map(entry.results.get, _WAGERS)]
    for place in _NAMES:
        row[place] = _as_text(row[place])
    return row


@lru_cache(maxsize=256)
def _as_text(name: str) -> str:
    """A leading quote keeps a name such as "=1+1" from being run as a formula, even after a semicolon."""
    return re.sub(r"(^|; ?)(?=[-+=@])", r"\1'", name)


def as_json(db: Database, entries: Iterable[Entry]) -> Iterator[str]:
    """An array with one full record a line. `notes` has what the record doesn't: names, times and advice."""
    return _array(_records(db, entries))


def all_as_json(db: Database, player: int | None) -> Iterator[str]:
    """`as_json` of all the entries. For a long history this starts worker processes."""
    return _array(filter(None, in_parts(db, partial(_json_part, player), player)))


def _json_part(player: int | None, db: Database, part: range) -> str:
    return ",\n".join(_records(db, history.entries(db, player, before=part.stop, since=part.start)))


def _records(db: Database, entries: Iterable[Entry]) -> Iterator[str]:
    rounds = ((round_id, list(group)) for round_id, group in groupby(entries, key=attrgetter("round")))
    write_notes = partial(TypeAdapter(list[Entry]).dump_json, include={"__all__": _ONLY_IN_ENTRY}, ensure_ascii=True)
    for page in map(dict, batched(rounds, PAGE, strict=False)):
        with db.read():
            found = fetch(db, list(page))
        # One stage at a time keeps its code in the processor's cache, which saves a sixth.
        stored = [played_again(found[round_id]) for round_id in page]
        records = [each.record for each in stored]
        for record, notes in zip(list(map(to_json, records)), list(map(write_notes, page.values())), strict=True):
            yield f'{record[:-1]},"notes":{notes.decode()}}}'


def _array(items: Iterable[str]) -> Iterator[str]:
    yield "["
    for index, item in enumerate(items):
        yield f"{',' if index else ''}\n{item}"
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
