"""Witness: do the words around a value give it another role than the payload does?"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import cache
from itertools import combinations
from typing import NamedTuple

from typewriter.catalogue.types import NUMERIC, Field, Kind
from typewriter.checking.annotated_text import AnnotatedText, PlacedValue
from typewriter.checking.objections import STRONG, Objection
from typewriter.languages import CHECK_WORDS, DATE_WORDS
from typewriter.languages.folding import spellings
from typewriter.text.amount_labels import rules_out

_FAMILIES = dict.fromkeys(NUMERIC, "number") | {
    Kind.NAME: "words",
    Kind.TEXT: "words",
    Kind.DATE: "date",
    Kind.TIME: "time",
    Kind.IDENTIFIER: "code",
}
_ROLE_OF_CLASS = {"FIRM": "company", "SURNAME": "person", "TEAM": "department", "PLACE": "place"}
_ROLE_OF_CLASS |= {"<period>": "period"}
# Of two values in one document, the one whose role comes later here is usually the larger.
_ASCENDING = (("tax", "pretax", "total"), ("issued", "due"), ("start", "end"))
_CODES = ("<code>", "<digits>", "<small>")
_CUE, _HINT = 2.0, 1.0
_CLEARLY_BETTER = 2.0


class _RoleEvidence(NamedTuple):
    """What a value's surroundings say that it is."""

    value: PlacedValue
    labelled: list[Field]  # by a cue that leads up to it
    cued: list[Field]  # by a cue in it or after it
    roles: list[str]
    kind: Kind | None

    def backing(self, member: Field) -> float:
        hints = sum(role in member.roles for role in self.roles) + (self.kind is member.kind)
        return _CUE * (member in self.labelled) + _CUE * (member in self.cued) + _HINT * hints


def contradictions(texts: Sequence[AnnotatedText]) -> Iterator[Objection]:
    peers = defaultdict(list)
    for annotated in texts:
        for value in annotated.values:
            if family := _FAMILIES.get(value.cell.field.kind):
                evidence = _evidence_for(value)
                peers[value.cell.record.path, family].append(evidence)
                if _is_mislabelled(evidence):
                    yield value.objection(STRONG, "misplaced")
    for annotated in texts:
        yield from _used_twice(annotated)
    for group in peers.values():
        for one, other in combinations(group[:12], 2):
            if _gain_from_swapping(one, other) >= _CLEARLY_BETTER:
                yield from (evidence.value.objection(STRONG, "misplaced") for evidence in (one, other))


def _used_twice(annotated: AnnotatedText) -> Iterator[Objection]:
    """An objection for each figure that fills fields of two kinds. Rows may share one price."""
    first_use: dict[int, Field] = {}
    for value in annotated.values:
        cell, start = value.cell, value.start
        if cell.field.kind in NUMERIC and first_use.setdefault(start, cell.field).kind is not cell.field.kind:
            yield value.objection(STRONG, "twice")


def _evidence_for(value: PlacedValue) -> _RoleEvidence:
    cell, annotated, start, end = value
    cued = annotated.cued_after(end)
    lead = annotated.lead(start)
    lead -= (
        lead + 1 in annotated.cues_to and annotated.owner(lead) is None and cell.field.kind is Kind.NAME
    )  # "từ kho A"
    before, after = _roles_suggested("before"), _roles_suggested("after")
    roles = [
        *before.get(
            f"{annotated.word(lead - 1)} {annotated.word(lead)}", before.get(annotated.word(lead), ())
        ),
        *(before["-"] if annotated.word(start - 1) == "-" and annotated.word(start - 2) == "<date>" else ()),
        *after.get(f"{annotated.word(end)} {annotated.word(end + 1)}", after.get(annotated.word(end), ())),
    ]
    if cell.field.kind in (Kind.NAME, Kind.TEXT):
        cued += [
            member
            for edge in (annotated.cues_from.get(start), annotated.cues_to.get(end))
            for _, member in edge or ()
        ]
        inside = {annotated.word_class(at) for at in range(start - 1, end)}
        roles += [role for name, role in _ROLE_OF_CLASS.items() if name in inside]
        roles += (
            ["person"]
            if "HONORIFIC" in (annotated.word_class(start - 1), annotated.word_class(start))
            else []
        )
    labelled = annotated.cued_before(start)
    if "tax" in cell.field.roles and any("tax" in member.roles for member in labelled):
        labelled += [cell.field] if cell.field.needs_cue else []  # "VAT" also labels the rate on a charge.
    return _RoleEvidence(value, labelled, cued, roles, _apparent_kind(value))


