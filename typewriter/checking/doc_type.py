"""Witness: does the request ask for this type, or for another?"""

from collections.abc import Iterator

from typewriter.catalogue import Catalogue
from typewriter.catalogue.cue_index import cue_index, type_names
from typewriter.catalogue.types import DocType
from typewriter.checking.annotated_text import AnnotatedText
from typewriter.checking.objections import STRONG, WEAK, Objection
from typewriter.formats.pointers import TYPE_PATH
from typewriter.languages import CHECK_WORDS

_NUMBERS = ("<code>", "<digits>", "<small>")


def wrong_type(request: AnnotatedText, doc_type: DocType, catalogue: Catalogue) -> Iterator[Objection]:
    asked: set[str] = set()
    passing: set[str] = set()
    described = {(start, end) for start, end, _ in request.text.find(cue_index(doc_type).descriptions)}
    for start, end, name in request.text.find_longest(type_names(catalogue)):
        is_a_syllable = end - start == 1 and len(request.words[start]) <= 3 and request.shapes[start] != "XX"
        is_aside = is_a_syllable or (start, end) in described or _is_in_passing(request, start, end)
        (passing if is_aside else asked).add(name.doc_type)
    if doc_type.id in asked or (doc_type.id in passing and not asked):
        return
    if asked:
        yield Objection(TYPE_PATH, WEAK if doc_type.id in passing else STRONG, "rival", min(asked))
    elif not described:
        yield Objection(TYPE_PATH, WEAK)


def _is_in_passing(annotated: AnnotatedText, start: int, end: int) -> bool:
    if annotated.owners[start] or annotated.owners[end - 1]:
        return True
    if "DRAFTING" in annotated.classes[max(start - 3, 0) : start] or annotated.lead(start) < 0:
        return False
    if not CHECK_WORDS.listed("in_passing").isdisjoint(
        (annotated.word(start - 1), annotated.word(annotated.lead(start)))
    ):
        return True
    # "Invoice 118" may be what is paid; "supplier VAT invoice 118" is named with too much care for that.
    return end - start < 3 and annotated.word(end + (annotated.word_class(end) == "NUMBERING")) in _NUMBERS
