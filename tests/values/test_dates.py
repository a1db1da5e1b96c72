import json
from datetime import date, datetime
from pathlib import Path

import pytest
from babel.dates import format_date
from babel.localedata import locale_identifiers
from hypothesis import given
from hypothesis import strategies as st

from typewriter import UnknownLocale, read_date
from typewriter.values.dates import cldr
from typewriter.values.dates.read import read_date_in

CASES = [
    json.loads(line)
    for line in (Path(__file__).parents[1] / "cases/dates.jsonl").read_text("utf-8").splitlines()
]
WIDTHS = ("short", "medium", "long", "full")
COMMON_LOCALES = (
    "en_US", "en_GB", "en_AU", "en_IN", "en_SG", "en_CA", "vi_VN", "de_DE", "fr_FR", "es_ES", "it_IT",
    "pt_BR", "nl_NL", "id_ID", "ru_RU", "pl_PL", "sv_SE", "tr_TR", "ja_JP", "zh_CN",
)  # fmt: skip


def suggested(reading):
    return [suggestion.value.isoformat() for suggestion in reading.suggestions]


@pytest.mark.parametrize("case", CASES, ids=lambda case: ascii(case["text"]))
def test_the_labelled_cases(case):
    reading = read_date(case["text"], date.fromisoformat(case["today"]), case.get("locale"))
    assert (reading.value and reading.value.isoformat()) == case["value"]
    assert (reading.reason is None) == (case["value"] is not None)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("04/04/2026", "2026-04-04"),
        ("2026/8/5", "2026-08-05"),
        ("2026-8-5", "2026-08-05"),
        ("2026-08-05T14:30:00", "2026-08-05"),
        ("2026-08-05 14:30", "2026-08-05"),
        ("２５/１２/２０２６", "2026-12-25"),
        ("25/12/26", "2026-12-25"),
        ("25/12/89", "1989-12-25"),
        ("5 Aug '27", "2027-08-05"),
        ("the twenty-first of August", "2026-08-21"),
        ("by Friday afternoon.", "2026-07-17"),
        ("the day after tomorrow", "2026-07-17"),
        ("Thu 6 Aug", "2026-08-06"),
        ("6 August, Thursday", "2026-08-06"),
        ("last Friday", "2026-07-10"),
        ("30 days from today", "2026-08-14"),
        ("in a month", "2026-08-15"),
        ("5 August next year", "2027-08-05"),
        ("10 January", "2027-01-10"),
        ("20 January", "2026-01-20"),
        ("ngày 03/04/2026", "2026-04-03"),
        ("thứ sáu, 03/04/2026", "2026-04-03"),
        ("mùng 2 tháng chín", "2026-09-02"),
        ("ngày 5 tháng sau", "2026-08-05"),
        ("ngày 5 tháng sáu", "2026-06-05"),
        ("ngay 5 thang sau", "2026-08-05"),
        ("đến hết tháng 8", "2026-08-31"),
        ("THỨ HAI TUẦN SAU", "2026-07-20"),
        ("cách đây 3 ngày", "2026-07-12"),
    ],
)
def test_what_names_one_day_is_read(text, day, today):
    assert read_date(text, today).value == date.fromisoformat(day)


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("03/04/2026", ["2026-03-04", "2026-04-03"]),
        ("5/8", ["2026-05-08", "2026-08-05"]),
        ("next Friday", ["2026-07-17", "2026-07-24"]),
        ("2 tháng trước", ["2026-05-15", "2026-06-02"]),
        ("Wednesday", ["2026-07-15", "2026-07-22"]),
        ("Friday 30 July 2026", ["2026-07-30", "2026-07-31"]),
    ],
)
def test_what_may_be_two_days_is_refused_with_both(text, days, today):
    reading = read_date(text, today)
    assert (reading.value, reading.reason, suggested(reading)) == (None, "ambiguous", days)


@pytest.mark.parametrize(
    "text",
    [
        "not Friday", "about 5 August", "5 August or later", "5-7 August", "after 5 August", "15", "3-5",
        "15/8 âm lịch", "next week", "in 5 working days", "2 days after 5 August", "0000-01-01", "2026-00-10",
        "0/0/2026",
        "32 August", "5 August 20266", "\ud800", "5\0August", "5/8 after " * 11 + "5/8", "1" * 5000,
    ],
    ids=lambda text: ascii(text[:30]),
)  # fmt: skip
def test_anything_else_is_not_a_date(text, today):
    reading = read_date(text, today)
    assert (reading.value, reading.reason, reading.suggestions) == (None, "not_a_date", ())


@pytest.mark.parametrize("locale", COMMON_LOCALES)
def test_a_suggestion_reads_back_in_every_locale(locale, today):
    suggestions = read_date("03/04/2026", today).suggestions
    assert [read_date(each.text, today, locale).value for each in suggestions] == [
        date(2026, 3, 4),
        date(2026, 4, 3),
    ]


def test_a_sentence_settles_the_order_and_a_field_the_side_of_today(today):
    assert read_date_in("5/8", today, language="vi").value == date(2026, 8, 5)
    assert read_date_in("Monday", today, lean="past").value == date(2026, 7, 13)
    assert read_date_in("the 11th", today, lean="future").value == date(2026, 8, 11)


def test_today_may_be_a_datetime_or_left_out():
    assert read_date("tomorrow", datetime(2026, 7, 15, 23, 59)).value == date(2026, 7, 16)
    assert date.today() <= read_date("today").value <= date.today()


def test_an_unknown_locale_is_named():
    with pytest.raises(UnknownLocale, match="xx_YY"):
        read_date("today", locale="xx_YY")


@pytest.mark.parametrize("locale", COMMON_LOCALES)
@given(day=st.dates(date(1990, 1, 1), date(2060, 12, 31)), width=st.sampled_from(WIDTHS))
def test_what_babel_writes_for_a_common_locale_reads_back(locale, day, width, today):
    assert read_date(format_date(day, width, locale), today, locale).value == day


def test_what_babel_writes_never_reads_as_another_day(today):
    misread = [
        (locale, text)
        for locale in sorted(set(locale_identifiers()) - {"root"})[::7]
        for day in (date(2026, 3, 4), date(2027, 11, 12))
        for text in (format_date(day, width, locale) for width in WIDTHS)
        if read_date(text, today, locale).value not in (day, None)
    ]
    assert misread == []


_PARTS = [part for case in CASES for part in case["text"].split()] + [
    "after",
    "next",
    "Friday",
    "999",
    "ago",
    ",",
]


@given(
    st.text(st.characters(exclude_categories=()))
    | st.lists(st.sampled_from(_PARTS), max_size=6).map(" ".join),
    st.dates() | st.sampled_from([date.min, date.max]),
    st.none() | st.sampled_from(COMMON_LOCALES),
)
def test_any_string_gives_a_day_or_a_reason(text, today, locale):
    reading = read_date(text, today, locale)
    assert (reading.value is None) == (reading.reason in ("ambiguous", "not_a_date"))


def test_the_stored_calendar_names_are_what_babel_says():
    assert cldr.PATH.read_text("utf-8") == cldr.build(), "Run scripts/cldr-extracts."
