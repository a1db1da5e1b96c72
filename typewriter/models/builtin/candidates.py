"""Which runs of tokens a slot could hold at all. Nothing learned can overrule this."""

from collections.abc import Container, Iterator, Sequence
from functools import cache
from itertools import accumulate, compress
from typing import NamedTuple

from typewriter.catalogue.types import Field, Kind
from typewriter.guards.identifier_roles import may_go_to
from typewriter.kinds import KINDS
from typewriter.kinds.quantity import counts_one
from typewriter.languages import NUMBER_WORDS, stem, vocabulary
from typewriter.models.builtin.openings import is_a_paper, lettered_codes, named_accounts
from typewriter.models.builtin.sentence import Sentence
from typewriter.text.amount_labels import rules_out
from typewriter.text.token_features import GRAMMAR, LINE_BREAK
from typewriter.values.identifiers.labels import IDENTIFIER_WORDS
from typewriter.values.mention import Span

LONGEST = 18
_LENGTHS = {Kind.NAME: 12, Kind.TEXT: LONGEST, Kind.UNIT: 3, Kind.IDENTIFIER: 5}
_BY_CUES = (Kind.CHOICE, Kind.BOOLEAN)
_UNITS = ("UNIT", "DURATION", "EACH")
_NO_THINGS = frozenset({*GRAMMAR, "DURATION", "EACH", "COUNT", "<money>", "<percent>", "<date>"})
_SYLLABLE = 4
_BARRIERS = frozenset({LINE_BREAK, ";", "|", "?", "!", "<money>", "<phone>"})
_BARRIERS_OF_A_CODE = _BARRIERS - {"<phone>"} | {",", ":", "<date>", "<percent>"}


class Candidates(NamedTuple):
    """The spans that a slot could hold, by their ends, so that they need never all be listed."""

    starts: list[int]  # in order
    ends: list[tuple[int, int, int]]  # each end, with the slice of `starts` that can reach it

    def spans(self) -> list[Span]:
        return [(start, end) for end, first, stop in self.ends for start in self.starts[first:stop]]

    def inner(self) -> set[int]:
        """The tokens that are the second or a later token of some span."""
        return set().union(*[range(self.starts[first] + 1, end) for end, first, _ in self.ends])

    def opening_at(self, places: Container[int]) -> "Candidates":
        """Those that open at one of these tokens."""
        kept = [start in places for start in self.starts]
        rank = [0, *accumulate(kept)]
        ends = [(end, rank[first], rank[stop]) for end, first, stop in self.ends if rank[first] < rank[stop]]
        return Candidates(list(compress(self.starts, kept)), ends)

    @classmethod
    def of(cls, spans: Sequence[Span]) -> "Candidates":
        return cls([start for start, _ in spans], [(end, at, at + 1) for at, (_, end) in enumerate(spans)])


def candidates(sentence: Sentence) -> list[Candidates]:
    """For each slot, its possible spans."""
    rejected, labels = sentence.text.corrections.rejected, sentence.text.amount_labels
    figures = [at for at in sentence.figures if at not in rejected]
    in_words: dict[tuple[Kind, frozenset[int], frozenset[int], frozenset[int]], Candidates] = {}
    found = []
    for number, slot in enumerate(sentence.slots.all):
        kind = slot.field.kind
        if sentence.is_absent(number):
            found.append(Candidates([], []))
        elif kind in _LENGTHS:
            walls = _not_its_own(sentence, slot.field, figures)
            # The number after "in place of" is taken back, unless those words are the field's own cue.
            cued = frozenset(at for at in rejected if number in sentence.cues_ending.get(at, ()))
            key = kind, walls, cued, _last_words(sentence, slot.field)
            if key not in in_words:
                barred = rejected | _labelled_otherwise(sentence) if kind is Kind.IDENTIFIER else rejected
                in_words[key] = _phrases(sentence, kind, barred - cued, walls, key[-1])
            found.append(in_words[key])
        elif kind in _BY_CUES:
            named = ((start, end) for owner, start, end in sentence.choices if owner == number)
            said = [
                one for one in named if kind is Kind.BOOLEAN or not sentence.text.is_negated(one[0], gap=0)
            ]
            found.append(Candidates.of(said))
        else:
            sorts = _sorts(kind)
            held = [at for at in figures if sentence.sorts[at] in sorts]
            if slot.table and "count" in slot.field.roles and sentence.language.plural_endings:
                held = sorted([*held, *_articles(sentence)])
            found.append(
                Candidates.of(
                    [(at, at + 1) for at in held if not (at in labels and rules_out(labels[at], slot.field))]
                )
            )
        if number in sentence.slots.seldom and kind not in _BY_CUES and found[-1].ends:
            found[-1] = found[-1].opening_at(sentence.openings[number])
    return found


