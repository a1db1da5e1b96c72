"""Which fields a figure could be the value of, going by its form and its size."""

from decimal import Decimal

from typewriter.catalogue.types import Field, Kind
from typewriter.conversation.parser.outline import Outline, quote_of
from typewriter.conversation.parser.pieces import Piece
from typewriter.kinds import MONEY
from typewriter.payload.cells import Cell
from typewriter.values.mention import Form, Mention

_KINDS = {
    Form.COUNT_WORD: (Kind.QUANTITY,),
    Form.DATE: (Kind.DATE,),
    Form.PERIOD: (Kind.DATE,),
    Form.TIME: (Kind.TIME,),
    Form.CODE: (Kind.IDENTIFIER,),
    Form.PHONE: (Kind.IDENTIFIER,),
    Form.EMAIL: (Kind.IDENTIFIER,),
}
_CLEARLY_NEARER = 5  # times


def may_hold(member: Field, piece: Piece) -> bool:
    """Whether the field could, if it were named."""
    mention = piece.mention
    if mention and mention.form is Form.NUMBER and not mention.mark:
        is_a_share = member.kind is Kind.PERCENT and len(piece.text) <= len("12.5")
        return is_plainly(member, piece) or is_a_share or member.kind is Kind.IDENTIFIER
    is_contact = mention is not None and mention.form in (Form.PHONE, Form.EMAIL)
    return is_plainly(member, piece) or (is_contact and member.kind is Kind.IDENTIFIER)


def is_plainly(member: Field, piece: Piece) -> bool:
    """Whether it could with no word to say so."""
    mention = piece.mention
    if any(owner is member for owner, _ in piece.choices):
        return True
    if mention is None:
        return member.kind is Kind.CURRENCY and piece.currency is not None
    if mention.form in (Form.PHONE, Form.EMAIL, Form.PERIOD) and mention.form.value in member.roles:
        return True
    if mention.form is not Form.NUMBER:
        return member.kind in _KINDS[mention.form] and mention.form not in (Form.PHONE, Form.EMAIL)
    if mention.mark:
        return member.kind is (Kind.PERCENT if mention.mark == "%" else Kind.MONEY)
    return member.kind in (Kind.MONEY, Kind.QUANTITY)


def nearest_in_size(mention: Mention, slots: list[Cell], outline: Outline) -> list[Cell]:
    """The one whose value is far nearer than any other's, or the count where prices had a mark. Else all."""
    new = _size(mention.wording, outline)
    olds = {slot: _size(slot.value, outline) for slot in slots}
    ratios = {slot: max(new / old, old / new) for slot, old in olds.items() if new and old}
    if len(ratios) < max(len(slots), 2):
        return slots
    best, second = sorted(slots, key=ratios.__getitem__)[:2]
    if ratios[second] >= ratios[best] * _CLEARLY_NEARER:
        return [best]
    counts = [slot for slot in slots if slot.field.kind is Kind.QUANTITY]
    prices = [slot for slot in slots if slot not in counts]
    if not mention.wording.isdecimal() and new and new % 1:
        return slots
    are_marked = all(MONEY.parse(quote_of(slot), outline.evidence).mark for slot in prices)
    return (
        counts
        if counts and (are_marked or best in counts) and ratios[counts[0]] < ratios[best] * 2
        else slots
    )


def _size(value: object, outline: Outline) -> Decimal | None:
    if isinstance(value, str):
        reading = MONEY.parse(value, outline.evidence)
        value = reading.value or next((suggestion.value for suggestion in reading.suggestions), None)
    return abs(Decimal(value)) if isinstance(value, int | Decimal) else None
