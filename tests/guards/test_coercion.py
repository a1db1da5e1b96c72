"""What cannot be read for sure stays as typed, with an issue."""

from datetime import date
from decimal import Decimal

import pytest

from tests.guards.kit import posted

PAYMENT, ORDER = "payment_request", "purchase_order"


def issues(result):
    return [(issue.code, issue.path) for issue in result.issues]


def suggested(result):
    return [suggestion.value for issue in result.issues for suggestion in issue.suggestions]


def test_shorthand_is_kept_and_its_likely_value_suggested(guarded):
    result = guarded("Pay 500k VND", PAYMENT, {"amount": "500k VND", "currency": "VND"})
    assert result.payload == {"amount": "500k", "currency": "VND"}
    assert (issues(result), suggested(result)) == ([("magnitude", "/amount")], [500_000])


def test_an_ambiguous_date_is_kept_with_both_readings(guarded):
    result = guarded("Payment due 03/04/2026", PAYMENT, {"due_date": "03/04/2026"})
    assert (result.payload, suggested(result)) == (
        {"due_date": "03/04/2026"},
        [date(2026, 3, 4), date(2026, 4, 3)],
    )


def test_an_unread_end_of_a_range_is_kept_with_what_it_depends_on(guarded):
    result = guarded("Off Wednesday to Friday", "leave_request", {"end_date": "Friday"})
    assert (result.payload, issues(result)) == (
        {"end_date": "Friday after Wednesday"},
        [("ambiguous", "/end_date")],
    )


def test_a_row_with_an_unread_cell_is_kept(guarded):
    result = guarded(
        "Order a few desks at $90", ORDER, {"lines": [{"quantity": "a few", "unit_price": "$90"}]}
    )
    assert result.payload == {"lines": [{"quantity": "a few", "unit_price": 90}]}
    assert issues(result) == [("not_a_number", "/lines/0/quantity")]


@pytest.mark.parametrize(
    ("currency", "locale", "amount"),
    [("VND", "en_US", 1500), (None, "en_US", "1.500"), ("KWD", None, Decimal("1.5")), (None, None, 1500)],
)
def test_the_documents_currency_settles_a_bare_amount(guarded, currency, locale, amount):
    result = guarded(
        f"In {currency}, pay 1.500", PAYMENT, {"amount": "1.500", "currency": currency}, locale=locale
    )
    assert result.payload["amount"] == amount


@pytest.mark.parametrize(
    ("text", "doc_type", "answer", "field", "kept"),
    [
        ("Pay 30%", PAYMENT, {"amount": "30%"}, "amount", "30%"),
        ("Pay $40, in VND", PAYMENT, {"amount": "40", "currency": "VND"}, "amount", "$40"),
        ("Pay $40, in VND", PAYMENT, {"amount": 40, "currency": "VND"}, "amount", "$40"),
        ("Deposit $30", ORDER, {"deposit_pct": "30"}, "deposit_pct", "$30"),
        ("Off for $3", "leave_request", {"days": "3"}, "days", "$3"),
    ],
)
def test_a_mark_that_contradicts_the_field_is_an_issue(guarded, text, doc_type, answer, field, kept):
    result = guarded(text, doc_type, answer)
    assert (result.payload[field], issues(result)) == (kept, [("wrong_mark", f"/{field}")])


def test_amounts_in_two_currencies_are_both_left_unread(guarded):
    result = guarded("Net $100, VAT €10", "service_invoice", {"amount_pretax": "100", "vat_amount": "10"})
    assert result.payload == {"amount_pretax": "$100", "vat_amount": "€10"}


@pytest.mark.parametrize(
    ("text", "row", "doubted"),
    [
        ("2 tấn gạo, 18.000đ/kg", {"quantity": "2", "unit": "tấn", "unit_price": "18.000đ"}, True),
        ("2 tấn gạo, 18.000đ/kg", {"quantity": "2 tấn", "unit_price": 18000}, True),
        ("2 tấn gạo, 18.000đ/kg", {"quantity": "2", "unit_price": "18.000đ/kg"}, True),
        ("3 boxes at $4 a kilo", {"quantity": "3", "unit": "boxes", "unit_price": "$4"}, True),
        ("2 ký gạo, 18.000đ/kg", {"quantity": "2", "unit": "ký", "unit_price": "18.000đ/kg"}, False),
        ("3 metres at $4 per m", {"quantity": "3", "unit": "metres", "unit_price": "$4"}, False),
        ("3 boxes at $4 each", {"quantity": "3", "unit": "boxes", "unit_price": "$4 each"}, False),
        ("3 boxes at $4 a piece", {"quantity": "3", "unit": "boxes", "unit_price": "$4"}, True),
        ("3 chairs at $4 per chair", {"quantity": "3", "description": "chairs", "unit_price": "$4"}, False),
    ],
)
def test_a_price_per_another_unit_is_an_issue(guarded, text, row, doubted):
    assert issues(guarded(text, ORDER, {"lines": [row]})) == [("per_unit", "/lines/0/unit_price")] * doubted


