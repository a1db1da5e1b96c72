"""Find a second live value for a field: an alternative beside it, or another figure in the earlier texts."""

from typewriter.catalogue.types import NUMERIC, Kind
from typewriter.guards.ledger.account import Account, Figure
from typewriter.guards.ledger.working import Term
from typewriter.kinds import MONEY
from typewriter.payload.cells import Cell
from typewriter.text.text import Text

_PARTIES = frozenset({"payee", "payer", "seller", "buyer"})
_LABEL = 2  # words


def check_alternative(account: Account, cell: Cell, figure: Figure, stated: Term) -> bool:
    """Keep as typed "$4,500 or $5,400". Gives whether the figure has such an alternative."""
    for other in account.free(figure.kind, range(figure.at - 6, figure.at + 7)):
        first, second = sorted((figure.at, other.at))
        is_either = account.find(account.before(second, 3), "either") is not None
        if other.term and other.term.value != stated.value and is_either and first < second:
            account.keep_as_typed(cell, "conflict", [other.at], [stated, other.term])
            return True
    return False


def check_context(account: Account, cell: Cell, figure: Figure, stated: Term) -> bool:
    """Question a sum from `context` where the same words lead to another, or another comes after it."""
    own = account.text
    if own.index is None or cell.row or cell.field.kind is not Kind.MONEY:
        return False
    for text in account.evidence.context[own.index + 1 :]:
        if text.is_short and (starts := text.corrections.afterthoughts):  # "Please ignore our last mail"
            account.doubt(
                cell,
                "conflict",
                text.string[text.tokens[starts[0]].start :],
                [stated, account.emptiness()],
                "rival",
            )
            return True
    label = _label(own, figure.at)
    for text in (text for text in reversed(account.evidence.context) if text.is_short):
        is_later = text.index is not None and text.index > own.index and "main" in cell.field.roles
        for at, token in reversed(list(enumerate(text.tokens))):
            if not (token.mention and token.mention.currency_mark) or (text is own and at in account.holders):
                continue
            goes_on = text is own and at > figure.at and "main" in cell.field.roles  # "Total … Paid … To pay"
            if (
                not (is_later or goes_on or (label and _label(text, at) == label))
                or at in text.corrections.withdrawn
            ):
                continue
            value = MONEY.parse(token.mention.wording, account.evidence, account.currency).value
            if value is not None and value != stated.value:
                clause = text.clause_at(at)
                words = text.string[text.tokens[clause.start].start : token.end]
                account.doubt(cell, "conflict", words, [stated, Term(value, token.text)], "rival")
                return True
    return False


def _label(text: Text, at: int) -> list[str]:
    start = text.clause_at(at).start
    return [word for word in text.words[max(start, at - 2 * _LABEL) : at] if word.isalpha()][-_LABEL:]


def check_layout(account: Account, cells: list[Cell]) -> None:
    """Doubt a figure from a quoted mail that has newer words above it, and a party from a signature."""
    text = account.text
    quoted, signed = text.quoted_from, text.signed_from
    is_overruled = quoted is not None and (
        any(token.mention for token in text.tokens[:quoted])
        or any(one.start < quoted for one in text.corrections.signals)
    )
    for cell in (cell for cell in cells if not cell.issues):
        at, kind = account.places[cell][0], cell.field.kind
        if is_overruled and quoted is not None and at >= quoted and kind in (*NUMERIC, Kind.DATE):
            newer = [
                one.term
                for one in account.figures.values()
                if one.at < quoted and one.term and kind in NUMERIC
            ]
            own = account.figure_of(cell)
            answers = [*newer[-2:], own.term] if own and own.term else []
            account.doubt(cell, "conflict", account.typed(0, quoted - 1), answers, "rival")
        # Whoever signs a pasted mail may well be the other party. Whoever signs the request is not.
        elif (
            signed is not None
            and at >= signed
            and text.index is None
            and quoted is None
            and not _PARTIES.isdisjoint(cell.field.roles)
        ):
            account.doubt(
                cell,
                "uncertain_value",
                account.typed(signed, account.size - 1),
                [account.emptiness()],
                "not_plain",
            )
