"""Types, sound payloads and short calls, for the tests of the gate and of the preview."""

from datetime import date
from decimal import Decimal

import pytest

from typewriter import Catalogue, SaveRefused, Typewriter

TODAY = date(2026, 7, 15)


def record(required=(), **properties):
    return {"type": "object", "properties": properties, "required": list(required)}


def rows(item, **keywords):
    return {"type": "array", "items": item, **keywords}


TEXT, NUMBER = {"type": "string"}, {"type": "number"}
BOOKING = record(
    ["guest", "nights"],
    guest={"type": "string", "minLength": 2, "maxLength": 20},
    code={"type": "string", "pattern": r"^[A-Z]{2}-\d+$"},
    email={"type": "string", "format": "email"},
    nights={"type": "integer", "minimum": 1, "exclusiveMaximum": 30},
    hours={"type": "number", "multipleOf": 0.25},
    room={"enum": ["single", "double"]},
    stars={"enum": [3, 4, 5]},
    breakfast={"type": "boolean"},
    deposit={"type": "string", "x-kind": "money"},
    arrival={"type": "string", "format": "date"},
    guest_id={"type": "string", "x-host": True},
    address=record(["city"], city=TEXT, street=TEXT),
    tags=rows(TEXT, uniqueItems=True, maxItems=3),
    ages=rows({"type": "integer", "minimum": 0}),
    meals=rows(record(dish=TEXT, cook=record(name=TEXT), sides=rows(record(side=TEXT, grams=NUMBER)))),
    cars=rows(record(["plate"], plate=TEXT, checked_by={"type": "string", "readOnly": True})),
    manager={"type": "string", "readOnly": True},
)
BOOKING["required"].append("manager")
CATALOGUE = Catalogue.builtin() | Catalogue.load({"booking": BOOKING})

LINE = {"description": "pine batten", "quantity": 200, "unit": "m", "unit_price": Decimal("1.25")}
SOUND = {
    "payment_request": {"payee": "Orla Timber", "amount": 9_500_000, "currency": "VND"},
    "purchase_order": {"supplier": "Fenn Timber", "currency": "USD", "lines": [LINE]},
    "service_invoice": {"supplier": "Lift Care", "amount_pretax": 1_000_000, "currency": "VND"},
    "leave_request": {"employee": "Lan", "start_date": date(2026, 8, 3)},
    "advance_settlement": {"employee": "Lan", "advance_amount": 500, "spent_amount": 430, "currency": "USD"},
    "business_trip_request": {"employee": "Lan", "destination": "Huế", "start_date": date(2026, 8, 3)},
    "booking": {"guest": "Mina Roth", "nights": 2},
}


def save(subject, doc_type=None, catalogue=CATALOGUE, **options):
    return Typewriter(catalogue=catalogue).validate_for_save(
        subject, doc_type=doc_type, **{"today": TODAY, **options}
    )


def show(subject, doc_type=None, catalogue=CATALOGUE, **options):
    return Typewriter(catalogue=catalogue).preview(subject, doc_type=doc_type, **{"today": TODAY, **options})


def refusal(subject, doc_type=None, **options):
    with pytest.raises(SaveRefused) as raised:
        save(subject, doc_type, **options)
    return raised.value


def reasons(subject, doc_type=None, **options):
    """Each reason as "code path", or none where it is saved."""
    try:
        save(subject, doc_type, **options)
    except SaveRefused as refused:
        return sorted(f"{issue.code} {issue.path}".strip() for issue in refused.issues)
    return []


def line(**changes):
    return {"lines": [{**LINE, **changes}]}
