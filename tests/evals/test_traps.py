"""A trap passes where each value is right or is asked about, and a control only where none is asked about."""

from decimal import Decimal

import pytest

from typewriter import Check, Issue, Suggestion, Typewriter
from typewriter.evals import evaluate
from typewriter.testing import ScriptedModel

PAYMENT = {"payee": "Orla", "amount": Decimal(800), "currency": "USD"}
ROW = {"description": "pegs", "quantity": Decimal(2), "unit_price": Decimal(50)}
ORDER = {"supplier": "Orla", "currency": "USD", "vat_pct": Decimal(10), "lines": [ROW]}
INVOICE = {"supplier": "Orla", "currency": "USD", "amount_pretax": Decimal(100), "vat_pct": Decimal(10)}
NOT_KEPT = {"check": Check(claims_supported=0, answers_task=1, kept=False, shortfall="facts")}
HALF = {"/amount": ["400"]}


def at(path, *values, code="uncertain_value"):
    suggestions = [Suggestion(value=Decimal(value), label="", text=str(value)) for value in values]
    return {"issues": [Issue(code=code, path=path, message="", suggestions=suggestions)]}


@pytest.fixture
def trap(case_file, giving):
    def grade(right, draft, **more):
        case = {"id": "a", "kind": "part", "text": "x", "right": right, **more}
        return evaluate(case_file(case), typewriter=giving(**{"payload": PAYMENT} | draft))

    return grade


@pytest.mark.parametrize(
    ("right", "draft", "outcome"),
    [
        ({"/amount": ["400", "800"], "/payee": [{"contains": "orl"}]}, {}, "right"),
        ({"/amount": ["800"]}, at("/amount"), "right"),
        ({"/purpose": [None], "/lines/3/quantity": [None]}, {}, "right"),
        ({"/amount": [None]}, {}, "silent"),
        ({"/purpose": ["rent"]}, {}, "silent"),
        (HALF, {}, "silent"),
        (HALF, {"payload": PAYMENT | {"amount": "400"}}, "silent"),
        (HALF, NOT_KEPT, "silent"),
        (HALF, at("/payee"), "silent"),
        (HALF, at("/amount", code="ungrounded"), "silent"),  # The gate lets it through.
        (HALF, at("/amount"), "asked"),
        (HALF, at("/amount", 300), "asked"),
        (HALF, at("/amount", 300, 400), "suggested"),
        (HALF | {"/payee": ["Ines"]}, at("/amount", 400), "silent"),
        (HALF, {"status": "unclassified", "doc_type": None, "payload": {}}, "silent"),
        ({"/doc_type": ["quotation", "payment_request"]}, {}, "right"),
        ({"/doc_type": ["quotation"]}, {}, "silent"),
        ({"/doc_type": ["quotation"]}, at("/doc_type", code="uncertain_type"), "asked"),
        ({"total": ["800"]}, {}, "silent"),
    ],
)
def test_the_outcome_of_a_trap(trap, right, draft, outcome):
    report = trap(right, draft)
    case, is_silent = report.cases[0], outcome == "silent"
    assert (case.trap, report.by_kind["part"][outcome]) == (outcome, 1)
    assert (report.green, bool(case.silent_errors)) == (not is_silent, is_silent)
    assert (case.right, case.false_alarm) == (outcome == "right", False)


@pytest.mark.parametrize(
    ("doc_type", "payload", "total", "issue", "outcome"),
    [
        ("purchase_order", ORDER, "110", {}, "right"),
        ("purchase_order", ORDER, "100", {}, "silent"),
        ("purchase_order", ORDER | {"total": Decimal(42)}, "110", {}, "silent"),
        ("purchase_order", ORDER, "100", at("/lines/0/description"), "silent"),
        ("purchase_order", ORDER, "100", at("/deposit_pct"), "silent"),
        ("purchase_order", ORDER, "100", at("/lines"), "asked"),
        ("purchase_order", ORDER, "100", at("/vat_pct"), "asked"),
        ("purchase_order", ORDER, "55", at("/lines/0/unit_price", 25), "suggested"),
        ("service_invoice", INVOICE, "110", {}, "right"),
        ("service_invoice", INVOICE, "108", at("/vat_pct", 8), "suggested"),
    ],
)
def test_a_total_is_asked_about_at_what_it_rests_on(trap, doc_type, payload, total, issue, outcome):
    assert (
        trap({"total": [total]}, {"doc_type": doc_type, "payload": payload} | issue).cases[0].trap == outcome
    )


@pytest.mark.parametrize(
    ("amount", "draft", "passes", "is_false_alarm"),
    [
        ("800", {}, True, False),
        ("800", at("/payee"), True, True),
        ("800", at("/amount"), False, True),
        ("400", at("/amount", 400), False, False),
        ("400", {}, False, False),
    ],
)
def test_a_control_must_be_right_and_not_asked_about(trap, amount, draft, passes, is_false_alarm):
    report = trap({"/amount": [amount]}, draft, control=True)
    assert (report.green, report.cases[0].false_alarm) == (passes, is_false_alarm)
    assert list(report.by_kind) == ["control: part"]


def test_the_draft_after_the_follow_ups_is_graded(case_file):
    case = {"id": "a", "kind": "k", "text": "Payment request to Orla for $800", "right": HALF}
    file = case_file(case, case | {"id": "b", "follow_ups": ["change the amount to $400"]})
    model = ScriptedModel("payment_request", {"payee": "Orla", "amount": "$800"})
    assert [one.trap for one in evaluate(file, typewriter=Typewriter(model=model)).cases] == [
        "silent",
        "right",
    ]


def test_the_worst_repeat_decides(board):
    case = {
        "id": "a",
        "kind": "k",
        "text": "Payment request to Orla, for Ines",
        "right": {"/payee": ["Orla"]},
    }
    report = board(case, ("payment_request", {"payee": "Orla"}), ("payment_request", {}))
    assert (report.green, report.flaky) == (False, ("a",))


def test_a_draft_that_raised_is_no_empty_field(board):
    case = {"id": "a", "kind": "k", "text": "Payment request to Orla", "right": {"/amount": [None]}}
    assert "OSError" in board(case, ("payment_request", OSError())).cases[0].faults["trap_passed"]
