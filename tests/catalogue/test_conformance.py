"""A user's type, from the loader through drafting to the save gate."""

from datetime import date
from decimal import Decimal

import pytest

from typewriter import Catalogue, SaveRefused, Typewriter
from typewriter.testing import ScriptedModel

TEXT = {"type": "string"}
OUTING = {
    "$defs": {"stop": {"properties": {"city": TEXT, "nights": {"type": "integer"}}}},
    "properties": {
        "price": TEXT,
        "day": {"anyOf": [{"type": "string", "format": "date"}, {"type": "null"}]},
        "tickets": {"type": "integer", "default": 1},
        "tax_rate": {"enum": [0, 8.5]},
        "seat": {"oneOf": [{"const": "W", "title": "Window"}, {"const": "A", "title": "Aisle"}]},
        "guide": {"type": "boolean"},
        "guests": {"type": "array", "items": TEXT, "maxItems": 2},
        "leader": {"properties": {"name": TEXT}},
        "stops": {"type": "array", "items": {"$ref": "#/$defs/stop"}},
    },
}
REQUEST = (
    "Outing on 3 August, two tickets, price $40, tax rate 8.5, window seat, with a guide. "
    "Guests Ana and Binh, leader Chi. Stops: Hue 3 nights"
)
QUOTES = {"price": "$40", "day": "3 August", "tickets": "two", "tax_rate": "8.5", "seat": "window"} | {
    "guide": "with a guide",
    "guests": ["Ana", "Binh"],
    "leader": {"name": "Chi"},
    "stops": [{"city": "Hue", "nights": "3"}],
}


def test_a_payload_conforms_to_the_declared_types(today):
    model = ScriptedModel(doc_type="outing", payload=QUOTES)
    writer = Typewriter(model=model, catalogue=Catalogue.load({"outing": OUTING}))
    drafted = writer.draft(REQUEST, today=today)
    read = {"day": date(2026, 8, 3), "tickets": 2, "tax_rate": Decimal("8.5"), "seat": "W", "guide": True}
    assert drafted.payload == QUOTES | read | {"stops": [{"city": "Hue", "nights": 3}]}
    assert type(drafted.payload["tickets"]) is int
    assert writer.validate_for_save(drafted.payload, doc_type="outing").payload == drafted.payload
    with pytest.raises(SaveRefused) as refusal:
        writer.validate_for_save({"guests": ["Ana", "Binh", "Chi"]}, doc_type="outing")
    assert [(issue.code, issue.path) for issue in refusal.value.issues] == [("out_of_range", "/guests")]
