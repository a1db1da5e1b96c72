"""Hold each number and date of a payload to the ledger, in the text that it was read from."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date
from typing import TYPE_CHECKING, Literal

from typewriter.catalogue.types import NUMERIC, DocType, Kind
from typewriter.guards.ledger.account import WORDS, Account, FollowUp
from typewriter.guards.ledger.alone import check_alone, explain_by_arithmetic
from typewriter.guards.ledger.dates import check_date, check_remote, check_terms
from typewriter.guards.ledger.e_invoices import check_elements, element_of
from typewriter.guards.ledger.governed import governing_word, is_an_unnamed_rate
from typewriter.guards.ledger.in_words import check_words
from typewriter.guards.ledger.plain import (
    NAME,
    NEW_WORD,
    known_words,
    odds_of_doubt,
    plain_words,
    role_of,
)
from typewriter.guards.ledger.prices import RateInside, check_basis, check_price, rates_inside
from typewriter.guards.ledger.rivals import check_alternative, check_context, check_share
from typewriter.guards.ledger.rows import check_rates, check_rows, check_totals
from typewriter.guards.ledger.sums import check_sum, guesses, main_amount, take_up_a_missed_sum
from typewriter.guards.ledger.whole import check_whole
from typewriter.guards.ledger.working import Term
from typewriter.kinds.money import period_of
from typewriter.kinds.number import suggest
from typewriter.languages import LANGUAGES
from typewriter.payload.cells import Cell, as_decimal
from typewriter.results import Source
from typewriter.text.evidence import Evidence
from typewriter.text.text import Text
from typewriter.text.thread import Pasted, thread_of
from typewriter.values.readings import Suggestion

if TYPE_CHECKING:
    from typewriter.text.layout.messages import Message

# What there is to account for: a first request, a follow-up, or only some values that were read again.
Turn = Literal["first", "values"] | FollowUp

_PASSAGE = 400  # characters of a long text that are read together
_QUOTED = 6  # tokens on each side of a doubted figure
# The odds of doubt from which a figure is asked about.
_DOUBTED = {"amount": 0.12, "price": 0.12, "quantity": 0.2, "percent": 0.12, "date": 0.24}
_DOUBTED_IN_A_FOLLOW_UP = 0.8  # The weights know only requests, and the parser has had its say.


def audit(
    document: Cell,
    doc_type: DocType,
    cells: list[Cell],
    new: Collection[Cell],
    evidence: Evidence,
    turn: Turn,
) -> list[Source]:
    """Question each `new` cell that is not whole and plain. Gives the request's unplaced figures."""
    unplaced: list[Source] = []
    request = evidence.request.own_words if turn == "first" else evidence.request
    is_pasted = turn == "first" and any(text.layout for text in evidence.texts)
    plain = _audit_pasted(document, doc_type, cells, evidence) if is_pasted else cells
    for text, resting in _texts(plain, new, evidence, request, is_a_turn=turn != "values"):
        account = Account(text, resting, document, doc_type, evidence)
        audited = _audit_cells(account, [cell for cell in resting if cell in new], turn)
        if turn == "first" and not is_pasted:
            check_rows(account, audited)
            check_rates(account, audited)
        if turn == "first" and text is request and (missed := take_up_a_missed_sum(account)):
            cells.append(missed)
        if turn != "values" and text is request:
            unplaced = check_alone(account, None if turn == "first" else turn)
        if turn == "first" and text is request and (account.has_a_loose_mention or account.settled):
            check_terms(account)
        if turn == "first" and text is request and evidence.has_pasted_text:
            if main := main_amount(document):
                check_share(account, main)
            check_elements(account, cells)
    check_totals(document, doc_type, cells, new, evidence)
    return unplaced


def _audit_cells(account: Account, cells: list[Cell], turn: Turn, *, is_pasted: bool = False) -> list[Cell]:
    """Apply the rules, and then the test of plainness. Gives the cells that they apply to."""
    audited = [cell for cell in cells if cell in account.places and not cell.field.as_typed]
    inside = rates_inside(account) if account.senses else []
    left = [
        cell
        for cell in audited
        if not _is_dealt_with(account, cell, inside, is_first_turn=turn == "first" and not is_pasted)
    ]
    _check_plain(account, [cell for cell in left if not cell.issues], "values" if is_pasted else turn)
    return audited


