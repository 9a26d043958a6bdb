"""Values that travel through JSON as one string."""

from typing import Any, Self

lazy from pydantic_core import core_schema


class TextValue:
    """Tells pydantic to write `str(value)` and read with `parse`, without importing it early."""

    __slots__ = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        raise NotImplementedError

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        from_text = core_schema.no_info_after_validator_function(cls.parse, core_schema.str_schema())
        return core_schema.json_or_python_schema(
            json_schema=from_text,
            python_schema=core_schema.no_info_wrap_validator_function(
                lambda value, read: value if isinstance(value, cls) else read(value), from_text
            ),
            serialization=core_schema.to_string_ser_schema(when_used="json"),
        )