@cache
def _sorts(kind: Kind) -> frozenset[str]:
    return KINDS[kind].sorts | KINDS[kind].sorts_if_named


def _articles(sentence: Sentence) -> Iterator[int]:
    """Each "a" that may count a listed thing. That of a document's name or a length of time does not."""
    articles, string, classes = NUMBER_WORDS.listed("one_of"), sentence.text.string, sentence.classes
    for at in [at for at, word in enumerate(sentence.words[:-1]) if word in articles]:
        token = sentence.tokens[at]
        is_asked_for = "DOCUMENT" in classes[at : at + 3] or is_a_paper(sentence, at + 1)
        # "Half a tonne" and "a chair x4" have counts of their own.
        is_counted = sentence.words[at - 1] in NUMBER_WORDS.listed("not_things") or (
            "TIMES" in classes[at + 2 : at + 4] and "<small>" in sentence.words[at + 3 : at + 5]
        )
        if not (is_asked_for or is_counted or classes[at + 1] in _NO_THINGS) and counts_one(
            string, token.start, token.end
        ):
            yield at


def _last_words(sentence: Sentence, field: Field) -> frozenset[int]:
    """The plain words with which this field's code may close: a plate's letters, or an account's name."""
    if field.kind is not Kind.IDENTIFIER:
        return frozenset()
    if "plate" in field.roles:
        after = (at + 1 for at in sentence.figures if at + 1 < len(sentence.tokens))
        short = (at for at in after if sentence.words[at].isalpha() and len(sentence.words[at]) < _SYLLABLE)
        return frozenset(
            at for at in short if sentence.classes[at] not in GRAMMAR or sentence.shapes[at] == "Xx"
        )
    return frozenset(at for name in named_accounts(sentence, field) for at in name)


def _not_its_own(sentence: Sentence, field: Field, figures: list[int]) -> frozenset[int]:
    """The identifiers that belong in another sort of field. Prose may mention any."""
    tokens, string = sentence.tokens, sentence.text.string
    if field.kind is Kind.TEXT:
        return frozenset()
    is_a_code = field.kind is Kind.IDENTIFIER
    held = (at for at in figures if is_a_code or sentence.sorts[at] in ("<code>", "<email>"))
    # A short figure may be one group of a longer value.
    whole = (at for at in held if sentence.sorts[at] != "<small>" or "email" in field.roles)
    return frozenset(at for at in whole if not may_go_to(field, string, tokens[at].start, tokens[at].end))


def _labelled_otherwise(sentence: Sentence) -> set[int]:
    """Where a code stands under a label that hints at no field, and does not just say "No." or "Ref"."""

    def says_nothing(at: int) -> bool:
        is_hint = stem(sentence.tokens[at].unaccented) in sentence.slots.hints
        return not is_hint and sentence.classes[at] not in ("NUMBERING", "NEGATION")

    return {label.stop + 1 for label in sentence.foreign_labels if all(map(says_nothing, label))}


def _phrases(
    sentence: Sentence, kind: Kind, barred: set[int], walls: frozenset[int], last_words: frozenset[int]
) -> Candidates:
    opens, closes = _edges(sentence, kind)
    barriers = _BARRIERS_OF_A_CODE if kind is Kind.IDENTIFIER else _BARRIERS
    starts: list[int] = []
    ends, first, longest = [], 0, _LENGTHS[kind]
    for last, word in enumerate(sentence.words):
        if (
            word in barriers
            or last in walls
            or (word == "." and kind is Kind.NAME and _ends_a_name(sentence, last))
        ):
            first = len(starts)
            continue
        if opens[last] and last not in barred:
            starts.append(last)
        if first < len(starts) and starts[first] <= last - longest:
            first += 1
        if (closes[last] or last in last_words) and first < len(starts):
            ends.append((last + 1, first, len(starts)))
    return Candidates(starts, ends)


