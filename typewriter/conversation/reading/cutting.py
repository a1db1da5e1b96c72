"""Cut a follow-up into pieces, by the language files and by the draft's own words."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from typewriter.catalogue import Catalogue
from typewriter.catalogue.types import Kind
from typewriter.conversation.reading.lexicon import entries_in
from typewriter.conversation.reading.outline import Outline
from typewriter.conversation.reading.pieces import Piece
from typewriter.conversation.reading.row_numbers import with_row_numbers
from typewriter.mentions.mention import Form
from typewriter.mentions.scan import Token, scan
from typewriter.mentions.type_names import type_names
from typewriter.mentions.wording import wording_of
from typewriter.values.currencies import is_wordlike

_WEAK = frozenset({"filler", "article", "closer", "row", "all", "also", "particle", "instead", "paper"})
_MEASURES = ("UNIT", "DURATION")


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
        named = (slot.row for slot in piece.echoes if slot.row and slot.field.kind is not Kind.UNIT)
        piece.rows_echoed = list(dict.fromkeys(named))
    return list(with_row_numbers(pieces, outline))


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
    for start, end, slots in outline.echoes(tokens):
        mention = tokens[start].mention
        if end - start > 1 or not (mention and mention.form is Form.NUMBER):
            at(start, end).echoes.extend(slots)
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
        or not (piece.senses or piece.echoes or piece.kinds)
        or (is_asked_for and not (piece.echoes or piece.kinds))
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
    if is_a_label and (piece.fields or not before):
        piece.choices = []
    # "Ten", "nam" and "sau" are numbers only where one is expected.
    if piece.mention and piece.mention.form is Form.COUNT_WORD:
        is_led = any(one.means("add", "set", "to", "only", "is") for one in before[-1:])
        counts = any(one.means("unit", "row") or any(slot.row for slot in one.echoes) for one in after)
        piece.mention = piece.mention if counts or (is_led and not piece.kinds) else None
    piece.names_a_header = bool(outline and piece.fields) and all(
        one in outline.doc_type.fields.values() for one in piece.fields if outline
    )
