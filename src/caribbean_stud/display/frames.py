"""Rows of results as a pandas frame, with columns that can be summed and plotted."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any

lazy import pandas
lazy from pandas import DataFrame as DataFrame


def frame(rows: Iterable[object], columns: Iterable[str] | None = None) -> DataFrame:
    """What a row nests is spread over columns such as `percentiles_50`. `columns` holds even with no rows."""
    try:
        make = pandas.DataFrame
    except ImportError:
        raise ImportError('a data frame needs pandas: pip install "caribbean-stud[pandas]"', name="pandas") from None
    return make([dict(cells(row)) for row in rows], columns=None if columns is None else list(columns))


def named(row: Any) -> Mapping[Any, Any]:
    return {field.name: getattr(row, field.name) for field in fields(row)} if is_dataclass(row) else row


def rows_at(result: object, part: str) -> Iterable[object]:
    parts = dict(_parts(result))
    if part not in parts:
        raise ValueError(f"this result has no table {part!r}" + f": it has {', '.join(parts)}" * bool(parts))
    return parts[part]


def _parts(result: object, within: str = "") -> Iterator[tuple[str, tuple[object, ...]]]:
    for name, value in named(result).items():
        if is_dataclass(value):
            yield from _parts(value, f"{within}{name}.")
        elif isinstance(value, tuple) and value and all(map(is_dataclass, value)):
            yield within + name, value


def cells(row: object, within: str = "") -> Iterator[tuple[str, object]]:
    for name, value in named(row).items():
        if isinstance(value, Mapping):
            yield from cells(value, f"{within}{name}_")
        else:
            yield f"{within}{name}", _plain(value)


def _plain(value: Any) -> object:
    if value is None or type(value) in (str, int, float, bool):
        return value
    if isinstance(value, Enum):
        return value.value if isinstance(value, str) else value.name.lower()
    if isinstance(value, tuple):
        return " ".join(str(_plain(item)) for item in value)
    is_card = isinstance(value, int)
    return float(value) if hasattr(value, "__float__") and not is_card else str(value)
