"""A first turn that starts from a saved document: carry its values over, and read the rest as a follow-up."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from typewriter.catalogue import Catalogue
from typewriter.catalogue.lexicon import split
from typewriter.catalogue.types import NUMERIC, DocType, Kind
from typewriter.conversation.carry_over import (
    bottom_lines,
    carried_into,
    changes_sides,
    doubts_on_arrival,
    is_lasting,
    payload_of,
)
from typewriter.conversation.change_messages import basis_of, finished
from typewriter.conversation.editor import DraftEditor
from typewriter.conversation.follow_up_scope import decline_of_follow_up
from typewriter.conversation.host_values import with_defaults
from typewriter.conversation.over_carried import with_context
from typewriter.conversation.revise import best_attempt, read_turn
from typewriter.conversation.turn_check import carried_check
from typewriter.documents import Document, is_intact
from typewriter.drafting.arguments import BadArgument
from typewriter.drafting.assessment import check_from
from typewriter.drafting.calls import Steps
from typewriter.drafting.job import Job
from typewriter.drafting.questions import type_doubts
from typewriter.errors import SchemaError, TypewriterError
from typewriter.follow_ups.lexicon import language_in
from typewriter.follow_ups.outline import Outline
from typewriter.follow_ups.repeats import repeat_in
from typewriter.guards.chain import guard
from typewriter.guards.cross_checks import cross_check
from typewriter.guards.dependence import carried_doubt, is_called
from typewriter.guards.totals import totals_of
from typewriter.languages import any_of, vocabulary
from typewriter.models.answers import Classification, Verdict
from typewriter.payload.cells import Cell
from typewriter.payload.issues import guard_issue
from typewriter.payload.numerals import with_numbers
from typewriter.payload.quote import Unclear
from typewriter.results import DOUBTS, Check, Draft, Issue, Source
from typewriter.text.evidence import Evidence
from typewriter.text.text import Text
from typewriter.values.readings import Suggestion
from typewriter.values.styles import Style

_CARRIED = Source(origin="carried")
_MOST_READ = 30  # values, to tell a language by


class AlteredDocument(TypewriterError, ValueError):
    """A `Document` whose values are not those that were saved."""


def draft_based_on(job: Job, document: Document, defaults: Mapping[str, Any]) -> Steps[Draft]:
    catalogue, request = job.setup.catalogue, job.evidence.request
    saved = saved_values(document, catalogue, job.evidence)
    old = catalogue[document.doc_type]
    job = replace(job, evidence=replace(job.evidence, language=_language_of(saved, job.evidence)))
    repeat = repeat_in(request, Outline(saved, old, job.evidence), catalogue)
    new, doubts = (job.pinned, []) if job.pinned else _type_among(repeat.types, saved, old, job)
    places = {
        cell: place
        for cell, place in carried_into(new, saved).items()
        if not (place.field.host_only and place.lineage[0].key in defaults)
    }
    copy = _copy(job, saved, places, (old, new), doubts)
    asked = _reading(job, request.blanked(repeat.asking))
    rest = _reading(job, request.blanked([*repeat.asking, *repeat.pointing]))
    opening, notes = basis_of(copy, old, [cell for cell in saved.leaves() if cell not in places], job)
    redone, says_more = False, any(map(str.isalnum, rest.evidence.request.string))
    if says_more:
        # The gate hears what is pointed at, or "pay this invoice" would be a bare "pay".
        heard = read_turn(asked, copy)
        if decline := decline_of_follow_up(heard.parsed, heard.outline, catalogue, is_first=False):
            return job.finish(job.draft(status="declined", decline=decline))
    copy, told = yield from with_context(job, copy, new)
    if says_more:
        is_typed = bool(job.pinned or repeat.types)
        turn = read_turn(rest, copy)
        if is_typed and turn.parsed.doc_type:  # "An invoice and a delivery note"
            turn.parsed.unclear.append(Unclear("which_type"))
        best, redone = yield from best_attempt(rest, turn, [opening] * is_typed)
        copy, told, notes = best.draft, [*told, *best.told[is_typed:]], [*best.notes, *notes]
        if any(issue.code == "unclear_follow_up" for issue in copy.issues):
            copy = copy.model_copy(update={"check": _short_of_the_request(copy.check, job)})
    return finished(job, with_defaults(job, copy, defaults), [opening, *told], notes=notes, redone=redone)


def saved_values(document: object, catalogue: Catalogue, evidence: Evidence) -> Cell:
    """The values and caveats of a document that is as it was saved, and fits a type of this catalogue."""
    if not isinstance(document, Document):
        hints: dict[type, str] = {
            str: " Restore it with Document.from_json.",
            Draft: " Save it first, or revise it.",
        }
        given = type(document)
        raise BadArgument(f"based_on must be a Document, not {given.__name__}.{hints.get(given, '')}")
    if not is_intact(document):
        raise AlteredDocument("based_on has changed since it was saved: its digest does not fit it.")
    doc_type = catalogue[document.doc_type]
    read = guard(with_numbers(document.payload, doc_type), doc_type, evidence, sources={})
    strays = [issue.path for issue in read.dropped if issue.code != "human_only"]
    strays += [cell.path for cell in read.cells if cell.is_unread and cell.field.kind is not Kind.DATE]
    if strays:
        raise SchemaError(f"This catalogue's {doc_type.id} has no place for based_on's {strays[0]!a:.80}.")
    return Cell.document(doc_type, read.payload, issues=document.caveats)


def _short_of_the_request(check: Check | None, job: Job) -> Check:
    """A failed check, so that a copy is not saved unseen where a change to it was not understood."""
    claims, unsupported = (check.claims_supported, check.unsupported) if check else (1, ())
    verdict = Verdict(claims_supported=claims, answers_task=0, unsupported=unsupported, lacking=("",))
    return check_from(verdict, job.setup.cutoff)


def _language_of(saved: Cell, given: Evidence) -> str:
    """The request's language. "12 thùng" is too short to show one, and leans on the saved document's."""
    words = " ".join(cell.value for cell in saved.leaves()[:_MOST_READ] if isinstance(cell.value, str))
    is_plain = given.request.string.isascii()
    return language_in(given.request.tokens, given.language if is_plain else Text(words).language)


def _reading(job: Job, words: Text) -> Job:
    return replace(job, evidence=replace(job.evidence, request=words))


def _type_among(named: list[str], saved: Cell, old: DocType, job: Job) -> tuple[DocType, list[Issue]]:
    """The type that takes most of the values, of those that go by a name, with any doubt about it."""
    if not named or old.id in named:
        return old, []
    catalogue = job.setup.catalogue

    def fit(new: DocType) -> tuple[int, float]:
        shared, either = new.fields.keys() & old.fields.keys(), new.fields.keys() | old.fields.keys()
        return len(carried_into(new, saved)), len(shared) / len(either)

    fits = {catalogue[one]: fit(catalogue[one]) for one in named}
    best, *others = sorted(fits, key=fits.__getitem__, reverse=True)
    # An order to a supplier has the rows of a sales invoice, and is followed by the supplier's invoice.
    if changes_sides(old.root, best.root):
        rivals = [one for one in others if not changes_sides(old.root, one.root)]
    else:
        rivals = [one for one in others if fits[one] == fits[best]]
    choice = Classification(doc_type=best.id, runner_up=rivals[0].id if rivals else None)
    return best, type_doubts(choice, catalogue, job.evidence.language)


def _copy(
    job: Job, saved: Cell, places: dict[Cell, Cell], types: tuple[DocType, DocType], doubts: list[Issue]
) -> Draft:
    """The draft before the request has changed anything."""
    old, new = types
    blank, language = Cell.document(new, {}), job.evidence.language
    issues = [
        *doubts,
        *_caveats(saved, places, blank),
        *doubts_on_arrival(saved, places, language),
        *(carried_doubt(places[cell], language, "carried_dated") for cell in _dated(saved, places)),
    ]
    if old is not new:
        offers = (
            *_total_offered(saved, old, blank, job.evidence),
            *_number_offered(saved, old, blank, language),
        )
        issues += [offer for offer in offers if blank.at(offer.path) not in places.values()]
    sources = {place.path: _CARRIED for place in places.values()}
    copy = job.draft(status="drafted", payload=payload_of(places), sources=sources, issues=tuple(issues))
    editor = DraftEditor(copy, new, job.evidence)
    editor.settle()
    editor.link(job.setup.lookups, afresh=True)  # A record may have changed since the document was saved.
    check = carried_check(None, editor, job.setup.cutoff)
    return copy.model_copy(update=editor.outcome() | {"check": check})


def _caveats(saved: Cell, places: Mapping[Cell, Cell], blank: Cell) -> Iterator[Issue]:
    """The doubts that the document was saved with, about what carries over. Nobody has settled them."""
    paths = {cell.path: place.path for cell, place in places.items()}
    tables = {one.path for place in places.values() for one in place.lineage}
    sums = bottom_lines(saved, blank)
    for path, caveats in saved.issues_by_path.items():
        cell = saved.at(path) if path else None
        if path in paths or path in tables:
            now = paths.get(path, path)
        elif cell and cell.field.kind in (*NUMERIC, Kind.TABLE) and sums and sums[0] in places:
            now = sums[1].path  # The total has gone on alone, and rests on this figure.
        else:
            continue
        for caveat in (one for one in caveats if one.code in DOUBTS):
            yield caveat.model_copy(update={"path": now} | ({} if path in paths else {"suggestions": ()}))


def _dated(saved: Cell, places: Mapping[Cell, Cell]) -> Iterator[Cell]:
    """The texts that speak of a date, a period, or a number that stays behind: "rent for June"."""
    codes = [cell for cell in saved.leaves() if cell.field.kind is Kind.IDENTIFIER and not is_lasting(cell)]
    numbers = re.compile(rf"\b(?:{any_of(str(cell.value) for cell in codes)})\b") if codes else None
    for cell in places:
        is_prose = cell.field.kind is Kind.TEXT and "address" not in cell.field.roles
        if is_prose and any(one and one.search(str(cell.value)) for one in (_period(), numbers)):
            yield cell


@cache
def _period() -> re.Pattern[str]:
    words = vocabulary("carrying")
    months, numbered = any_of(words.words("months")), words.pattern("numbered")
    return re.compile(rf"\b(?:{months}|(?i:{numbered}) ?(?:\d+|I+|IV)|\d\d?/(?:20)?\d\d|20\d\d-\d\d)\b")


def _total_offered(saved: Cell, old: DocType, blank: Cell, evidence: Evidence) -> Iterator[Issue]:
    """What the saved document comes to, for a type that has one amount."""
    sums = bottom_lines(saved, blank)
    if sums is None:
        return
    language, style = evidence.language, Style(evidence.language, evidence.locale)
    totals = totals_of(saved, old.checks, cross_check(saved.value, old, style))
    if totals and totals.total is not None:
        offer = style.suggestion(totals.total)
        place = sums[1]
        yield guard_issue(
            language, "not_carried", place.path, place.field, [offer], "offered_total", text=offer.label
        )


def _number_offered(saved: Cell, old: DocType, blank: Cell, language: str) -> Iterator[Issue]:
    """The saved document's own number, for a field that cites documents of its type."""
    number = next((str(cell.value) for cell in saved.children() if "own" in cell.field.roles), None)
    called = {word for name in old.names for word in split(name)[-1:]}
    for member in blank.of_kind(Kind.IDENTIFIER):
        cited = split(member.name)[-2:-1]
        if (
            number
            and "reference" in member.roles
            and called.intersection(cited)
            and not is_called(member, "passing")
        ):
            offer = Suggestion(value=number, label=number, text=number)
            path = blank.to(member.name).path
            yield guard_issue(language, "not_carried", path, member, [offer], "offered_number", text=number)
