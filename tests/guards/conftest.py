import pytest

from typewriter import Catalogue
from typewriter.guards.chain import guard
from typewriter.text.evidence import Evidence
from typewriter.text.text import Text

# A user's own schema, with none of our hints.
RENTAL = {
    "type": "object",
    "properties": {
        "customer": {"type": "string"},
        "fee": {"type": "number"},
        "price": {"type": "string"},
        "pickup_date": {"type": "string"},
        "return_date": {"type": "string", "format": "date"},
        "seats": {"type": "integer"},
        "warranty_months": {"type": "integer"},
        "weight_kg": {"type": "number"},
        "size": {"enum": ["economy", "premium economy", "van"]},
        "doors": {"type": "integer", "enum": [2, 4]},
        "insured": {"type": "boolean"},
        "drivers": {"type": "array", "items": {"type": "string"}},
        "tolls": {"type": "array", "items": {"type": "number"}},
        "address": {
            "type": "object",
            "properties": {"city": {"type": "string"}, "postcode": {"type": "string"}},
            "required": ["city"],
        },
        "extras": {
            "type": "array",
            "items": {
                "type": "object",
                "properties": {
                    "name": {"type": "string"},
                    "quantity": {"type": "integer"},
                    "checked_by": {"type": "string", "readOnly": True},
                },
                "required": ["name", "quantity"],
            },
        },
    },
    "required": ["customer", "address"],
}


@pytest.fixture(scope="session")
def catalogue():
    return Catalogue.builtin() | Catalogue.load({"rental": RENTAL})


@pytest.fixture(scope="session")
def guarded(catalogue, today):
    """What the guards keep of a model's answer to a request."""

    def run(text, doc_type, answer, *, context=(), locale=None, language=None):
        evidence = Evidence.of(text, context, today, locale, language or Text(text).language)
        return guard(answer, catalogue[doc_type], evidence)

    return run
