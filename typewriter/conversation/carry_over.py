"""Which of a saved document's values carry over to a new one, and into which of its fields."""

from collections.abc import Iterator, Mapping
from typing import Any

from typewriter.catalogue.lexicon import split
from typewriter.catalogue.types import DocType, Field, Kind
from typewriter.guards.dependence import (
    PAID,
    PAYING,
    carried_doubt,
    detail_of,
    is_a_conversion,
    is_called,
    is_derived,
    is_outdated,
    owner_of,
    parties_in,
    roles_of,
)
from typewriter.guards.totals import bottom_line
from typewriter.kinds.choice import exact_choice
from typewriter.languages import vocabulary
from typewriter.payload.cells import Cell
from typewriter.results import Issue

_WORDS = {Kind.NAME, Kind.TEXT}
_ALWAYS_TEXT = {*_WORDS, Kind.UNIT, Kind.IDENTIFIER, Kind.TIME}  # however a schema declares them


def carried_into(new: DocType, saved: Cell) -> dict[Cell, Cell]:
    """Each value that carries over, with its place in a document of the new type."""
    blank, is_retyped = Cell.document(new, {}), saved.field is not new.root
    lasting = [cell for cell in saved.leaves() if is_lasting(cell)]
    places = {cell: place for cell in lasting if (place := same_place(cell, blank))}
    if is_retyped:
        places = _in_another_type(lasting, places, saved, blank)
    payload = payload_of(places)
    places = {cell: place for cell, place in places.items() if not _is_adrift(cell, place, payload)}
    # A payment settles the whole of a bill, where a credit note or an advance may be for any part.
    settles = any({"payee", "payer"} & roles_of(one) for one in parties_in(new.root)[:1])
    if is_retyped and settles and (sums := bottom_lines(saved, blank)) and sums[0].value is not None:
        total, amount = sums
        places = {cell: place for cell, place in places.items() if place != amount} | {total: amount}
    return places


def payload_of(places: Mapping[Cell, Cell]) -> dict[str, Any]:
    payload: dict[str, Any] = {}
    for cell, place in places.items():
        place.within(payload).put(cell.value)
    return payload


def is_lasting(cell: Cell) -> bool:
    """Whether it may hold for another document, as a date, a document's number or a day's rate does not."""
    member = cell.field
    if member.kind in (Kind.DATE, Kind.TIME) or {"own", "period"}.intersection(member.roles):
        return False
    if any(one.field.human_only or is_called(one.field, "passing") for one in cell.lineage):
        return False
    if member.schema.get("format") in ("date", "date-time") or is_called(member, "periods"):
        return member.kind is Kind.MONEY or "duration" in member.roles  # "rent_per_month"
    if member.kind is not Kind.IDENTIFIER:
        return not is_a_conversion(member)
    if is_called(member, "documents") or _identifies_a_row(member):
        return False
    is_a_code = set(member.roles) - {"reference"} or is_called(member, "lasting")
    return bool(is_a_code or (not cell.row and owner_of(cell)))


def _identifies_a_row(member: Field) -> bool:
    words = split(member.name)
    return any(" ".join(words[at:]) in vocabulary("carrying").listed("row_ids") for at in range(len(words)))


def same_place(cell: Cell, document: Cell) -> Cell | None:
    """The cell at the same path of another document, if it can hold the value."""
    place = document.at(cell.path)
    return place if place and _can_hold(place, cell) else None


def are_alike(one: Cell, other: Cell) -> bool:
    was, now = one.field, other.field
    if was.kind is not now.kind:
        return {was.kind, now.kind} <= _WORDS
    return was.as_typed == now.as_typed or was.kind in _ALWAYS_TEXT


def bottom_lines(saved: Cell, blank: Cell) -> tuple[Cell, Cell] | None:
    """What the saved document comes to, and the one amount of a type that pays or receives it."""
    amounts = blank.of_kind(Kind.MONEY)
    total = bottom_line(saved.of_kind(Kind.MONEY), saved.field.checks)
    if total is None or len(amounts) != 1 or not (amounts[0].required and "main" in amounts[0].roles):
        return None
    roles = set(saved.field.fields[total].roles)
    if "pretax" in roles or not roles & {"total", "main"} or not _heir_of(saved, blank):
        return None
    sums = saved.to(total), blank.to(amounts[0].name)
    return sums if _can_hold(sums[1], sums[0]) else None