def _audit_pasted(document: Cell, doc_type: DocType, cells: list[Cell], evidence: Evidence) -> list[Cell]:
    """Audit the figures from laid-out text, each in its own message or line. Gives the other cells."""
    from typewriter.guards.ledger import pasted  # A sentence alone does without it.

    thread, rest = thread_of(evidence), []
    groups: dict[tuple[Text, Message | None, int | None], list[Cell]] = defaultdict(list)
    held: set[tuple[int | None, int]] = set()
    for cell in cells:
        source = cell.source
        if not source or source.start is None or source.end is None:
            continue
        held.update((source.index, at) for at in range(source.start, source.end))
        text = evidence.text_at(source.index)
        if text.layout is None or (
            source.index is None
            and text.own_words is not text
            and text.own_words.string[source.start].strip()
        ):
            rest.append(cell)
            continue
        message, is_form = text.layout.message_at(source.start) or (None, True)
        pasted.check_signature(cell, text.layout.own, evidence)
        groups[text, message, text.string.rfind("\n", 0, source.start) + 1 if is_form else None].append(cell)
    known = {value for cell in cells if (value := as_decimal(cell.value)) is not None}
    for (text, message, start), own in groups.items():
        figures = [cell for cell in own if cell.field.kind in (*NUMERIC, Kind.DATE)]
        newer = _newer(thread, Pasted(text, message))
        if not figures or (start is not None and all(cell.row for cell in figures) and not newer):
            continue
        end = (text.string + "\n").index("\n", start) if start is not None else 0
        words = text.prose_of(message) if message and start is None else text.excerpt(start or 0, end)
        account = Account(words, own, document, doc_type, evidence)
        if message and start is None and message.medium != "notice":
            _audit_cells(account, own, "first", is_pasted=True)
        for cell in (cell for cell in figures if cell in account.places):
            pasted.check_place(account, cell, Pasted(text, message), is_form=start is not None)
            pasted.check_newer(account, cell, newer, held, known)
    return rest


def _newer(thread: list[Pasted], one: Pasted) -> list[Pasted]:
    """The messages that may correct this one. A page's covering note comes before it, and is among them."""
    if one.message is None:
        return []
    at = thread.index(one)
    notes = [note for note in thread[max(at - 1, 0) : at] if _is_a_page(one) and not _is_a_page(note)]
    return [*thread[at + 1 :], *notes]


def _is_a_page(one: Pasted) -> bool:
    return one.message is not None and one.message.medium == "page"


