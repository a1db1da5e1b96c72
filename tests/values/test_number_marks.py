"""Marks, signs and locales around a figure, in what is read and in what is refused."""

from decimal import Decimal

import pytest

from typewriter import UnknownLocale, read_number
from typewriter.values.currencies import currency_code, find_currencies, is_plain_code, minor_digits


@pytest.mark.parametrize(
    ("text", "locale", "value", "mark"),
    [
        ("€500 EUR", None, "500", "EUR"),
        ("$20 AUD", None, "20", "AUD"),
        ("$20 US$", None, "20", "USD"),
        ("AUD$20", None, "20", "AUD"),
        ("AUD $20", None, "20", "AUD"),
        ("Rs. 1,500/-", None, "1500", "INR"),
        ("$.50", None, "0.5", "USD"),
        ("$.50", "en_US", "0.5", "USD"),
        ("$.50", "en_CA", "0.5", "CAD"),
        ("-£.99", "en_GB", "-0.99", "GBP"),
        ("USD .50", "en_US", "0.5", "USD"),
        ("USD.05", "en_US", "0.05", "USD"),
        ("minus 500 USD", None, "-500", "USD"),
        ("12,5\u00a0PEN", "de_DE", "12.5", "PEN"),
        ("B/.\u00a050", "es_PA", "50", "PAB"),
        ("500d", None, "500", "VND"),
        ("-500d", None, "-500", "VND"),
        ("1,500 Rs/-", None, "1500", "INR"),
        ("Rs.50", "en_IN", "50", "INR"),
        ("kr.50", "da_DK", "50", "DKK"),
        ("$20", "zh_TW", "20", "TWD"),
        ("$20", "en_NA", "20", "NAD"),
        ("$20", "ms_SG", "20", "SGD"),
        ("$20", "zh_HK", "20", "HKD"),
        ("€\u00a0500,00-", "fy_NL", "-500", "EUR"),
        ("1'234'567.50", "de_CH", "1234567.5", None),
        ("1234567'890", "de_CH", "1234567890", None),
    ],
)
def test_what_is_read(text, locale, value, mark):
    reading = read_number(text, locale)
    assert (reading.value, reading.mark) == (Decimal(value), mark)


@pytest.mark.parametrize(
    ("text", "locale", "reason", "mark", "likely"),
    [
        ("€500 USD", None, "malformed", None, []),
        ("€\u00a0500,00-", None, "malformed", "EUR", []),
        ("€ 500,00-", "fy_NL", "malformed", "EUR", []),
        ("1234567'890", "en_US", "malformed", None, []),
        ("$500k", None, "magnitude", "USD", ["500000"]),
        ("$500k", "en_CA", "magnitude", "CAD", ["500000"]),
        ("about 500 USD.", None, "approximate", "USD", ["500"]),
        ("€100-200", None, "range", "EUR", ["100", "200"]),
        ("about 1.500", "en_US", "approximate", None, ["1500", "1.5"]),
        ("INR.500", None, "ambiguous", "INR", ["500", "0.5"]),
        ("R.50", "en_ZA", "ambiguous", "ZAR", ["50", "0.5"]),
        ("up to 500", None, "approximate", None, ["500"]),
        ("1.500-2.500 KWD", None, "range", "KWD", ["1.5", "2.5"]),
        ("1" * 121, None, "malformed", None, []),
        ("a" * 121, None, "not_a_number", None, []),
        ("0,500,000", None, "malformed", None, []),
        ("1٫234٫567", None, "malformed", None, []),
        ("-500k", None, "magnitude", None, ["-500000"]),
        ("about 5 percent", None, "approximate", "%", ["5"]),
        ("five hundred dollars", None, "magnitude", "USD", ["500"]),
        ("about 1" + "0" * 24 + "0k", None, "approximate", None, []),
        ("1.500-2.500", "en_US", "range", None, ["1500", "2500"]),
        ("(500k)", None, "magnitude", None, ["-500000"]),
        ("1.500-2.500 KWD", "de_DE", "range", "KWD", ["1500", "2500"]),
        ("-5 kg", None, "unit", None, []),
        ("3 days and a half", None, "unit", None, ["3.5"]),
    ],
)
def test_what_is_refused(text, locale, reason, mark, likely):
    reading = read_number(text, locale)
    assert (reading.value, reading.reason, reading.mark) == (None, reason, mark)
    assert [one.text for one in reading.suggestions] == likely


def test_the_other_reading_is_labelled_as_the_locale_writes_it():
    assert [one.label for one in read_number("1,500", "vi_VN").suggestions] == ["1500", "1,5"]


@pytest.mark.parametrize("locale", [5, ["vi_VN"], b"vi_VN", "x" * 500])
def test_what_is_no_locales_name_is_an_unknown_locale(locale):
    with pytest.raises(UnknownLocale):
        read_number("5", locale)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Bill it in euros please", ["euros"]),
        ("Bill it in Singapore dollars", ["Singapore dollars"]),
        ("Bill it in New Zealand dollars today", ["New Zealand dollars"]),
        ("euros are what it is in", []),
        ("We won the order", []),
        ("US $ it is", ["$"]),
        ("£ or USD", ["USD", "£"]),
        ("ALL of it, TOP shelf", []),
    ],
)
def test_a_name_needs_a_lead_and_codes_come_first(text, found):
    assert list(dict.fromkeys(text[start:end] for start, end in find_currencies(text))) == found


def test_the_dongs_code_may_be_spelt_with_its_own_letter():
    assert is_plain_code("vnđ")
    assert currency_code("VNĐ") == "VND"


def test_a_withdrawn_currency_keeps_its_decimals():
    assert [minor_digits(code) for code in ("ITL", "DEM", "VND", "KWD")] == [0, 2, 0, 3]


def test_a_likely_value_is_labelled_as_the_locale_writes_it():
    assert [one.label for one in read_number("2tr5", "vi_VN").suggestions] == ["2.500.000"]
