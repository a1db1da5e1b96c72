"""Tell by rule that a figure is not the value: it is denied or conditional, or is for only some rows."""

from typewriter.catalogue.cue_index import cue_index
from typewriter.catalogue.pricing import pricing_of
from typewriter.catalogue.types import Kind
from typewriter.guards.ledger.account import Account
from typewriter.guards.ledger.charges import qualifying_word
from typewriter.languages import CHECK_WORDS
from typewriter.payload.cells import Cell
from typewriter.text.token_features import GRAMMAR

_REACH = 12  # tokens


def governing_word(account: Account, cell: Cell) -> int | None:
    """The token that denies a cell's figure, makes it conditional, or confines a rate to some rows."""
    at = account.places[cell][0]
    found = _denial(account, cell, at)
    if found is None:
        clause = [*account.before(at, _REACH), *account.after(at, _REACH)]
        found = account.find((place for place in clause if place not in account.holders), "conditional")
    if found is None and cell.field.kind in (Kind.MONEY, Kind.QUANTITY):  # "at $2 below list"
        after = [
            place for place in account.after(at, 3) if account.word_class(place) not in ("UNIT", "EACH")
        ][:1]
        found = account.find(
            (place for place in after if place not in account.holders or cell.field.kind is Kind.MONEY),
            "relative",
        )
    if found is None and cell.field.kind is Kind.MONEY and {"charge", "discount"} & {*cell.field.roles}:
        found = _not_on_top(account, cell, at)
    if found is None:
        found = qualifying_word(account, cell)
    if found is None and cell.row_number not in (None, 1) and "main" in cell.field.roles:
        found = account.find(account.before(at, _REACH)[-2:], "included")  # "…, of which parking $14"
    if found is None and cell.field.kind is Kind.PERCENT and cell.row is None:
        found = _confinement(account, cell, at)
    return found


def _not_on_top(account: Account, cell: Cell, at: int) -> int | None:
    """What shows that a charge or a discount is for each unit, waived, paid, or already in the prices."""
    figure, before, after = account.figures.get(at), account.before(at, 4), account.after(at, 3)
    if figure and figure.mention.per:
        return at
    own = [place for place in before if place - 1 not in account.figures]  # "at $9 each less $20"
    if (each := account.find([*after, *own], "each")) is not None:
        return each
    clause = [*account.before(at, _REACH), *account.after(at, _REACH)]
    if (waived := account.find((one for one in clause if one not in account.holders), "waived")) is not None:
        return waived
    if "charge" in cell.field.roles and (paid := account.find(after, "pay", "less_after")) is not None:
        return paid  # "shipping $50 paid by the supplier"
    if any("total" in other.field.roles for other in account.places):  # The cross-check will tell.
        return None
    inside = account.find([*before, *after], "included" if "charge" in cell.field.roles else "discounted")
    is_the_taxes = inside in account.holders or (inside is not None and account.means(inside + 1, "tax"))
    return None if is_the_taxes else inside


def _denial(account: Account, cell: Cell, at: int) -> int | None:
    text = account.text
    if not text.negations:
        return None
    for place in range(at - 1, max(text.clause_at(at).start, at - _REACH) - 1, -1):
        if (
            text.classes[place] == "NEGATION"
            and place not in account.holders
            and place not in account.senses
            and account.word(place + 1) not in ("-", "<code>")
        ):
            # Far off, it has to deny the whole request or the thing itself: "don't make…", "not the…".
            is_near = len(account.before(at, at - place)) == at - place <= 6
            denies_all = bool({"DRAFTING", "ARTICLE"} & set(text.classes[place + 1 : place + 4]))
            # "He hasn't got a card so he needs $400"
            denies_all &= CHECK_WORDS.listed("consequences").isdisjoint(text.words[place:at])
            is_a_limit = cell.field.kind is Kind.DATE and not denies_all  # "no later than 3 May"
            is_corrected = any(place <= repair.new <= at for repair in text.corrections.repairs)
            return place if (is_near or denies_all) and not (is_a_limit or is_corrected) else None
    return None


def _confinement(account: Account, rate: Cell, at: int) -> int | None:
    """What shows that the document's rate is for some rows only: where it stands, or the words around it."""
    tables = (rate.record.to(member.name) for member in rate.record.of_kind(Kind.TABLE))
    rows = [row for table in tables for row in table.records()]
    rules = rate.record.field.checks
    if len(rows) < 2 or not any(rate.field.name in (rule.get("discount"), rule.get("tax")) for rule in rules):
        return None
    pricing = pricing_of(account.doc_type)
    columns = (pricing.column_for(rate.field), pricing.exemption if rate.field is pricing.tax else None)
    if any(column and row.get(column.name) is not None for column in columns for row in rows):
        return None  # The rows that differ say so themselves.
    priced = [
        place[0] for cell, place in account.places.items() if cell.row and cell.field.kind is Kind.MONEY
    ]
    clause = account.text.clause_at(at)
    if account.find(clause, "everything") is not None:
        return None
    if (only := account.find(clause, "only")) is not None:
        return only
    if priced and min(priced) < at < max(priced):
        return next(place for place in sorted(priced) if place > at)
    for place in range(max(clause.start, at - _REACH), min(clause.stop, at + _REACH)):
        is_an_item = place in account.item_words and account.word_class(place) not in (*GRAMMAR, "UNIT")
        if is_an_item and place not in account.senses:
            return place
    free = [
        place
        for place in sorted(account.senses)
        if place not in account.holders or account.holders[place].field is not pricing.charges_tax
    ]
    denied = (place for place in free if account.means(place, "tax") and account.text.is_negated(place, 0))
    return (
        next(denied, None)
        if "tax" in rate.field.roles and account.text.negations
        else account.find(free, "exempt")
    )


def is_an_unnamed_rate(account: Account, cell: Cell) -> bool:
    """Whether a percentage is in one of several such fields, with none of that field's cues near it."""
    if cell.field.kind is not Kind.PERCENT or cell.row or cell.field.needs_cue:
        return False
    if sum(not member.needs_cue for member in cell.record.of_kind(Kind.PERCENT)) < 2:
        return False
    if "tax" in cell.field.roles and any(
        one.field is pricing_of(account.doc_type).exemption for one in account.places
    ):
        return False  # Only a tax has exemptions.
    at = account.places[cell][0]
    cues = account.text.find(cue_index(account.doc_type).fields)
    return not any(
        member is cell.field and at - _REACH // 2 <= end and start <= at + _REACH // 2
        for start, end, member in cues
    )
