"""Follow a JSON Pointer through a document type and its payload."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from typewriter.catalogue.types import DocType, Field, Kind
from typewriter.formats.pointers import is_row_number, steps


class Place(NamedTuple):
    """A declared field, in one row if it is a column."""

    field: Field
    value: object  # None where the payload has nothing there
    row: int | None  # counted from 1, as people do
    within: Field | None = None  # its group or table, where another has a field of the same label


def place_at(path: str, doc_type: DocType, payload: Mapping[str, object]) -> Place | None:
    """What the path points at, or None where the type declares no such field or the payload no such row."""
    place = None
    for step in steps(path):
        place = _step(place, step, doc_type, payload)
        if place is None:
            break
    return place and place._replace(within=_told_apart(doc_type).get(place.field))


@lru_cache(maxsize=512)
def _told_apart(doc_type: DocType) -> dict[Field, Field]:
    nested = {member: parents[-1] for parents, member in doc_type.leaves() if parents}
    labels = Counter(member.label for member in nested)
    return {member: holder for member, holder in nested.items() if labels[member.label] > 1}


def _step(place: Place | None, step: str, doc_type: DocType, payload: Mapping[str, object]) -> Place | None:
    if place is None:
        return _member(doc_type.fields, step, payload, None)
    if isinstance(place.value, list):
        index = int(step) if is_row_number(step) else len(place.value)
        if index >= len(place.value):
            return None
        return Place(
            place.field, place.value[index], index + 1 if place.field.kind is Kind.TABLE else place.row
        )
    return _member(place.field.fields, step, place.value, place.row)


def _member(fields: Mapping[str, Field], name: str, values: object, row: int | None) -> Place | None:
    if name not in fields:
        return None
    return Place(fields[name], values.get(name) if isinstance(values, Mapping) else None, row)
