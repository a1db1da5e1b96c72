"""Hold a date to the ledger: it is the whole of what was said, and a due date is not an invoice's date."""

import re
from collections.abc import Iterable, Iterator
from datetime import MAXYEAR, MINYEAR, date, timedelta
from functools import partial

from typewriter.catalogue.types import Kind
from typewriter.guards.ledger.account import MEASURES, Account
from typewriter.kinds.date import days_meant, is_named
from typewriter.payload.cells import Cell
from typewriter.values.dates.around import REACH, across_lines, after, before, pattern, range_end, year_of
from typewriter.values.dates.days import day_in, days_from
from typewriter.values.dates.expressions import DateExpression, find_expressions, length_pattern, shifted
from typewriter.values.dates.read import days_in, lacks_a_year, read_date_in
from typewriter.values.locales import parse_locale
from typewriter.values.mention import Form, Mention
from typewriter.values.readings import Suggestion
from typewriter.values.units import measure_after

_BESIDE = 5  # tokens
_REMOTE = 20  # tokens
_YEARS_APART = 10
_LONGEST_SHIFT = 400

_HALF_A_YEAR = 183  # days
_CODES = {
    "counted": "qualified",
    "lasting": "qualified",
    "either": "conflict",
    "lunar": "not_a_date",
    "zoned": "ambiguous",
}
# "Invoice no. 5521 of", "hoá đơn số 12 ngày", "dated".
_WRITTEN_ON = (
    r"(?:<around.papers>(?:\s<around.paper_numbers>\.?)*(?:\s#?[\w/-]*\d[\w/-]*)?(?:,?\s<around.paper_links>)*"
    r"|<around.dated>(?:\s<around.paper_links>)?):?\s\(?(?:<around.day_leads>\s)?\Z"
)
_YEAR_NEARBY = (
    r"(?:[\s,(–—-]+[^\W\d]+(?:['’]s)?){0,3}?[\s,(–—-]+(?P<digits>(?!))?(?P<words><years_apart>)(?!['’])"
)


def check_date(account: Account, cell: Cell) -> bool:
    """Question a date that is only a part of what was said, or is another field's. Gives whether it did."""
    place, text = account.places[cell], account.text
    start, end = text.tokens[place[0]].start, text.tokens[place[-1]].end
    near = text.mentions_in(max(start - REACH, 0), end + REACH)
    read = partial(days_meant, member=cell.field, evidence=account.evidence)
    own = next((one for one in near if one.form is Form.DATE and one.start < end and start < one.end), None)
    if own is None and isinstance(cell.value, date):  # A model may know a date that the scan does not.
        own = Mention(Form.DATE, start, end, text.string[start:end], text.string[start:end])
        near = sorted([*near, own], key=lambda one: one.start)
    for whole in () if _stands_bare(account, cell) else find_expressions(text.string, near, read):
        if whole.start < end and start < whole.end and _changes(account, cell, whole):
            days = list(whole.days)
            if whole.sort == "lasting" and "end" in cell.field.roles:  # The first day may be one of them.
                days = [*(last for day in days for last in days_from(day, -1)), *days]
            answers = _answers(account, days, None if days != list(whole.days) else whole.working)
            account.keep_as_typed(cell, _CODES[whole.sort], text.tokens_in(whole.start, whole.end), answers)
            return True
    if own is None:
        return False
    if "due" in cell.field.roles and (
        _check_written_on(account, cell, own) or _check_range(account, cell, own, near)
    ):
        return True
    return not cell.issues and (_check_year(account, cell, own, end) or _check_parted(account, cell, near))


def _stands_bare(account: Account, cell: Cell) -> bool:
    """Whether nothing is near a date that it could make an expression with. Looking for one is slow."""
    place = account.places[cell]
    if not isinstance(cell.value, date) or len(place) > 1 or account.has_loose_words(place[0]):
        return False
    nearby = (
        at
        for at in range(place[0] - _BESIDE, place[0] + _BESIDE + 1)
        if at not in place and not account.is_a_day_word(at)
    )
    return not any(
        account.word_class(at) in ("DURATION", "<date>", "<period>", "<time>") or account.word(at) == "¶"
        for at in nearby
    ) and not account.after(place[0], 1)


