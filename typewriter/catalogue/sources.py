import json
from collections.abc import Iterator, Mapping
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any
from decimal import Decimal

from typewriter.catalogue.types import Choice, DocType, Field, Kind

Source = str | PathLike[str] | Mapping[str, Any] | type


def shipped_types() -> Iterator[DocType]:
    package = Path(__file__).parents[1]
    folder = package / "schemas" if (package / "schemas").is_dir() else package.parent / "schemas"
    return load_source(folder)


def load_source(source: Any) -> Iterator[DocType]:
    for path in sorted(Path(source).rglob("*.json")):
        s = _read(path)
        if "properties" in s:
            labels = {"en": s["title"], **s.get("x-label", {})}
            yield DocType(path.stem, labels, s.get("description", ""), (*labels.values(), *_words(s, "x-names")),
                _words(s, "x-cues"), _words(s, "x-examples"), partial(_root, s, path))


def _read(path: Path) -> Any:
    return json.loads(path.read_bytes(), parse_float=Decimal)


def _words(s: Any, key: str) -> tuple[str, ...]:
    v = s.get(key, [])
    return tuple(v if isinstance(v, list) else [w for ws in v.values() for w in ws])


def _resolve(s: Any, path: Path) -> Any:
    s = dict(s)
    if "properties" in s:
        s["properties"] = {k: _resolve(v, path) for k, v in s["properties"].items()}
    if "items" in s:
        s["items"] = _resolve(s["items"], path)
    if "$ref" in s:
        file, _, pointer = s.pop("$ref").partition("#")
        path = path.parent / file if file else path
        base = _resolve(_read(path)["$defs"][pointer.split("/")[-1]], path)
        s = {**base, **s, "x-cues": [*_words(base, "x-cues"), *_words(s, "x-cues")]}
    return s


def _root(s: Any, path: Path) -> Field:
    return _field("", _resolve(s, path), True)


def _field(name: str, s: Any, required: bool) -> Field:
    labels = {"en": s.get("title", name), **s.get("x-label", {})}
    item = s.get("items", s)
    choices = []
    for o in item.get("oneOf") or [{"const": v} for v in item.get("enum", [])]:
        ls = {"en": o.get("title", str(o["const"])), **o.get("x-label", {})}
        choices.append(Choice(o["const"], ls, (str(o["const"]).replace("_", " "), *ls.values(), *_words(o, "x-cues"))))
    fields = {k: _field(k, v, k in item.get("required", ())) for k, v in item.get("properties", {}).items()}
    kind = (Kind.TABLE if "items" in s else Kind.GROUP) if fields else Kind.CHOICE if choices else Kind(item.get("x-kind", "text"))
    return Field(name, kind, labels, s if fields else item, s.get("description", ""), tuple(s.get("x-roles", ())),
        (*labels.values(), *_words(s, "x-cues")), required, s.get("readOnly", False), s.get("x-host", False),
        "items" in s and not fields, False, item.get("type") == "integer", tuple(choices), fields, tuple(item.get("x-checks", ())))
