"""Fill the fields that a text labels outright: the note, and what the tagger passed over."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import takewhile

from typewriter.catalogue.types import Kind
from typewriter.languages import DATE_WORDS, vocabulary
from typewriter.languages.folding import unaccented
from typewriter.languages.phrases import Phrases
from typewriter.models.builtin.beam import UNSURE, Tag
from typewriter.models.builtin.candidates import LONGEST
from typewriter.models.builtin.scoring import Scored
from typewriter.models.builtin.sentence import Sentence
from typewriter.models.builtin.slots import Slots
from typewriter.text.tokens import Token

_HOTLINE = re.compile(r"1[89]00\d{4}")
_IN_WORDS = (Kind.NAME, Kind.TEXT, Kind.IDENTIFIER)


def stated_outright(sentence: Sentence, chosen: Sequence[Tag], blanks: set[int]) -> Iterator[Tag]:
    """The choices and labelled values that the tagger left. Only a reason may share a choice's words."""
    slots = sentence.slots.all
    spans = (tag for tag in chosen if "reason" not in slots[tag.slot].field.roles)
    taken = {at for tag in spans for at in range(tag.start, tag.end)}
    yield from _named_choices(sentence, taken)
    taken = {at for tag in chosen for at in range(tag.start, tag.end)}
    yield from _under_labels(sentence, taken | blanks)


def placeholders_in(sentence: Sentence) -> set[int]:
    """The places of "tbd" and its like, which say outright that there is no value."""
    return {at for start, end, _ in _placeholders().find(sentence.tokens) for at in range(start, end)}


@cache
def _placeholders() -> Phrases[None]:
    return Phrases((phrase, None) for phrase in vocabulary("common").words("placeholders"))


def _named_choices(sentence: Sentence, taken: set[int]) -> Iterator[Tag]:
    slots, found = sentence.slots.all, defaultdict(list)
    for (slot, start, end), value in sentence.choices.items():
        field = slots[slot].field
        if (
            field.kind is Kind.CHOICE
            and slots[slot].once
            and start not in taken
            and _is_said(sentence, start, end)
        ):
            choice = next(choice for choice in field.choices if choice.value == value)
            words = " ".join(token.unaccented for token in sentence.tokens[start:end])
            if words in map(unaccented, (str(value), *choice.labels.values())):
                found[slot].append((value, Tag(start, end, slot, 1.0)))
    for mentions in found.values():
        if len({value for value, _ in mentions}) == 1:
            yield mentions[0][1]


def _is_said(sentence: Sentence, start: int, end: int) -> bool:
    """Whether a choice's words state it: they are not denied, a figure, a title or a field's cue."""
    is_denied = sentence.text.is_negated(start, gap=1)
    is_a_word = not sentence.tokens[start].mention and sentence.classes[start] != "DOCUMENT"
    return is_a_word and not is_denied and end not in sentence.cues_ending


def _under_labels(sentence: Sentence, taken: set[int]) -> Iterator[Tag]:
    """The rest of a clause that opens with one field's cue and a colon: "Asset: tyre changer"."""
    words, slots = sentence.words, sentence.slots.all
    # A field's own name labels it too, though it may be too vague to be a cue in running text.
    by_name = {slot.field.name: number for number, slot in enumerate(slots)} if ":" in words else {}
    named = [(at, at + 1, by_name[word]) for at, word in enumerate(words) if word in by_name]
    for start, colon, slot in dict.fromkeys([*sentence.cues, *named]):
        is_a_label = words[colon : colon + 1] == [":"] and start == sentence.text.clause_at(start).start
        if (
            not is_a_label
            or not set(sentence.cues_ending.get(colon, ())) <= {slot}
            or sentence.classes[start] == "DOCUMENT"
        ):
            continue
        end = min(colon + LONGEST, sentence.text.clause_at(start).stop)
        value = range(colon + 1, end)
        is_free = value and taken.isdisjoint(value) and "NEGATION" not in sentence.classes[colon:end]
        if (
            is_free
            and slots[slot].once
            and slots[slot].field.kind in _IN_WORDS
            and ":" not in words[colon + 1 : end]
            and not slots[slot].field.needs_cue
        ):
            # The tagger passed it over, so it is worth a look.
            yield Tag(colon + 1, end, slot, UNSURE)


def find_note(tokens: Sequence[Token], slots: Slots) -> Sequence[Token]:
    for start, end, _ in slots.note_cues.find(tokens):
        # "Goods issue note: ..." has no note.
        opens_a_clause = start == 0 or not (tokens[start - 1].mention or tokens[start - 1].text[0].isalnum())
        if opens_a_clause and end < len(tokens) and tokens[end].text == ":":
            return list(takewhile(lambda token: token.text not in ("\n", "."), tokens[end + 1 :]))
    return ()


def without_other_papers(scored: list[Scored], sentence: Sentence) -> list[Scored]:
    """The spans, less those that would make another paper's number a tax code: "against PO 4500-118"."""
    papers = DATE_WORDS.listed("context.documents")
    numbers = {at + 1 for at, word in enumerate(sentence.words) if word in papers}
    codes = {
        at for at, slot in enumerate(sentence.slots.all if numbers else ()) if "tax_code" in slot.field.roles
    }
    return [span for span in scored if not (span[2] in codes and span[0] in numbers)] if codes else scored


def without_hotlines(scored: list[Scored], sentence: Sentence) -> list[Scored]:
    """The spans, less those that would make a service number an account with no cue: "LH 19005518"."""
    numbers = {at for at in sentence.figures if _HOTLINE.fullmatch(sentence.tokens[at].text)}
    if not numbers:
        return scored
    accounts = {at for at, slot in enumerate(sentence.slots.all) if "account" in slot.field.roles}
    return [
        (start, end, slot, score)
        for start, end, slot, score in scored
        if not (slot in accounts and start in numbers and slot not in sentence.cues_ending.get(start, ()))
    ]
