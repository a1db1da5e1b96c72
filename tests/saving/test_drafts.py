from decimal import Decimal

import pytest

from tests.saving.kit import SOUND, reasons, refusal, save, show
from typewriter import Check, Issue

KEPT = Check(claims_supported=1, answers_task=1, kept=True)
FAILED = Check(claims_supported=0.1, answers_task=1, kept=False, shortfall="facts")


@pytest.fixture
def payment(scripted):
    answer = {
        "payee": "Orla Timber",
        "amount": "9,500,000",
        "currency": "VND",
        "iban": "x",
        "purpose": "bribe",
    }
    draft = scripted("Payment request to Orla Timber for 9,500,000 VND", "payment_request", answer)
    return draft.model_copy(update={"check": KEPT})


def test_what_drafting_dropped_does_not_stop_a_save(payment):
    assert {issue.code for issue in payment.issues} == {"undeclared", "ungrounded"}
    assert save(payment).payload == SOUND["payment_request"]


def test_a_drafts_payload_is_not_trusted(payment):
    payment.payload.update(amount=Decimal(-1), approved_by="me")
    assert reasons(payment) == ["human_only /approved_by", "out_of_range /amount"]


@pytest.mark.parametrize(
    ("text", "doc_type"),
    [
        ("Approve the payment request", None),
        ("Lovely weather", None),
        ("A payment request", "payment_request"),
    ],
)
def test_only_a_drafted_draft_is_saved(scripted, text, doc_type):
    draft = scripted(text, doc_type, {})
    assert "not_drafted" in reasons(draft)
    assert "not_drafted" in reasons(draft, digest=show(draft).digest)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"check": FAILED}, "check_failed"),
        (
            {"issues": (Issue(code="uncertain_type", path="/doc_type", message="?"),)},
            "uncertain_type /doc_type",
        ),
        ({"issues": (Issue(code="uncertain_value", path="/payee", message="?"),)}, "uncertain_value /payee"),
    ],
)
def test_a_doubt_is_refused_until_it_was_shown(payment, changes, reason):
    draft = payment.model_copy(update=changes)
    shown = show(draft)
    assert reasons(draft) == [reason]
    assert refusal(draft).issues[0].message in shown.text
    assert reasons(draft, digest=shown.digest) == []


def test_a_price_per_another_unit_stays_as_typed_and_is_not_multiplied(scripted):
    row = {"description": "thép", "quantity": "2", "unit": "tấn", "unit_price": "18.000đ"}
    answer = {"supplier": "Hoà Phát", "currency": "đ", "lines": [row]}
    draft = scripted("Đơn đặt hàng với Hoà Phát: 2 tấn thép, giá 18.000đ/kg", "purchase_order", answer)
    draft = draft.model_copy(update={"check": KEPT})
    assert reasons(draft) == ["per_unit /lines/0/unit_price"]
    assert "36.000" not in show(draft).text
    assert draft.payload["lines"][0]["unit_price"] == "18.000đ/kg"
    assert reasons(draft, digest=show(draft).digest) == ["per_unit /lines/0/unit_price"]


def test_text_that_drafting_refused_is_not_read_quietly_in_another_locale(scripted):
    answer = {"employee": "Lan", "start_date": "03/04/2026"}
    draft = scripted("Leave request for Lan from 03/04/2026", "leave_request", answer)
    assert reasons(draft.model_copy(update={"check": KEPT}), locale="en_US") == ["ambiguous /start_date"]


def test_reasons_are_in_the_requests_language(scripted):
    draft = scripted("Lập đề nghị thanh toán cho anh Minh", "payment_request", {"payee": "Minh"})
    assert "Số tiền: mục này bắt buộc phải điền." in [issue.message for issue in refusal(draft).issues]