@pytest.mark.parametrize(
    ("text", "context", "likely"),
    [
        ("ĐVT: nghìn đồng. Số tiền 4.500", [], 4_500_000),
        ("So tien 4.500 (dvt: trieu dong)", [], 4_500_000_000),
        ("Đơn vị tính: 1.000 đồng\nSố tiền 4.500", [], 4_500_000),
        ("Amounts in thousands of dollars. Pay 4.500", [], 4_500_000),
        ("Amount (USD '000): 4.500", [], 4_500_000),
        ("Số tiền 4.500", ["Bảng kê, ĐVT: nghìn đồng"], 4_500_000),
    ],
)
def test_a_scale_stated_elsewhere_leaves_an_amount_unread(guarded, text, context, likely):
    result = guarded(text, PAYMENT, {"amount": "4.500"}, context=context)
    assert (issues(result), suggested(result)) == ([("magnitude", "/amount")], [likely, 4500])
    assert result.payload["amount"].startswith("4.500 ")


@pytest.mark.parametrize(
    "aside",
    ["used in millions of homes", "in Thousand Oaks", "cho đơn vị Ngân Hà", "don vi Trieu Phong", "ĐVT: cái"],
)
def test_what_only_looks_like_a_scale_is_none(guarded, aside):
    assert guarded(f"Pay 4.500, {aside}", PAYMENT, {"amount": "4.500"}).payload == {"amount": 4500}


@pytest.mark.parametrize(
    ("doc_type", "field", "stated", "answer", "kept"),
    [
        ("rental", "warranty_months", "2 years", "2 years", "2 years"),
        ("rental", "warranty_months", "2 years", "2", "2 years"),
        ("rental", "warranty_months", "2 years", 2, None),
        ("rental", "warranty_months", "2 years", 24, None),
        ("rental", "warranty_months", "a 2-year warranty", "2", "2-year"),
        ("rental", "warranty_months", "two years", "two", "two years"),
        ("rental", "warranty_months", "bảo hành 2 năm", "2", "2 năm"),
        ("rental", "warranty_months", "24 months", "24 months", 24),
        ("rental", "warranty_months", "24 tháng", "24 tháng", 24),
        ("rental", "warranty_months", "a 24-month warranty", "24-month", 24),
        ("rental", "weight_kg", "2 tonnes", "2", "2 tonnes"),
        ("rental", "weight_kg", "20kg", "20kg", 20),
        ("leave_request", "days", "2 weeks", "2", "2 weeks"),
        ("leave_request", "days", "nghỉ 6 tháng", "6", "6 tháng"),
        ("leave_request", "days", "nghỉ 3 ngày rưỡi", "3", "3 ngày rưỡi"),
        ("leave_request", "days", "back within 15 days", "15", 15),
        ("leave_request", "days", "back in 15 days", 15, 15),
        ("leave_request", "days", "back in 2 weeks", "2", "2 weeks"),
        ("leave_request", "days", "nghỉ ngày 3 tháng 8", "3", None),
        ("leave_request", "days", "4 hours", "4", "4 hours"),
        ("leave_request", "days", "3 working days", "3 working days", 3),
        ("leave_request", "days", "nghỉ 3 ngày phép", "3 ngày", 3),
        ("leave_request", "days", "2 weeks, so 2 forms", "2 weeks", "2 weeks"),
    ],
)
def test_a_unit_that_contradicts_the_field_is_never_dropped(guarded, doc_type, field, stated, answer, kept):
    result = guarded(f"For Ana, {stated}", doc_type, {field: answer})
    assert result.payload.get(field) == kept
    assert bool(result.issues) == (not isinstance(kept, int))


def test_a_typed_number_is_never_read_again(catalogue, today):
    payload = {"amount": Decimal("1.125"), "currency": "VND"}
    assert posted(payload, catalogue[PAYMENT], "vi_VN", today, "vi").payload == payload


def test_a_message_is_in_the_requests_language_and_holds_no_control_character(guarded):
    (issue,) = guarded(
        "Thanh toán cho anh Ba vài\x1b[2J triệu", PAYMENT, {"amount": "vài\x1b[2J triệu"}
    ).issues
    assert issue.message.isprintable()
    assert issue.message.startswith("Số tiền")
