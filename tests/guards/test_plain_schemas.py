"""The guards on a user's schema, which has none of our hints."""

from datetime import date
from decimal import Decimal

import pytest

from typewriter.models import Quote


@pytest.mark.parametrize(
    ("text", "field", "answer", "kept", "code"),
    [
        ("at $1,500 a day", "price", "$1,500", "$1,500", None),
        ("at $1,500 a day", "price", "500", "$1,500", None),
        ("at 500k", "price", "500", "500k", None),
        ("from next Friday", "pickup_date", "next Friday", "next Friday", None),
        ("from 7 to 10 May", "pickup_date", "7", "7", None),
        ("back on 10 May", "return_date", "10 May", date(2026, 5, 10), None),
        ("a fee of 12.50", "fee", "12.50", Decimal("12.50"), None),
        ("with 7 seats", "seats", "7 seats", 7, None),
        ("with seven seats", "seats", 7, 7, None),
        ("for 7 people", "seats", "7 people", "7 people", "unit"),
        ("with 7.5 seats", "seats", "7.5", "7.5", "not_an_integer"),
        ("a Van please", "size", "van", "van", None),
        ("premium economy", "size", "premium economy", "premium economy", None),
        ("premium economy", "size", "economy", None, "ungrounded"),
        ("premium economy", "size", Quote("economy", value="economy"), None, "ungrounded"),
        ("a caravan", "size", "van", None, "ungrounded"),
        ("a truck", "size", "truck", "truck", "not_a_choice"),
        ("with 4 doors", "doors", 4, 4, None),
        ("with 4 doors", "doors", "4", 4, None),
        ("with four doors", "doors", Quote("four", value=4), 4, None),
        ("with 4 doors", "doors", 2, None, "ungrounded"),
        ("with 4 doors", "doors", Quote("4 doors", value=2), None, "ungrounded"),
        ("for $4,000", "doors", 4, None, "ungrounded"),
        ("fully insured", "insured", True, True, None),
        ("not insured", "insured", False, False, None),
        ("insured: no", "insured", False, False, None),
        ("not insured", "insured", "not insured", False, None),
        ("with full cover", "insured", Quote("full cover", value=True), True, None),
        ("not insured", "insured", True, None, "ungrounded"),
        ("not insured", "insured", Quote("insured", value=True), None, "ungrounded"),
        ("not insured", "insured", Quote("insured", value=False), False, None),
        ("not insured", "insured", Quote("not insured", value=False), False, None),
        ("a van", "insured", False, None, "ungrounded"),
        ("Ana and Bo drive", "drivers", ["Ana", "Cy", "Bo"], ["Ana", "Bo"], "ungrounded"),
        ("tolls of 4, 2k and 4", "tolls", ["4", "2", 4], [4, "2k", 4], "magnitude"),
        ("Ana drives", "drivers", "Ana", None, "wrong_shape"),
        (
            "to Hue 00530",
            "address",
            {"city": "hue", "postcode": "00530"},
            {"city": "Hue", "postcode": "00530"},
            None,
        ),
        (
            "2 child seats",
            "extras",
            [{"name": "child seats", "quantity": "2"}],
            [{"name": "child seats", "quantity": 2}],
            None,
        ),
    ],
)
def test_a_value_takes_the_declared_type(guarded, text, field, answer, kept, code):
    result = guarded(f"A rental, {text}", "rental", {field: answer})
    value = result.payload.get(field)
    assert (value, [issue.code for issue in result.issues]) == (kept, [code] if code else [])
    assert type(value) is type(kept)


def test_an_unknown_choice_suggests_the_declared_ones(guarded):
    (issue,) = guarded("A truck", "rental", {"size": "truck"}).issues
    assert [suggestion.text for suggestion in issue.suggestions] == ["economy", "premium economy", "van"]
