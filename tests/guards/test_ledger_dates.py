"""A date is read whole, or stays as typed with the likely days suggested. Today is Wednesday 15 July 2026."""

import re
from datetime import date

import pytest

from typewriter import Typewriter
from typewriter.guards.chain import guard
from typewriter.text.evidence import Evidence
from typewriter.text.text import Text

FIELDS = {
    "due": ("payment_request", "due_date"),
    "start": ("leave_request", "start_date"),
    "end": ("leave_request", "end_date"),
    "issued": ("cash_receipt", "date"),
    "delivery": ("purchase_order", "delivery_date"),
}

# The field, the text with a model's quote in brackets, and the day that it is read as.
READ = """
due | due [20 August] | 2026-08-20
due | on or before [20 August] | 2026-08-20
due | Pay [by 31 July] | 2026-07-31
due | due [20 August] or earlier | 2026-08-20
due | invoice 5521 due [20 August] | 2026-08-20
due | invoice dated 10 July, due [20 August] | 2026-08-20
due | due date of invoice 12 is [20 August] | 2026-08-20
due | hạn thanh toán hoá đơn ngày [20/8] | 2026-08-20
due | trả trước ngày [20/8] | 2026-08-20
due | hạn tuần sau, ngày [22/7] | 2026-07-22
due | hạn tuần sau [22/7] | 2026-07-22
due | hạn [25/9] (tức 15/8 âm lịch) | 2026-09-25
due | hạn 15/8 âm lịch, ngày [25/9] | 2026-09-25
due | hạn [mùng 10 tháng 8] | 2026-08-10
due | due [20 August], Al will sign | 2026-08-20
due | due [20 August] for next year's licence | 2026-08-20
due | due [tomorrow] or 16 July | 2026-07-16
due | due [the day after tomorrow] | 2026-07-17
due | due [in 30 days] | 2026-08-14
due | due [last day of August] | 2026-08-31
due | hạn [ngày cuối tháng 8] | 2026-08-31
due | for the audit of 2025, [20 August] | 2026-08-20
delivery | deliver [20 August]⏎2000 bricks | 2026-08-20
delivery | deliver [20 August]⏎25. Bricks | 2026-08-20
delivery | Qty 10⏎[August 14] delivery | 2026-08-14
delivery | hire for 3 months from [1 August] | 2026-08-01
start | off 3 days from [10 August] | 2026-08-10
start | off for a week from [Monday] | 2026-07-20
start | nghỉ 3 ngày kể từ ngày [20/7] | 2026-07-20
due | due [20 August]⏎2027 | 2027-08-20
due | due [September 20] in 2027 | 2027-09-20
due | due [September 20 in 2027] | 2027-09-20
due | due [20 September] (2027) | 2027-09-20
due | due [20 September], next year | 2027-09-20
due | due next year on [20 September] | 2027-09-20
due | hạn [20/9] năm sau | 2027-09-20
due | hạn [20/9 năm sau] | 2027-09-20
due | han [20/9] nam sau nua | 2028-09-20
due | hạn [ngày 20 tháng 9] sang năm | 2027-09-20
due | hạn sang năm, ngày [20/9] | 2027-09-20
issued | thu ngày [20/6] năm ngoái | 2025-06-20
start | from [10 August] to 14 August next year | 2027-08-10
start | nghỉ từ [10/8] đến 14/8 năm sau | 2027-08-10
due | due [20⏎August] | 2026-08-20
due | due [the 20th]⏎of September | 2026-09-20
due | hạn [ngày 20]⏎tháng 9 | 2026-09-20
issued | received [20 December] | 2025-12-20
issued | dated [20 August] | 2026-08-20
due | due [20 June] | 2026-06-20
due | due [10 February] | 2027-02-10
due | due [Tuesday 10 February] | 2026-02-10
start | from [1 March] to 31 December | 2026-03-01
"""

