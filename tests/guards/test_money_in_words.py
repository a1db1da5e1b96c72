"""Whatever part of an amount a model quotes, the words around it are not lost."""

from decimal import Decimal

import pytest

from tests.guards.kit import posted

PAYMENT, ORDER = "payment_request", "purchase_order"


def codes(result):
    return [issue.code for issue in result.issues]


@pytest.mark.parametrize(
    ("amount", "quote", "code", "likely"),
    [
        ("85p", "85", "magnitude", "0.85"),
        ("50 cents", "50", "magnitude", "0.5"),
        ("20 dollars and 50 cents", "20", "magnitude", "20.5"),
        ("£3 50p", "£3", "magnitude", "3.5"),
        ("12 euros 50", "12", "magnitude", "12.5"),
        ("12€50", "50", "magnitude", "12.5"),
        ("5 M", "5", "magnitude", "5000000"),
        ("$1.5-million", "$1.5", "magnitude", "1500000"),
        ("2  million", "2", "magnitude", "2000000"),
        ("2\nmillion", "2", "magnitude", "2000000"),
        ("2\u202ftriệu", "2", "magnitude", "2000000"),
        ("5 000k", "5", "magnitude", "5000000"),
        ("2 triệu lẻ 500 đồng", "500 đồng", "magnitude", "2000500"),
        ("5 tỏi", "5", "unit", "5"),
        ("1.500 000đ", "1.500", "malformed", None),
        ("1, 500, 000 VND", "500", "malformed", None),
        ("1·50", "50", "malformed", None),
        ("$500 to $1,500", "$500", "range", "500"),
        ("từ 500.000 đến 2.000.000đ", "2.000.000đ", "range", "500000"),
        ("500 or 400", "400", "range", "500"),
        ("500—600", "600", "range", "500"),
        ("$500 approx", "$500", "approximate", "500"),
        ("500 (approx.)", "500", "approximate", "500"),
        ("about:  500", "500", "approximate", "500"),
    ],
)
def test_an_amount_is_not_read_from_a_part_of_it(guarded, catalogue, today, amount, quote, code, likely):
    result = guarded(f"Payment of {amount} for rent", PAYMENT, {"amount": quote})
    assert isinstance(result.payload["amount"], str)
    assert codes(result) == [code]
    assert next((one.text for one in result.issues[0].suggestions), None) == likely
    assert codes(posted(result.payload, catalogue[PAYMENT], None, today, "en")) == [code]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("the fee is minus $500", -500),
        ("chênh lệch âm 500đ", -500),
        ("rent \u2013500", -500),
        ("tiền siêu âm 500đ", 500),
        ("$900 minus $500", 500),
        ("$500 approx 20 kg", 500),
        ("balance\t-500", -500),
        ("|rent|-500|", -500),
        ("$500 grand total", 500),
        ("1 234 500,125", Decimal("1234500.125")),
        ("$500 12 boxes", 500),
        ("500 MXN pesos", 500),
    ],
)
def test_a_sign_counts_and_other_neighbours_do_not(guarded, text, number):
    assert guarded(text, PAYMENT, {"amount": "500"}).payload == {"amount": number}


@pytest.mark.parametrize(
    ("text", "quote", "currency"),
    [
        ("65 pounds", None, "GBP"),
        ("65 pounds", "pounds", "GBP"),
        ("65 bảng", None, "GBP"),
        ("65p", None, "GBP"),
        ("65p", "p", "GBP"),
        ("65 pounds of flour", None, None),
        ("AUD $65", "$", "AUD"),
        ("HK $65", "$", "HKD"),
        ("65 (EUR)", "EUR", "EUR"),
        ("65 đô Canada", "đô", "CAD"),
        ("65 đô la Hồng Kông", "đô la", "HKD"),
        ("$65 Canadian", "$", "CAD"),
        ("$65, all in Australian dollars", "$", "AUD"),
        ("$65 in NZD", "USD", None),
        ("$65, or 90 AUD", "$", None),
        ("$65 Canadian Tire voucher", "$", "USD"),
    ],
)
def test_the_currency_is_the_one_that_was_meant(guarded, text, quote, currency):
    result = guarded(f"Pay {text}", PAYMENT, {"amount": "65", "currency": quote})
    assert result.payload.get("currency") == currency


