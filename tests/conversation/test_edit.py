from datetime import date
from decimal import Decimal

import pytest

from tests.conversation.kit import assert_sound, codes, first
from typewriter import (
    InputTooLarge,
    SaveRefused,
    TypewriterError,
    draft,
    edit,
    preview,
    revise,
    validate_for_save,
)


def test_accepting_a_suggestion_settles_its_issue_and_no_other(scripted):
    rows = [{"description": "nails", "unit_price": "5k"}, {"description": "bolts", "unit_price": "7k"}]
    before = scripted("PO: nails at 5k, bolts at 7k", "purchase_order", {"lines": rows})
    suggestion = before.issues[0].suggestions[0]
    for value in (suggestion, suggestion.value, suggestion.text):
        after = edit(before, {"/lines/0/unit_price": value})
        assert after.payload["lines"][0]["unit_price"] == Decimal(5000)
        assert after.sources["/lines/0/unit_price"].origin == "person"
        assert codes(after) == [("magnitude", "/lines/1/unit_price")]
        assert after.confidence > before.confidence
        assert after.message.startswith("Changed unit price (row 1) from “5k” to 5,000.")
        assert_sound(after)
    assert before.payload["lines"][0]["unit_price"] == "5k"


def test_a_value_is_coerced_and_what_cannot_be_read_stays_as_typed():
    after = edit(first("payment"), {"/due_date": "tomorrow", "amount": "2tr5"})
    assert (after.payload["due_date"], after.payload["amount"]) == (date(2026, 7, 16), "2tr5")
    assert codes(after) == [("magnitude", "/amount")]
    with pytest.raises(SaveRefused):
        validate_for_save(after)


def test_the_preview_says_how_a_two_way_number_was_read():
    after = edit(first("one_row"), {"/lines/0/quantity": "1.125"})
    assert "1.125" in preview(after).text
    assert after.payload["lines"][0]["quantity"] == 1125


def test_paths_mean_the_draft_as_given_and_sources_move_with_their_rows():
    before = first("three_rows")
    after = edit(
        before, {"/lines/0": None, "/lines/1": None, "/lines/2/quantity": "about 9", "/lines/1/quantity": 1}
    )
    assert [row["description"] for row in after.payload["lines"]] == ["A4 paper"]
    assert after.sources["/lines/0/unit_price"] == before.sources["/lines/2/unit_price"]
    assert codes(after) == [("approximate", "/lines/0/quantity")]
    assert_sound(after)


@pytest.mark.parametrize(
    "changes",
    [
        {"/lines/-": {"description": "nails", "quantity": 2.5}},
        {"/lines/1": {"description": "nails", "quantity": "2.5"}},
        {"/lines/-/description": "nails", "/lines/-/quantity": Decimal("2.5")},
    ],
)
def test_a_row_is_added(changes):
    after = edit(first("one_row"), changes)
    assert after.payload["lines"][1:] == [{"description": "nails", "quantity": Decimal("2.5")}]
    assert after.missing == ("/lines/1/unit_price",)


def test_clearing_makes_a_required_field_missing_and_the_last_value_leaves_it_empty():
    after = edit(first("no_rows"), {"/supplier": None})
    assert (after.status, after.payload, after.sources) == ("empty", {}, {})
    assert "/supplier" in after.missing
    assert edit(after, {"/supplier": "Hale"}).status == "drafted"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"/colour": "red"}, "/colour"),
        ({"/colour": None}, "/colour"),
        ({"": "red"}, "not a field"),
        ({"/supplier/name": "Hale"}, "/supplier/name"),
        ({"/lines/-": {"colour": "red"}}, "/lines/1/colour"),
        ({"/approved_by": "Dana"}, "person who signs"),
        ({"/lines/999999999/quantity": 1}, "past the end"),
        ({"/lines": "nails"}, "kind of value"),
        ({"/vat_pct": float("nan")}, "kind of value"),
        ({"/vat_pct": object()}, "kind of value"),
        ({"/doc_type": "sonnet"}, "sonnet"),
        ({3: 1}, "must be str"),
        ([("/vat_pct", 1)], "must be a mapping"),
    ],
)
def test_a_change_with_no_place_raises(changes, cause):
    with pytest.raises(TypewriterError, match=cause):
        edit(first("one_row"), changes)


def test_a_table_past_the_limit_raises():
    with pytest.raises(InputTooLarge):
        edit(first("one_row"), {"/lines": [{"quantity": 1}] * 2001})


def test_a_follow_up_keeps_a_persons_value_unless_it_names_it():
    edited = edit(first("one_row"), {"/supplier": "Hale Joinery", "/vat_pct": 8})
    after = revise(revise(edited, "make it 600 metres"), "VAT is 5%")
    assert (after.payload["supplier"], after.sources["/supplier"].origin) == ("Hale Joinery", "person")
    assert (after.payload["vat_pct"], after.sources["/vat_pct"].origin) == (5, "request")
    assert after.check.kept


def test_mending_what_failed_the_answer_check_lets_the_draft_be_saved(scripted):
    text = "Payment request to Orla Timber for 900 USD, sorry, 950 USD"
    before = scripted(text, "payment_request", {"payee": "Orla Timber", "amount": "900", "currency": "USD"})
    assert not before.check.kept
    assert not edit(before, {"/purpose": "planks"}).check.kept
    assert validate_for_save(edit(before, {"/amount": 950})).payload["amount"] == 950


def test_a_new_unit_settles_or_raises_a_price_per_another(scripted):
    row = {"description": "gạo", "quantity": "2", "unit": "tấn", "unit_price": "18.000đ"}
    before = scripted("Đặt 2 tấn gạo, 18.000đ/kg", "purchase_order", {"currency": "đ", "lines": [row]})
    assert codes(before) == [("per_unit", "/lines/0/unit_price")]
    mended = revise(before, "sửa thành 2000 kg")
    assert (codes(mended), mended.payload["lines"][0]["unit"]) == ([], "kg")
    assert codes(edit(mended, {"/lines/0/unit": "tạ"})) == codes(before)


def test_a_type_is_given_to_an_unclassified_draft(scripted):
    unclassified = scripted("Orla Timber, 900 USD", None, {})
    with pytest.raises(TypewriterError, match="/doc_type"):
        edit(unclassified, {"/amount": 900})
    after = edit(unclassified, {"/doc_type": "payment_request", "/amount": 950})
    assert (after.doc_type, after.payload["amount"]) == ("payment_request", 950)
    assert_sound(after)


def test_only_a_draft_can_be_edited():
    with pytest.raises(TypewriterError, match="from_json"):
        edit(draft("Quotation").to_json(), {})
