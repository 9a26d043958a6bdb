"""Finds a rules file and parses its TOML, or says what is wrong with it."""

import re
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any
lazy import json
lazy import tomllib
lazy import unicodedata

from caribbean_stud.game.errors import InputError, quoted, unknown, within

PRESETS = ("progressive", "online", "live", "oasis")
MAX_FILE_BYTES = 64 * 1024
_HERE = Path(__file__).parent


@cache
def gallery_names() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in (_HERE / "gallery").glob("*.toml")))


def built_in_names() -> tuple[str, ...]:
    """Whatever `extends` can name."""
    return (*PRESETS, *gallery_names())


def built_in_name(source: str) -> str | None:
    """The preset or gallery table that this names. A user's own file comes before the gallery."""
    name = re.sub(r"[\s_]+", "-", source.strip().lower())
    return name if name in PRESETS or (name in gallery_names() and not Path(source).is_file()) else None


def built_in_text(name: str) -> str:
    return (_HERE / ("presets" if name in PRESETS else "gallery") / f"{name}.toml").read_text(encoding="utf-8")


def read_file(source: str | PathLike[str]) -> dict[str, Any]:
    path = Path(source)
    try:
        with path.expanduser().open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError, RuntimeError) as error:
        if isinstance(error, FileNotFoundError) and str(source) == path.stem:
            raise unknown("preset or rules file", source, built_in_names()) from None
        cause = getattr(error, "strerror", error)
        raise InputError(f"can't read the rules file {str(source)!r}: {cause}") from None
    with within(str(path)):
        _require_small(len(data))
        try:
            return parse_toml(data.decode(json.detect_encoding(data)))  # Windows PowerShell writes UTF-16.
        except UnicodeDecodeError:
            raise InputError("this is not UTF-8 text: save it as UTF-8") from None


def _require_small(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"a rules file may have {MAX_FILE_BYTES // 1024} kB at most")


def parse_toml(text: str) -> dict[str, Any]:
    if not isinstance(text, str):
        raise InputError(f"TOML is text, not {quoted(text)}")
    _require_small(len(text))
    try:
        return tomllib.loads(text, parse_float=lambda typed: typed.replace("_", ""))  # Keeps "1.000" as typed.
    except RecursionError:
        raise InputError("not valid TOML: it is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"not valid TOML: {error}{_hint(text, str(error))}") from None


def _hint(text: str, message: str) -> str:
    place = re.search(r"at line (\d+), column (\d+)", message)
    line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
    if "overwrite" in message or "twice" in message:
        return f"; {quoted(line.strip())} sets something a second time"
    stopped_at = line.removesuffix("\r")[int(place[2]) - 1 :][:1] if place else ""
    if stopped_at == "\r":
        return "; a line ends in a carriage return alone: save it with Unix or Windows line endings"
    if stopped_at and not stopped_at.isascii():  # Web pages bring no-break spaces and curly quotes.
        letter = unicodedata.name(stopped_at, "character").lower()
        return f"; in {quoted(line.strip())}, the {letter} can only go inside plain quotes"
    if line.startswith("```"):
        return "; take out the ``` lines round the rules"
    if re.match(r"\s*\w+[ /+,&]+\w[\w /+,&-]*=", line):
        return f"; in {quoted(line.strip())}, put the key in quotes, or join its words with underscores"
    if re.search(r"=\s*(true|false|yes|no)\b", line, re.IGNORECASE):
        return f"; in {quoted(line.strip())}, write true or false, in lower case"
    return f'; in {quoted(line.strip())}, write key = value, with text in plain quotes: "6 to 1", "1,000"'
