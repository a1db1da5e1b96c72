"""Write a schema out in full: no `$ref`, `allOf` or `anyOf`, one type to a field, and choices in one list.

A field that may be null comes out marked `nullable`, for `normalise` to act on.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from typewriter.catalogue.conversion import options_of
from typewriter.catalogue.documents import SchemaDocument, SchemaDocuments, SchemaLocation
from typewriter.catalogue.json_values import Schema
from typewriter.catalogue.keywords import checked_keywords
from typewriter.languages import DEFAULT_LANGUAGE

DEEPEST_FIELD = 8
LONGEST_CHAIN = 64  # of schemas within schemas, by any keyword
MOST_PARTS = 10_000  # A few references that each use the next twice would otherwise never finish.

_TIGHTER = {
    **dict.fromkeys(("minimum", "exclusiveMinimum", "minLength", "minItems"), max),
    **dict.fromkeys(("maximum", "exclusiveMaximum", "maxLength", "maxItems"), min),
    **dict.fromkeys(("readOnly", "uniqueItems", "x-host"), max),
    "nullable": min,
}


@dataclass(slots=True)
class Resolver:
    """Writes one type's schema out in full, within the limits on depth and size."""

    documents: SchemaDocuments
    keywords: Callable[[Any, SchemaLocation], dict[str, Any]] = checked_keywords
    _parts: int = 0

    def resolve(self, document: SchemaDocument) -> dict[str, Any]:
        return self._schema(document.content, document, SchemaLocation(document.name), ())

    def _schema(
        self, given: object, document: SchemaDocument, place: SchemaLocation, chain: tuple[int, ...]
    ) -> dict[str, Any]:
        self._check_limits(given, place, chain)
        chain = (*chain, id(given))
        own = self.keywords(given, place)
        or_null = own.pop("nullable", False)  # OpenAPI's way to say it
        parts = []
        if "$ref" in own:
            target, home = self.documents.follow(own.pop("$ref"), document, place)
            there = place._replace(borrowed_from="" if home.name == place.source else home.name)
            parts.append(self._schema(target, home, there, chain))
        parts += [self._schema(part, document, place, chain) for part in own.pop("allOf", ())]
        for keyword in ("anyOf", "oneOf"):
            if branches := [self._schema(one, document, place, chain) for one in own.pop(keyword, ())]:
                parts.append(_either(keyword, branches, place))
        if "items" in own:
            own["items"] = self._schema(own["items"], document, place, chain)
        if "properties" in own:
            own["properties"] = {
                name: self._schema(member, document, place.inside(name), chain)
                for name, member in own["properties"].items()
            }
        whole: dict[str, Any] = {}
        for part in (*parts, _without_null(own, place)):
            whole = merge_schemas(whole, part, place)
        return whole | {"nullable": True} if or_null else whole

    def _check_limits(self, given: object, place: SchemaLocation, chain: tuple[int, ...]) -> None:
        self._parts += 1
        if id(given) in chain:
            raise place.error("its $ref leads back to itself, and a document cannot be endless")
        if len(place.fields) > DEEPEST_FIELD:
            raise place.error(f"it is nested deeper than the limit of {DEEPEST_FIELD} fields")
        if len(chain) > LONGEST_CHAIN:
            raise place.error(f"it is reached through more schemas than the limit of {LONGEST_CHAIN}")
        if self._parts > MOST_PARTS:
            raise place.error(f"written out, the schema has more parts than the limit of {MOST_PARTS:,}")


def _without_null(own: dict[str, Any], place: SchemaLocation) -> dict[str, Any]:
    """The keywords with null taken out of their types and choices, and `nullable` if they speak of it."""
    if "const" in own:
        constant = own.pop("const")
        if constant not in own.get("enum", [constant]):
            raise place.error("its lists of choices have no value in common")
        own["enum"] = [constant]
    allow_null = []
    if "enum" in own:
        allow_null.append(None in own["enum"])
        own["enum"] = [value for value in own["enum"] if value is not None]
        if not own["enum"]:
            return {"type": "null"}
    if "type" in own:
        declared = set(own["type"]) if isinstance(own["type"], list) else {own["type"]}
        allow_null.append("null" in declared)
        types = declared - {"null"}
        if len(types) > 1 and types != {"integer", "number"}:
            raise place.error(f"it may be {' or '.join(sorted(types))}, and a field has one type")
        own["type"] = max(types, default="null")
    return own | {"nullable": all(allow_null)} if allow_null else own


