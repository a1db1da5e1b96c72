"""Each issue names its field and quotes what was wrong, in words that fit the fault."""

from decimal import Decimal

import pytest

from tests.guards.kit import posted
from typewriter import Catalogue
from typewriter.guards.projection import project

PAYMENT, ORDER = "payment_request", "purchase_order"
SHAPE = "this is not the kind of value that the field holds."


def told(result):
    return [f"{issue.code} {issue.path} {issue.message}" for issue in result.issues]


@pytest.mark.parametrize(
    ("doc_type", "payload", "expected"),
    [
        (PAYMENT, {"currency": "x"}, "not_a_currency /currency Currency: “x” does not name one currency."),
        (
            PAYMENT,
            {"amount": "5%"},
            "wrong_mark /amount Amount: “5%” is marked %, which does not fit this field.",
        ),
        (PAYMENT, {"amount": True}, f"wrong_shape /amount Amount: {SHAPE}"),
        (PAYMENT, {"due_date": 5}, f"wrong_shape /due_date Due date: {SHAPE}"),
        ("rental", {"seats": Decimal("2.5")}, "not_an_integer /seats Seats: “2.5” is not a whole number."),
        ("rental", {"seats": "2.5"}, "not_an_integer /seats Seats: “2.5” is not a whole number."),
        ("rental", {"size": ["van"]}, f"wrong_shape /size Size: {SHAPE}"),
        ("rental", {"size": "bus"}, "not_a_choice /size Size: “bus” is not one of the choices."),
        ("rental", {"address": "Huế"}, f"wrong_shape /address Address: {SHAPE}"),
        ("rental", {"drivers": "Lan"}, f"wrong_shape /drivers Drivers: {SHAPE}"),
        ("rental", {"extras": [{}, 7]}, f"wrong_shape /extras/1 Extras: {SHAPE}"),
        (
            ORDER,
            {"lines": [{"unit": "t", "unit_price": "18/kg"}]},
            "per_unit /lines/0/unit_price Unit price: the price is per “kg”, but the quantity is in “t”.",
        ),
    ],
)
def test_a_forms_faults(catalogue, today, doc_type, payload, expected):
    assert told(posted(payload, catalogue[doc_type], None, today, "en")) == [expected]


def test_faults_of_shape_come_first_and_the_rest_in_the_order_of_the_fields(catalogue, today):
    result = posted({"seats": "x", "fee": "x", "drivers": "Lan"}, catalogue["rental"], None, today, "en")
    assert [issue.path for issue in result.issues] == ["/drivers", "/fee", "/seats"]


def test_a_scale_stated_elsewhere(guarded):
    assert told(guarded("Amounts in thousands. Pay 500", PAYMENT, {"amount": "500"})) == [
        "magnitude /amount Amount: amounts are said to be in “thousand”, so “500” may be short for a"
        " larger one. Please confirm it."
    ]


def test_a_choice_may_be_a_typed_number(catalogue, today):
    results = [posted({"doors": doors}, catalogue["rental"], None, today, "en") for doors in (4, 3)]
    assert list(map(told, results)) == [[], ["not_a_choice /doors Doors: “3” is not one of the choices."]]


def test_a_model_may_not_fill_what_the_host_does():
    schema = {"type": "object", "properties": {"guest_id": {"type": "string", "x-host": True}}}
    payload, issues = project({"guest_id": "G-1"}, Catalogue.load({"stay": schema})["stay"], "en")
    assert (payload, [issue.code for issue in issues]) == ({}, ["host_only"])
