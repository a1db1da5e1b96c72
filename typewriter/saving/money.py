"""What the gate asks of amounts beyond their schema."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from typewriter.catalogue.types import Kind
from typewriter.formats.pointers import pointer
from typewriter.guards.coercion import Coerced
from typewriter.guards.formatting import currency_in
from typewriter.languages import vocabulary
from typewriter.languages.folding import unaccented
from typewriter.payload.cells import Leaf, Record
from typewriter.results import Issue
from typewriter.saving.messages import issue
from typewriter.values.currencies import minor_digits
from typewriter.values.readings import Suggestion
from typewriter.values.styles import Style, decimals_of


def too_precise(leaves: Sequence[Leaf], coerced: Coerced, style: Style) -> Iterator[Issue]:
    """Amounts that could not be paid in their currency. A unit price may have any number of decimals."""
    for leaf in leaves:
        currency = _currency(leaf, coerced)
        if not currency or not isinstance(leaf.value, Decimal):
            continue
        if decimals_of(leaf.value) > (most := minor_digits(currency)) and not _is_unit_price(leaf):
            yield issue(
                "too_precise",
                leaf.path,
                style.language,
                "too_precise" if most else "no_decimals",
                field=leaf.field.label_in(style.language),
                stated=style.number(leaf.value),
                currency=currency,
                limit=most,
            )


def two_way_numbers(leaves: Sequence[Leaf], coerced: Coerced, style: Style) -> Iterator[Issue]:
    """Text such as "1.125", unless it is money that cannot have decimals."""
    for leaf in (leaf for leaf in leaves if leaf.path in coerced.two_way):
        text, reading = coerced.two_way[leaf.path]
        if not (currency := _currency(leaf, coerced)) or minor_digits(currency):
            both = style.suggestion(leaf.value), *reading.suggestions
            label = leaf.field.label_in(style.language)
            yield issue("ambiguous", leaf.path, style.language, "", *both, field=label, text=text.strip())


def lost_marks(leaves: Sequence[Leaf], coerced: Coerced, language: str) -> Iterator[Issue]:
    """An empty currency field, where an amount's text had a mark that its number will not keep."""
    for leaf in leaves:
        if (mark := coerced.marks.get(leaf.path)) and (holder := _lacking_currency(leaf.record)):
            member = holder.of_kind(Kind.CURRENCY)[0]
            path, suggestion = (
                holder.path + pointer(member.name),
                Suggestion(value=mark, label=mark, text=mark),
            )
            yield issue(
                "missing", path, language, "lost_mark", suggestion, field=member.label_in(language), mark=mark
            )


def _lacking_currency(record: Record | None) -> Record | None:
    """The nearest record with a currency field, provided that none on the way out is filled."""
    nearest = None
    while record:
        fields = record.of_kind(Kind.CURRENCY)
        if any(member.name in record.values for member in fields):
            return None
        nearest, record = nearest or (record if fields else None), record.outer
    return nearest


def _currency(leaf: Leaf, coerced: Coerced) -> str | None:
    return currency_in(leaf.record) or coerced.marks.get(leaf.path) if leaf.field.kind is Kind.MONEY else None


def _is_unit_price(leaf: Leaf) -> bool:
    name = f" {unaccented(leaf.field.label)} {unaccented(leaf.field.name).replace('_', ' ')} "
    counted = leaf.record.of_kind(Kind.QUANTITY) or leaf.record.of_kind(Kind.UNIT)
    cues = vocabulary("saving").words("unit_prices") + (
        vocabulary("saving").words("prices") if counted else ()
    )
    return "price" in leaf.field.roles or any(f" {unaccented(cue)} " in name for cue in cues)
