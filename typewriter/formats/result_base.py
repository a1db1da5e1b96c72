"""The base of every result: frozen, and with numbers that stay numbers in JSON."""

from decimal import Decimal
from typing import Any

from pydantic import BaseModel, ConfigDict, SerializerFunctionWrapHandler, field_serializer

from typewriter.formats import exact_json

_LARGEST_EXPONENT = 300


class Result(BaseModel):
    """A frozen model whose JSON holds numbers as numbers, where pydantic's default is a string."""

    model_config = ConfigDict(frozen=True, defer_build=True, hide_input_in_errors=True)

    @field_serializer("*", mode="wrap", when_used="json", check_fields=False)
    def _write_numbers(self, value: Any, write: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        # A return annotation would replace each field's own type in the JSON Schema.
        return _json_number(value) if isinstance(value, Decimal) else write(_json_numbers(value))


class WholeResult(Result):
    """One that a function returns, as opposed to a part of one."""

    def to_json(self) -> str:
        """One line of JSON, with every number written as a number, digit for digit."""
        return exact_json.dumps(self.model_dump())


def _json_numbers(value: Any) -> Any:
    """The value with each `Decimal` in it as something that pydantic writes as the very same JSON number."""
    if isinstance(value, Decimal):
        return _json_number(value)
    if isinstance(value, dict):
        return {key: _json_numbers(member) for key, member in value.items()}
    if isinstance(value, list):
        return [_json_numbers(item) for item in value]
    if type(value) is tuple:
        return tuple(map(_json_numbers, value))
    return value


def _json_number(number: Decimal) -> int | float:
    if number.is_finite() and abs(number.adjusted()) <= _LARGEST_EXPONENT:
        if number == int(number):
            return int(number)
        # Pydantic writes a fraction only from a float, by its shortest spelling, so that is what must match.
        if Decimal(repr(float(number))) == number:
            return float(number)
    raise ValueError("Pydantic cannot write one of these numbers exactly as JSON. Use to_json().")
