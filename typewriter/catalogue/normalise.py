"""Give each field of a resolved schema its one type, and refuse what could never be drafted or saved."""

import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from typewriter.catalogue.conversion import options_of
from typewriter.catalogue.documents import SchemaLocation
from typewriter.catalogue.json_values import Schema
from typewriter.catalogue.types import NUMERIC, Field, Kind

DIALECT = "https://json-schema.org/draft/2020-12/schema"
MOST_FIELDS = 1_000
MOST_CHOICES = 20_000  # in all of a type's fields

_TYPES_OF_VALUES = {str: "string", bool: "boolean", int: "integer", Decimal: "number"}
_IMPLIED_TYPES = {"properties": "object", "items": "array", "format": "string", "pattern": "string"}
_KINDS_OF_TYPES = {
    "string": set(Kind) - {Kind.CHOICE, Kind.BOOLEAN, Kind.GROUP, Kind.TABLE},
    "number": NUMERIC,
    "integer": NUMERIC,
    "boolean": {Kind.BOOLEAN},
    "object": {Kind.GROUP, Kind.TABLE},
}


def normalise_schema(schema: Schema, place: SchemaLocation) -> dict[str, Any]:
    """A document's schema in the normal form that `json_schema` shows."""
    if not schema.get("properties") or schema.get("type", "object") != "object":
        raise place.error("a document type must be an object with at least one field under 'properties'")
    return {"$schema": DIALECT, **_normalise_field(schema, place)}


def check_size(document: Field, place: SchemaLocation) -> None:
    """Raises `SchemaError` for a type with too many fields or choices."""
    fields = list(_every_field(document))
    if len(fields) > MOST_FIELDS:
        raise place.error(f"it has more fields than the limit of {MOST_FIELDS:,}")
    if sum(len(field.choices) for field in fields) > MOST_CHOICES:
        raise place.error(f"its fields have more choices than the limit of {MOST_CHOICES:,}")


def _every_field(holder: Field) -> Iterator[Field]:
    for member in holder.fields.values():
        yield member
        yield from _every_field(member)


def _normalise_field(given: Schema, place: SchemaLocation) -> dict[str, Any]:
    schema = {key: value for key, value in given.items() if key != "nullable"}
    if options_of(schema):
        _normalise_choices(schema, place)
    implied = next((name for key, name in _IMPLIED_TYPES.items() if key in schema), None)
    if schema.setdefault("type", implied) in (None, "null"):
        raise place.error("it needs a 'type': string, number, integer, boolean, object or array")
    for key in ("properties", "items", "x-checks", "required"):
        if key in schema and schema["type"] != ("array" if key == "items" else "object"):
            raise place.error(f"{key!r} does not belong on a field of type {schema['type']}")
    if schema["type"] == "object":
        _normalise_object(schema, place)
    elif schema["type"] == "array":
        if "items" not in schema:
            raise place.error("a list needs 'items', to say what it holds")
        schema["items"] = _normalise_field(schema["items"], place)
        if schema["items"]["type"] == "array":
            raise place.error("a list of lists is not supported")
    _check_kind(schema, place)
    return schema


def _normalise_object(schema: dict[str, Any], place: SchemaLocation) -> None:
    members = schema.get("properties")
    if not members:
        raise place.error("an object needs at least one field under 'properties'")
    if any(not name.strip() for name in members):
        raise place.error("a field has a blank name")
    if "required" in schema:
        declared = [_declared_name(name, members, place) for name in schema["required"]]
        # A payload has no nulls: it leaves out what was not stated.
        required = (name for name in declared if not members[name].get("nullable"))
        schema["required"] = list(dict.fromkeys(required))
    schema["properties"] = {
        name: _normalise_field(member, place.inside(name)) for name, member in members.items()
    }


def _declared_name(name: str, members: Schema, place: SchemaLocation) -> str:
    """The key under `properties` that a required name means, whichever Unicode form each is in."""
    for form in (name, unicodedata.normalize("NFC", name), unicodedata.normalize("NFD", name)):
        if form in members:
            return form
    raise place.inside(name).error("it is required, but is not under 'properties'")


def _normalise_choices(schema: dict[str, Any], place: SchemaLocation) -> None:
    options = list({repr(option["const"]): option for option in options_of(schema)}.values())
    types = {_TYPES_OF_VALUES[type(option["const"])] for option in options}
    if len(types) > 1 and types != {"integer", "number"}:
        raise place.error(f"its choices mix {' and '.join(sorted(types))}, and a field has one type")
    declared = schema.setdefault("type", max(types))
    if declared != max(types) and (declared, *types) != ("number", "integer"):
        raise place.error(f"its type is {declared}, but its choices are of type {max(types)}")
    schema.pop("oneOf", None)
    schema.pop("enum", None)
    if any(len(option) > 1 for option in options):
        schema["oneOf"] = options
    else:
        schema["enum"] = [option["const"] for option in options]


def _check_kind(schema: Schema, place: SchemaLocation) -> None:
    item = schema.get("items", schema)
    fitting = {*_KINDS_OF_TYPES[item["type"]], *([Kind.CHOICE] if options_of(item) else [])}
    kind = schema.get("x-kind")
    if kind and kind not in fitting:
        raise place.error(f"its x-kind, {kind}, does not fit a field of type {item['type']}")
