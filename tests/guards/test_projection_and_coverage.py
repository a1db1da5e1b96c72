from collections import UserDict
from datetime import date
from decimal import Decimal

import pytest

from typewriter import InputTooLarge
from typewriter.models import Quote

PAYMENT, ORDER = "payment_request", "purchase_order"


def issues(result):
    return [(issue.code, issue.path) for issue in result.issues]


def test_undeclared_and_human_only_fields_are_dropped_and_reported(guarded):
    answer = {"payee": "Orla", "bank/branch": "Hue", "approved_by": "Ines", "note": "bank at Hue", 7: "x"}
    result = guarded("Pay Orla, bank at Hue, approved by Ines", PAYMENT, answer)
    assert result.payload == {"payee": "Orla", "note": "bank at Hue"}
    assert issues(result) == [
        ("undeclared", "/bank~1branch"),
        ("human_only", "/approved_by"),
        ("undeclared", ""),
    ]


def test_rows_and_groups_are_projected_too(guarded):
    answer = {
        "address": {"city": "Hue", "zone": "B"},
        "extras": [{"name": "GPS", "colour": "red", "checked_by": "Bo"}],
    }
    result = guarded("Hue zone B, a red GPS checked by Bo", "rental", answer)
    assert result.payload == {"address": {"city": "Hue"}, "extras": [{"name": "GPS"}]}
    assert issues(result) == [
        ("undeclared", "/address/zone"),
        ("undeclared", "/extras/0/colour"),
        ("human_only", "/extras/0/checked_by"),
    ]


@pytest.mark.parametrize(
    "value",
    [
        {"value": 1},
        [1],
        True,
        float("nan"),
        float("inf"),
        Decimal("sNaN"),
        10**5000,
        b"1",
        date(2026, 1, 1),
        Quote(1),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_value_of_the_wrong_shape_is_dropped(guarded, value):
    result = guarded("Pay 1", PAYMENT, {"amount": value})
    assert (result.payload, issues(result)) == ({}, [("wrong_shape", "/amount")])


@pytest.mark.parametrize(
    "answer", ["desks", ["desks"], {"lines": "desks"}, {"lines": ["desks"]}, {"lines": {"a": 1}}]
)
def test_a_document_or_a_table_of_the_wrong_shape_is_dropped(guarded, answer):
    result = guarded("Order desks", ORDER, answer)
    assert (result.payload, [issue.code for issue in result.issues]) == ({}, ["wrong_shape"])


def test_blank_values_are_absent_without_an_issue(guarded):
    result = guarded(
        "Order desks", ORDER, {"supplier": " ", "total": None, "approved_by": "", "lines": [{}, None]}
    )
    assert (result.payload, result.issues) == ({}, ())


def test_the_models_answer_is_left_as_it_was(guarded):
    answer = UserDict(lines=({"quantity": "5 kg", "colour": "red"},))
    assert guarded("Order 5 kg", ORDER, answer).payload == {"lines": [{"quantity": 5, "unit": "kg"}]}
    assert answer == {"lines": ({"quantity": "5 kg", "colour": "red"},)}


def test_a_table_past_the_limit_is_refused(guarded):
    with pytest.raises(InputTooLarge, match="2,001 rows"):
        guarded("Order desks", ORDER, {"lines": [{"description": "desks"}] * 2_001})


def test_coverage_leaves_out_the_note_the_approver_and_what_is_unread(guarded):
    answer = {"payee": "Orla", "currency": "VND", "amount": "500k", "note": "urgent"}
    result = guarded("Pay Orla 500k VND, urgent", PAYMENT, answer)
    assert (result.confidence, result.missing) == (2 / 7, ())


def test_a_table_counts_as_one_field_times_its_share_of_cells(guarded):
    rows = [
        {"description": "desks", "quantity": "2", "unit_price": "90"},
        {"description": "lamps", "quantity": "5k"},
    ]
    result = guarded("Order 2 desks at 90 and 5k lamps", ORDER, {"lines": rows})
    assert result.confidence == (4 / 8) / 8
    assert result.missing == ("/supplier", "/currency", "/lines/1/unit_price")


def test_a_required_group_is_missing_by_its_required_members(guarded):
    assert guarded("A car", "rental", {}).missing == ("/customer", "/address/city")
