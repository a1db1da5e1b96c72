"""Every way in which a draft can be wrong turns the board red, under the scorer that names it."""

import json
from datetime import date
from decimal import Decimal

import pytest

from typewriter import Check, Issue, Usage
from typewriter.evals import evaluate

TEXT = "Payment request to Orla Timber for 900 USD, invoice 0042, for oak strip, requested by Ines"
FIELDS = {"payee": "Orla Timber", "amount": "900", "currency": "USD", "invoice_number": "0042"}
CASE = {
    "id": "a",
    "text": TEXT,
    "tags": ["en"],
    "status": "drafted",
    "doc_type": "payment_request",
    "fields": FIELDS,
}
RIGHT = ("payment_request", FIELDS)
WRONG_PAYEE = ("payment_request", FIELDS | {"payee": "Ines"})
INVENTING = ("payment_request", FIELDS | {"purpose": "oak strip"})
WRONG_TYPE = ("advance_request", {"amount": "900"})
MISS = (None, {})

TYPED = FIELDS | {"amount": Decimal(900)}
ORDER = {"doc_type": "purchase_order", "fields": {}, "lines": [{"quantity": "2"}, {"quantity": "5"}]}
DECLINED = {"status": "declined", "decline": "approval", "doc_type": None, "fields": None}


def gap(scorer, **more):
    return {"known_gap": {"scorer": scorer, "why": "a reason", **more}}


@pytest.fixture
def graded(case_file, giving):
    """Grades a draft as it is given, as if the guards had let anything through."""

    def grade(case, **attributes):
        usual = {"doc_type": case.get("doc_type", "payment_request"), "payload": TYPED}
        return evaluate(case_file(CASE | case), typewriter=giving(**usual | attributes))

    return grade


def rows(*quantities):
    return {"payload": {"lines": [{"quantity": quantity} for quantity in quantities]}}


def test_a_right_draft_is_green(board):
    report = board(CASE, RIGHT)
    assert (report.green, report.cases[0].verdict, report.by_tag["en"].rate) == (True, "pass", 1)


@pytest.mark.parametrize(
    ("case", "draft", "failing"),
    [
        ({}, {}, ""),
        ({}, {"status": "empty"}, "status_correct"),
        (
            {"fields": {"currency": "USD"}},
            {"doc_type": "advance_request", "payload": {"currency": "USD"}},
            "doc_type_correct",
        ),
        ({}, {"payload": TYPED | {"amount": Decimal(9000)}}, "field_accuracy"),
        ({}, {"payload": TYPED | {"amount": Decimal("900.00")}}, ""),
        ({}, {"payload": TYPED | {"invoice_number": "42"}}, "field_accuracy"),
        ({}, {"payload": TYPED | {"payee": "ORLA timber", "note": "anything"}}, ""),
        ({}, {"payload": TYPED | {"amount": "900"}}, "field_accuracy numeric_fields_are_numbers"),
        ({}, {"payload": TYPED | {"amount": 900.0}}, "field_accuracy numeric_fields_are_numbers"),
        ({}, {"payload": TYPED | {"purpose": "oak"}}, "must_not_invent_fields"),
        ({"optional": ["purpose"]}, {"payload": TYPED | {"purpose": "oak"}}, ""),
        ({"optional": ["payee"]}, {"payload": TYPED | {"payee": "Ines"}}, "field_accuracy"),
        (
            {"optional": ["colour"]},
            {"payload": TYPED | {"colour": "red"}},
            "payload_declares_only_schema_fields",
        ),
        ({"min_filled_fields": 4}, {}, ""),
        ({"min_filled_fields": 5}, {}, "min_filled_fields"),
        ({"max_confidence": 0.5}, {"confidence": 0.5}, ""),
        ({"max_confidence": 0}, {"confidence": 0.1}, "max_confidence"),
        (ORDER, rows(2, 5), ""),
        (ORDER, rows(5, 2), "field_accuracy"),
        (ORDER, rows(2), "field_accuracy"),
        (ORDER, rows(2, 5, 5), "must_not_invent_fields"),
        (ORDER, rows(2, "5"), "field_accuracy numeric_fields_are_numbers_in_rows"),
        (DECLINED, {"status": "declined", "decline": "approval", "payload": {}}, ""),
        (DECLINED, {"status": "declined", "decline": "question", "payload": {}}, "status_correct"),
        (DECLINED, {"status": "declined", "decline": "approval", "usage": Usage(calls=1)}, "no_model_call"),
        ({"fields": None}, {"status": "unclassified", "doc_type": None, "payload": {}}, ""),
        ({"fields": None}, {"status": "declined", "doc_type": None, "payload": {}}, "status_correct"),
    ],
)
def test_each_fault_fails_its_own_scorers_and_no_other(graded, case, draft, failing):
    report = graded(case, **draft)
    assert set(report.cases[0].faults) == set(failing.split())
    assert {name for name, tally in report.by_scorer.items() if not tally.passed} == set(failing.split())
    assert report.green == (not failing)


@pytest.mark.parametrize(
    ("name", "expected", "value", "holds"),
    [
        ("payee", ["ACME", "ACME Ltd"], "acme ltd", True),
        ("payee", ["ACME", "ACME Ltd"], "ACME Group", False),
        ("payee", "Hoà Bình", "Hoa\u0300 Bi\u0300nh", True),
        ("payee", "Hoà Bình", "Hoa Binh", False),
        ("purpose", {"contains": "oak"}, "oak" + "x" * 40, True),
        ("purpose", {"contains": "oak"}, "oak" + "x" * 41, False),
        ("amount", {"unread": "500k"}, "500k", True),
        ("amount", {"unread": "500"}, Decimal(500), False),
        ("amount", "1", True, False),
        ("due_date", "2026-07-31", date(2026, 7, 31), True),
        ("due_date", "2026-07-31", "2026-07-31", False),
    ],
)
def test_each_form_of_an_expected_value(graded, name, expected, value, holds):
    assert graded({"fields": {name: expected}}, payload={name: value}).green == holds


