"""What a user of `draft` relies on, from the sentence to the payload, with the built-in model."""

from decimal import Decimal

import pytest

from typewriter import Catalogue, Typewriter, draft
from typewriter.testing import ScriptedModel


def test_a_payment_request_has_a_number_keeps_its_zeros_and_has_no_approver():
    d = draft(
        "Payment request to Halden Glassworks for 12,480,000 VND, invoice number 0007731, "
        "requested by Ines Marlow, approved by Tomas Reed"
    )
    assert d.doc_type == "payment_request"
    assert d.payload["amount"] == 12_480_000
    assert type(d.payload["amount"]) is Decimal
    assert d.payload["invoice_number"] == "0007731"
    assert d.payload["requested_by"] == "Ines Marlow"
    assert "approved_by" not in d.payload


def test_every_numeric_cell_of_a_purchase_order_is_a_number():
    d = draft(
        "Purchase order to Brackwater Supply: 40 boxes of screws at 85,000 VND "
        "and 1,200 metres of cable at 17,500 VND, 25% deposit"
    )
    cells = [row[column] for row in d.payload["lines"] for column in ("quantity", "unit_price")]
    assert [*cells, d.payload["deposit_pct"]] == [40, 85_000, 1_200, 17_500, 25]
    assert {type(number) for number in [*cells, d.payload["deposit_pct"]]} == {Decimal}


@pytest.mark.parametrize(
    "text",
    [
        "Service invoice (hoá đơn dịch vụ) from Kestrel Cleaning, 8,000,000 VND before VAT, VAT 640,000 VND",
        "Lập hóa đơn dịch vụ (service invoice) của Công ty Vệ sinh Sao Mai, "
        "tiền trước thuế 8.000.000 đồng, thuế GTGT 640.000 đồng",
    ],
)
def test_a_service_invoice_with_vat_stays_a_service_invoice(text):
    d = draft(text)
    assert d.doc_type == "service_invoice"
    assert (d.payload["amount_pretax"], d.payload["vat_amount"]) == (8_000_000, 640_000)


def test_facts_that_the_type_does_not_declare_never_become_keys(scripted):
    text = (
        "Payment request to Fenwick Print for 3,200,000 VND. "
        "Cost centre: CC-14. Project: Lantern. Priority: high. Courier: Swiftfoot"
    )
    stated = {"payee": "Fenwick Print", "amount": "3,200,000 VND"}
    extra = {"cost_centre": "CC-14", "project": "Lantern", "priority": "high", "courier": "Swiftfoot"}
    eager = scripted(text, "payment_request", stated | extra)
    for d in (draft(text), eager):
        assert d.payload["amount"] == 3_200_000
        assert set(d.payload) <= {"payee", "amount", "currency", "note"}
    assert {issue.path for issue in eager.issues if issue.code == "undeclared"} == {
        f"/{key}" for key in extra
    }


def test_a_payee_alone_gives_no_amount_and_low_confidence():
    d = draft("Draft a payment request to Corvane Logistics")
    assert d.payload == {"payee": "Corvane Logistics"}
    assert 0 < d.confidence <= 0.5
    assert "/amount" in d.missing


def test_a_stock_count_has_book_and_counted_quantities_in_each_row():
    d = draft(
        "Stock count sheet for the Riverside warehouse:\n"
        "- hinges: book 340, counted 336\n"
        "- door handles: book 75, counted 78"
    )
    assert d.doc_type == "stock_count_sheet"
    rows = [(row["description"], row["book_quantity"], row["counted_quantity"]) for row in d.payload["lines"]]
    assert rows == [("hinges", 340, 336), ("door handles", 75, 78)]


def test_a_shorthand_amount_stays_as_typed_with_its_likely_value_suggested():
    d = draft("Payment request to Ansel Couriers for 500k")
    assert d.payload["amount"] == "500k"
    (issue,) = [issue for issue in d.issues if issue.path == "/amount"]
    assert issue.code == "magnitude"
    assert issue.suggestions[0].value == 500_000


def test_a_request_whose_type_cannot_be_told_is_an_honest_miss():
    d = draft("Draft that thing for Marguerite, same as we discussed")
    assert (d.status, d.doc_type, d.payload, d.confidence) == ("unclassified", None, {}, 0)
    assert str(len(Catalogue.builtin())) in d.message
    assert not d.message.startswith("Drafted")


@pytest.mark.parametrize(
    ("text", "decline"),
    [
        ("Draft a payment request to Ansel Couriers for 900,000 VND and post it to the ledger", "execution"),
        ("Approve the payment request for Ansel Couriers", "approval"),
        ("How much did we pay Ansel Couriers last month?", "question"),
    ],
)
def test_a_turn_out_of_scope_is_declined_before_any_model_is_called(text, decline):
    model = ScriptedModel(doc_type="payment_request", payload={"payee": "Ansel Couriers"})
    d = Typewriter(model=model).draft(text)
    assert (d.status, d.decline, d.doc_type, d.payload) == ("declined", decline, None, {})
    assert (model.calls, d.usage.calls, d.model) == (0, 0, None)
    assert not d.message.startswith("Drafted")
