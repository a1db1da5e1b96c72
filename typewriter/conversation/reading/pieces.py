"""Cut a follow-up into pieces, each with all that it may mean."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from typewriter.catalogue import Catalogue
from typewriter.catalogue.types import Choice, Field, Kind
from typewriter.conversation.reading.lexicon import entries_in
from typewriter.conversation.reading.outline import Outline, Slot
from typewriter.conversation.routes import Route
from typewriter.mentions.mention import Form, Mention
from typewriter.mentions.scan import Token, scan
from typewriter.mentions.type_names import type_names
from typewriter.mentions.wording import wording_of
from typewriter.values.currencies import is_wordlike
from typewriter.values.number_words import spelt_out

VERBS = frozenset({"set", "add", "drop"})
PAUSES = frozenset(",;.!?\n—…()")
_WEAK = frozenset({"filler", "article", "closer", "row", "all", "also", "particle", "instead", "paper"})
_MEASURES = ("UNIT", "DURATION")


@dataclass(slots=True, eq=False, repr=False)
class Piece:
    tokens: Sequence[Token]
    senses: set[str] = field(default_factory=set)  # the lists of follow_ups.toml that hold it
    kinds: set[str] = field(default_factory=set)
    roles: set[str] = field(default_factory=set)
    fields: list[Field] = field(default_factory=list)  # those that it is a cue of
    echoes: list[Slot] = field(default_factory=list)  # the values that it repeats words of
    choices: list[tuple[Field, Choice]] = field(default_factory=list)
    types: list[str] = field(default_factory=list)
    ordinal: int | None = None  # from 1, and -1 for the last
    rows: list[Route] | None = None  # those that it points at by number, which may be none
    mention: Mention | None = None
    currency: str | None = None
    word_class: str = ""
    names_a_header: bool = False  # it is a cue, and not of a column

    @property
    def start(self) -> int:
        return self.tokens[0].start

    @property
    def end(self) -> int:
        return self.tokens[-1].end

    @property
    def text(self) -> str:
        return " ".join(token.text for token in self.tokens)

    def means(self, *senses: str) -> bool:
        return not self.senses.isdisjoint(senses)

    @property
    def is_pause(self) -> bool:
        return self.text in PAUSES

    @property
    def is_mark(self) -> bool:
        return not any(map(str.isalnum, self.text))

    @property
    def is_figure(self) -> bool:
        """Whether it is a whole value by itself, as a number, a date, a currency or a choice is."""
        return bool(self.mention or self.currency or self.choices)

    @property
    def is_number(self) -> bool:
        return self.mention is not None and self.mention.form in (Form.NUMBER, Form.COUNT_WORD)

    @property
    def is_free(self) -> bool:
        """Whether it is a word that neither the language files nor the draft account for."""
        known = self.senses or self.kinds or self.roles or self.fields or self.echoes or self.types
        return not (known or self.is_figure or self.is_mark or self.ordinal or self.rows is not None)

    @property
    def is_capitalised(self) -> bool:
        return self.text[0].isupper()


def pieces_of(text: str, language: str, outline: Outline | None, catalogue: Catalogue) -> list[Piece]:
    tokens, classes = scan(text).tokens, wording_of(text).classes
    found = _meanings(tokens, language, outline, catalogue)
    pieces: list[Piece] = []
    at = 0
    while at < len(tokens):
        spans = [one for one in found[at].values() if _may_be_read_so(one, tokens, at, pieces)]
        piece = max(spans, key=lambda one: len(one.tokens), default=Piece(tokens[at : at + 1]))
        piece.word_class = classes[at]
        _settle(piece, pieces[-1] if pieces else None, outline)
        pieces.append(piece)
        at += len(piece.tokens)
    for at, piece in enumerate(pieces):
        _settle_cue(piece, pieces[:at][-2:], pieces[at + 1 : at + 2], outline)
    return list(_with_row_numbers(pieces, outline))


def _meanings(
    tokens: Sequence[Token], language: str, outline: Outline | None, catalogue: Catalogue
) -> dict[int, dict[int, Piece]]:
    found: dict[int, dict[int, Piece]] = defaultdict(dict)

    def at(start: int, end: int) -> Piece:
        return found[start].setdefault(end, Piece(tokens[start:end]))

    for start, end, entry in entries_in(tokens, language):
        piece = at(start, end)
        if entry.table == "ordinals" or entry.name == "last":
            piece.ordinal = -1 if entry.name == "last" else int(entry.name)
        elif entry.name != "plain":
            getattr(piece, entry.table).add(entry.name)
    for start, end, name in type_names(catalogue).find(tokens):
        # "SO" is a sales order, and "so" is not.
        if tokens[start].text.isupper() or end - start > 1 or not at(start, end).senses - {"paper"}:
            at(start, end).types.append(name.doc_type)
    if outline:
        _mark_the_drafts_own(tokens, outline, at)
    return found


def _mark_the_drafts_own(tokens: Sequence[Token], outline: Outline, at: Callable[[int, int], Piece]) -> None:
    for start, end, member in outline.cues.find(tokens):
        at(start, end).fields.append(member)
    for start, end, choice in outline.choices.find(tokens):
        at(start, end).choices.append(choice)
    for start, end, slot in outline.echoes(tokens):
        mention = tokens[start].mention
        if end - start > 1 or not (mention and mention.form is Form.NUMBER):
            at(start, end).echoes.append(slot)
    for start, end, code in _currencies(tokens, outline):
        at(start, end).currency = code


def _currencies(tokens: Sequence[Token], outline: Outline) -> Iterator[tuple[int, int, str]]:
    for start, token in enumerate(tokens):
        for end in range(start + 1, min(start + 3, len(tokens)) + 1):
            words = " ".join(one.text for one in tokens[start:end])
            is_a_word = is_wordlike(words) or (len(words) < 3 and words.isalpha())
            if not token.mention and not is_a_word and (code := outline.readers.currency(words)):
                yield start, end, code


def _may_be_read_so(piece: Piece, tokens: Sequence[Token], at: int, earlier: Sequence[Piece]) -> bool:
    """In mid-sentence, "Thành" or "Mark" is part of a name, unless the draft already has it."""
    word = tokens[at].text
    if piece.echoes or piece.currency or not word.istitle() or word == "I":
        return True
    following = tokens[at + len(piece.tokens) : at + len(piece.tokens) + 1]
    if not earlier or earlier[-1].is_pause:
        is_all_a_name = at == 0 and len(tokens) > 1 and all(one.text.istitle() for one in tokens)
        return not is_all_a_name or bool(
            piece.types or piece.fields or piece.choices or piece.means("drop", "no")
        )
    is_in_a_name = earlier[-1].is_free and earlier[-1].is_capitalised
    is_a_term = bool(piece.fields or piece.types or piece.choices)
    return is_a_term and (not is_in_a_name or any(one.text == ":" for one in following))


def _settle(piece: Piece, previous: Piece | None, outline: Outline | None) -> None:
    """Choose among the meanings that cannot both hold."""
    mention = piece.tokens[0].mention if len(piece.tokens) == 1 else None
    is_asked_for = previous is not None and previous.means("add", "set", "to", "only")
    if mention and (
        mention.form is not Form.COUNT_WORD
        or not (piece.senses or piece.echoes)
        or (is_asked_for and not piece.echoes)
    ):
        piece.mention, piece.senses = mention, set()
    is_counted = (
        previous is not None and previous.is_number and not (previous.mention and previous.mention.mark)
    )
    units = [slot for slot in piece.echoes if slot.field.kind is Kind.UNIT]
    if is_counted and (units or piece.word_class in _MEASURES):
        piece.senses = {"unit"} | piece.senses & {"to", "join"}
    elif len(piece.tokens) == 1 and (piece.senses - _WEAK or piece.means("article")):
        piece.echoes = [
            slot for slot in piece.echoes if outline and outline.length_of(slot) == 1 and slot not in units
        ]
    is_led = previous is not None and previous.means("to", "with", "in")  # "in dong", and not "dong 2"
    if (piece.senses and not is_led) or piece.echoes or piece.fields:
        piece.currency = None


def _settle_cue(
    piece: Piece, before: Sequence[Piece], after: Sequence[Piece], outline: Outline | None
) -> None:
    """A cue may also be a verb, a courtesy or a choice. Where it stands tells which."""
    is_a_label = any(one.means("to", "is") for one in after) or any(one.means("drop") for one in before)
    is_a_verb = not before and piece.means("set") and any(one.means("article") for one in after)
    is_a_courtesy = piece.means("closer") and not after and not any(one.is_figure for one in before)
    if is_a_verb or is_a_courtesy:
        piece.fields = []
    if piece.fields and is_a_label:
        piece.choices = []
    piece.names_a_header = bool(outline and piece.fields) and all(
        one in outline.doc_type.fields.values() for one in piece.fields if outline
    )


def _with_row_numbers(pieces: list[Piece], outline: Outline | None) -> Iterator[Piece]:
    """One piece for "line 2", "the second one" and "dòng cuối"."""
    rows = next((rows for rows in outline.tables.values() if rows), []) if outline else []
    at, listing = 0, False
    while at < len(pieces):
        end, number = _row_number(pieces, at, listing=listing)
        if number is None:
            listing = listing and (pieces[at].means("join") or pieces[at].text == ",")
            yield pieces[at]
        else:
            tokens = [token for piece in pieces[at:end] for token in piece.tokens]
            chosen = rows[-1:] if number < 0 else rows[number - 1 : number]
            yield Piece(tokens, ordinal=number, rows=chosen)
            listing = True
        at = end


def _row_number(pieces: Sequence[Piece], at: int, *, listing: bool) -> tuple[int, int | None]:
    piece, rest = pieces[at], pieces[at + 1 : at + 3]
    if piece.ordinal and not piece.echoes:
        is_named = bool(rest) and (rest[0].means("row") or rest[0].tokens[0].bare == "one")
        stands_alone = not rest or rest[0].is_pause or rest[0].means("join", "to", "is", "closer")
        if is_named or (stands_alone and not (piece.mention and piece.mention.form is Form.DATE)):
            return at + 1 + is_named, piece.ordinal
    if piece.means("row") or (piece.text == "#" and at == 0):
        skipped = int(bool(rest) and rest[0].means("filler") and not rest[0].is_figure and len(rest) > 1)
        if rest and (number := rest[skipped].ordinal or _count(rest[skipped])):
            following = pieces[at + 2 + skipped : at + 3 + skipped]
            if not any(one.senses == {"unit"} for one in following):
                return at + 2 + skipped, number
    is_listed = listing and (not rest or rest[0].is_pause or rest[0].means("join", "closer"))
    return at + 1, _count(piece) if is_listed and pieces[at - 1].means("join") else None


def _count(piece: Piece) -> int | None:
    token = piece.tokens[0]
    if token.mention and token.mention.form is Form.COUNT_WORD:
        number = spelt_out(token.text)
        return int(number) if isinstance(number, Decimal) else None
    return int(token.text) if token.text.isdecimal() and len(token.text) < 3 and piece.mention else None