def _apparent_kind(value: PlacedValue) -> Kind | None:
    cell, annotated, start, end = value
    if cell.field.kind in (Kind.NAME, Kind.TEXT):
        shapes = set(annotated.shapes[start:end])
        return Kind.TEXT if shapes == {"xx"} else Kind.NAME if annotated.shapes[end - 1] == "Xx" else None
    mention = annotated.tokens[start].mention
    if mention and (mention.mark or mention.per):
        return Kind.PERCENT if mention.is_percent else Kind.MONEY
    following = annotated.owner(end)
    is_counted = annotated.word_class(end) in ("UNIT", "DURATION") or (
        following and following.field.kind is Kind.TEXT
    )
    return Kind.QUANTITY if is_counted else None


def _is_mislabelled(evidence: _RoleEvidence) -> bool:
    cell, annotated, start, _ = evidence.value
    if rules_out(annotated.text.amount_labels.get(start, ()), cell.field):
        return True
    if (
        cell.field.kind is Kind.NAME
        and annotated.word_class(
            annotated.lead(start) - (annotated.word(start - 1) in CHECK_WORDS.listed("agent_leads"))
        )
        == "APPROVAL"
    ):
        return not evidence.backing(cell.field) >= _CUE
    if cell.field.kind in NUMERIC and evidence.kind not in (None, Kind.QUANTITY, cell.field.kind):
        return True
    rivals = [member for member in evidence.labelled if member.kind is cell.field.kind is not Kind.TEXT]
    if cell.field.kind is Kind.DATE:  # A column's cue is often the header's too: "dated".
        rivals = [member for member in rivals if member in cell.record.field.fields.values()]
    if _dates_a_reference(evidence.value):
        return False
    if cell.field.kind is not Kind.MONEY:  # The cues of a seldom-stated number or date are everyday words.
        rivals = [member for member in rivals if not member.needs_cue]
    return any(evidence.backing(rival) >= evidence.backing(cell.field) + _CUE for rival in rivals)


def _dates_a_reference(value: PlacedValue) -> bool:
    """Whether a date that needs a cue follows a paper's number or name: "invoice 88 dated 2 May"."""
    cell, annotated, start, _ = value
    near = range(max(start - 4, 0), start)
    return cell.field.kind is Kind.DATE and any(
        cell.field.needs_cue
        and (annotated.words[at] in _CODES or annotated.words[at] in DATE_WORDS.listed("context.documents"))
        for at in near
    )


def _gain_from_swapping(one: _RoleEvidence, other: _RoleEvidence) -> float:
    first, second = one.value.cell.field, other.value.cell.field
    if _dates_a_reference(one.value) or _dates_a_reference(other.value):
        return 0.0
    # Free text is full of hints at names, and a field that needs a cue has had one. Only a label tells.
    needs_a_label = Kind.TEXT in (first.kind, second.kind) or first.needs_cue or second.needs_cue
    if needs_a_label and not (second in one.labelled or first in other.labelled):
        return 0.0
    gain = one.backing(second) + other.backing(first) - one.backing(first) - other.backing(second)
    return gain + _out_of_order(one.value, other.value) + _out_of_order(other.value, one.value)


def _out_of_order(lesser: PlacedValue, greater: PlacedValue) -> float:
    """The evidence for a swap: positive where the value that should be the lesser is the greater."""
    low, high = lesser.cell.value, greater.cell.value
    if not any(isinstance(low, sort) and isinstance(high, sort) for sort in (Decimal, date)) or low == high:
        return 0.0
    roles, other_roles = lesser.cell.field.roles, greater.cell.field.roles
    if "count" in roles and "price" in other_roles:
        return _HINT if low > high else 0.0
    pairs = (pair for order in _ASCENDING for pair in combinations(order, 2))
    if any(role in roles and other in other_roles for role, other in pairs):
        return _CUE + _HINT if low > high else -_CUE
    return 0.0


@cache
def _roles_suggested(side: str) -> dict[str, set[str]]:
    """By word: the roles of a value that it stands "before" or "after"."""
    roles: dict[str, set[str]] = {}
    for _, role, phrase in CHECK_WORDS.entries(side):
        for spelling in spellings([phrase]):
            roles.setdefault(spelling, set()).add(role)
    return roles
