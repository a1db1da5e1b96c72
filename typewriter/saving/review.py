"""The one reading of a payload that the preview shows and the save gate judges, so the two cannot differ."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from itertools import chain
from typing import TYPE_CHECKING, Any

from typewriter.catalogue import Catalogue
from typewriter.catalogue.types import DocType
from typewriter.documents import Document
from typewriter.formats.digests import digest_of
from typewriter.formats.pointers import parent
from typewriter.guards import coverage
from typewriter.guards.chain import Guarded, guard
from typewriter.guards.check_digits import failed_check
from typewriter.guards.cross_checks import cross_check
from typewriter.guards.totals import totals_of
from typewriter.guards.worksheet import Worksheet
from typewriter.payload.cells import Cell, cell_at
from typewriter.payload.issues import review_issue
from typewriter.payload.numerals import with_numerals
from typewriter.results import DOUBTS, Draft, Issue, Totals, is_unexplained
from typewriter.saving import money
from typewriter.saving.constraints import label_at, schema_issues, validator_issues
from typewriter.saving.contents import Contents, contents_of
from typewriter.saving.earlier_readings import earlier_readings
from typewriter.saving.forms import as_posted
from typewriter.saving.subjects import Subject, subject_of
from typewriter.text.evidence import Evidence
from typewriter.values.styles import Style

if TYPE_CHECKING:
    from typewriter.master_data.lookup import Lookup

# Drafting keeps such an expression as typed, and knows more of it than a second reading can.
_EXPRESSIONS = ("qualified", "conflict", "per_unit")
# A price per kilo times a quantity in tonnes is no amount, and nor is a figure that its words change.
_NOT_A_FACTOR = ("qualified", "per_unit")


@dataclass(frozen=True, slots=True, repr=False)
class Review:
    """All that is known of a payload. Issues point into it as given, and other paths into `payload`."""

    doc_type: DocType | None
    style: Style
    cross_checks: Worksheet
    refusals: list[Issue]
    payload: dict[str, Any] = field(default_factory=dict)  # declared values; unread ones as they were typed
    draft: Draft | None = None  # for a form, with the form's values and only what still holds of them
    doubts: list[Issue] = field(default_factory=list)  # refused until a person has seen them
    two_way_doubts: list[Issue] = field(default_factory=list)  # the same, but a page says them in passing
    caveats: list[Issue] = field(default_factory=list)  # the doubts to save, by their paths in `payload`
    failed_checks: frozenset[str] = frozenset()  # the paths of the identifiers whose check digits are wrong
    omissions: list[Issue] = field(default_factory=list)  # what drafting left out
    unread: frozenset[str] = frozenset()
    two_way: dict[str, str] = field(default_factory=dict)  # by path: text that could have been another number
    given_paths: dict[str, str] = field(default_factory=dict)  # where they differ from those in `payload`
    # Whether it has a fault that an earlier reading would not see. Its digest must then not be a saved one's.
    is_set_apart: bool = False

    @property
    def digest(self) -> str:
        if self.doc_type is None:
            return digest_of("", self.payload)
        return digest_of(self.doc_type.id, [self.written] if self.is_set_apart else self.written)

    @property
    def written(self) -> dict[str, Any]:
        """The payload as the caller gets it."""
        return with_numerals(self.payload, self.doc_type) if self.doc_type else self.payload

    @property
    def totals(self) -> Totals | None:
        if self.doc_type is None:
            return None
        return totals_of(Cell.document(self.doc_type, self.payload), self.doc_type.checks, self.cross_checks)

    @property
    def open_doubts(self) -> list[Issue]:
        """What a page asks about: a draft's doubts, or those that a document was saved with."""
        return self.doubts if self.draft else list(dict.fromkeys([*self.doubts, *self.caveats]))

    @property
    def unseen(self) -> list[Issue]:
        """The further reasons to refuse where nobody has seen a preview."""
        return [*self.doubts, *self.two_way_doubts]


