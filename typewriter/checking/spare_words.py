"""Witness: which names, reasons and choices does the payload lack, though it has room for them?"""

from collections.abc import Iterator
from itertools import groupby

from typewriter.catalogue.types import Field, Kind
from typewriter.checking.leftovers import Leftovers
from typewriter.checking.objections import DOUBTFUL, STRONG, WEAK, Objection
from typewriter.checking.vocabulary import listed
from typewriter.guards.choices import named_choices
from typewriter.mentions.wording import CLAUSE_ENDS
from typewriter.pointers import parent

_CAPITALISED = frozenset({"Xx", "^Xx", "XX"})
_IN_A_NAME = _CAPITALISED | {"SURNAME", "FIRM", "PLACE", "TEAM"}
_ASIDE = frozenset({"APPROVAL", "BYSTANDER", "NEGATION", "COURTESY", "FAREWELL"})
_REASONS = frozenset({"purpose", "reason"})


def spare_words(left: Leftovers) -> Iterator[Objection]:
    page = left.page

    def is_in_a_name(at: int) -> bool:
        is_capitalised = page.shapes[at] in _CAPITALISED and page.classes[at] in _IN_A_NAME
        return is_capitalised and left.is_free(at) and not left.is_repeated(at)

    for is_name, run in groupby(range(len(page.words)), key=is_in_a_name):
        if is_name:
            places = list(run)
            yield from _name(left, places[0], places[-1] + 1)
    if not left.is_background:
        yield from _free_text(left)
    if page.index is None:
        yield from _choices(left)
        yield from _flags(left)
    yield from _cut_short(left)


def _name(left: Leftovers, start: int, end: int) -> Iterator[Objection]:
    page = left.page
    rooms = [vacancy for vacancy in left.room_for(Kind.NAME) if not vacancy.is_next_row]
    if (
        not rooms
        or _ASIDE.intersection(page.classes[max(start - 3, 0) : start])
        or page.kind(end) == "APPROVAL"
    ):
        return
    cued = page.cued_before(start) + page.cued_after(end)
    path, member, *_ = max(rooms, key=lambda room: (room.field in cued, room.field.required))
    stands_alone = "Xx" in page.shapes[start:end] and not (page.owner(start - 1) or page.owner(end))
    if member in cued or (stands_alone and member.required and not left.is_background):
        yield Objection(path, STRONG)
    elif not left.is_background and (member.required or (stands_alone and page.index is None)):
        yield Objection(path, WEAK)


def _free_text(left: Leftovers) -> Iterator[Objection]:
    """Words in lower case are mostly chatter, so they count only after a cue or where they must be."""
    page = left.page
    openings = [at for at in range(len(page.words)) if left.is_plain(at) and not left.is_plain(at - 1)]
    cued = {member for at in openings for member in page.cued_before(at)}
    for path, member, in_row, is_next_row in left.room_for(Kind.TEXT, Kind.NAME):
        if is_next_row or (in_row and not left.has_rows):
            continue
        if member in cued or (in_row and member.required):
            yield Objection(path, STRONG)
        elif page.index is None and any(_may_state(left, member, at) for at in openings):
            yield Objection(path, WEAK)


def _may_state(left: Leftovers, member: Field, at: int) -> bool:
    page, lead = left.page, left.page.lead(at)
    if member.kind is Kind.NAME:
        return member.required and page.shapes[at] == "x?" and left.is_plain(at + 1)
    if _REASONS.isdisjoint(member.roles) or page.shapes[at] == "Xx":
        return False
    opens_a_clause = page.word(lead) in CLAUSE_ENDS and left.is_plain(at + 1)
    return opens_a_clause or page.word(lead) in listed("reason_leads") or page.kind(lead) == "CAUSE"


def _choices(left: Leftovers) -> Iterator[Objection]:
    page, rooms = left.page, [vacancy for vacancy in left.room_for(Kind.CHOICE) if not vacancy.in_row]
    if rooms:
        free = (at for at in range(len(page.words)) if not page.owners[at] and at not in page.titled)
        text = " ".join(page.tokens[at].text for at in free)
        yield from (Objection(room.path, WEAK) for room in rooms if named_choices(text, room.field))


def _flags(left: Leftovers) -> Iterator[Objection]:
    """A yes-or-no field that the request names has been answered, one way or the other."""
    page = left.page
    rooms = {room.field: room.path for room in left.room_for(Kind.BOOLEAN) if not room.in_row}
    for start, cues in page.cues_from.items():
        for end, member in cues:
            if member in rooms and not any(page.owners[start:end]):
                yield Objection(rooms.pop(member), DOUBTFUL)


def _cut_short(left: Leftovers) -> Iterator[Objection]:
    """A name or a list that goes on past what was taken: "Orla| Timber", "nuts|, wheat"."""
    page = left.page
    for leaf, _, _, end in page.values:
        if (
            leaf.field.kind is Kind.NAME
            and left.is_plain(end)
            and page.shapes[end - 1] == page.shapes[end] == "Xx"
        ):
            yield Objection(leaf.path, DOUBTFUL)
        elif leaf.field.repeated and page.word(end) in listed("list_joiners") and left.is_plain(end + 1):
            ends = (page.word(at) for at in (end + 2, end + 3))
            if any(not word or word in CLAUSE_ENDS or word in listed("list_joiners") for word in ends):
                yield Objection(parent(leaf.path), DOUBTFUL)
