from decimal import Decimal

import pytest
from babel import numbers
from babel.localedata import locale_identifiers
from hypothesis import given, settings
from hypothesis import strategies as st

from typewriter import read_number

LOCALES = sorted(set(locale_identifiers()) - {"root"})
COMMON = ["en_US", "vi_VN", "de_DE", "fr_FR", "de_CH", "en_IN", "ar_EG", "sv_SE", "tr_TR", "nl_NL", "ja_JP"]
amounts = st.decimals(min_value=-(10**12), max_value=10**12, places=3)
quick = settings(derandomize=True, deadline=None, max_examples=300)


def assert_reads_back(text, locale, number):
    reading = read_number(text, locale)
    assert reading.value == number or reading.reason == "ambiguous", (text, locale, reading)


def test_what_babel_formats_reads_back_in_every_locale():
    for locale in LOCALES:
        for number in map(Decimal, ["0.5", "1.125", "1500", "-42000.25", "1234567.891"]):
            assert_reads_back(numbers.format_decimal(number, locale=locale), locale, number)
        for code in ("USD", "VND", "EUR"):
            assert_reads_back(numbers.format_currency(-1234567, code, locale=locale), locale, -1234567)
        assert_reads_back(numbers.format_percent(Decimal("0.3"), locale=locale), locale, 30)


@quick
@given(amounts, st.sampled_from(COMMON), st.sampled_from(["USD", "VND", "EUR", "KWD", "JPY", "INR", "PEN"]))
def test_format_then_read_gives_the_amount_back(number, locale, code):
    number = round(number, numbers.get_currency_precision(code))
    assert_reads_back(numbers.format_currency(number, code, locale=locale), locale, number)


@quick
@given(
    amounts,
    st.sampled_from(["", " "]),
    st.sampled_from(["k", "K", "m", "tr", "tỷ", "lakh", "kg", "KGS", "m2"]),
)
def test_a_scale_or_a_unit_never_yields_a_number(number, gap, suffix):
    assert read_number(f"{number}{gap}{suffix}").value is None


@quick
@given(st.text() | st.text("0123456789.,' -+()%$kmtrđ~/"), st.none() | st.sampled_from(COMMON))
def test_any_string_gives_a_value_or_a_reason(text, locale):
    reading = read_number(text, locale)
    assert (reading.value is None) != (reading.reason is None)


@pytest.mark.parametrize(
    "text", ["1.125", "1,125 KWD", "1.125k", "2tr5", "about 0.125", "-1,5 triệu", "1234.567 đ"]
)
def test_a_suggestion_reads_back_everywhere(text):
    suggestions = read_number(text).suggestions
    assert suggestions
    for suggestion in suggestions:
        assert {read_number(suggestion.text, locale).value for locale in COMMON} == {suggestion.value}
