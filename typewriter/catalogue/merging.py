"""Two schemas as one that asks all that both ask, which is what `allOf` and a `$ref` with siblings mean."""

from collections.abc import Mapping
from typing import Any

from typewriter.catalogue.building import options_of
from typewriter.catalogue.documents import SchemaLocation
from typewriter.catalogue.json_values import Schema

_TIGHTER = {
    **dict.fromkeys(("minimum", "exclusiveMinimum", "minLength", "minItems"), max),
    **dict.fromkeys(("maximum", "exclusiveMaximum", "maxLength", "maxItems"), min),
    **dict.fromkeys(("readOnly", "uniqueItems", "x-host"), max),
    "nullable": min,
}


def merged(base: Schema, over: Schema, place: SchemaLocation) -> dict[str, Any]:
    """Rules add up and so do cues. For a title, a kind or any other hint, `over` wins."""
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
            return base | over | {name: merged(base[name], over[name], place.inside(name)) for name in shared}
        case "items":
            return merged(base, over, place)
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
        for language, wordings in (given if isinstance(given, Mapping) else {"en": given}).items():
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
