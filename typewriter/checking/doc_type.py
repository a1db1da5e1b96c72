"""Witness: does the request ask for this type, or for another?"""

from collections.abc import Iterator

from typewriter.catalogue import Catalogue
from typewriter.catalogue.cue_index import cue_index, type_names
from typewriter.catalogue.types import DocType
from typewriter.checking.annotated_text import AnnotatedText
from typewriter.checking.objections import SLIGHT, STRONG, WEAK, Objection
from typewriter.formats.pointers import TYPE_PATH
from typewriter.languages import CHECK_WORDS, vocabulary
from typewriter.languages.folding import unaccented

_REACH, _GREETING = 5, 3  # tokens
_IN_FULL = 5  # Nobody gives a name of this many words in passing.
_NUMBERS = ("<code>", "<digits>", "<small>")


def wrong_type(request: AnnotatedText, doc_type: DocType, catalogue: Catalogue) -> Iterator[Objection]:
    asked: set[str] = set()
    passing: set[str] = set()
    described = {(start, end) for start, end, _ in request.text.find(cue_index(doc_type).descriptions)}
    own_names = f" {unaccented(' | '.join(doc_type.names))} "
    for start, end, name in request.text.find_longest(type_names(catalogue)):
        words = " ".join(token.unaccented for token in request.tokens[start:end])
        # A bare "order" or "hoá đơn" is short for any type whose name has it.
        is_short_for_it = not name.official and f" {words} " in own_names
        is_a_syllable = end - start == 1 and len(words) <= 3 and request.shapes[start] != "XX"
        is_aside = is_a_syllable or (start, end) in described or not _is_asked_for(request, start, end)
        (passing if is_aside else asked).add(doc_type.id if is_short_for_it else name.doc_type)
    if doc_type.id in asked or (doc_type.id in passing and not asked):
        return
    if asked:
        yield Objection(TYPE_PATH, WEAK if doc_type.id in passing else STRONG, "rival", min(asked))
    elif not described:
        yield Objection(TYPE_PATH, SLIGHT)


def _is_asked_for(annotated: AnnotatedText, start: int, end: int) -> bool:
    """Whether a name is what the request wants, and no reference, reason or thing to come."""
    rest = annotated.words[end : min(end + _REACH, annotated.text.clause_at(start).stop)]
    is_put_off = not CHECK_WORDS.listed("to_come").isdisjoint(rest)
    if annotated.owners[start] or annotated.owners[end - 1] or annotated.text.is_negated(start) or is_put_off:
        return False
    lead = annotated.lead(start)
    if annotated.word(lead) in vocabulary("openings").listed("papers"):  # "giấy | đề nghị tạm ứng"
        lead = annotated.lead(lead)
    if not CHECK_WORDS.listed("in_passing").isdisjoint((annotated.word(start - 1), annotated.word(lead))):
        return False
    before = annotated.classes[max(lead - 2, annotated.text.clause_at(start).start) : start]
    if "DRAFTING" in before or end - start >= _IN_FULL:
        return True
    # With no verb of its own, a name is asked for only where no verb follows: "Complaint came, so make…".
    later = zip(annotated.classes[end + 1 :], annotated.owners[end + 1 :], strict=True)
    if any(name == "DRAFTING" and owner is None for name, owner in later):
        return lead < 0 and annotated.word(end) in (":", ",", *CHECK_WORDS.listed("in_passing"))
    is_wished = not {"AUXILIARY", "COURTESY"}.isdisjoint(before) and "DRAFTING" not in annotated.classes
    # "Invoice 118" may be what is paid; "supplier VAT invoice 118" is named with too much care for that.
    is_numbered = annotated.word(end + (annotated.word_class(end) == "NUMBERING")) in _NUMBERS
    is_careful = end - start > (3 if is_numbered else 1)
    is_early = annotated.text.clause_at(start).start <= _GREETING
    return lead < 0 or is_wished or (is_careful and is_early)