def doubts_on_arrival(saved: Cell, places: Mapping[Cell, Cell], language: str) -> Iterator[Issue]:
    """The doubts about amounts that have moved to another type."""
    amounts = {cell: place for cell, place in places.items() if cell.field.kind is Kind.MONEY}
    for cell, place in amounts.items():
        if changes_sides(saved.field, place.lineage[0].record.field) and not is_derived(place):
            yield carried_doubt(place.lineage[0], language, "carried_sides")
        elif cell.key != place.key and any(is_called(one.field, "deposits") for one in saved.children()):
            yield carried_doubt(place, language, "carried_whole")


def changes_sides(old: Field, new: Field) -> bool:
    """Whether only one of them is a sale, so that a price of the first may be wrong for the second."""
    was, now = _sides(old), _sides(new)
    return not was & now and (PAYING in was) != (PAYING in now)


def _in_another_type(
    lasting: list[Cell], by_path: dict[Cell, Cell], saved: Cell, blank: Cell
) -> dict[Cell, Cell]:
    """The places of the same name, less those that mean something else there, and the party's new one."""
    places = {
        cell: place
        for cell, place in by_path.items()
        if not (is_called(cell.field, "own_accounts") or _are_opposed(cell.lineage[0], place.lineage[0]))
    }
    if not (pair := _heir_of(saved, blank)):
        return places
    party, heir = pair
    theirs = {
        detail_of(member): place
        for member in blank.field.fields.values()
        if owner_of(place := blank.to(member.name)) == heir
    }
    moved = {party: heir}
    for cell in (one for one in lasting if one.parent is not None and one.parent.parent is None):
        detail = detail_of(cell.field) if owner_of(cell) == party else None
        if detail not in (None, "record") and detail in theirs and _can_hold(theirs[detail], cell):
            moved[cell] = theirs[detail]
    return {cell: place for cell, place in places.items() if place not in moved.values()} | moved


def _heir_of(saved: Cell, blank: Cell) -> tuple[Cell, Cell] | None:
    """The saved document's party, and the new type's field for one on the same side of the deal."""
    parties = [saved.to(one.name) for one in parties_in(saved.field) if isinstance(saved.get(one.name), str)]
    for heir in (blank.to(one.name) for one in parties_in(blank.field)[:1]):
        wanted = _sides_of(heir.field) or {frozenset(heir.field.roles) & {"subject"}}
        fitting = [one for one in parties if any(roles_of(one.field) & side for side in wanted)]
        # Whoever claims or asks for money, where nobody else is named, is the one to be paid.
        if "payee" in heir.field.roles and not _sides(saved.field):
            fitting = [one for one in parties if "subject" in one.field.roles and one.field.required]
        party = next((one for one in fitting if one.key == heir.key), fitting[0] if fitting else None)
        if party and _can_hold(heir, party):
            return party, heir
    return None


def _is_adrift(cell: Cell, place: Cell, payload: Mapping[str, Any]) -> bool:
    """Whether what it rests on was left behind, or it would become a detail of someone else."""
    if "duration" in cell.field.roles:  # It stands until the new dates are given.
        return False
    now = place.within(payload)
    was_owned, is_owned = owner_of(cell) is not None, owner_of(now) is not None
    return (was_owned != is_owned and "department" not in cell.field.roles) or is_outdated(cell, now)


def _can_hold(place: Cell, cell: Cell) -> bool:
    was, now = cell.field, place.field
    return (
        place.is_leaf
        and not any(one.field.human_only for one in place.lineage)
        and are_alike(cell, place)
        and (now.draftable or not was.draftable)
        and (not now.choices or exact_choice(cell.value, now) is not None)
    )


def _are_opposed(one: Cell, other: Cell) -> bool:
    was, now = _sides_of(one.field), _sides_of(other.field)
    return bool(was and now and not was & now)


def _sides_of(party: Field) -> set[frozenset[str]]:
    return {side for side in (PAID, PAYING) if roles_of(party) & side}


def _sides(record: Field) -> set[frozenset[str]]:
    """The side of the party that it is chiefly about."""
    return next(filter(None, map(_sides_of, parties_in(record))), set())
