"""Question a table whose rows do not hold together, and a total that they do not come to."""

from collections.abc import Collection
from decimal import Decimal

from typewriter.catalogue.pricing import pricing_of
from typewriter.catalogue.types import DocType, Kind
from typewriter.guards.cross_checks import cross_check
from typewriter.guards.ledger.account import Account
from typewriter.guards.ledger.working import Term
from typewriter.kinds.number import suggest
from typewriter.payload.cells import Cell, as_decimal
from typewriter.text.evidence import Evidence
from typewriter.values.styles import Style

_WORDS = (Kind.TEXT, Kind.NAME, Kind.IDENTIFIER, Kind.DATE)
_COUNT_LEADS = (",", "CONJUNCTION", "COPULA", "AUXILIARY", "PRONOUN")
_MOST_ROWS = 12  # A longer table was pasted, and no row of it remarks on another.


def check_rows(account: Account, cells: list[Cell]) -> None:
    """Doubt a row that is there twice, and a quantity that a shaky row or a loose count may qualify."""
    tables: dict[str | None, list[Cell]] = {}
    for row in dict.fromkeys(cell.row for cell in cells if cell.row and not cell.row.field.is_side_table):
        tables.setdefault(row.table, []).append(row)
    for rows in tables.values():
        _check_table(account, rows)


def _check_table(account: Account, rows: list[Cell]) -> None:
    if not 0 < len(rows) <= _MOST_ROWS or (table := rows[0].parent) is None:
        return
    if twice := _repeated(rows):
        account.doubt(table, "conflict", _words_of(account, twice))
    if broken := [
        row
        for row in rows[1:]
        if _lacks(row) != _lacks(rows[0]) and not _differs_only_in_price(account, row, rows[0])
    ]:
        words = _words_of(account, broken[:1])
        account.doubt(table, "uncertain_value", words, variant="not_plain")
        _doubt_figures(account, rows[rows.index(broken[0]) - 1], words)
        _doubt_figures(account, broken[0], words)
    elif len(rows) == 1 and (loose := _loose_counts(account)):
        _doubt_figures(
            account,
            rows[0],
            account.typed(*account.before(loose[0], 2), loose[0], *account.after(loose[0], 2)),
        )
    elif len(rows) == 1 and _lacks(rows[0]) and account.has_a_loose_mention:  # "from 7 to 12, at $90 an hour"
        _doubt_figures(account, rows[0], _words_of(account, rows))
    elif len(rows) == 2 and any(
        issue.code == "uncertain_value" for cell in rows[1].leaves() for issue in cell.issues
    ):
        _doubt_figures(account, rows[0], _words_of(account, rows[1:]))


def check_rates(account: Account, cells: list[Cell]) -> None:
    """Ask for the tax rate of each row that has none, where another row has its own and the document none."""
    pricing = pricing_of(account.doc_type)
    column = pricing.tax and pricing.column_for(pricing.tax)
    if not (pricing.tax and column) or account.document.get(pricing.tax.name) is not None:
        return
    if all(cell.field is not column for cell in cells):
        return
    for row in dict.fromkeys(cell.row for cell in cells if cell.row):
        if all(row.get(member.name) is None for member in (column, pricing.exemption) if member):
            answers = [suggest(Decimal(0), account.evidence)]
            account.doubt(
                row.to(column.name), "uncertain_value", _words_of(account, [row]), answers, "no_rate"
            )


def _doubt_figures(account: Account, row: Cell, words: str) -> None:
    """Doubt a row's quantities, and each figure that it must have and lacks."""
    for cell in (*row.beside(Kind.QUANTITY), *row.beside(Kind.MONEY)):
        number = as_decimal(cell.value)
        is_lacking = cell.value is None and cell.field.required
        if not cell.issues and (is_lacking or (number is not None and cell.field.kind is Kind.QUANTITY)):
            account.doubt(cell, "uncertain_value", words, [Term.of(number)] if number else [], "not_plain")


def _loose_counts(account: Account) -> list[int]:
    """The free numbers that are in no field, and that nothing before them makes a label or a list's item."""
    if account.text.corrections.afterthoughts:  # They may be of a row that was dropped.
        return []
    return [
        one.at
        for one in account.free(Kind.QUANTITY, range(account.size))
        if one.holder is None
        and one.mention.sort in ("<small>", "<grouped>")
        and account.word_class(one.at + 1) != "DURATION"
        and (
            account.word_class(one.at + 1) == "UNIT"
            or account.word_class(one.at - 1) in _COUNT_LEADS
            or account.means(one.at - 1, "holding")
        )
    ]


def check_totals(
    document: Cell, doc_type: DocType, cells: list[Cell], new: Collection[Cell], evidence: Evidence
) -> None:
    """Give a stated figure that the others do not come to the issue that the gate will refuse it for.

    A discount that a text gives both as a percentage and as another amount is a doubt.
    """
    if not any(_may_be_a_result(cell) for cell in cells):
        return
    for issue in cross_check(document.value, doc_type, Style(evidence.language, evidence.locale)).issues:
        cell = document.at(issue.path)
        if cell is None or cell.issues or cell.field.kind not in (Kind.MONEY, Kind.PERCENT):
            continue
        if issue.code == "mismatch" or (issue.code == "conflict" and _is_a_new_discount(cell, new)):
            cell.add_issue(issue)


def _may_be_a_result(cell: Cell) -> bool:
    if cell.row is None:
        return cell.field.kind is Kind.MONEY
    return cell.field.kind in (Kind.MONEY, Kind.PERCENT) and "price" not in cell.field.roles


def _is_a_new_discount(amount: Cell, new: Collection[Cell]) -> bool:
    """Whether this turn's words gave it, or the percentage beside it. What a person typed in is meant."""
    both = (one for one in amount.record.children() if one == amount or "discount" in one.field.roles)
    return any(one in new and one.source and one.source.start is not None for one in both)


def _differs_only_in_price(account: Account, row: Cell, first: Cell) -> bool:
    """Whether a row is plainly one more item, and only it or the first lacks a price, which is asked for."""
    start = min((place[0] for cell, place in account.places.items() if cell.row == row), default=0)
    is_listed = account.word_class(start - 1) == "CONJUNCTION" or account.word(start - 1) in ("¶", "+", "-")
    lacking = [row.field.fields[name].kind for name in _lacks(row) | _lacks(first)]
    return is_listed and lacking == [Kind.MONEY] and any(one.value for one in row.beside(Kind.QUANTITY))


def _lacks(row: Cell) -> set[str]:
    return {name for name, member in row.field.fields.items() if member.required and row.get(name) is None}


def _repeated(rows: list[Cell]) -> list[Cell]:
    """The first two rows for one item, as a mail and the one that it quotes have."""
    seen: dict[tuple[object, ...], Cell] = {}
    for row in rows:
        # Two taxi fares are two rows, unless they are the same fare.
        kinds = _WORDS if row.beside(Kind.QUANTITY) else (*_WORDS, Kind.MONEY)
        item = tuple(str(cell.value).lower() for cell in row.leaves() if cell.field.kind in kinds)
        if item and (first := seen.setdefault((row.table, *item), row)) is not row:
            return [first, row]
    return []


def _words_of(account: Account, rows: list[Cell]) -> str:
    return account.typed(*(at for cell, place in account.places.items() if cell.row in rows for at in place))