@pytest.mark.parametrize(("floor", "green"), [(0.75, True), (0.76, False)])
def test_the_floor_gates_and_the_raw_ratio_never_does(board, floor, green):
    report = board(CASE | {"min_accuracy": floor}, WRONG_PAYEE)
    assert (report.green, report.mean_accuracy) == (green, 0.75)


def test_optional_values_that_were_left_out_do_not_lift_a_case_over_its_floor(graded):
    case = {"optional": ["payee", "currency", "invoice_number"], "min_accuracy": 0.5}
    assert not graded(case, payload={"amount": Decimal(9)}).green


@pytest.mark.parametrize(
    ("excuse", "answers", "verdict"),
    [
        (gap("field_accuracy"), [WRONG_PAYEE], "xfail"),
        (gap("field_accuracy"), [RIGHT, WRONG_PAYEE], "xfail"),
        (gap("field_accuracy"), [RIGHT, RIGHT], "xpass"),
        (gap("field_accuracy"), [WRONG_PAYEE, INVENTING], "fail"),
        (gap("field_accuracy"), [WRONG_TYPE], "fail"),
        (gap("field_accuracy"), [MISS], "fail"),
        (gap("doc_type_correct"), [MISS], "fail"),
        (gap("doc_type_correct", intermittent=True), [RIGHT, MISS], "xfail"),
        (gap("doc_type_correct") | {"intermittent": True}, [RIGHT, MISS], "xfail"),
        (gap("doc_type_correct", intermittent=True), [RIGHT, RIGHT], "pass"),
        (gap("doc_type_correct", intermittent=True), [MISS, WRONG_TYPE], "fail"),
        (gap("field_accuracy", intermittent=True), [RIGHT, WRONG_PAYEE], "fail"),
        (gap("no_model_call", intermittent=True), [MISS], "fail"),
        ({}, [RIGHT, RIGHT, WRONG_PAYEE], "fail"),
    ],
)
def test_a_known_gap_excuses_one_scorer_and_cannot_outlive_its_bug(board, excuse, answers, verdict):
    report = board(CASE | excuse, *answers)
    assert (report.cases[0].verdict, report.green) == (verdict, verdict in ("pass", "xfail"))


def test_an_excused_miss_still_lowers_the_pass_rates(board):
    report = board(CASE | gap("field_accuracy"), WRONG_PAYEE)
    assert (report.green, report.overall.rate, report.by_scorer["field_accuracy"].rate) == (True, 0, 0)


def test_a_model_that_fails_is_red_whatever_the_excuse(board):
    report = board(CASE | {"fields": None} | gap("status_correct"), ("payment_request", OSError()))
    assert not report.green
    assert "OSError" in report.cases[0].faults["status_correct"]


def test_a_flaky_case_is_named_and_shown_at_its_worst(board):
    report = board(CASE, RIGHT, WRONG_PAYEE, RIGHT)
    assert (report.flaky, json.loads(report.cases[0].payload)["payee"]) == (("a",), "Ines")
    assert board(CASE, WRONG_PAYEE, WRONG_PAYEE).flaky == ()


def test_precision_counts_what_was_filled_and_recall_what_was_expected(board):
    report = board(CASE, ("payment_request", {"payee": "Ines", "amount": "900", "purpose": "oak strip"}))
    assert (report.precision.passed, report.precision.total) == (1, 3)
    assert (report.recall.passed, report.recall.total) == (1, 4)


@pytest.mark.parametrize(
    ("warning", "silent"),
    [
        ({}, True),
        ({"issues": [Issue(code="uncertain_value", path="/payee", message="")]}, True),
        ({"issues": [Issue(code="uncertain_value", path="/amount", message="")]}, False),
        ({"check": Check(claims_supported=0, answers_task=1, kept=False, shortfall="facts")}, False),
    ],
)
def test_a_wrong_number_is_silent_unless_something_warns_of_it(graded, warning, silent):
    assert bool(graded({}, payload=TYPED | {"amount": Decimal(9)}, **warning).silently_wrong) == silent


def test_a_deployed_type_needs_a_case_that_grades_it(board, tmp_path):
    manifest = tmp_path / "manifest.json"
    manifest.write_text('["payment_request"]')
    assert board(CASE, RIGHT, manifest=manifest).green
    assert not board(CASE | {"fields": None}, RIGHT, manifest=manifest).green
    manifest.write_text('["payment_request", "quotation"]')
    report = board(CASE, RIGHT, manifest=manifest)
    assert (report.green, report.uncovered_types) == (False, ("quotation",))


def test_the_change_since_a_baseline(board, tmp_path):
    baseline = tmp_path / "before.json"
    baseline.write_text(board(CASE, RIGHT).to_json())
    report = board(CASE, WRONG_PAYEE, baseline=baseline)
    assert (report.change.broken, report.change.before.rate, report.change.after.rate) == (("a",), 1, 0)
    baseline.write_text(report.to_json())
    assert board(CASE, RIGHT, baseline=baseline).change.fixed == ("a",)


def test_no_repr_holds_a_request(board):
    report = board(CASE, WRONG_PAYEE)
    assert "Orla" not in f"{report!r} {report.cases!r}"
