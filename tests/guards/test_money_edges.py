"""Amounts at the edge of a rule: first in a text, in another case, or beside a look-alike."""

from decimal import Decimal

import pytest

from tests.guards.kit import posted
from typewriter import Catalogue
from typewriter.models import Quote
from typewriter.values.numbers.price_basis import basis_of
from typewriter.values.numbers.scales import stated_scale

PAYMENT, ORDER = "payment_request", "purchase_order"


def outcome(result):
    """The amount, each issue's code, and what is suggested."""
    likely = [one.text for issue in result.issues for one in issue.suggestions]
    return result.payload.get("amount"), [issue.code for issue in result.issues], likely


@pytest.mark.parametrize(
    ("text", "answer", "expected"),
    [
        ("Pay 2 Triệu Lẻ 500", {"amount": "500"}, ("2 Triệu Lẻ 500", ["magnitude"], ["2000500"])),
        ("Pay 50 CENTS", {"amount": "50"}, ("50 CENTS", ["magnitude"], ["0.5"])),
        ("Pay 50 P Smith", {"amount": "50"}, (50, [], [])),
        ("Pay 500 TRY, in USD", {"amount": "500", "currency": "USD"}, ("500 TRY", ["unit"], ["500"])),
        ("In TRY, pay 500 TRY", {"amount": "500", "currency": "TRY"}, (500, [], [])),
        ("TRY 500, in USD", {"amount": "500", "currency": "USD"}, ("TRY 500", ["wrong_mark"], [])),
        ("In KWD, pay 1.500", {"amount": Decimal("1.5"), "currency": "KWD"}, (Decimal("1.5"), [], [])),
        ("In KWD, pay 1.500", {"amount": 1.5, "currency": Quote("KWD")}, (Decimal("1.5"), [], [])),
        (
            "In KWD, pay 1,500 each",
            {"amount": "1,500", "currency": "KWD"},
            ("1,500", ["ambiguous"], ["1500", "1.5"]),
        ),
        ("In KWD, pay 1.500", {"amount": 1500, "currency": "KWD"}, (None, ["ungrounded"], [])),
    ],
)
def test_what_stands_beside_an_amount(guarded, text, answer, expected):
    assert outcome(guarded(text, PAYMENT, answer)) == expected


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("20 and 50 cents", ("20 and 50 cents", ["magnitude"], ["20.5"])),
        ("20 50", ("20 50", ["malformed"], [])),
    ],
)
def test_a_part_needs_a_currency_or_a_name(catalogue, today, typed, expected):
    assert outcome(posted({"amount": typed}, catalogue[PAYMENT], None, today, "en")) == expected


def test_a_scale_is_offered_for_both_readings_of_an_ambiguous_amount(guarded):
    result = guarded("Amounts in thousands. Pay 1.500", PAYMENT, {"amount": "1.500"}, locale="en_US")
    assert outcome(result) == ("1.500 thousand", ["magnitude"], ["1500000", "1500", "1500", "1.5"])


@pytest.mark.parametrize(
    ("text", "scale"),
    [
        ("All figures USD ’000", "thousand"),
        ("Amounts In Thousand Dollars", "thousand"),
        ("Amounts In Thousands Of Dollars", "thousand"),
        ("An office in Thousand Oaks", None),
        ("Paid in 1,000 USD instalments", None),
        ("Amounts are 1,000 USD", "thousand"),
    ],
)
def test_what_announces_a_scale(text, scale):
    assert stated_scale(text) == scale


@pytest.mark.parametrize(
    ("text", "basis"),
    [
        ("$18 per 1 kg", "kg"),
        ("$18 per 1", None),
        ("per kg: $18", "kg"),
        ("sold per kg, delivery $18", None),
        ("per day: $18", None),
        ("per hour: $18", None),
        ("per Ana $18", None),
    ],
)
def test_what_a_price_is_for(text, basis):
    start = text.index("$")
    assert basis_of(text, start, start + 3) == basis


def test_a_price_may_be_typed_with_its_basis_where_there_is_no_unit(today):
    price = {"type": "number", "x-kind": "money"}
    fare = Catalogue.load({"fare": {"type": "object", "properties": {"unit_price": price, "total": price}}})
    result = posted({"unit_price": "18/kg", "total": "18/kg"}, fare["fare"], None, today, "en")
    assert result.payload == {"unit_price": 18, "total": "18/kg"}


