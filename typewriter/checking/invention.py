"""Witness: does each value stand in the evidence, and was it not taken back?"""

import re
from collections.abc import Iterator, Sequence

from typewriter.catalogue.types import NUMERIC, DocType, Kind
from typewriter.checking.annotated_text import AnnotatedText
from typewriter.checking.objections import CERTAIN, DOUBTFUL, STRONG, WEAK, Objection
from typewriter.guards.chain import Guarded, guard
from typewriter.languages.folding import unaccented
from typewriter.languages.punctuation import Break
from typewriter.payload.cells import Cell
from typewriter.text.evidence import Evidence

_SECOND_THOUGHT = 5  # tokens
_NO_PAUSE = (Break.NONE, Break.COLUMN, Break.LINE)
_FIGURE = re.compile(r"\d[\d.,]*\d")


def trace(payload: object, doc_type: DocType, evidence: Evidence) -> tuple[Guarded, list[Objection]]:
    """What the guards keep of any payload, and an objection to each value that they drop or change."""
    guarded = guard(payload, doc_type, evidence, turn="first")
    claimed = guard(payload, doc_type, evidence, sources={})
    stated = {cell.path: cell.value for cell in guarded.cells}
    dropped = [issue.path for issue in guarded.dropped if issue.code != "ungrounded"]
    unfounded = [
        cell.path
        for cell in claimed.cells
        if cell.is_draftable and not _is_borne_out(cell, stated.get(cell.path), evidence)
    ]
    return guarded, [Objection(path, CERTAIN) for path in dropped + unfounded]


def _is_borne_out(cell: Cell, stated: object, evidence: Evidence) -> bool:
    claimed = cell.value
    if "note" in cell.field.roles:  # A note may be in the drafter's own words, but not with its own figures.
        texts = (*(text.string for text in evidence.texts), evidence.today.isoformat())
        return all(any(figure in text for text in texts) for figure in _FIGURE.findall(str(claimed)))
    if not (isinstance(claimed, str) and isinstance(stated, str)):
        return bool(claimed == stated)
    words, found = "".join(unaccented(claimed).split()), "".join(unaccented(stated).split())
    # What stays unread may be quoted with more or less of its words; a number or a code may not.
    if cell.field.kind in NUMERIC:
        return found in words or (words in found and not words.isdigit())
    return words == found or (cell.field.kind is not Kind.IDENTIFIER and words in found)


def retractions(texts: Sequence[AnnotatedText]) -> Iterator[Objection]:
    request = texts[0]
    refused = {request.tokens[at].unaccented for at in request.withdrawn}
    for annotated in texts:
        places = annotated.withdrawn
        for cell, _, start, end in annotated.values:
            if cell.field.kind is Kind.NAME and places.issuperset(range(start, end)):
                yield Objection(cell.path, STRONG, "former", annotated.typed(start, end))
            if cell.field.kind in (Kind.TEXT, Kind.UNIT, Kind.BOOLEAN) or not annotated.tokens[start].mention:
                continue
            is_outranked = annotated is not request and annotated.tokens[start].unaccented in refused
            if (
                end - start == 1
                and (start in places or is_outranked)
                and not _is_said_again(annotated, start, places)
            ):
                yield Objection(cell.path, STRONG, "former", annotated.typed(start, end))


def second_thoughts(request: AnnotatedText) -> Iterator[Objection]:
    """An objection for each figure that a like one follows at once, which may be a correction."""
    for cell, _, start, end in request.values:
        if cell.field.kind not in (*NUMERIC, Kind.DATE) or not (
            end < len(request.words) and request.text.breaks[end] not in _NO_PAUSE
        ):
            continue
        for at in range(end + 1, min(end + _SECOND_THOUGHT, len(request.words))):
            if request.owners[at] or at in request.cues_from or at in request.withdrawn:
                break
            if request.words[at] == request.words[start]:
                taken, rival = request.tokens[start].text, request.tokens[at].text
                is_about_it = not request.cued_after(at + 1) and request.word_class(at + 1) not in (
                    "UNIT",
                    "DURATION",
                )
                if taken != rival and abs(len(taken) - len(rival)) <= 1 and is_about_it:
                    yield Objection(cell.path, DOUBTFUL if at > end + 1 else WEAK, "rival", rival)
            if request.tokens[at].mention:  # "at 40,000, 5 hinges at 9,000" has gone on to another row.
                break


def _is_said_again(annotated: AnnotatedText, at: int, withdrawn: set[int]) -> bool:
    same = (
        place
        for place, token in enumerate(annotated.tokens)
        if token.unaccented == annotated.tokens[at].unaccented
    )
    return annotated.index is None and any(
        place not in withdrawn and not annotated.owners[place] for place in same
    )