def _texts(
    cells: list[Cell], new: Collection[Cell], evidence: Evidence, request: Text, *, is_a_turn: bool
) -> Iterator[tuple[Text, list[Cell]]]:
    """Each text or passage that a new figure rests on, with all the cells that do."""
    resting: dict[tuple[int | None, int], list[Cell]] = defaultdict(
        list, {(None, 0): []} if is_a_turn else {}
    )
    for cell in cells:
        if (source := cell.source) and source.start is not None and not element_of(cell, evidence):
            is_whole = source.index is None or evidence.context[source.index].is_short
            resting[source.index, 0 if is_whole else source.start // _PASSAGE].append(cell)
    for (index, number), own in resting.items():
        text = request if index is None else evidence.context[index]
        if (is_a_turn and index is None) or any(
            cell in new and cell.field.kind in (*NUMERIC, Kind.DATE) for cell in own
        ):
            start, end = max(number * _PASSAGE - _PASSAGE // 4, 0), (number + 1) * _PASSAGE + _PASSAGE // 4
            yield text if text.is_short else text.excerpt(start, end), own


def _is_dealt_with(account: Account, cell: Cell, inside: list[RateInside], *, is_first_turn: bool) -> bool:
    """Apply the rules to a cell. False for a figure that none has questioned or borne out."""
    if cell.field.kind is Kind.DATE:
        return check_date(account, cell) or (is_first_turn and check_remote(account, cell))
    if cell.field.kind not in NUMERIC or not (figure := account.figure_of(cell)) or not figure.term:
        return True
    is_refused = any(issue.code not in ("magnitude", "per_unit", "not_a_number") for issue in cell.issues)
    case = account, cell, figure, figure.term
    if is_refused or (cell.stated and cell.stated.scale) or check_whole(*case) or check_alternative(*case):
        return True
    if cell.field.kind is not Kind.MONEY:
        return False
    if "price" in cell.field.roles:
        return check_words(*case) or check_price(*case, inside)
    return (
        check_words(*case)
        or (period_of(cell.field) is not None and check_basis(*case))
        or (is_first_turn and check_context(*case))
        or explain_by_arithmetic(*case)
        or check_sum(*case, is_first_turn=is_first_turn)
    )


def _check_plain(account: Account, cells: list[Cell], turn: Turn) -> None:
    """Doubt each figure that is governed by words which cannot be vouched for."""
    is_worded = turn != "values" and any(account.has_loose_words(account.places[cell][0]) for cell in cells)
    words = _words_in(account) if is_worded else []
    for cell in cells:
        at = account.places[cell][0]
        answers: list[Term | Suggestion] = []
        if scaled := _in_thousands(account, cell):
            quoted, answers = [at], [scaled]
        elif (word := governing_word(account, cell)) is not None:
            quoted = [word, at]
        elif (turn == "first" and is_an_unnamed_rate(account, cell)) or (
            words and _looks_unplain(account, words, cell, turn)
        ):
            quoted = [max(at - _QUOTED, 0), min(at + _QUOTED, account.size - 1)]
        else:
            continue
        answers += [*_as_stated(account, cell), *_guesses(account, cell)[:2], account.emptiness()]
        account.doubt(cell, "uncertain_value", account.typed(*quoted), answers, "not_plain")


def _looks_unplain(account: Account, words: list[str], cell: Cell, turn: Turn) -> bool:
    at, role, text = account.places[cell][0], role_of(cell.field), account.text
    # The weights learned to doubt a rate for only some rows, which a row may now hold.
    if not account.has_loose_words(at) or (role == "percent" and cell.field.needs_cue):
        return False
    # The words around a correction are about the correction.
    if account.taken_back and any(start <= at for start in text.corrections.afterthoughts):
        return False
    return odds_of_doubt(text, words, at, role) >= (
        _DOUBTED[role] if turn == "first" else _DOUBTED_IN_A_FOLLOW_UP
    )


def _guesses(account: Account, cell: Cell) -> list[Term]:
    figure = account.figure_of(cell) if role_of(cell.field) == "amount" else None
    return list(guesses(account, figure, figure.term)) if figure and figure.term else []


def _words_in(account: Account) -> list[str]:
    """The text's words for the weights. A name in lower case, or a row's rare goods, is no new wording."""
    words = plain_words(account.text, known_words())
    for at, cell in account.holders.items():
        if (cell.field.kind is Kind.NAME and words[at].isalpha()) or (
            words[at] == NEW_WORD and (cell.row or cell.field.kind is Kind.NAME)
        ):
            words[at] = NAME
    for at in account.settled:
        words[at] = ","
    # The words of a correction are about what it corrects, and about no figure before it.
    for start in account.text.corrections.afterthoughts[:1] if account.taken_back else ():
        words[start:] = ["."] * (len(words) - start)
    return words


def _in_thousands(account: Account, cell: Cell) -> Term | None:
    """What a small bare figure may be short for, where people say sums in thousands: "giá 620"."""
    figure = account.figure_of(cell) if cell.field.kind is Kind.MONEY else None
    if figure and figure.term and figure.mention.sort == "<small>" and _is_said_in_thousands(account):
        return figure.term * Term.of(1000)
    return None


def _as_stated(account: Account, cell: Cell) -> Iterator[Suggestion]:
    if isinstance(cell.value, date):
        yield account.day(cell.value)
    elif (number := as_decimal(cell.value)) is not None:
        yield suggest(number, account.evidence)


def _is_said_in_thousands(account: Account) -> bool:
    if account.currency is None:
        return "said_in_thousands" in LANGUAGES[account.text.language].topic("ledger")
    return account.currency in WORDS.words("said_in_thousands")
