import hashlib
import json
from datetime import date
from decimal import Decimal

import pytest

from tests.saving.kit import LINE, SOUND, line, reasons, save, show
from typewriter import Document, InvalidJSON

PAY, ORDER = "payment_request", "purchase_order"
PAYMENT = SOUND[PAY] | {"amount": 1500, "due_date": date(2026, 8, 31)}


def test_the_digests_form_is_fixed():
    written = (
        b'["payment_request",{"amount":"number:15e2","currency":"text:VND",'
        b'"due_date":"date:2026-08-31","payee":"text:Ho\\u00e0"}]'
    )
    assert save(PAYMENT | {"payee": "Hoà"}, PAY).digest == "v1:" + hashlib.sha256(written).hexdigest()


@pytest.mark.parametrize(
    "same",
    [
        dict(reversed(PAYMENT.items())),
        PAYMENT | {"amount": Decimal("1500.00")},
        PAYMENT | {"amount": 1500.0, "note": ""},
        PAYMENT | {"amount": "1.500 đ", "due_date": "31/8/2026"},
    ],
)
def test_spelling_and_order_make_no_difference(same):
    digest = show(PAYMENT, PAY, locale="vi_VN").digest
    assert save(same, PAY, digest=digest).digest == digest


@pytest.mark.parametrize(
    "changes", [{"amount": 1501}, {"payee": "Orla timber"}, {"note": "x"}, {"due_date": ""}]
)
def test_any_change_of_value_is_refused(changes):
    assert reasons(PAYMENT | changes, PAY, digest=show(PAYMENT, PAY).digest) == ["changed"]


def test_a_change_of_type_or_of_row_order_is_refused():
    assert reasons(SOUND[PAY], "cash_payment_voucher", digest=show(SOUND[PAY], PAY).digest) == ["changed"]
    two = [LINE, LINE | {"quantity": 1}]
    digest = show(SOUND[ORDER] | {"lines": two}, ORDER).digest
    assert reasons(SOUND[ORDER] | {"lines": two[::-1]}, ORDER, digest=digest) == ["changed"]


def test_a_hosts_field_is_covered():
    digest = show(SOUND["booking"] | {"guest_id": "G-1"}, "booking").digest
    assert reasons(SOUND["booking"] | {"guest_id": "G-1"}, "booking", digest=digest) == []
    assert reasons(SOUND["booking"] | {"guest_id": "G-2"}, "booking", digest=digest) == ["changed"]


@pytest.mark.parametrize("digest", [None, "", "  ", 0, False, [], "v1:", "é"])
def test_a_lost_digest_does_not_switch_the_binding_off(digest):
    assert reasons(PAYMENT, PAY, digest=digest) == ["changed"]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, True),
        ({"amount": 1500.0, "due_date": "2026-08-31", "note": None}, True),
        ({"amount": "1500.00"}, True),
        ({"approved_by": "Minh"}, True),
        ({"amount": 1500.01}, False),
        ({"amount": "1.500"}, False),
        ({"amount": Decimal("sNaN")}, False),
        ({"amount": None}, False),
        ({"due_date": "2026-08-30"}, False),
        ({"note": "pay in cash"}, False),
        ({"bank_account": "123"}, False),
        ({5: 5}, False),
    ],
)
def test_matches(changes, expected):
    document = Document.from_json(save(PAYMENT, PAY).to_json())
    assert document.matches(PAYMENT | changes) is expected


def test_matches_looks_into_rows():
    document = save(SOUND["booking"] | {"cars": [{"plate": "51D"}], "breakfast": True}, "booking")
    assert document.matches(document.payload | {"cars": [{"plate": "51D", "checked_by": "Lan"}]})
    for changes in ({"cars": [{"plate": "51E"}]}, {"cars": [{"plate": "51D"}] * 2}, {"breakfast": 1}):
        assert not document.matches(document.payload | changes)
    assert not document.matches(None)


def test_json_keeps_numbers_as_numbers():
    document = save(SOUND[ORDER] | line(quantity=Decimal("1.125")), ORDER)
    assert Document.from_json(document.to_json()) == document
    for text in (document.to_json(), document.model_dump_json()):
        assert json.loads(text)["payload"]["lines"][0]["quantity"] == 1.125


@pytest.mark.parametrize(("old", "new"), [("1500", "15000"), ("Orla", "Olga"), (PAY, "cash_payment_voucher")])
def test_from_json_verifies_the_digest(old, new):
    with pytest.raises(InvalidJSON, match="changed since it was saved"):
        Document.from_json(save(PAYMENT, PAY).to_json().replace(old, new, 1))


def test_a_document_that_was_altered_in_memory_is_found_out():
    document = save(PAYMENT, PAY)
    assert save(document) == document
    document.payload["amount"] = Decimal(1)
    assert reasons(document) == ["changed"]
    assert not document.matches(document.payload)
