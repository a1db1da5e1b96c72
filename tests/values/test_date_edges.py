"""Dates at the edge of a rule. Today is Wednesday 15 July 2026 unless a case says otherwise."""

from datetime import date

import pytest

from typewriter import read_date


@pytest.mark.parametrize(
    ("text", "today", "day"),
    [
        ("the 30th", date(2026, 7, 2), date(2026, 6, 30)),
        ("the 2nd", date(2026, 7, 30), date(2026, 8, 2)),
        ("30 December", date(2026, 1, 2), date(2025, 12, 30)),
    ],
)
def test_the_nearest_day_may_lie_in_another_month_or_year(text, today, day):
    assert read_date(text, today).value == day


@pytest.mark.parametrize(
    ("text", "locale"),
    [
        ("2026年8月5日", "ja_JP"),
        ("2026年8月5日水曜日", "ja_JP"),
        ("26/08/05", "ja_JP"),
        ("2026년 8월 5일", "ko_KR"),
        ("miércoles, 5 de agosto de 2026", "es_ES"),
        ("Mittwoch, 5. August 2026", "de_DE"),
    ],
)
def test_a_locales_own_words(text, locale, today):
    assert read_date(text, today, locale).value == date(2026, 8, 5)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("this Friday", date(2026, 7, 17)),
        ("5 August Wednesday", date(2026, 8, 5)),
        ("sáng ngày mai", date(2026, 7, 16)),
        ("chiều 5/8", date(2026, 8, 5)),
    ],
)
def test_a_weekday_or_a_part_of_the_day_beside_it(text, day, today):
    assert read_date(text, today, "vi_VN").value == day


@pytest.mark.parametrize(
    ("locale", "label"), [(None, "Monday, 13 July 2026"), ("vi_VN", "Thứ Hai, 13 tháng 7, 2026")]
)
def test_a_suggestion_is_labelled_in_the_locales_language(locale, label, today):
    assert read_date("this Monday", today, locale).suggestions[0].label == label
