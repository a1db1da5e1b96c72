"""Right payloads from the case files, and the same payloads spoiled in known ways."""

import copy
import json
import random
from datetime import date
from decimal import Decimal
from itertools import combinations

from typewriter import Catalogue
from typewriter.catalogue.types import NUMERIC, Kind

CATALOGUE = Catalogue.builtin()
SHORTFALLS = {
    "wrong digit": "facts",
    "invented party": "facts",
    "neighbouring type": "facts",
    "swapped roles": "facts",
    "left-out amount": "coverage",
    "half the rows": "coverage",
    "empty": "coverage",
}


def labelled_cases(paths):
    cases = [json.loads(line) for path in paths for line in path.read_text("utf-8").splitlines() if line]
    return [
        case for case in cases if case["status"] == "drafted" and (case.get("fields") or case.get("lines"))
    ]


def right_payload(case):
    fields = CATALOGUE[case["doc_type"]].fields
    payload = {name: _typed(value, fields[name]) for name, value in case.get("fields", {}).items()}
    if case.get("lines"):
        columns = fields["lines"].fields
        payload["lines"] = [
            {name: _typed(cell, columns[name]) for name, cell in row.items()} for row in case["lines"]
        ]
    return payload


def _typed(expected, field):
    if isinstance(expected, list):
        return _typed(expected[0], field)
    if isinstance(expected, dict):
        return next(iter(expected.values()))
    if field.kind is Kind.BOOLEAN:
        return str(expected).lower() == "true"
    if field.kind in NUMERIC:
        return Decimal(expected)
    return date.fromisoformat(expected) if field.kind is Kind.DATE else expected


def spoiled(case):
    """Each way that this case can be spoiled: its name, the type and the payload."""
    chance = random.Random(case["id"])
    for name, spoil in _SPOILERS.items():
        payload = copy.deepcopy(right_payload(case))
        if doc_type := spoil(payload, CATALOGUE[case["doc_type"]], chance):
            yield name, doc_type.id, payload


def _records(payload, doc_type):
    yield payload, doc_type.fields
    for row in payload.get("lines", ()):
        yield row, doc_type.fields["lines"].fields


def _places(payload, doc_type, *kinds):
    return [
        (values, name)
        for values, fields in _records(payload, doc_type)
        for name in values
        if fields[name].kind in kinds
    ]


def _wrong_digit(payload, doc_type, chance):
    places = [
        (values, name)
        for values, name in _places(payload, doc_type, *NUMERIC)
        if isinstance(values[name], Decimal)
    ]
    if not places:
        return None
    values, name = chance.choice(places)
    digits = str(values[name])
    at = chance.choice([at for at, digit in enumerate(digits) if digit.isdigit()])
    values[name] = Decimal(
        digits[:at] + chance.choice("123456789".replace(digits[at], "")) + digits[at + 1 :]
    )
    return doc_type


def _invented_party(payload, doc_type, chance):
    names = [name for name, field in doc_type.fields.items() if field.kind is Kind.NAME and field.draftable]
    if not names:
        return None
    payload[chance.choice(names)] = "Quillon Maritime"
    return doc_type


def _left_out_amount(payload, doc_type, chance):
    if not (places := _places(payload, doc_type, Kind.MONEY)):
        return None
    values, name = chance.choice(places)
    del values[name]
    return doc_type


def _half_the_rows(payload, doc_type, chance):
    if len(payload.get("lines", ())) < 2:
        return None
    del payload["lines"][len(payload["lines"]) // 2 :]
    return doc_type


def _empty(payload, doc_type, chance):
    payload.clear()
    return doc_type


def _neighbouring_type(payload, doc_type, chance):
    """The type with the most fields in common, and only those fields."""
    others = [other for other in CATALOGUE.values() if other is not doc_type]
    neighbour = max(others, key=lambda other: _likeness(other.fields.keys(), doc_type.fields.keys()))
    for values, _ in list(_records(payload, doc_type)):
        declared = (
            neighbour.fields if values is payload else getattr(neighbour.fields.get("lines"), "fields", {})
        )
        for name in values.keys() - declared.keys():
            del values[name]
    return neighbour


def _likeness(one, other):
    return len(one & other) / len(one | other)


def _swapped_roles(payload, doc_type, chance):
    pairs = [
        (values, one, other)
        for values, fields in _records(payload, doc_type)
        for one, other in combinations(values, 2)
        if values[one] != values[other] and _are_alike(fields[one].kind, fields[other].kind)
    ]
    if not pairs:
        return None
    values, one, other = chance.choice(pairs)
    values[one], values[other] = values[other], values[one]
    return doc_type


def _are_alike(kind, other):
    return {kind, other} == {Kind.QUANTITY, Kind.MONEY} or (kind is other and kind is not Kind.TABLE)


_SPOILERS = {
    "wrong digit": _wrong_digit,
    "invented party": _invented_party,
    "left-out amount": _left_out_amount,
    "half the rows": _half_the_rows,
    "empty": _empty,
    "neighbouring type": _neighbouring_type,
    "swapped roles": _swapped_roles,
}