@pytest.mark.parametrize(
    ("text", "quote", "currency"),
    [
        ("Pay $500, all prices in AUD", "$", "AUD"),
        ("Pay 500 dollars, all prices in AUD", "dollars", "AUD"),
        ("Pay $500 Canadian", "$", "CAD"),
        ("Pay $500 in the AUD account", "$", None),
        ("Pay €500 or $600", "€500 or $600", "€500 or $600"),
    ],
)
def test_which_currency_is_meant(guarded, text, quote, currency):
    assert guarded(text, PAYMENT, {"currency": quote}).payload.get("currency") == currency


def test_a_currency_that_an_amount_implies_rests_on_its_word(guarded):
    result = guarded("Pay 85p", PAYMENT, {"amount": "85"})
    assert (result.payload["currency"], result.sources["/currency"].quote) == ("GBP", "p")


def test_a_sum_in_words_is_no_quantity(catalogue, today):
    result = posted({"lines": [{"quantity": "five dollars"}]}, catalogue[ORDER], None, today, "en")
    assert result.payload == {"lines": [{"quantity": "five dollars"}]}


@pytest.mark.parametrize("locale", [None, "en_US"])
@pytest.mark.parametrize("quote", ["$.50", "50"])
def test_cents_with_no_zero_before_them_are_not_dollars(guarded, locale, quote):
    assert outcome(guarded("Pay $.50", PAYMENT, {"amount": quote}, locale=locale)) == (Decimal("0.5"), [], [])


@pytest.mark.parametrize(
    ("text", "quote", "expected"),
    [
        ("Pay 65 pounds of flour", "65", ("65 pounds of flour", ["unit"], ["65"])),
        ("Pay 12 usd 50 for it", "12", (12, [], [])),
        ("Pay 120 dong 50 for it", "120", (120, [], [])),
        ("Pay $5 each", "$5 each", (5, [], [])),
        ("Pay 500 each", "500 each", (500, [], [])),
        ("Pay 50¢", "50", ("50¢", ["magnitude"], ["0.5"])),
        ("Pay five pounds", "five", ("five pounds", ["not_a_number"], ["5"])),
        ("Amounts in thousands. Pay 500 USD", "500", ("500 thousand", ["magnitude"], ["500000", "500"])),
        ("Pay 2 million €500,000", "€500,000", (500000, [], [])),
        ("Pay 05", "05", ("05", ["malformed"], [])),
        ("Amounts in thousands. Pay 5 million", "5", ("5 million", ["magnitude"], ["5000000"])),
    ],
)
def test_a_neighbour_counts_only_where_it_can_belong(guarded, text, quote, expected):
    assert outcome(guarded(text, PAYMENT, {"amount": quote})) == expected


def test_a_rows_pounds_fill_the_documents_currency(guarded):
    result = guarded("Order 2 desks at 65 pounds", ORDER, {"lines": [{"unit_price": "65"}]})
    assert result.payload == {"currency": "GBP", "lines": [{"unit_price": 65}]}


def test_a_part_in_pence_keeps_its_currency(catalogue, today):
    result = posted({"amount": "85p", "currency": "USD"}, catalogue[PAYMENT], None, today, "en")
    assert outcome(result) == ("85p", ["wrong_mark"], [])


def test_rows_with_a_currency_of_their_own_may_differ(today):
    row = {"type": "object", "properties": {"amount": {"type": "number"}, "currency": {"type": "string"}}}
    claim = Catalogue.load(
        {"claim": {"type": "object", "properties": {"rows": {"type": "array", "items": row}}}}
    )
    result = posted({"rows": [{"amount": "$5"}, {"amount": "€7"}]}, claim["claim"], None, today, "en")
    assert (result.payload, result.issues) == ({"rows": [{"amount": 5}, {"amount": 7}]}, ())


@pytest.mark.parametrize(("typed", "kept", "likely"), [("02", 2, []), ("600m", "600m", ["600"])])
def test_a_quantity_is_not_read_as_money_is(catalogue, today, typed, kept, likely):
    result = posted({"lines": [{"quantity": typed}]}, catalogue[ORDER], None, today, "en")
    assert (result.payload["lines"][0]["quantity"], outcome(result)[2]) == (kept, likely)


def test_a_percent_field_settles_three_decimals(catalogue, today):
    result = posted({"vat_pct": "7.125"}, catalogue[ORDER], None, today, "en")
    assert result.payload == {"vat_pct": Decimal("7.125")}


def test_a_part_is_read_and_offered_in_the_locale(catalogue, today):
    [issue] = posted({"amount": "$20 and 50 cents"}, catalogue[PAYMENT], "en_CA", today, "en").issues
    [german] = posted({"amount": "12 euros 50"}, catalogue[PAYMENT], "de_DE", today, "en").issues
    assert [one.label for one in (*issue.suggestions, *german.suggestions)] == ["20.5", "12,5"]
