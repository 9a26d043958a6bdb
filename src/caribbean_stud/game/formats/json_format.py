"""Rounds, views, settlements and records as versioned JSON, for those who bring their own storage."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, overload

from pydantic import TypeAdapter, ValidationError

from caribbean_stud.game.errors import IllegalActionError, InputError, quoted
from caribbean_stud.game.record import Record
from caribbean_stud.game.round import Round
from caribbean_stud.game.settlement import Settlement
from caribbean_stud.game.view import PublicView, View

type Migration = Callable[[dict[str, Any]], dict[str, Any]]

MIGRATIONS: tuple[Migration, ...] = ()
"""The first takes a document from version 1 to 2, and so on. A new key with a default needs none."""
VERSION = 1 + len(MIGRATIONS)
MAX_BYTES = 64 * 1024

Document = Round | View | PublicView | Settlement | Record

_KINDS: dict[str, type] = {
    f"caribbean-stud/{kind.__name__.lower()}": kind for kind in (Round, View, PublicView, Settlement, Record)
}
_FORMATS = {kind: name for name, kind in _KINDS.items()}


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def to_json(document: Document) -> str:
    """One line of JSON. A round's holds its deck, so keep that from the players."""
    if type(document) not in _FORMATS:
        raise InputError(
            f"to_json takes a round, view, settlement or record: for {type(document).__name__}, use jsonable"
        )
    body = _adapter(type(document)).dump_json(document, ensure_ascii=True).decode()
    return f'{{"format":"{_FORMATS[type(document)]}","version":{VERSION},{body[1:]}'


@overload
def from_json(text: str | bytes) -> Document: ...
@overload
def from_json[T](text: str | bytes, expect: type[T]) -> T: ...
def from_json(text: str | bytes, expect: type | None = None) -> Any:
    """Read what `to_json` wrote. A round is replayed, so an illegal one is refused."""
    if not isinstance(text, str | bytes | bytearray):
        raise InputError(f"JSON is text, not {quoted(text)}")
    if len(text) > MAX_BYTES:
        raise InputError(f"a document may have {MAX_BYTES // 1024} kB at most")
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON: {error}") from None
    return from_data(data, kind_of(data, expect))


def kind_of(data: object, expect: type | None = None) -> type:
    """The type that a parsed document holds, if this release can read it."""
    kind = _KINDS.get(str(data.get("format"))) if isinstance(data, dict) else None
    if not isinstance(data, dict) or kind is None or expect not in (None, kind):
        wanted = f"caribbean-stud/{expect.__name__.lower() if expect else '...'}"
        raise InputError(f'expected a JSON object with "format": "{wanted}"')
    _version(data, VERSION)
    return kind


def _version(data: dict[str, Any], latest: int) -> int:
    version = data.get("version")
    if type(version) is not int or not 1 <= version <= latest:
        raise InputError(f"this release reads up to version {latest} (a number), not {quoted(version)}")
    return version


def migrated(data: dict[str, Any], migrations: Sequence[Migration] = MIGRATIONS) -> dict[str, Any]:
    """The body of a document of any released version, as the latest has it."""
    for migrate in migrations[_version(data, 1 + len(migrations)) - 1 :]:
        data = migrate(data)
    return {key: value for key, value in data.items() if key not in ("format", "version")}


def from_data[T](data: dict[str, Any], kind: type[T]) -> T:
    """As `from_json`, for JSON that is already parsed and of a known kind."""
    body = migrated(data)
    try:
        document: T = _adapter(kind).validate_json(json.dumps(body))
        return document.replayed() if isinstance(document, Round) else document
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise InputError(f"{quoted(place or 'the document')}: {first['msg'].removeprefix('Value error, ')}") from None
    except IllegalActionError as error:
        raise InputError(f"not a legal round: {error}") from None
