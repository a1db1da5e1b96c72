"""A draft's one honest line, in the request's language. It names fields by label, and quotes nobody."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from typewriter.catalogue import Catalogue
from typewriter.catalogue.types import DocType, Field, Kind
from typewriter.formats.pointers import TYPE_PATH
from typewriter.languages import say
from typewriter.payload.cells import Cell, cell_at
from typewriter.results import NAME_DOUBTS, Check, Draft, Issue, is_unexplained
from typewriter.support.display import visible
from typewriter.text.text import Text

_MOST_LABELS = 6  # in one sentence; the issues hold them all
_CONCERNS = ("missing", "unread", "doubtful", "dropped", "human_only")  # in the order that they are told
_OF_THE_WHOLE = ("undeclared", "context_cut", "model_failed")  # issue codes with a sentence and no field


def about(draft: Draft, catalogue: Catalogue, language: str, opening: str | None = None) -> str:
    """What was drafted, or the `opening` that says what changed, and then all that still needs a person."""
    if draft.decline:
        return sentence(language, draft.decline)
    if draft.doc_type is None:
        sentences = _unclassified([catalogue[near] for near in draft.candidates], len(catalogue), language)
    else:
        sentences = _filled(draft, catalogue[draft.doc_type], language, opening)
    codes = {issue.code for issue in draft.issues}
    return " ".join([*sentences, *(sentence(language, code) for code in _OF_THE_WHOLE if code in codes)])


def model_failed(role: str, reason: str, language: str) -> str:
    return sentence(language, f"{role}_failed", reason=reason)


def sentence(language: str, key: str, /, **values: object) -> str:
    return visible(say(language, "messages", key, **values))


def type_label(doc_type: DocType, language: str) -> str:
    return _mid_sentence(doc_type.label_in(language))


def field_label(cell: Cell, language: str, *, with_row: bool = True) -> str:
    """What to call a cell in mid-sentence, with its table or group where the label alone would not tell."""
    label = _mid_sentence(cell.field.label_in(language))
    if not with_row:
        return label
    if cell.record.parent and cell.field in _shared_labels(cell.lineage[0].record.field):
        holder = _mid_sentence(cell.record.field.label_in(language))
        label = sentence(language, "within", field=label, holder=holder)
    return sentence(language, "in_row", field=label, row=cell.row_number) if cell.row_number else label


@lru_cache(maxsize=512)
def _shared_labels(document: Field) -> frozenset[Field]:
    """The fields of groups and tables that have the same label as another."""
    nested = [member for parents, member in document.leaves() if parents]
    labels = Counter(member.label for member in nested)
    return frozenset(member for member in nested if labels[member.label] > 1)


def _unclassified(nearest: Sequence[DocType], known: int, language: str) -> Iterator[str]:
    yield sentence(language, "unclassified", count=known)
    if nearest:
        labels = ", ".join(type_label(doc_type, language) for doc_type in nearest)
        yield sentence(language, "nearest", doc_types=labels)
    yield sentence(language, "name_it")


def _filled(draft: Draft, doc_type: DocType, language: str, opening: str | None) -> Iterator[str]:
    yield opening or sentence(language, draft.status, doc_type=type_label(doc_type, language))
    if draft.check and is_unexplained(draft.check, draft.issues):
        yield _not_kept(draft.check, doc_type, draft.payload, language)
    yield from (
        issue.message for issue in draft.issues if issue.code in ("uncertain_type", "several_documents")
    )
    for concern, cells in _cells_by_concern(doc_type, draft.payload, draft.missing, draft.issues).items():
        if cells:
            labels = [field_label(cell, language) for cell in cells]
            yield sentence(language, concern, fields=_listed(labels, language))


def _not_kept(check: Check, doc_type: DocType, payload: Mapping[str, object], language: str) -> str:
    paths = check.unsupported if check.shortfall == "facts" else check.lacking
    labels = [sentence(language, "the_type")] if TYPE_PATH in paths else []
    labels += [field_label(cell, language) for path in paths if (cell := cell_at(path, doc_type, payload))]
    where = f" ({_listed(labels, language)})" if labels else ""
    return sentence(language, f"short_of_{check.shortfall}", where=where)


def _cells_by_concern(
    doc_type: DocType, payload: Mapping[str, object], missing: Iterable[str], issues: Iterable[Issue]
) -> dict[str, list[Cell]]:
    concerns: dict[str, list[Cell]] = {concern: [] for concern in _CONCERNS}
    codes = dict.fromkeys(missing, "missing")
    for issue in issues:
        codes.setdefault(issue.path, issue.code)
    for path, code in codes.items():
        if code != "undeclared" and (cell := cell_at(path, doc_type, payload)):
            concerns[_concern(code, cell)].append(cell)
    return concerns


def _concern(code: str, cell: Cell) -> str:
    if code in ("missing", "human_only"):
        return code
    is_about_words = code == "conflict" and cell.field.kind in (
        Kind.IDENTIFIER,
        Kind.NAME,
        Kind.TEXT,
        Kind.UNIT,
    )
    if code in ("uncertain_value", "unplaced", *NAME_DOUBTS) or is_about_words:
        return "doubtful"
    if cell.value is None:
        return "dropped"
    # What could not be read stays in the payload as it was typed.
    return "unread" if isinstance(cell.value, str) else "doubtful"


def _listed(labels: Sequence[str], language: str) -> str:
    shown, more = ", ".join(labels[:_MOST_LABELS]), len(labels) - _MOST_LABELS
    return sentence(language, "and_more", items=shown, count=more) if more > 0 else shown


def _mid_sentence(label: str) -> str:
    """The label without its opening capital, unless that belongs to a name or an acronym such as VAT."""
    first_word, _, rest = label.partition(" ")
    capitals_follow = any(letter.isupper() for letter in first_word[1:]) or rest[:2].istitle()
    return label if capitals_follow else label[:1].lower() + label[1:]


def message_language(draft: Draft) -> str:
    """The language of a draft's messages. One that a host has made itself may not record it."""
    return draft.language or Text(draft.text).language
