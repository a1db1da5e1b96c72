"""Question a table whose rows do not hold together, and a total that they do not come to."""

from typewriter.catalogue.types import Kind
from typewriter.guards.cross_checks import mismatches
from typewriter.guards.ledger.account import MEASURES, Account
from typewriter.guards.ledger.working import Term
from typewriter.payload.cells import Cell, as_decimal

_WORDS = (Kind.TEXT, Kind.NAME, Kind.IDENTIFIER, Kind.DATE)
_MOST_ROWS = 12  # A longer table was pasted, and no row of it remarks on another.


def check_rows(account: Account, cells: list[Cell]) -> None:
    """Doubt a row that is there twice, and a quantity that a broken row or a loose count may qualify."""
    rows = list(dict.fromkeys(cell.row for cell in cells if cell.row))
    if not 0 < len(rows) <= _MOST_ROWS or (table := rows[0].parent) is None:
        return
    if twice := _repeated(rows):
        account.doubt(table, "conflict", _words_of(account, twice))
    broken = [row for row in rows[1:] if _lacks(row) > _lacks(rows[0]) or _lacks(rows[0]) > _lacks(row)]
    loose = [
        one
        for one in account.free(Kind.QUANTITY, range(account.size))
        if one.holder is None and account.word_class(one.at + 1) in MEASURES[:1]
    ]
    if account.text.corrections.afterthoughts:  # It may be of a row that was dropped.
        loose = []
    if not (broken or loose):
        return
    words = _words_of(account, broken[:1]) if broken else account.typed(loose[0].at, loose[0].at + 1)
    account.doubt(table, "uncertain_value", words, variant="not_plain")
    earlier = rows[rows.index(broken[0]) - 1] if broken else rows[0] if len(rows) == 1 else None
    for count in (earlier.to(member.name) for member in earlier.of_kind(Kind.QUANTITY)) if earlier else ():
        if (number := as_decimal(count.value)) is not None and not count.issues:
            account.doubt(count, "uncertain_value", words, [Term.of(number)], "not_plain")


def check_totals(account: Account) -> None:
    """Doubt a stated total that the other figures do not come to."""
    evidence = account.evidence
    for issue in mismatches(account.document.value, account.doc_type, evidence.language, evidence.locale):
        if (cell := account.document.at(issue.path)) and not cell.issues:
            cell.add_issue(issue.model_copy(update={"code": "conflict"}))


def _lacks(row: Cell) -> set[str]:
    return {name for name, member in row.field.fields.items() if member.required and row.get(name) is None}


def _repeated(rows: list[Cell]) -> list[Cell]:
    """The first two rows for one item, as a mail and the one that it quotes have."""
    seen: dict[tuple[object, ...], Cell] = {}
    for row in rows:
        fields = row.field.fields
        # Two taxi fares are two rows, unless they are the same fare.
        kinds = _WORDS if row.of_kind(Kind.QUANTITY) else (*_WORDS, Kind.MONEY)
        item = tuple(str(value).lower() for name, value in row.value.items() if fields[name].kind in kinds)
        if item and (first := seen.setdefault((row.table, *item), row)) is not row:
            return [first, row]
    return []


def _words_of(account: Account, rows: list[Cell]) -> str:
    return account.typed(*(at for cell, place in account.places.items() if cell.row in rows for at in place))
