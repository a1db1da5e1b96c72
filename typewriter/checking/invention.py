"""Witness: does each value stand in the evidence, and was it not taken back?"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from typewriter.catalogue.types import NUMERIC, DocType, Kind
from typewriter.checking.annotated_text import AnnotatedText
from typewriter.checking.objections import CERTAIN, DOUBTFUL, STRONG, WEAK, Objection
from typewriter.guards.chain import guard
from typewriter.guards.coercion import coerce
from typewriter.guards.projection import project
from typewriter.languages.folding import unaccented
from typewriter.payload.cells import Leaf, leaves_of
from typewriter.payload.drop_empty import drop_empty
from typewriter.results import Source
from typewriter.text.evidence import Evidence

_SECOND_THOUGHT = 5  # tokens
_FIGURE = re.compile(r"\d[\d.,]*\d")


class Traced(NamedTuple):
    payload: dict[str, Any]
    sources: Mapping[str, Source]
    objections: list[Objection]


def trace(payload: object, doc_type: DocType, evidence: Evidence) -> Traced:
    """Hold any payload to the evidence, as the guards would hold a model's answer."""
    guarded = guard(payload, doc_type, evidence)
    declared, dropped = project(payload, doc_type, evidence.language)
    claimed = coerce(drop_empty(declared)[0], doc_type, evidence.locale, evidence.today, evidence.language)
    stated = {leaf.path: leaf.value for leaf in leaves_of(guarded.payload, doc_type)}
    objections = [Objection(issue.path, CERTAIN) for issue in dropped]
    objections += [
        Objection(leaf.path, CERTAIN)
        for leaf in leaves_of(claimed.payload, doc_type)
        if not _is_borne_out(leaf, stated.get(leaf.path), evidence)
    ]
    return Traced(guarded.payload, guarded.sources, objections)


def _is_borne_out(leaf: Leaf, stated: object, evidence: Evidence) -> bool:
    claimed = leaf.value
    if "note" in leaf.field.roles:  # A note may be in the drafter's own words, but not with its own figures.
        texts = (*(text.string for text in evidence.texts), evidence.today.isoformat())
        return all(any(figure in text for text in texts) for figure in _FIGURE.findall(str(claimed)))
    if not (isinstance(claimed, str) and isinstance(stated, str)):
        return bool(claimed == stated)
    words, found = "".join(unaccented(claimed).split()), "".join(unaccented(stated).split())
    # What stays unread may be quoted with more or less of its words; a number or a code may not.
    if leaf.field.kind in NUMERIC:
        return found in words or (words in found and not words.isdigit())
    return words == found or (leaf.field.kind is not Kind.IDENTIFIER and words in found)


def retractions(pages: Sequence[AnnotatedText]) -> Iterator[Objection]:
    request = pages[0]
    refused = {request.tokens[at].unaccented for at in request.withdrawn}
    for page in pages:
        places = page.withdrawn
        for leaf, _, start, end in page.values:
            if leaf.field.kind is Kind.NAME and places.issuperset(range(start, end)):
                yield Objection(leaf.path, STRONG)
            if leaf.field.kind in (Kind.TEXT, Kind.UNIT, Kind.BOOLEAN) or not page.tokens[start].mention:
                continue
            is_outranked = page is not request and page.tokens[start].unaccented in refused
            if (
                end - start == 1
                and (start in places or is_outranked)
                and not _is_said_again(page, start, places)
            ):
                yield Objection(leaf.path, STRONG)


def second_thoughts(request: AnnotatedText) -> Iterator[Objection]:
    """A like figure that follows at once, and was not taken, may be a correction in unknown words."""
    for leaf, _, start, end in request.values:
        if leaf.field.kind not in (*NUMERIC, Kind.DATE) or request.word(end) not in (",", ".", "-", ";"):
            continue
        for at in range(end + 1, min(end + _SECOND_THOUGHT, len(request.words))):
            if request.owners[at] or at in request.cues_from or at in request.withdrawn:
                break
            if request.words[at] == request.words[start]:
                taken, rival = request.tokens[start].text, request.tokens[at].text
                is_about_it = not request.cued_after(at + 1) and request.kind(at + 1) not in (
                    "UNIT",
                    "DURATION",
                )
                if taken != rival and abs(len(taken) - len(rival)) <= 1 and is_about_it:
                    yield Objection(leaf.path, DOUBTFUL if at > end + 1 else WEAK)
            if request.tokens[at].mention:  # "at 40,000, 5 hinges at 9,000" has gone on to another row.
                break


def _is_said_again(page: AnnotatedText, at: int, withdrawn: set[int]) -> bool:
    same = (
        place for place, token in enumerate(page.tokens) if token.unaccented == page.tokens[at].unaccented
    )
    return page.index is None and any(place not in withdrawn and not page.owners[place] for place in same)