def review(
    given: object,
    catalogue: Catalogue,
    *,
    doc_type: str | None,
    locale: str | None,
    today: date | None,
    draft: Draft | None = None,
    lookups: Sequence["Lookup"] = (),
    digest: object = None,
) -> Review:
    """The review of a draft, a document or a payload. It raises for a bad argument, never for a value.

    What was saved before, as a document or under this `digest`, is read as it was then.
    """
    subject = subject_of(given, catalogue, doc_type, locale, today, draft)
    if subject.doc_type is None:
        unchecked = Worksheet(subject.style, ())
        return Review(None, subject.style, unchecked, subject.refusals, draft=subject.draft)
    found = _review(subject, subject.doc_type, lookups)
    digest = given.digest if isinstance(given, Document) else digest

    def settles(one: Review) -> bool:
        return one.digest == digest and not (subject.is_saved and one.refusals)

    if not isinstance(digest, str) or settles(found):
        return found
    earlier = earlier_readings(subject, subject.doc_type)
    return next(
        filter(settles, (_review(one, one.doc_type, lookups) for one in earlier if one.doc_type)), found
    )


def _review(subject: Subject, doc_type: DocType, lookups: Sequence["Lookup"]) -> Review:
    contents = contents_of(subject, doc_type)
    draft, style, doubts = subject.draft, subject.style, list[Issue]()
    if draft and subject.is_a_form:
        draft = as_posted(draft, contents.guarded)
    if lookups and not subject.is_saved:
        from typewriter.saving.records import relinked

        contents, draft, doubts = relinked(subject, doc_type, contents, draft, lookups)
    guarded, leaves = contents.guarded, contents.guarded.cells
    doubts += doubts_of(draft, doc_type, guarded, style.language) if draft else []
    # A document keeps the caveats that it was saved with, and gains none: it may be older than a check.
    failed = [] if subject.is_saved else _failed_checks(subject, draft, guarded)
    doubted = {one.path for one in doubts if one.code == "uncertain_value"}
    doubts += [one for one in failed if one.path not in doubted]
    lost_marks = {one.path: one for one in money.lost_marks(leaves, style.language)}

    reasons = _Reasons(contents)
    reasons.add(_value_issues(contents, draft))
    caveats = [*subject.caveats, *(one for one in doubts if one.code in DOUBTS)]
    # A dropped VAT rate is not "no VAT".
    unsure = {one.path for one in reasons.issues} | {one.path for one in caveats if one.code in _NOT_A_FACTOR}
    cross_checks = cross_check(guarded.payload, doc_type, style, unsure)
    reasons.add(one for one in cross_checks.issues if one.code == "missing")
    reasons.add(lost_marks.pop(one.path, one) for one in _missing(guarded.payload, doc_type, style.language))
    # Version 0.1 did not know the fields of accounting systems for amounts.
    payable = [cell for cell in leaves if not (subject.is_from_first_release and cell.field.like)]
    broken = schema_issues(
        guarded.payload, doc_type, style, is_from_first_release=subject.is_from_first_release
    )
    reasons.add(
        [*broken, *money.too_precise(payable, style)],
        [one for one in cross_checks.issues if one.code == "mismatch"],
    )
    reasons.add(validator_issues(guarded.payload, doc_type, style.language))
    refusals = [*subject.refusals, *reasons.issues]
    if not refusals and not guarded.payload:
        refusals.append(review_issue("missing", "", style.language, "nothing"))

    told = {(one.path, one.code) for one in refusals}
    two_way = quotes_read_two_ways(subject, draft, guarded) if draft else {}
    return Review(
        doc_type=doc_type,
        style=style,
        cross_checks=cross_checks,
        refusals=refusals,
        payload=guarded.payload,
        draft=draft,
        doubts=[
            one
            for one in reasons.as_given([*doubts, *lost_marks.values()])
            if (one.path, one.code) not in told
        ],
        two_way_doubts=list(reasons.as_given(money.two_way_numbers(leaves, style))),
        caveats=caveats,
        failed_checks=frozenset(one.path for one in reasons.as_given(failed)),
        omissions=list(omissions_of(draft, doc_type, told)) if draft else [],
        unread=guarded.unread,
        two_way=two_way | {cell.path: cell.stated.text for cell in leaves if cell.is_two_way and cell.stated},
        given_paths=reasons.given_paths,
        is_set_apart=not subject.is_saved and _has_a_newer_fault(refusals, guarded),
    )


def _failed_checks(subject: Subject, draft: Draft | None, guarded: Guarded) -> list[Issue]:
    """The doubts about check digits. A draft's texts may show that a tax number is foreign."""
    evidence, cells = subject.evidence, guarded.cells
    if draft:
        evidence = Evidence.of(draft.text, draft.context, evidence.today, evidence.locale, evidence.language)
        cells = Cell.document(guarded.doc_type, guarded.payload, draft.sources).leaves()
    return [doubt for cell in cells if (doubt := failed_check(cell, evidence))]


