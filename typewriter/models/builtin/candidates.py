"""Which runs of tokens a slot could hold at all. Nothing learned can overrule this."""

from collections.abc import Iterator

from typewriter.catalogue.types import Kind
from typewriter.kinds import KINDS
from typewriter.languages import NUMBER_WORDS, stem, vocabulary
from typewriter.models.builtin.sentence import Sentence
from typewriter.text.amount_labels import rules_out
from typewriter.text.token_features import LINE_BREAK
from typewriter.values.mention import Span

LONGEST = 18
_LENGTHS = {Kind.NAME: 12, Kind.TEXT: LONGEST, Kind.UNIT: 3, Kind.IDENTIFIER: 4}
_SYLLABLE = 4
_BARRIERS = frozenset({LINE_BREAK, ";", "|", "?", "!", "<money>", "<phone>"})
_BARRIERS_OF_A_CODE = _BARRIERS - {"<phone>"} | {",", ":", "<date>", "<percent>"}


def candidates(sentence: Sentence) -> list[list[Span]]:
    """For each slot, its possible spans."""
    rejected = sentence.text.corrections.rejected
    by_kind: dict[Kind, list[Span]] = {}
    spans = []
    for number, slot in enumerate(sentence.slots.all):
        kind = slot.field.kind
        if kind in (Kind.CHOICE, Kind.BOOLEAN):
            spans.append([(start, end) for owner, start, end in sentence.choices if owner == number])
            continue
        if kind not in by_kind:
            found = _phrases(sentence, kind) if kind in _LENGTHS else _figures(sentence, kind)
            barred = rejected | _labelled_otherwise(sentence) if kind is Kind.IDENTIFIER else rejected
            by_kind[kind] = [span for span in found if span[0] not in barred] if barred else found
        others = {at for at, senses in sentence.text.amount_labels.items() if rules_out(senses, slot.field)}
        spans.append([span for span in by_kind[kind] if span[0] not in others] if others else by_kind[kind])
    return spans


def _labelled_otherwise(sentence: Sentence) -> set[int]:
    """Where a code stands under a label that hints at no field, and does not just say "No." or "Ref"."""

    def says_nothing(at: int) -> bool:
        is_hint = stem(sentence.tokens[at].unaccented) in sentence.slots.hints
        return not is_hint and sentence.classes[at] not in ("NUMBERING", "NEGATION")

    return {label.stop + 1 for label in sentence.foreign_labels if all(map(says_nothing, label))}


def _figures(sentence: Sentence, kind: Kind) -> list[Span]:
    accepts = KINDS[kind].accepts
    return [
        (at, at + 1)
        for at, token in enumerate(sentence.tokens)
        if token.mention and accepts(token.mention, is_named=True)
    ]


def _phrases(sentence: Sentence, kind: Kind) -> list[Span]:
    opens, closes = _edges(sentence, kind)
    barriers = _BARRIERS_OF_A_CODE if kind is Kind.IDENTIFIER else _BARRIERS
    spans, first, longest = [], 0, _LENGTHS[kind]
    for last, word in enumerate(sentence.words):
        if word in barriers:
            first = last + 1
        elif closes[last]:
            spans += [(at, last + 1) for at in range(max(first, last + 1 - longest), last + 1) if opens[at]]
    return spans


def _edges(sentence: Sentence, kind: Kind) -> tuple[list[bool], list[bool]]:
    """For each token, whether a value may open with it, and whether one may close with it."""
    tokens = sentence.tokens
    opens = [bool(token.mention) or token.text[0].isalnum() for token in tokens]
    if kind is Kind.IDENTIFIER:
        closes = [bool(token.mention) or token.text.isupper() for token in tokens]
    else:
        closes = [is_word or token.text in ')"' for is_word, token in zip(opens, tokens, strict=True)]
    if kind is Kind.UNIT and sentence.language.plural_endings:
        closes = [close and _may_be_a_unit(sentence, at) for at, close in enumerate(closes)]
    if kind is Kind.NAME:
        currencies = NUMBER_WORDS.words("everyday_codes")
        opens = [
            is_word and token.text not in currencies for is_word, token in zip(opens, tokens, strict=True)
        ]
        closes = [
            close and not (_is_the_topic(sentence, at) or _precedes_its_firm_word(sentence, at))
            for at, close in enumerate(closes)
        ]
    for at in _joining_hyphens(sentence):
        closes[at - 1] = opens[at + 1] = False
    return opens, closes


def _precedes_its_firm_word(sentence: Sentence, at: int) -> bool:
    """Whether the name goes on to a word such as "Bank", and so cannot end here."""
    is_capitalised = sentence.shapes[at : at + 2] == ["Xx", "Xx"]
    return is_capitalised and sentence.language.firm_word_last and sentence.classes[at + 1] == "FIRM"


def _joining_hyphens(sentence: Sentence) -> Iterator[int]:
    """Those inside a word, at which no value ends or begins: "Seung-ho", "hi-vis"."""
    tokens = sentence.tokens
    for at in [at for at in range(1, len(tokens) - 1) if tokens[at].text == "-"]:
        left, right = tokens[at - 1], tokens[at + 1]
        if (
            right.start - left.end == 1
            and left.text.isalpha()
            and right.text.isalpha()
            and right.text.islower()
        ):
            yield at


def _is_the_topic(sentence: Sentence, at: int) -> bool:
    """Whether a lower-case word only repeats what the type is about, as "permit" does in a permit request."""
    is_plain = (
        sentence.shapes[at] == "xx" and sentence.classes[at] != "TEAM" and sentence.shapes[at - 1] == "xx"
    )
    word = sentence.tokens[at].text
    return is_plain and len(word) > _SYLLABLE and word.isascii() and stem(word) in sentence.slots.topic


def _may_be_a_unit(sentence: Sentence, at: int) -> bool:
    """Whether a word is a listed unit, a plural, or has its "of". The "silk" of "6 silk runners" is not."""
    word = sentence.words[at]
    is_listed = sentence.classes[at] in ("UNIT", "DURATION", "EACH")
    return (
        is_listed
        or word.endswith(tuple(sentence.language.plural_endings))
        or (len(word) < _SYLLABLE and sentence.tokens[at].text.islower())
        or not vocabulary("language").listed("unit_links").isdisjoint(sentence.words[at + 1 : at + 2])
    )