# The same, with the issue and the days that it suggests. "-" is the answer that the field is empty.
ASKED = """
due | due two weeks from [tomorrow] | qualified 2026-07-30
due | due [two weeks from tomorrow] | qualified 2026-07-30
due | due a week from [Friday] | qualified 2026-07-24
due | due a week on [Friday] | qualified 2026-07-24
due | due a fortnight [today] | qualified 2026-07-29
due | due [Friday] week | qualified 2026-07-24
due | due [Friday] after next | qualified 2026-07-24 2026-07-31
due | due [Friday] in two weeks | qualified 2026-07-31
due | due the day before [20 August] | qualified 2026-08-19
due | due [the day before 20 August] | qualified 2026-08-19
due | due day after [20 August] | qualified 2026-08-21
due | due on the eve of [20 August] | qualified 2026-08-19
due | pay after [20 August] | qualified 2026-08-21 2026-08-20
due | due the Friday after [20 August] | qualified 2026-08-21
due | due the [Monday] before 20 August | qualified 2026-08-17
due | 3 days after [31 July], pay Orla | qualified 2026-08-03
due | due 10 working days after [20 July] | qualified 2026-08-03
due | due twenty-one days after delivery on [20 July] | qualified 2026-08-10
due | within thirty (30) days of [20 July] | qualified 2026-08-19
due | due 30 days from the invoice date of [10 July] | qualified 2026-08-09
due | due a week and two days prior to [20 August] | qualified 2026-08-11
due | due a few days after [20 August] | qualified
due | due [20 July] + 30 days | qualified 2026-08-19
due | due [in 2 weeks] and 3 days | qualified 2026-08-01
due | due [in a month] and a half | qualified
due | due [the 5th] of the month after next | qualified 2026-09-05
due | hạn 30 ngày kể từ ngày [20/7] | qualified 2026-08-19
due | han 30 ngay ke tu ngay [20/7] | qualified 2026-08-19
due | hạn [sau 30 ngày] tính từ 20/7 | qualified 2026-08-19
due | hạn ba mươi ngày sau ngày [20/7] | qualified 2026-08-19
due | hạn 5 ngày làm việc sau ngày [20/7] | qualified 2026-07-27
due | hạn trước ngày [20/8] ba ngày | qualified 2026-08-17
due | hạn [thứ Sáu tuần sau] nữa | qualified 2026-07-31
due | han [thu sau tuan sau] nua | qualified 2026-07-31
due | hạn [ngày 5 tháng sau] nữa | qualified 2026-09-05
due | hạn [thứ Sáu] 2 tuần nữa | qualified 2026-07-31
start | starting two weeks from [Monday] | qualified 2026-08-03
end | off 3 days from [10 August] | qualified 2026-08-12 2026-08-13
due | due the [last Friday] of March | qualified 2026-03-27 2027-03-26
due | due the [first Monday in September 2027] | qualified 2027-09-06
due | due the 2nd [Tuesday] of next month | qualified 2026-08-11
due | due the last working day of [next month] | qualified 2026-08-31
due | hạn [thứ Hai] đầu tiên của tháng 3 | qualified 2026-03-02 2027-03-01
due | han [thu 6] cuoi cung cua thang 8 | qualified 2026-08-28
due | hạn [mùng 10 tháng Giêng] | not_a_date
due | han [23 thang chap] | not_a_date
due | hạn [ngày 23] tháng Chạp | not_a_date
due | hạn [mùng 5] Tết | not_a_date
due | hạn âm lịch [15/8] | not_a_date
due | hạn [15/8] (ÂL) | not_a_date
due | due [15 August] in the lunar calendar | not_a_date
start | nghỉ từ [10/8] đến 15/8 âm lịch | not_a_date
due | due [20 August] or 27 August | conflict 2026-08-20 2026-08-27
due | due 20 August or [27 August] | conflict 2026-08-20 2026-08-27
due | due 20 or [27 August] | conflict 2026-08-20 2026-08-27
due | due [20 or 27 August] | conflict 2026-08-20 2026-08-27
due | due [August 20] or 27 | conflict 2026-08-20 2026-08-27
due | due [Thursday] or Friday | conflict 2026-07-16 2026-07-17
due | hạn [ngày 20] hoặc 27/8 | conflict 2026-08-20 2026-08-27
delivery | deliver between 20 and [27 August] | conflict 2026-08-20 2026-08-27
due | due [2026-08-05]T23:30:00Z | ambiguous 2026-08-05 2026-08-06
due | due [2026-08-05T23:30:00-05:00] | ambiguous 2026-08-05 2026-08-06
due | due [5 August 2026] 23:30 UTC | ambiguous 2026-08-05
due | due [5 August 2026] 11:30 PM PST | ambiguous 2026-08-05
issued | dated [20 October] | ambiguous 2025-10-20 2026-10-20
due | it was due [10 February] | uncertain_value 2026-02-10 2027-02-10
due | due [20 September], that is next year | uncertain_value 2027-09-20 2026-09-20
due | invoice 5521 dated [19 June 2026] | uncertain_value - 2026-06-19
due | theo hoá đơn số 12 ngày [19/6] | uncertain_value - 2026-06-19
due | invoice dated [10 July], net 30 | qualified 2026-08-09 - 2026-07-10
due | hóa đơn ngày [10/7], công nợ 30 ngày | qualified 2026-08-09 - 2026-07-10
start | from 10⏎August to [14 August] | unplaced 2026-08-10 2026-08-14
"""


