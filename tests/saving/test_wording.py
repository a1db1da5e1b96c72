"""Each refusal says which field, which rule and which figures."""

import pytest

from tests.saving.kit import SOUND, line, refusal

PAYMENT, ORDER, INVOICE = "payment_request", "purchase_order", "service_invoice"


@pytest.mark.parametrize(
    ("doc_type", "changes", "message"),
    [
        ("booking", {"nights": 0}, "Nights: 0 is below the minimum of 1."),
        ("booking", {"nights": 30}, "Nights must be less than 30, not 30."),
        ("booking", {"hours": 1.3}, "Hours: 1.3 is not a multiple of 0.25."),
        ("booking", {"guest": "M"}, "Guest is too short: the least number of characters is 2."),
        ("booking", {"tags": list("abcd")}, "Tags has too many entries: the most is 3."),
        ("booking", {"tags": ["a", "a"]}, "Tags has the same entry twice."),
        ("booking", {"code": "x"}, "Code is not written in the form that this field takes."),
        (PAYMENT, {"amount": 10.5}, "Amount: 10.5 has decimals, and VND has none."),
        (
            PAYMENT,
            {"amount": 1.2345, "currency": "USD"},
            "Amount: 1.2345 has more decimals than the 2 that USD has.",
        ),
        ("booking", {"meals": [{}]}, "Meals: this row is empty. Please fill it in or remove it."),
        (
            "leave_request",
            {"end_date": "2026-08-02"},
            "End date (August 2, 2026) is before Start date (August 3, 2026).",
        ),
        (ORDER, line(unit_price=None), "Unit price is required."),
        (ORDER, {"total": 251}, "Total is 251.00 USD, but the rows come to 250.00 USD."),
        (
            INVOICE,
            {"vat_amount": 80_000, "total": 5},
            "Total is 5 VND, but Amount before VAT + VAT amount comes to 1,080,000 VND.",
        ),
    ],
)
def test_the_message(doc_type, changes, message):
    assert [issue.message for issue in refusal(SOUND[doc_type] | changes, doc_type).issues] == [message]


@pytest.mark.parametrize(
    ("locale", "message"),
    [("de_DE", "Amount is required."), ("vi_VN", "Số tiền: mục này bắt buộc phải điền.")],
)
def test_a_language_that_we_lack_is_answered_in_english(locale, message):
    [issue] = refusal(SOUND[PAYMENT] | {"amount": None}, PAYMENT, locale=locale).issues
    assert issue.message == message


def test_a_schemas_rule_names_the_field_in_the_locales_language():
    [issue] = refusal(SOUND[PAYMENT] | {"amount": -1}, PAYMENT, locale="vi_VN").issues
    assert issue.message.startswith("Số tiền")


def test_the_error_lists_each_code_and_path():
    refused = refusal(SOUND[PAYMENT] | {"amount": "2k", "payee": None}, PAYMENT)
    assert str(refused) == "Not saved: magnitude at /amount, missing at /payee."