def _either(keyword: str, branches: list[dict[str, Any]], place: SchemaLocation) -> dict[str, Any]:
    """The one schema that an `anyOf` or `oneOf` amounts to."""
    real = [branch for branch in branches if branch.get("type") != "null"]
    nullable = {"nullable": len(real) < len(branches) or any(branch.get("nullable") for branch in real)}
    if not real:
        return {"type": "null"}
    if len(real) == 1 and len(options_of(real[0])) != 1:
        return real[0] | nullable
    if all(map(options_of, real)):
        return {"oneOf": [option for branch in real for option in _options(branch)]} | nullable
    if len(real) == 2 and _is_one_number(*real):
        return next(branch for branch in real if branch["type"] == "number") | nullable
    raise place.error(f"{keyword!r} is supported only for a list of constants, or for one type and null")


def _options(branch: Schema) -> list[Schema]:
    """A branch's choices. Its title and cues go to its choice, if it has only one."""
    options = options_of(branch)
    hints = {key: branch[key] for key in ("title", "description", "x-label", "x-cues") if key in branch}
    return [{**hints, **options[0]}] if len(options) == 1 else options


def _is_one_number(first: Schema, second: Schema) -> bool:
    """Whether two branches are one number, as pydantic writes a `Decimal` or `int | float`."""
    types = (first.get("type"), second.get("type"))
    if types == ("number", "string"):
        return second.keys() <= {"type", "pattern", "nullable"}
    return set(types) == {"number", "integer"} and {**first, "type": ""} == {**second, "type": ""}


def merge_schemas(base: Schema, over: Schema, place: SchemaLocation) -> dict[str, Any]:
    """One schema that requires all that both do, as `allOf` or a `$ref` with siblings means.

    Rules add up and so do cues. For a title, a kind or any other hint, `over` wins.
    """
    both = {**base, **over}
    for key in base.keys() & over.keys():
        if base[key] != over[key]:
            both[key] = _combined(key, base[key], over[key], place)
    if options_of(base) and options_of(over):
        both.pop("enum", None)
        both["oneOf"] = _shared_options(base, over, place)
    return both


def _combined(key: str, base: Any, over: Any, place: SchemaLocation) -> object:
    if key in _TIGHTER:
        return _TIGHTER[key](base, over)
    match key:
        case "properties":
            shared = [name for name in base if name in over]
            return (
                base
                | over
                | {name: merge_schemas(base[name], over[name], place.inside(name)) for name in shared}
            )
        case "items":
            return merge_schemas(base, over, place)
        case "required" | "x-checks":
            return [*base, *(one for one in over if one not in base)]
        case "x-cues":
            return _joined_wordings(base, over)
        case "type" if {base, over} == {"number", "integer"}:
            return "integer"
        case "type" | "pattern" | "format" | "multipleOf":
            raise place.error(f"{key!r} is given twice, as {base!r:.60} and as {over!r:.60}")
    return over


def _joined_wordings(*lists: Any) -> dict[str, list[str]]:
    joined: dict[str, list[str]] = {}
    for given in lists:
        for language, wordings in (
            given if isinstance(given, Mapping) else {DEFAULT_LANGUAGE: given}
        ).items():
            joined[language] = list(dict.fromkeys([*joined.get(language, ()), *wordings]))
    return joined


def _shared_options(base: Schema, over: Schema, place: SchemaLocation) -> list[Schema]:
    allowed = {repr(option["const"]): option for option in options_of(base)}
    shared: list[Schema] = [
        {**allowed[key], **option} for option in options_of(over) if (key := repr(option["const"])) in allowed
    ]
    if not shared:
        raise place.error("its lists of choices have no value in common")
    return shared
