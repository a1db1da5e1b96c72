"""Whole: nothing beside a number could be part of it, such as a sign, a digit group or a smaller unit."""

import re
from decimal import Decimal

from typewriter.catalogue.types import Kind
from typewriter.guards.ledger.account import WORDS, Account, Figure
from typewriter.guards.ledger.sizes import size_of
from typewriter.guards.ledger.working import Term
from typewriter.kinds import NUMBER_KINDS
from typewriter.languages import NUMBER_WORDS
from typewriter.payload.cells import Cell
from typewriter.text.token_features import GRAMMAR
from typewriter.values.numbers.in_words import spelt_out

_SPACED = re.compile(r"\d{1,3} (\d{3}(?!\d).*)")
_BRACKET_LEADS = frozenset({"PREPOSITION", "COPULA", "TIMES", ":", "|", "="})


def check_whole(account: Account, cell: Cell, figure: Figure, stated: Term) -> bool:
    """Keep the cell as typed where its number goes on beside it. Gives whether it does."""
    if credit := _before_a_credit_mark(account, figure):
        account.keep_as_typed(cell, "qualified", [], [-credit, credit, stated])
    elif sign := _sign(account, figure) if cell.field.kind is Kind.MONEY and stated.value > 0 else []:
        account.keep_as_typed(cell, "qualified", sign, [-stated, stated])
    elif tail := _without_a_label(account, cell, figure):
        account.keep_as_typed(cell, "conflict", [figure.at - 1], [tail, stated])
    elif joined := _joined(account, figure, -1) or _joined(account, figure, 1):
        account.keep_as_typed(cell, "qualified", joined[0], [*joined[1], stated])
    else:
        return False
    return True


def _before_a_credit_mark(account: Account, figure: Figure) -> Term | None:
    """The amount of "$310.40 CR", which the scan takes for crores."""
    amount, _, mark = figure.mention.wording.rpartition(" ")
    if not (mark.isupper() and mark.lower() in WORDS.listed("senses.credit")):
        return None
    value = NUMBER_KINDS[Kind.MONEY].parse(amount, account.evidence).value
    return Term(value, amount) if value else None


def _sign(account: Account, figure: Figure) -> list[int]:
    """The tokens that may make an amount negative: "60.00-", "310.40 CR", "(1,200.00)", "âm 500.000"."""
    at, string, end = figure.at, account.text.string, figure.mention.end
    is_trailing = string[end : end + 1] in ("-", "−") and string[end - 1].isdigit()
    if is_trailing and not string[end + 1 : end + 2].isalnum() and not _goes_on(account, at + 2):
        return [at + 1]
    if account.means(at + 1, "credit") and account.text.tokens[at + 1].text.isupper():
        return [at + 1]
    is_first = (
        not any(one.kind is Kind.MONEY and one.at < at for one in account.figures.values())
        if account.means(at - 1, "negative")
        else False
    )
    if is_first and account.text.shapes[at - 1] != "Xx" and at - 1 not in account.holders:
        return [at - 1]
    if (account.word(at - 1), account.word(at + 1)) == ("(", ")") and _is_an_accountants_bracket(
        account, figure
    ):
        return [at - 1, at + 1]
    return []


def _goes_on(account: Account, at: int) -> bool:
    """Whether a word in lower case stands here, so that a dash before it was only a pause."""
    return account.word(at).isalpha() and account.text.tokens[at].text.islower()


def _is_an_accountants_bracket(account: Account, figure: Figure) -> bool:
    """Whether the brackets are no aside: a value is due there, or the amounts beside it have none."""
    if account.word_class(figure.at - 2) in _BRACKET_LEADS:
        return True
    nearby = (account.figures.get(at) for at in range(figure.at - 12, figure.at + 12))
    return any(
        other
        and other.holder
        and figure.holder
        and other.holder.field is figure.holder.field
        and account.word(other.at - 1) != "("
        for other in nearby
    )


def _without_a_label(account: Account, cell: Cell, figure: Figure) -> Term | None:
    """The 640 of "invoice 218 640 USD", where the word before could own the first group."""
    spaced, lead = _SPACED.fullmatch(account.typed(figure.at)), figure.at - 1
    if not spaced or spaced[1].startswith("000") or not account.word(lead).isalpha():
        return None
    is_a_cue = any(cue.lower().rpartition(" ")[2] == account.word(lead) for cue in cell.field.cues)
    if is_a_cue or account.word_class(lead) in {*GRAMMAR, "TIMES", "FIRM"} - {"DOCUMENT"}:
        return None
    value = NUMBER_KINDS[cell.field.kind].parse(spaced[1], account.evidence).value
    return Term(value, spaced[1]) if value else None


def _joined(account: Account, figure: Figure, step: int) -> tuple[list[int], list[Term]] | None:
    """The tokens of a free number on one side that reads on with this one, and what they come to."""
    at = next((at for at in (figure.at + step * n for n in (1, 2, 3)) if at in account.figures), None)
    if at is None or not account.figures[at].is_free:
        return None
    left, right = sorted((figure, account.figures[at]), key=lambda one: one.at)
    between = range(left.at + 1, right.at)
    if len(between) == 1 and account.means(between[0], "point"):
        value = spelt_out(f"{left.mention.verbatim}.{right.mention.verbatim}")
        return [at], [Term(value, account.typed(left.at, right.at))] if value else []
    if not (left.term and right.term):
        return None
    words = [account.word(place) for place in between if account.word(place) != "¶"]
    if not words and left.mention.sort == "<scaled>" and right.kind is Kind.MONEY:  # "1 tỷ 200.000.000"
        return ([at], [left.term + right.term]) if right.term.value < left.term.value else None
    digits = right.mention.verbatim.rstrip("đĐdD")
    if words in ([","], ["."]) and len(between) == 2 and _is_cut_by_the_line(account, left, digits):
        whole = left.term.value.scaleb(3 * (len(digits) + 1) // 4) + right.term.value
        return [at], [Term(whole, account.typed(left.at, right.at))]
    if not (digits.isdigit() and len(digits) <= 2):
        return None
    if account.word(right.at + 1) in NUMBER_WORDS.meanings("hundredths") and left.kind is Kind.MONEY:
        return [at, right.at + 1], [left.term + right.term / Term.of(100)]
    size = size_of(words[0]) if len(words) == 1 and left is figure and len(digits) == 1 else None
    is_on_one_line = len(between) == 1 and account.word_class(right.at + 1) not in ("UNIT", "TIMES")
    if size and size.dimension == "weight" and is_on_one_line:  # "3 tạ 2"
        return [at], [left.term + Term(right.term.value * Decimal("0.1"), f"0.{digits}")]
    return None


def _is_cut_by_the_line(account: Account, left: Figure, rest: str) -> bool:
    """Whether a line ends at a separator and the next opens with whole groups of digits."""
    is_glued = account.text.string[left.mention.end - 1].isdigit() and account.word(left.at + 2) == "¶"
    return is_glued and re.fullmatch(r"\d{3}(?:[.,]\d{3})*", rest) is not None
