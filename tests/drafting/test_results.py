import json
import pickle
from datetime import date, time
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from typewriter import Check, Draft, InvalidJSON, Issue, Source, Suggestion, Usage

SUGGESTED = [Decimal("1.1250"), date(2026, 3, 4), "2026-03-04"]
PAYLOAD = {
    "payee": "Orla Timber",
    "amount": Decimal("9500000.50"),
    "due": date(2026, 8, 31),
    "at": time(9, 30),
    "looks/like~a date": "2026-08-31",
    "lines": [{"quantity": Decimal(3), "seats": 3, "code": "3", "urgent": True}],
}


def a_draft(payload=PAYLOAD, text="Pay Orla Timber"):
    suggestions = [Suggestion(value=value, label="Orla", text="Orla") for value in SUGGESTED]
    return Draft(
        status="drafted",
        doc_type="a_type_in_no_catalogue",
        payload=payload,
        confidence=1 / 3,
        message="About Orla",
        issues=[Issue(code="ambiguous", path="/amount", message="About Orla", suggestions=suggestions)],
        sources={"/payee": Source(origin="request", quote="Orla Timber", start=4, end=15)},
        check=Check(claims_supported=1, answers_task=0.25, kept=False, shortfall="coverage"),
        text=text,
        context=["Orla wrote"],
        today=date(2026, 7, 15),
        usage=Usage(calls=2, seconds=0.000012),
    )


def test_json_has_the_attributes_as_keys_a_version_and_each_values_kind():
    written = json.loads(a_draft().to_json())
    assert list(written) == ["format", *Draft.model_fields, "kinds"]
    assert written["format"] == 1
    kinds = [kind for path, kind in written["kinds"].items() if path.startswith("/payload/")]
    assert kinds == ["text", "number", "date", "time", "text", "number", "integer", "text", "boolean"]


@pytest.mark.parametrize(
    "digits", ["9500000", "1500.00", "-0.080", "0.00000001", "1234567890123456789012345.678"]
)
def test_a_number_is_written_digit_for_digit(digits):
    written = a_draft({"amount": Decimal(digits)}).to_json()
    assert f'"amount": {digits}}}' in written
    assert Draft.from_json(written).payload["amount"].as_tuple() == Decimal(digits).as_tuple()


@pytest.mark.parametrize(
    "trip", [lambda d: Draft.from_json(d.to_json()), lambda d: pickle.loads(pickle.dumps(d))]
)
def test_a_draft_comes_back_with_every_value_of_its_own_type(trip):
    back = trip(a_draft())
    assert back == a_draft()
    assert repr(back.model_dump()) == repr(a_draft().model_dump())


@given(st.text(st.sampled_from('a"\\\n\u2028đ😀\ud83d\ude00')))
def test_any_text_comes_back_with_its_offsets_unmoved(text):
    back = Draft.from_json(a_draft({"note": text}, text).to_json().encode())
    assert (back.text, back.payload["note"]) == (text, text)


def test_json_that_a_store_has_reordered_and_escaped_reads_back():
    d = a_draft(text="Trả 😀")
    assert Draft.from_json(json.dumps(json.loads(d.to_json()), sort_keys=True, indent=2)) == d


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"format": 1', '"format": 2', "its format is '2'"),
        ('"format": 1, ', "", "no format version"),
        ('"kinds"', '"sorts"', "does not list"),
        ('"/payload/amount": "number"', '"/payload/amount": []', "'/payload/amount' has no known kind"),
        ("9500000.50", '"9500000.50"', "'/payload/amount' is not of its kind"),
        ("9500000.50", "NaN", "NaN is not a number"),
        ('"due": "2026-08-31"', '"due": "Orla"', "'/payload/due' is not of its kind"),
        ('"drafted"', '"Orla"', "'/status'"),
        ('"format"', "format", "line 1 column 2"),
        ("9500000.50", "[" * 100_000, "nested too deeply"),
    ],
    ids=lambda part: part[:30],
)
def test_damaged_json_is_refused_with_the_reason_and_none_of_the_text(old, new, reason):
    with pytest.raises(InvalidJSON, match=reason) as raised:
        Draft.from_json(a_draft().to_json().replace(old, new))
    assert "Orla" not in str(raised.value)


def test_pydantics_own_forms_write_numbers_as_numbers():
    d = a_draft()
    for written in (json.loads(d.model_dump_json()), d.model_dump(mode="json")):
        assert written["payload"]["amount"] == 9500000.5
        assert written["payload"]["lines"][0]["quantity"] == 3
        assert written["issues"][0]["suggestions"][0]["value"] == 1.125


def test_pydantics_own_forms_refuse_a_number_that_they_would_round():
    with pytest.raises(ValueError, match="to_json"):
        a_draft({"amount": Decimal("1234567890123456789.01")}).model_dump_json()


def test_no_repr_holds_the_request_or_a_quote_of_it():
    d = a_draft()
    shown = f"{d} {d!r} {d.issues} {d.sources}"
    assert "drafted" in shown
    assert "Orla" not in shown
    assert "9500000" not in shown


def test_a_draft_is_frozen():
    with pytest.raises(ValidationError, match="frozen"):
        a_draft().status = "empty"


def test_time_is_recorded_but_left_out_of_equality(scripted):
    first, second = (scripted("Pay request: Orla", "payment_request", {"payee": "Orla"}) for _ in range(2))
    assert first == second
    assert first.usage.seconds > 0
    assert {Usage(calls=1, seconds=1), Usage(calls=1, seconds=2)} == {Usage(calls=1)}
    assert Usage(calls=1) != Usage(calls=2)
