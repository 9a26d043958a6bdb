"""The conventions of every JSON result: money as a decimal string, and an exact twin for each ratio."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from fractions import Fraction
from typing import Any

from caribbean_stud.game.formats.text_value import TextValue
lazy from caribbean_stud.game.ranking import Category
lazy from caribbean_stud.game.rules import Rules


def jsonable(value: Any) -> Any:
    """Dataclasses, mappings and sequences as plain data. A Fraction under `x` gains `x_exact`."""
    if isinstance(value, TextValue):
        return str(value)
    if isinstance(value, Enum):
        return value.key if isinstance(value, Category) else value.value
    if isinstance(value, Rules):
        return value.to_dict()
    if isinstance(value, Fraction):
        return float(value)
    if is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value)}
    if isinstance(value, Mapping):
        plain = {}
        for key, item in value.items():
            plain[jsonable(key)] = jsonable(item)
            if isinstance(item, Fraction):
                plain[f"{jsonable(key)}_exact"] = str(item)
        return plain
    return [jsonable(item) for item in value] if isinstance(value, list | tuple) else value
