"""A form for any type, drawn from its JSON Schema. Each input is named by its JSON Pointer."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import count, takewhile
from typing import Any

from babel.numbers import get_decimal_symbol, get_group_symbol

from .words import say

Schema = Mapping[str, Any]
Texts = Mapping[str, str]  # what stands in each input, by path


@dataclass
class Control:
    """An input, or an object or an array of further controls."""

    path: str
    label: str
    schema: Schema
    required: bool = False
    text: str = ""
    options: dict[str, str] = field(default_factory=dict)  # each choice's text and label
    members: list["Control"] = field(default_factory=list)

    @property
    def shape(self) -> str:
        return str(self.schema["type"]) if self.schema.get("type") in ("object", "array") else "input"

    @property
    def is_blank(self) -> bool:
        return not self.text.strip() and all(member.is_blank for member in self.members)

    @property
    def is_seldom_used(self) -> bool:
        return bool(self.schema.get("x-needs-cue")) and self.is_blank and not self.required

    def walk(self) -> Iterator["Control"]:
        yield self
        for member in self.members:
            yield from member.walk()


def form_for(
    schema: Schema, values: Mapping[str, object], language: str, locale: str, new_row: str = ""
) -> Control:
    """The type's controls, filled with `values`. An empty array gets a blank row, as does `new_row`."""
    filled = {path[:end] for path in values for end, sign in enumerate(path + "/") if sign == "/"}

    def control(schema: Schema, path: str, name: str, required: bool) -> Control:
        made = Control(path, label_of(schema, name, language), schema, required)
        if made.shape == "object":
            made.members = [
                control(member, f"{path}/{escaped(key)}", key, key in schema.get("required", ()))
                for key, member in schema.get("properties", {}).items()
                if not member.get("readOnly")  # Human-only: it is signed on the document's own page.
            ]
        elif made.shape == "array":
            rows = len(list(takewhile(lambda row: f"{path}/{row}" in filled, count())))
            rows += path == new_row or not rows
            made.members = [control(schema["items"], f"{path}/{n}", made.label, False) for n in range(rows)]
        else:
            value, made.options = values.get(path, ""), options_of(schema, language)
            made.text = text_of(value) if made.options else shown_in_input(value, schema, locale)
        return made

    return control({**schema, "type": "object"}, "", "", required=True)


def changes_in(posted: Control, shown: Texts, removed: str = "") -> dict[str, str | None]:
    """What a person changed, as `edit` takes it. The rest keeps its source and its issues."""
    if posted.schema.get("x-host"):  # Ours to fill, whatever was posted.
        return {}
    if posted.path and (posted.path == removed or posted.is_blank):
        return {posted.path: None} if any(part.path in shown for part in posted.walk()) else {}
    if posted.shape == "input":
        return {} if posted.text == shown.get(posted.path) else {posted.path: posted.text}
    return {path: new for part in posted.members for path, new in changes_in(part, shown, removed).items()}


def values_of(value: object, path: str = "") -> dict[str, object]:
    """A payload's single values, by path."""
    if isinstance(value, dict):
        members = [(escaped(key), member) for key, member in value.items()]
    elif isinstance(value, list):
        members = [(str(row), member) for row, member in enumerate(value)]
    else:
        return {path: value}
    return {at: one for key, member in members for at, one in values_of(member, f"{path}/{key}").items()}


def text_of(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return str(value).replace("\r\n", "\n").replace("\r", "\n")  # as a <textarea> holds it


def shown_in_input(value: object, schema: Schema, locale: str) -> str:
    if isinstance(value, bool) or not isinstance(value, Decimal | int):
        return text_of(value)
    if isinstance(value, int) and abs(value) < 10_000 and schema.get("x-kind") != "money":
        return str(value)  # It may be a year.
    # "1.1250", since "1.125" could be 1125.
    return grouped(Decimal(value), locale) + ("0" if Decimal(value).as_tuple().exponent == -3 else "")


def grouped(number: Decimal, locale: str) -> str:
    """The number with the locale's separators, and every digit that it has."""
    return f"{number:,f}".translate(
        {ord(","): get_group_symbol(locale), ord("."): get_decimal_symbol(locale)}
    )


def row_of(path: str) -> str:
    """The row that a path is in, as a person counts: "2" for "/lines/1/unit", and "" outside any."""
    return ".".join(str(int(step) + 1) for step in path.split("/") if step.isdecimal())


def options_of(schema: Schema, language: str) -> dict[str, str]:
    if schema.get("type") == "boolean":
        return {"true": say(language, "Yes"), "false": say(language, "No")}
    choices = schema.get("oneOf") or schema.get("anyOf") or [{"const": one} for one in schema.get("enum", ())]
    return {text_of(one["const"]): label_of(one, str(one["const"]), language) for one in choices}


def label_of(schema: Schema, name: str, language: str) -> str:
    return str(schema.get("x-label", {}).get(language) or schema.get("title") or name.replace("_", " "))


def escaped(key: str) -> str:
    return key.replace("~", "~0").replace("/", "~1")
