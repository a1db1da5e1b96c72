"""The evidence, with the payload's values and the schema's cues marked on its words."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from typewriter.catalogue.cue_index import cue_index
from typewriter.catalogue.types import DocType, Field, Kind
from typewriter.checking.objections import Objection
from typewriter.guards.e_invoices.choosing import is_read_exactly
from typewriter.languages import CHECK_WORDS
from typewriter.payload.cells import Cell
from typewriter.text.evidence import Evidence
from typewriter.text.excerpts import excerpts
from typewriter.text.text import Text
from typewriter.text.token_features import FILLERS

_CONTEXT_BUDGET = 16_000  # characters, shared among the context texts


class PlacedValue(NamedTuple):
    cell: Cell
    annotated: "AnnotatedText"
    start: int  # tokens
    end: int

    def objection(self, weight: float, reason: str) -> Objection:
        """An objection to this value, which quotes it."""
        return Objection(self.cell.path, weight, reason, self.annotated.typed(self.start, self.end))


class AnnotatedText:
    """The request, or one passage of `context`."""

    def __init__(self, text: Text, doc_type: DocType) -> None:
        self.text, self.index = text, text.index
        self.tokens, self.words, self.shapes, self.classes = (
            text.tokens,
            text.words,
            text.shapes,
            text.classes,
        )
        self.withdrawn = text.corrections.withdrawn
        self.values: list[PlacedValue] = []
        self.owners: list[Cell | None] = [None] * len(self.tokens)
        index = cue_index(doc_type)
        self.titled = {at for start, end, _ in text.find_longest(index.names) for at in range(start, end)}
        self.cues_from: dict[int, list[tuple[int, Field]]] = {}  # by start: each cue's end
        self.cues_to: dict[int, list[tuple[int, Field]]] = {}  # by end: each cue's start
        for start, end, member in text.find_cues(index.fields):
            if start not in self.titled:
                self.cues_from.setdefault(start, []).append((end, member))
                self.cues_to.setdefault(end, []).append((start, member))

    def mark(self, cell: Cell, start: int, end: int) -> None:
        """Note that a value was read from this stretch of the whole text, if this excerpt holds it."""
        offset = self.text.offset
        if offset <= start < offset + len(self.text.string) and (
            held := self.text.tokens_in(start - offset, end - offset)
        ):
            self.owners[held.start : held.stop] = [cell] * len(held)
            self.values.append(PlacedValue(cell, self, held.start, held.stop))

    def typed(self, start: int, end: int) -> str:
        return self.text.string[self.tokens[start].start : self.tokens[end - 1].end]

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def ends_a_clause(self, at: int) -> bool:
        return 0 <= at < len(self.words) and self.text.clause_ends[at]

    def word_class(self, at: int) -> str:
        return self.classes[at] if 0 <= at < len(self.words) else ""

    def owner(self, at: int) -> Cell | None:
        return self.owners[at] if 0 <= at < len(self.words) else None

    def lead(self, at: int) -> int:
        """The place of the last word before `at` that says something."""
        at -= 1
        for _ in range(4):
            at -= self.word_class(at) in FILLERS and not self.owner(at)
        return at

    def cued_before(self, at: int) -> list[Field]:
        """The fields whose cue leads up to this place, and is not itself part of a value."""
        for end in range(at, max(at - 5, 0), -1):
            found = [member for start, member in self.cues_to.get(end, ()) if not self.owners[start]]
            if found or not (
                self.classes[end - 1] in FILLERS or self.words[end - 1] in CHECK_WORDS.listed("cue_links")
            ):
                return found
        return []

    def cued_after(self, at: int) -> list[Field]:
        """The fields whose cue starts here, unless it leads on to a value of its own."""
        at += self.word(at) in CHECK_WORDS.listed("cue_links") | CHECK_WORDS.listed("trailing_cue_links")
        at += self.word_class(at) == "ARTICLE"
        return [
            member
            for end, member in self.cues_from.get(at, ())
            if not self.owners[at] and not any(self._opens(member, ahead) for ahead in range(end, end + 3))
        ]

    def _opens(self, member: Field, at: int) -> bool:
        owner = self.owner(at)
        return (owner is not None and owner.field.kind is member.kind) or self.word(at) == ":"


def annotate(evidence: Evidence, doc_type: DocType, leaves: Sequence[Cell]) -> list[AnnotatedText]:
    """The texts with the values marked, the request first. Of a long context, only what matters."""
    placed: dict[int | None, list[tuple[Cell, int, int]]] = {}
    for cell in leaves:
        source = cell.source
        if (
            source
            and source.start is not None
            and source.end is not None
            and cell.field.kind is not Kind.CURRENCY
        ):
            placed.setdefault(source.index, []).append((cell, source.start, source.end))
    texts = [AnnotatedText(evidence.request.own_words, doc_type), *_context_texts(evidence, doc_type, placed)]
    for annotated in texts:
        for cell, start, end in placed.get(annotated.index, ()):
            annotated.mark(cell, start, end)
    return texts


def _context_texts(
    evidence: Evidence, doc_type: DocType, placed: Mapping[int | None, list[tuple[Cell, int, int]]]
) -> Iterator[AnnotatedText]:
    for index, text in enumerate(evidence.context):
        is_drawn_on = index in placed or index == len(evidence.context) - 1
        # The ledger holds laid-out text to its labels, and an e-invoice to its elements.
        if is_drawn_on and text.layout is None and not is_read_exactly(text, evidence):
            holding = [start for _, start, _ in placed.get(index, ())[:200]]
            for start, end in excerpts(
                text.string, _CONTEXT_BUDGET // (len(placed) + 1), evidence.request.string, holding
            ):
                yield AnnotatedText(text.excerpt(start, end), doc_type)
