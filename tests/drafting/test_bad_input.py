import itertools
import json
from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from typewriter import (
    Draft,
    InputTooLarge,
    Typewriter,
    TypewriterError,
    UnknownDocType,
    UnknownLocale,
    draft,
)
from typewriter.models import Builtin

REQUEST = "Payment request to Orla Timber for 900,000 VND"
JUNK = ["", " \n\t", "\0", "\ud800", f"{REQUEST} \udfff\ud83d\ude00", "{0} {x!r} %s", "\u0301" * 99, "١٢٣ ²"]


def assert_it_is_written_and_read_back(d):
    written = d.to_json().encode()
    assert json.loads(written)["status"] == d.status
    assert Draft.from_json(written) == d
    assert len(d.message.splitlines()) == len(d.to_json().splitlines()) == 1


@pytest.mark.parametrize("doc_type", [None, "purchase_order"])
@pytest.mark.parametrize("text", JUNK, ids=ascii)
def test_junk_gives_a_draft_that_can_be_written(text, doc_type):
    assert_it_is_written_and_read_back(draft(text, doc_type=doc_type, context=[text]))


@given(st.text(st.characters(exclude_categories=()), max_size=60), st.sampled_from(["", f"{REQUEST} "]))
def test_any_string_gives_a_draft_that_can_be_written(text, opening):
    assert_it_is_written_and_read_back(draft(opening + text))


@pytest.mark.parametrize(
    ("text", "options", "error", "named"),
    [
        (REQUEST, {"locale": "xx_QQ"}, UnknownLocale, "xx_QQ"),
        (REQUEST, {"doc_type": "treasure_map"}, UnknownDocType, "treasure_map"),
        (REQUEST, {"doc_type": ""}, UnknownDocType, "''"),
        ("Approve it", {"doc_type": "treasure_map"}, UnknownDocType, "treasure_map"),
        ("x" * 50_001, {}, InputTooLarge, "50,001 characters; the limit is 50,000"),
        (REQUEST, {"context": ["x"] * 101}, InputTooLarge, "limit of 100"),
        (REQUEST, {"context": itertools.repeat("x")}, InputTooLarge, "limit of 100"),
        (REQUEST, {"context": ["x" * 500_001] * 2}, InputTooLarge, "1,000,002 characters"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_an_unusable_argument_raises_and_is_named(text, options, error, named):
    with pytest.raises(error, match=named) as raised:
        draft(text, **options)
    assert isinstance(raised.value, TypewriterError)


def test_input_at_the_limits_is_taken(scripted):
    d = scripted("Orla".ljust(50_000), "payment_request", {"payee": "Orla"}, context=["x" * 10_000] * 100)
    assert d.payload == {"payee": "Orla"}


def test_a_table_past_its_limit_is_refused(scripted):
    with pytest.raises(InputTooLarge, match="2,000"):
        scripted("Order bolts", "purchase_order", {"lines": [{"description": "bolts"}] * 2_001})


@pytest.mark.parametrize(
    ("options", "attribute", "expected"),
    [
        ({"context": "one text"}, "context", ("one text",)),
        ({"context": None}, "context", ()),
        ({"context": iter(["old", "new"])}, "context", ("old", "new")),
        ({"today": datetime(2026, 7, 15, 23, 59)}, "today", date(2026, 7, 15)),
        ({"today": "2026-07-15"}, "today", date(2026, 7, 15)),
        ({"locale": "vi-VN"}, "locale", "vi_VN"),
    ],
)
def test_an_argument_with_one_clear_meaning_is_taken(options, attribute, expected):
    assert getattr(draft(REQUEST, **options), attribute) == expected


@pytest.mark.parametrize(
    ("text", "options", "named"),
    [
        (None, {}, "request must be a str, not NoneType"),
        (b"bytes", {}, "request must be a str, not bytes"),
        (REQUEST, {"context": ["fine", {"role": "user"}]}, r"context\[1\] must be a str, not dict"),
        (REQUEST, {"context": {"unordered"}}, "oldest first, not set"),
        (REQUEST, {"context": 7}, "not int"),
        (REQUEST, {"today": "03/04/2026"}, "YYYY-MM-DD, not '03/04/2026'"),
        (REQUEST, {"today": 20260715}, "today must be a date"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(text, options, named):
    with pytest.raises(TypeError, match=named):
        draft(text, **options)


@pytest.mark.parametrize(
    "options",
    [
        {"model": "builtin"},
        {"model": Builtin},
        {"fallback": "claude"},
        {"judge": Builtin()},
        {"cutoff": "0.3"},
        {"catalogue": {"memo": {}}},
    ],
)
def test_a_typewriter_refuses_what_is_no_model_or_catalogue(options):
    with pytest.raises(TypeError, match=f"{next(iter(options))} must"):
        Typewriter(**options)