def rows(table):
    return [line.split(" | ") for line in table.strip().splitlines()]


@pytest.fixture
def audited(catalogue, today):
    def run(text, doc_type, answer):
        evidence = Evidence.of(text, (), today, None, Text(text).language)
        return guard(answer, catalogue[doc_type], evidence, turn="first")

    return run


@pytest.fixture
def quoted(audited):
    """The value and the issues of a field, for a text with its quote in brackets."""

    def run(field, marked):
        (doc_type, name), marked = FIELDS[field], marked.replace("⏎", "\n")
        result = audited(re.sub(r"[][]", "", marked), doc_type, {name: re.search(r"\[([^]]*)]", marked)[1]})
        return result.payload.get(name), [issue for issue in result.issues if issue.path == f"/{name}"]

    return run


@pytest.mark.parametrize(("field", "text", "day"), rows(READ))
def test_a_whole_date_is_read_with_no_question(quoted, field, text, day):
    assert quoted(field, text) == (date.fromisoformat(day), [])


@pytest.mark.parametrize(("field", "text", "expected"), rows(ASKED))
def test_a_part_of_a_date_is_asked_about(quoted, field, text, expected):
    value, (issue,) = quoted(field, text)
    assert " ".join([issue.code, *(one.text or "-" for one in issue.suggestions)]) == expected
    assert isinstance(value, date) == (issue.code in ("uncertain_value", "unplaced"))


def test_a_counted_date_stays_as_typed_and_shows_its_working(quoted):
    value, (issue,) = quoted("due", "Pay Orla, due two weeks from [1 August], thanks")
    assert (value, issue.suggestions[0].working) == ("two weeks from 1 August", "1 August + two weeks")


@pytest.mark.parametrize("terms", ["net 30", "30 days from the invoice date", "payable within 30 days"])
def test_terms_ask_for_an_empty_due_date(audited, terms):
    result = audited(f"Pay Orla, invoice dated 10 July, {terms}", "payment_request", {"payee": "Orla"})
    (issue,) = result.issues
    assert (issue.path, issue.suggestions[0].value) == ("/due_date", date(2026, 8, 9))
    assert issue.suggestions[0].working.startswith("10 July + ")


@pytest.mark.parametrize(
    ("typed", "quote", "day"),
    [
        ("23/04/52", "23/04/52", date(1952, 4, 23)),
        ("23/04/19", "23/04/19", date(2019, 4, 23)),
        ("23 April 52", "23 April", date(1952, 4, 23)),
        ("20 August", "20 August", date(2025, 8, 20)),
    ],
)
def test_a_birth_date_is_past(audited, typed, quote, day):
    result = audited(f"Ruth, born {typed}", "dependant_registration", {"lines": [{"birth_date": quote}]})
    assert result.payload == {"lines": [{"birth_date": day}]}


def test_a_date_read_with_its_year_passes_the_answer_check(today):
    draft = Typewriter().draft("Payment request to Orla Timber for $4,500, due 20 August\n2027", today=today)
    assert (draft.payload["due_date"], draft.check.kept) == (date(2027, 8, 20), True)
