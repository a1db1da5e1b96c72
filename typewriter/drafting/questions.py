"""A doubt as an issue in a clerk's words: which field to look at, the words that caused it, and why."""

from collections.abc import Iterator, Mapping

from typewriter.catalogue import Catalogue
from typewriter.catalogue.types import DocType, Kind
from typewriter.drafting.messages import field_label, sentence, type_label
from typewriter.formats.pointers import TYPE_PATH
from typewriter.guards.chain import Guarded
from typewriter.kinds.located import widened
from typewriter.models.answers import Classification
from typewriter.payload.cells import Cell
from typewriter.payload.issues import guard_issue
from typewriter.payload.quote import REASONS, Doubt
from typewriter.results import Issue
from typewriter.text.evidence import Evidence
from typewriter.values.readings import Suggestion

_IN_WORDS = (Kind.NAME, Kind.TEXT, Kind.IDENTIFIER, Kind.UNIT)


def questions(
    doubted: Mapping[str, Doubt | None], guarded: Guarded, evidence: Evidence, catalogue: Catalogue
) -> Iterator[Issue]:
    """An issue for each doubted path that the guards have not already asked about."""
    flagged, asked = ({issue.path for issue in some} for some in (guarded.issues, guarded.value_issues))
    for path, doubt in doubted.items():
        cell = guarded.document.at(path)
        if path == TYPE_PATH:
            yield _type_question(catalogue.get(doubt.quote) if doubt else None, evidence.language)
        # A value that the guards have flagged needs no second, vaguer warning. A table's other rows do.
        elif not cell or path in asked or (path in flagged and not isinstance(cell.value, list)):
            continue
        elif cell.field.draftable:
            yield _question(cell, doubt, evidence)


def type_doubts(answer: Classification, catalogue: Catalogue, language: str) -> list[Issue]:
    """The question about a type that was nearly as likely, if there was one."""
    if answer.runner_up not in catalogue or answer.runner_up in (None, answer.doc_type):
        return []
    return [_type_question(catalogue[str(answer.runner_up)], language)]


def _type_question(other: DocType | None, language: str) -> Issue:
    if other is None:
        return Issue(code="uncertain_type", path=TYPE_PATH, message=sentence(language, "unnamed_type"))
    suggestion = Suggestion(value=other.id, label=other.label_in(language), text=other.id)
    message = sentence(language, "uncertain_type", runner_up=type_label(other, language))
    return Issue(code="uncertain_type", path=TYPE_PATH, message=message, suggestions=(suggestion,))


def _question(cell: Cell, doubt: Doubt | None, evidence: Evidence) -> Issue:
    language = evidence.language
    if not (doubt and doubt.reason in REASONS and (words := _as_typed(doubt.quote, evidence))):
        message = sentence(language, "uncertain_value", field=field_label(cell, language))
        return Issue(code="uncertain_value", path=cell.path, message=message)
    is_an_answer = doubt.reason in ("rival", "left_out") and cell.field.kind in _IN_WORDS
    answers = [Suggestion(value=words, label=words, text=words)] if is_an_answer else []
    variant = f"doubt_{doubt.reason}"
    return guard_issue(language, "uncertain_value", cell.path, cell.field, answers, variant, text=words)


def _as_typed(quote: object, evidence: Evidence) -> str | None:
    """The evidence's own words for a quote, with whole numbers, so that no model's text reaches a message."""
    for text in reversed(evidence.texts):
        if isinstance(quote, str) and (spans := text.quotes.find(quote)):
            return widened(text, *spans[0], text.mentions_in(*spans[0])).stated.text
    return None