@pytest.mark.parametrize(
    ("amount", "currency", "is_read"),
    [
        ("500 pesos", "USD", False),
        ("500 pesos", "MXN", True),
        ("500 kr", "SEK", True),
        ("500 pounds", "USD", False),
        ("TRY 500", "USD", False),
        ("$500", "CAD", True),
        ("US$500", "CAD", False),
    ],
)
def test_an_amount_is_held_to_the_documents_currency(guarded, amount, currency, is_read):
    result = guarded(f"Billed in {currency}. Pay {amount}", PAYMENT, {"amount": "500", "currency": currency})
    assert result.payload == {"amount": Decimal(500) if is_read else amount, "currency": currency}


@pytest.mark.parametrize(
    ("unit", "price", "is_doubted"),
    [
        ("kg", "18đ/100g", True),
        ("viên", "18đ/1.000 viên", True),
        ("cái", "18đ một chục", True),
        ("tấn", "mỗi ký giá 18đ", True),
        ("tấn", "đơn giá (đ/kg): 18", True),
        ("tấn", "18đ (kg)", True),
        (None, "$18 per 100", True),
        (None, "$18 a thousand", True),
        ("tonnes", "$18 + VAT per kg", True),
        ("tonnes", "price per kg $18", True),
        ("tonnes", "18 pounds the kilo", True),
        ("tấn", "Đơn giá (đ/kg)\nloại A | 18", True),
        ("tonnes", "$18. All prices are per kg.", True),
        ("tonnes", "$18 a tonne. Other prices are per kg.", False),
        ("tonnes", "$18 per metric ton", False),
        ("bao 50kg", "18đ/50 kg", False),
        ("tấn", "18đ ký hợp đồng hôm nay", False),
        ("seats", "$18 for 10 days", False),
        ("boxes", "$18 / 5 reams at $4", False),
    ],
)
def test_a_price_is_for_one_of_what_its_row_counts(guarded, unit, price, is_doubted):
    row = {"quantity": "2", "unit": unit, "unit_price": "18"}
    result = guarded(f"2 {unit or ''} sand, {price}", ORDER, {"lines": [row]})
    assert codes(result) == ["per_unit"] * is_doubted


@pytest.mark.parametrize(
    ("heading", "likely"),
    [
        ("ĐVT: 1000đ", 500_000),
        ("Thành tiền (1.000đ)", 500_000),
        ("ĐVT - triệu đồng", 500_000_000),
        ("USD '000", 500_000),
        ("figures in $000", 500_000),
        ("(x1000)", 500_000),
        ("in $m", 500_000_000),
        ("Lot (1000), in m and kg", None),
    ],
)
def test_a_scale_in_a_heading_holds_for_the_amount(guarded, heading, likely):
    result = guarded(f"{heading}\nAmount 500", PAYMENT, {"amount": "500"})
    assert [issue.suggestions[0].value for issue in result.issues] == [likely] * bool(likely)


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        ("about twenty bags", "twenty"),
        ("a hundred and two bags", "two"),
        ("trăm hai bao", "hai"),
        ("two or three bags", "three"),
        ("two thirds of a tonne", "two"),
        ("half a dozen eggs", "half"),
        ("2 tấn 500 kg gạo", "2"),
        ("5 lb 4 oz of tea", "5"),
    ],
)
def test_a_count_is_not_read_from_a_part_of_it(guarded, text, quote):
    result = guarded(f"Order {text}", ORDER, {"lines": [{"quantity": quote}]})
    assert isinstance(result.payload["lines"][0]["quantity"], str)
    assert len(result.issues) == 1


@pytest.mark.parametrize("rate", ["5‰", "5 bps"])
def test_a_rate_in_other_parts_is_no_percentage(guarded, rate):
    assert guarded(f"VAT {rate}", ORDER, {"vat_pct": "5"}).payload == {"vat_pct": rate}


@pytest.mark.parametrize(
    ("rent", "is_doubted"),
    [("$600 a year", True), ("600đ/ngày", True), ("$600/m2", True), ("$600/mo", False)],
)
def test_a_monthly_amount_is_for_a_month(guarded, rent, is_doubted):
    result = guarded(f"Lease at {rent}", "lease_agreement", {"monthly_rent": "600"})
    assert codes(result) == ["per_unit"] * is_doubted


@pytest.mark.parametrize("typed", ["500/kg", "5/million", "500 USD/EUR"])
def test_a_form_does_not_make_a_sum_of_a_rate(catalogue, today, typed):
    assert posted({"amount": typed}, catalogue[PAYMENT], None, today, "en").unread == {"/amount"}
