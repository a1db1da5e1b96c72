from datetime import date
from decimal import Decimal

import pytest

from typewriter import check_draft

TODAY = date(2026, 7, 15)
PAYMENT = "Payment request to Calder Glass for 4.200.000 đồng, requested by Ana Ruiz, due tomorrow"
PAID = {
    "payee": "Calder Glass",
    "amount": Decimal(4200000),
    "currency": "VND",
    "requested_by": "Ana Ruiz",
    "due_date": date(2026, 7, 16),
}
ORDER = "Purchase order to Orla Timber: 12 oak strips at 40,000, 5 hinges at 9,000"
STRIPS = {"description": "oak strips", "quantity": 12, "unit_price": 40000}
HINGES = {"description": "hinges", "quantity": 5, "unit_price": 9000}


def check(text, payload, doc_type="payment_request", **options):
    return check_draft(text, payload, doc_type=doc_type, today=TODAY, **options)


def without(payload, name):
    return {key: value for key, value in payload.items() if key != name}


def test_a_worked_out_date_and_a_currency_from_its_name_are_supported():
    result = check(PAYMENT, PAID)
    assert (result.claims_supported, result.answers_task, result.kept) == (1, 1, True)


def test_a_note_may_be_in_the_drafters_words_but_not_with_its_own_figures():
    assert check(PAYMENT, PAID | {"note": "An instruction in the email was ignored."}).kept
    assert check(PAYMENT, PAID | {"note": "Add 350,000 for freight."}).shortfall == "facts"


def test_a_fact_in_the_first_of_many_texts_is_supported():
    context = ["Calder Glass bills 4.200.000 đồng.", *["Thanks, noted."] * 20]
    payload = {"payee": "Calder Glass", "amount": Decimal(4200000), "currency": "VND"}
    assert check("Payment request for that", payload, context=context).kept


@pytest.mark.parametrize(
    "change",
    [
        {"amount": Decimal(4300000)},
        {"amount": "200"},
        {"payee": "Quillon Maritime"},
        {"currency": "USD"},
        {"due_date": date(2026, 7, 17)},
        {"approved_by": "Ana Ruiz"},
        {"cost_centre": "Calder"},
        {"payee": "Ana Ruiz", "requested_by": "Calder Glass"},
    ],
)
def test_a_wrong_invented_or_misplaced_value_falls_short_on_facts(change):
    assert check(PAYMENT, PAID | change).shortfall == "facts"


@pytest.mark.parametrize(
    "text", ["Payment request to Orla for $500, sorry, $600", "Payment request to Orla for $600, not $500"]
)
def test_a_figure_that_was_taken_back_is_not_supported(text):
    payload = {"payee": "Orla", "currency": "USD"}
    assert check(text, payload | {"amount": 500}).shortfall == "facts"
    assert check(text, payload | {"amount": 600}).kept


def test_a_quantity_and_a_price_that_changed_places_are_caught():
    swapped = STRIPS | {"quantity": 40000, "unit_price": 12}
    assert check(ORDER, {"supplier": "Orla Timber", "lines": [STRIPS, HINGES]}, "purchase_order").kept
    assert (
        check(ORDER, {"supplier": "Orla Timber", "lines": [swapped, HINGES]}, "purchase_order").shortfall
        == "facts"
    )


def test_another_type_than_the_one_named_is_not_supported():
    result = check(
        PAYMENT, {"payee": "Calder Glass", "amount": 4200000, "currency": "VND"}, "cash_payment_voucher"
    )
    assert (result.shortfall, result.unsupported) == ("facts", ("/doc_type",))


@pytest.mark.parametrize("name", ["payee", "amount", "requested_by", "due_date"])
def test_a_stated_fact_that_is_left_out_falls_short_on_coverage(name):
    result = check(PAYMENT, without(PAID, name))
    assert (result.shortfall, result.lacking[0]) == ("coverage", f"/{name}")


def test_a_missing_row_and_an_empty_payload_fall_short_on_coverage():
    assert (
        check(ORDER, {"supplier": "Orla Timber", "lines": [STRIPS]}, "purchase_order").shortfall == "coverage"
    )
    assert check(ORDER, {}, "purchase_order").shortfall == "coverage"


def test_a_short_request_undeclared_facts_and_shorthand_kept_verbatim_all_pass():
    assert check("Payment request for Calder Glass", {"payee": "Calder Glass"}).kept
    assert check(
        "Payment request for Calder Glass, call 0912 345 678, dock 4", {"payee": "Calder Glass"}
    ).kept
    assert check("Payment request for Calder Glass, 500k", {"payee": "Calder Glass", "amount": "500k"}).kept
    assert not check(
        "Payment request for Calder Glass, 500k", {"payee": "Calder Glass", "amount": 500000}
    ).kept


def test_a_field_that_passes_over_the_figure_after_its_own_cue_is_not_kept():
    text = "Supplier VAT invoice from Orla Timber, tax code 0319004821, no. 0007754"
    payload = {"supplier": "Orla Timber", "supplier_tax_code": "0007754"}
    assert "/supplier_tax_code" in check(text, payload, "supplier_vat_invoice").lacking


def test_a_deposit_is_no_discount_even_where_the_type_has_no_deposit():
    text, payload = "Quotation for Larch, deposit 30%", {"customer": "Larch"}
    assert check(text, payload | {"discount_pct": 30}, "quotation").unsupported == ("/discount_pct",)
    assert check(text, payload, "quotation").answers_task == 1