def _has_a_newer_fault(refusals: list[Issue], guarded: Guarded) -> bool:
    is_unread = any(cell.is_unread and cell.field.is_implied for cell in guarded.cells)
    return is_unread or any(one.code in ("out_of_range", "too_precise") for one in refusals)


def _value_issues(contents: Contents, draft: Draft | None) -> Iterator[Issue]:
    """Why values are unread. For an expression that drafting kept as typed, the draft's own issue says."""
    unread = contents.guarded.unread
    drafted = [one for one in (draft.issues if draft else ()) if one.path in unread]
    own = {one.path: one for one in drafted if one.code in _EXPRESSIONS}
    further = {(one.path, one.code) for one in drafted if one.code not in _EXPRESSIONS}
    for found in contents.value_issues:
        if found.path in own:
            yield own[found.path]
        if found.path not in own or found.code == "wrong_mark" or (found.path, found.code) in further:
            yield found


def _missing(payload: dict[str, Any], doc_type: DocType, language: str) -> Iterator[Issue]:
    for path in coverage.missing(payload, doc_type):
        yield review_issue("missing", path, language, field=label_at(path, payload, doc_type, language))


class _Reasons:
    """Each fault once: an unread amount is not also missing, out of range and of the wrong type."""

    def __init__(self, contents: Contents) -> None:
        self.issues = list(contents.dropped)
        self.given_paths = {
            cell.path: path for path, cell in contents.guarded.as_given.items() if path != cell.path
        }

    def add(self, *stages: Iterable[Issue]) -> None:
        """Keep what no earlier call accounts for."""
        faults = [one for one in self.issues if one.code not in ("undeclared", "human_only")]
        at_fault = {one.path for one in faults if one.path or one.code in ("too_large", "wrong_shape")}
        holders = {holder for one in faults for holder in _holders(one.path)}
        for found in dict.fromkeys(self.as_given(chain(*stages))):
            is_told = found.path in at_fault or not at_fault.isdisjoint(_holders(found.path))
            if not is_told and not (found.code == "missing" and found.path in holders):
                self.issues.append(found)

    def as_given(self, issues: Iterable[Issue]) -> Iterator[Issue]:
        for found in issues:
            path = self.given_paths.get(found.path)
            yield found.model_copy(update={"path": path}) if path else found


def _holders(path: str) -> Iterator[str]:
    while path:
        path = parent(path)
        yield path


def doubts_of(draft: Draft, doc_type: DocType, guarded: Guarded, language: str) -> Iterator[Issue]:
    """What a person has to see before the draft may be saved."""
    for found in draft.issues:
        if found.code in DOUBTS or _is_read_now(found.path, draft, doc_type, guarded):
            yield found
    if draft.check and is_unexplained(draft.check, draft.issues) and draft.status == "drafted":
        yield review_issue("check_failed", "", language, f"short_of_{draft.check.shortfall or 'facts'}")


def omissions_of(draft: Draft, doc_type: DocType, told: Collection[tuple[str, str]]) -> Iterator[Issue]:
    """What drafting left out. None of it is in the payload, so none of it stops a save."""
    for found in draft.issues:
        place = cell_at(found.path, doc_type, draft.payload)
        has_value = place is not None and place.value is not None and not place.field.fields
        if found.code not in DOUBTS and not has_value and (found.path, found.code) not in told:
            yield found


def quotes_read_two_ways(subject: Subject, draft: Draft, guarded: Guarded) -> dict[str, str]:
    """By path: the words that a number was read from, where they could have meant another."""
    quoted, numbers = Cell.document(guarded.doc_type, deepcopy(guarded.payload), draft.sources), {}
    for cell in quoted.leaves():
        if cell.source and cell.source.quote and isinstance(cell.value, int | Decimal):
            numbers[cell.path] = cell.value
            cell.put(cell.source.quote)
    again = guard(
        quoted.value, guarded.doc_type, subject.evidence, sources={}, changed=numbers, keep_rows=True
    )
    return {
        cell.path: cell.stated.text
        for cell in again.cells
        if cell.is_two_way and cell.stated and cell.value == numbers.get(cell.path)
    }


def _is_read_now(path: str, draft: Draft, doc_type: DocType, guarded: Guarded) -> bool:
    """Whether drafting refused a text that reads cleanly away from its sentence, or in another locale."""
    then, now = cell_at(path, doc_type, draft.payload), cell_at(path, doc_type, guarded.payload)
    return bool(then and now and isinstance(then.value, str) and now.value not in (None, then.value))