def check_terms(account: Account) -> None:
    """Ask for an empty due date that an invoice's date and its terms settle."""
    document = account.document
    for member in document.of_kind(Kind.DATE):
        cell = document.to(member.name)
        if cell.value is not None or "due" not in member.roles or not is_named(member, "payment"):
            continue
        dates = [one for one in account.text.mentions if one.form is Form.DATE]
        written = next((one for one in dates if before(_WRITTEN_ON, account.text.string, one.start)), None)
        if written and cell.is_draftable and (terms := _terms(account)):
            answers = [*_due_by(account, written, terms), account.emptiness()]
            account.doubt(cell, "unplaced", terms[0], answers)
            return


def _changes(account: Account, cell: Cell, whole: DateExpression) -> bool:
    """Whether it moves this field's day. "3 days from 10 August" does start on 10 August."""
    if whole.sort != "lasting" or "end" in cell.field.roles:
        return True
    holders = (account.holders.get(at) for at in account.text.tokens_in(whole.start, whole.end))
    is_a_quantity = any(holder and holder.field.kind is Kind.QUANTITY for holder in holders)
    return cell.is_unread or ("due" in cell.field.roles and not is_a_quantity)


def _check_written_on(account: Account, cell: Cell, own: Mention) -> bool:
    """Question a due date that is the day on which an invoice was written."""
    string = account.text.string
    lead = before(_WRITTEN_ON, string, own.start)
    if not lead or before(r"<around.due>(?:\s\w+){0,3}\s\Z", string, lead.start()):
        return False
    terms = _terms(account) if is_named(cell.field, "payment") else None
    worked_out = _due_by(account, own, terms) if terms else []
    stated = _answers(account, days_meant(own.wording, cell.field, account.evidence))
    answers = [*worked_out, account.emptiness(), *stated]
    if terms:
        account.keep_as_typed(cell, "qualified", account.text.tokens_in(lead.start(), own.end), answers)
    else:
        account.doubt(cell, "uncertain_value", string[lead.start() : own.end], answers, "not_plain")
    return True


def _terms(account: Account) -> re.Match[str] | None:
    """The "net 30" or "payable within 30 days" of a text."""
    length, string = length_pattern(), account.text.string
    forms = (
        r"<around.net>[\s-]?(?P<length>\d{1,3})(?![\d%]|[.,]\d|\s?<context.measures>(?<!days))",
        rf"<around.terms>:?\s(?:(?:<around.within>|<around.after>)\s)?{length}",
        rf"{length}\s(?:<around.terms>|(?:<around.from>|<around.after>|<kinds.of>)\s(?:\w+\s){{0,2}}<around.papers>)",
    )
    return next(filter(None, (pattern(form).search(string) for form in forms)), None)


def _due_by(account: Account, written: Mention, terms: re.Match[str]) -> list[Suggestion]:
    evidence, length = account.evidence, terms["length"]
    locale = parse_locale(evidence.locale)
    reading = read_date_in(
        written.wording, evidence.today, locale, language=evidence.language, tense="record"
    )
    days = days_in(reading)
    due = (
        [one for day in days for one in days_from(day, int(length))]
        if length.isdecimal()
        else shifted(days, length)
    )
    return _answers(account, due, f"{written.verbatim} + {terms[0] if length.isdecimal() else length}")


def _check_range(account: Account, cell: Cell, own: Mention, near: list[Mention]) -> bool:
    """Keep as typed "20-27 August" for a field of one day. A period's last day may be its deadline."""
    text = account.text
    for first in (one for one in near if one.form is Form.DATE):
        last = range_end(text.string, first, near)
        if last is None or own not in (first, last):
            continue
        tokens = text.tokens_in(first.start, last.end)
        is_shared = any(account.holders.get(at, cell) != cell for at in (tokens[0], tokens[-1]))
        runs_to_it = own == last and pattern(r"\s<kinds.to>\s").search(text.string, first.end, last.start)
        days = [day for one in (first, last) for day in days_meant(one.wording, cell.field, account.evidence)]
        if not is_shared and not runs_to_it and len(set(days)) > 1:
            account.keep_as_typed(cell, "conflict", tokens, _answers(account, days))
            return True
    return False