def _edges(sentence: Sentence, kind: Kind) -> tuple[list[bool], list[bool]]:
    """For each token, whether a value may open with it, and whether one may close with it."""
    tokens, opens, closes = sentence.tokens, sentence.may_open.copy(), sentence.may_close.copy()
    if kind is Kind.IDENTIFIER:
        opens, closes = _edges_of_a_code(sentence)
    elif kind is Kind.UNIT and sentence.language.plural_endings:
        closes = _units(sentence, closes)
    elif kind is Kind.TEXT:
        closes = [close and not _is_a_sum(sentence, at) for at, close in enumerate(closes)]
    elif kind is Kind.NAME:
        currencies, shapes = NUMBER_WORDS.words("everyday_codes"), sentence.shapes
        for at, shape in enumerate(shapes):
            if shape == "xx":
                closes[at] = closes[at] and not (shapes[at - 1] == "xx" and _is_the_topic(sentence, at))
            elif shape == "Xx":
                closes[at] = closes[at] and not _precedes_its_firm_word(sentence, at)
            elif tokens[at].text in currencies:
                opens[at] = False
    for at in sentence.joining_hyphens:
        closes[at - 1] = opens[at + 1] = False
    return opens, closes


def _edges_of_a_code(sentence: Sentence) -> tuple[list[bool], list[bool]]:
    closes = [
        token.mention is not None or shape == "XX"
        for token, shape in zip(sentence.tokens, sentence.shapes, strict=True)
    ]
    opens = [
        is_word and not _only_leads_to_a_code(sentence, at) for at, is_word in enumerate(sentence.may_open)
    ]
    for code in lettered_codes(sentence):
        opens[code.start + 1 : code.stop] = [False] * (len(code) - 1)
        closes[code.start : code.stop] = [False] * (len(code) - 1) + [True]
    return opens, closes


def _only_leads_to_a_code(sentence: Sentence, at: int) -> bool:
    """Whether a word is the "of" or the "số" before a code. "IN" and "SO" may be part of one in English."""
    if sentence.language.drops_diacritics:
        return (
            sentence.tokens[at].unaccented in IDENTIFIER_WORDS.listed("numbering")
            and sentence.shapes[at] != "XX"
        )
    return sentence.tokens[at].text in vocabulary("classes").listed("preposition")


def _is_a_sum(sentence: Sentence, at: int) -> bool:
    """Whether a figure with cents ends its clause, as in "lunch 23.60, taxi 9.00"."""
    return (
        sentence.words[at] == "<decimal>"
        and sentence.tokens[at].text[-3:-2] in (".", ",")
        and all(sentence.clause_ends[at + 1 : at + 2])
    )


def _ends_a_name(sentence: Sentence, at: int) -> bool:
    """Whether a stop follows a whole word, and not an initial or a short form such as "St." or "Corp."."""
    return len(sentence.words[at - 1]) > _SYLLABLE + 1 and sentence.clause_ends[at]


def _precedes_its_firm_word(sentence: Sentence, at: int) -> bool:
    """Whether the name goes on to a word such as "Bank", and so cannot end here."""
    is_capitalised = sentence.shapes[at : at + 2] == ["Xx", "Xx"]
    return is_capitalised and sentence.language.firm_word_last and sentence.classes[at + 1] == "FIRM"


def _is_the_topic(sentence: Sentence, at: int) -> bool:
    """Whether a word only repeats what the type is about, as "permit" does in a permit request."""
    word = sentence.tokens[at].text
    return (
        len(word) > _SYLLABLE
        and word.isascii()
        and sentence.classes[at] != "TEAM"
        and word not in vocabulary("openings").listed("places")
        and stem(word) in sentence.slots.topic
    )


def _units(sentence: Sentence, closes: list[bool]) -> list[bool]:
    """Whether each word is a listed unit, a plural, or has its "of". "Silk" in "6 silk runners" is not."""
    plurals, links = tuple(sentence.language.plural_endings), vocabulary("language").listed("unit_links")
    words = sentence.words
    return [
        close
        and (
            name in _UNITS
            or word.endswith(plurals)
            or following in links
            or (len(word) < _SYLLABLE and shape in ("xx", "x?"))
        )
        for close, name, word, following, shape in zip(
            closes, sentence.classes, words, [*words[1:], ""], sentence.shapes, strict=False
        )
    ]
