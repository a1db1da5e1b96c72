"""Turn text into typed values. What cannot be read for sure stays as it was typed, with an issue.

It needs no evidence, so it reads a posted form as well as a grounded draft.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from typewriter.catalogue.types import NUMERIC, DocType, Field, Kind
from typewriter.formats.pointers import pointer
from typewriter.guards.amounts import Amounts
from typewriter.guards.choices import choices_of, exact_choice, named_choices
from typewriter.guards.findings import Findings
from typewriter.guards.readers import Readers
from typewriter.payload.cells import GroundedText, Leaf, as_decimal, is_blank, leaves_of
from typewriter.results import Issue
from typewriter.values.readings import NumberReading, Suggestion

_MOST_SUGGESTIONS = 12


@dataclass(frozen=True, slots=True, repr=False)
class Coerced:
    payload: dict[str, Any]
    issues: tuple[Issue, ...]
    unread: frozenset[str]  # paths whose value is still as it was given
    # By path: a number's text, where its separator could have gone the other way, and how it was read.
    two_way: dict[str, tuple[str, NumberReading]] = field(default_factory=dict)
    marks: dict[str, str] = field(default_factory=dict)  # by path: an amount's currency mark


def coerce(
    payload: Mapping[Any, object], doc_type: DocType, locale: str | None, today: date | None, language: str
) -> Coerced:
    """A typed copy, without blank values. Undeclared keys pass through untouched: they are projection's."""
    findings, readers = Findings(language), Readers(locale, today, language)
    copy = _copy_members(payload, doc_type.fields, "", findings)
    leaves = leaves_of(copy, doc_type)
    amounts = Amounts(readers, findings)
    # Numbers come last, since they are read in the light of the currency and their row's unit.
    for leaf in leaves:
        if leaf.field.kind not in NUMERIC or leaf.field.as_typed:
            leaf.put(_coerced(leaf, readers, findings))
    amounts.coerce([leaf for leaf in leaves if leaf.field.kind in NUMERIC and not leaf.field.as_typed])
    order = {leaf.path: at for at, leaf in enumerate(leaves)}
    issues = sorted(findings.issues, key=lambda issue: order.get(issue.path, -1))
    unread = frozenset(issue.path for issue in issues) - amounts.doubted
    return Coerced(copy, tuple(issues), unread, amounts.two_way, amounts.marks)


def _copy_members(
    given: Mapping[Any, object], fields: Mapping[str, Field], path: str, findings: Findings
) -> dict[str, Any]:
    copy = {}
    for name, value in given.items():
        if name not in fields:
            copy[name] = value
        elif not is_blank(value):
            copy[name] = _copy_member(value, fields[name], path + pointer(name), findings)
    return copy


def _copy_member(value: object, member: Field, path: str, findings: Findings) -> object:
    if not member.is_list:
        return _copy_item(value, member, path, findings)
    if not isinstance(value, list | tuple):
        findings.add("wrong_shape", path, member)
        return value
    items = value if member.fields else [item for item in value if not is_blank(item)]
    return [_copy_item(item, member, f"{path}/{at}", findings) for at, item in enumerate(items)]


def _copy_item(value: object, member: Field, path: str, findings: Findings) -> object:
    if member.fields and isinstance(value, Mapping):
        return _copy_members(value, member.fields, path, findings)
    if member.fields:
        findings.add("wrong_shape", path, member)
    return value


def _coerced(leaf: Leaf, readers: Readers, findings: Findings) -> object:
    member, value = leaf.field, leaf.value
    if isinstance(value, str):
        value = GroundedText(value)
    if member.kind in (Kind.CHOICE, Kind.BOOLEAN) and not member.as_typed:
        return _choice(value, leaf, findings)
    if not isinstance(value, GroundedText):
        return _typed(leaf, findings)
    if member.kind is Kind.DATE and not member.as_typed:
        return _date(value, leaf, readers, findings)
    if member.kind is Kind.CURRENCY and not member.as_typed:
        if code := readers.currency(value.wording or value.text):
            return code
        findings.add("not_a_currency", leaf.path, member, text=value.text)
    return value.text


def _typed(leaf: Leaf, findings: Findings) -> object:
    member, value = leaf.field, leaf.value
    if isinstance(value, date) and member.kind is Kind.DATE:
        day = value.date() if isinstance(value, datetime) else value
        return day.isoformat() if member.as_typed else day
    is_text = member.as_typed or member.kind not in (Kind.DATE, Kind.CURRENCY)
    if is_text and (number := as_decimal(value)) is not None:
        return f"{number:f}"
    findings.add("wrong_shape", leaf.path, member)
    return value


def _date(stated: GroundedText, leaf: Leaf, readers: Readers, findings: Findings) -> date | str:
    reading = readers.date(stated.wording or stated.text, leaf.field)
    if reading.value is not None:
        return reading.value
    # As typed, if that is refused for the same reason. The 3 of "3 to 5/4" is kept with its month.
    is_whole = readers.date(stated.text, leaf.field).reason == reading.reason
    kept = stated.text if is_whole else stated.wording or stated.text
    findings.add(reading.reason or "not_a_date", leaf.path, leaf.field, reading.suggestions, text=kept)
    return kept


def _choice(value: object, leaf: Leaf, findings: Findings) -> object:
    member = leaf.field
    if isinstance(value, GroundedText):
        exact = exact_choice(value.text if value.choice is None else value.choice, member)
        named, value = [exact] if exact else named_choices(value.text, member), value.text
    elif isinstance(value, bool) or as_decimal(value) is not None:
        named = [exact] if (exact := exact_choice(value, member)) else []
    else:
        findings.add("wrong_shape", leaf.path, member)
        return value
    if len(named) == 1:
        return named[0].value
    suggestions = (
        Suggestion(
            value=str(choice.value),
            label=choice.label_in(findings.language),
            text=str(choice.value),
        )
        for choice in (named or choices_of(member))[:_MOST_SUGGESTIONS]
    )
    findings.add("not_a_choice", leaf.path, member, suggestions, text=str(value))
    return value