def _check_year(account: Account, cell: Cell, own: Mention, end: int) -> bool:
    """Question a year that was not stated, where words nearby point to another."""
    evidence, string, day = account.evidence, account.text.string, cell.value
    if not isinstance(day, date) or not cell.stated or not lacks_a_year(cell.stated.wording or ""):
        return False
    if (found := after(_YEAR_NEARBY, string, end)) and not any(
        at in account.holders for at in account.text.tokens_in(found.start("words"), found.end())
    ):
        year, words = year_of(found, evidence.today), string[own.start : found.end()]
    elif (day - evidence.today).days > _HALF_A_YEAR and (
        found := before(r"<around.passed>[^,;.\n]*\Z", string, own.start)
    ):
        year, words = day.year - 1, string[found.start() : own.end]
    else:
        return False
    if year != day.year:
        answers = _answers(account, [*day_in(year, day.month, day.day), day])
        account.doubt(cell, "uncertain_value", words, answers, "not_plain")
    return year != day.year


def _check_parted(account: Account, cell: Cell, near: list[Mention]) -> bool:
    """Question a date beside one that a line break parts and no date field holds, and what took its day."""
    text, token = account.text, account.text.tokens[account.places[cell][0]]
    for parted in across_lines(text.string, token.start, token.end, near):
        holders = {
            account.holders[at] for at in text.tokens_in(parted.start, parted.end) if at in account.holders
        }
        if not any(holder.field.kind is Kind.DATE for holder in holders):
            for holder in holders:
                if holder.field.kind is Kind.QUANTITY and not holder.issues:
                    account.doubt(
                        holder, "uncertain_value", parted.verbatim, [account.emptiness()], "not_plain"
                    )
            days = days_meant(parted.wording, cell.field, account.evidence)
            stated = [cell.value] if isinstance(cell.value, date) else []
            account.doubt(cell, "unplaced", parted.verbatim, _answers(account, [*days, *stated]))
            return True
    return False


def _answers(account: Account, days: Iterable[date], working: str | None = None) -> list[Suggestion]:
    return [account.day(day, working) for day in days]


def check_remote(account: Account, cell: Cell) -> bool:
    """Doubt a date that words farther off may move: a loose year, "5 days after", or "back on"."""
    day, at = cell.value, account.places[cell][0]
    if not isinstance(day, date) or cell.issues or not MINYEAR < day.year < MAXYEAR:
        return False
    for place, other in _moves(account, cell, day, at):
        answers = _answers(account, [other, day])
        account.doubt(cell, "uncertain_value", account.typed(place, at), answers, "not_plain")
        return True
    return False


def _moves(account: Account, cell: Cell, day: date, at: int) -> Iterator[tuple[int, date]]:
    """Each token that may move a date, with the day that it would then be."""
    roles = cell.field.roles
    if (
        "end" in roles
        and any("duration" in member.roles for member in cell.record.of_kind(Kind.QUANTITY))
        and not cell.record.of_kind(Kind.MONEY)
        and (word := account.find(account.before(at, 4), "back")) is not None
    ):
        yield word, day - timedelta(days=1)  # Days off end the day before someone is back.
    for place in (
        range(at + 1, min(at + _REMOTE, account.size))
        if "issued" in roles
        and day.year == account.evidence.today.year
        and str(day.year) not in account.typed(at)
        else ()
    ):
        if account.means(place, "last_year") or (
            account.word(place) == "<period>" and account.typed(place).endswith(str(day.year - 1))
        ):
            yield from ((place, other) for other in day_in(day.year - 1, day.month, day.day))
    for count in account.free(Kind.QUANTITY, range(max(at - _REMOTE, 0), at + _REMOTE)):
        number = int(count.term.value) if count.term else 0
        if (
            count.at > at
            and 0 < abs(number - day.year) <= _YEARS_APART
            and str(day.year) not in account.typed(at)
            and account.word_class(count.at + 1) not in MEASURES
        ):
            yield from ((count.at, other) for other in day_in(number, day.month, day.day))
        measure = measure_after(account.text.string, count.mention.end)
        if "due" in roles and measure and measure.key in ("day", "week") and number < _LONGEST_SHIFT:
            word = account.find(
                [*account.before(count.at, 4), *account.after(count.at, 3)], "earlier", "later"
            )
            if word is not None:
                days = (
                    number * (7 if measure.key == "week" else 1) * (1 if account.means(word, "later") else -1)
                )
                yield from ((count.at, other) for other in days_from(day, days))
