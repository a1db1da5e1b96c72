"""Nothing is passed over, brought back or mislabelled without the reader being told."""

import pytest

from tests.conversation.kit import TODAY, assert_sound, codes, first
from typewriter import Catalogue, Typewriter, draft, edit, preview, revise

ORDER = "Purchase order for Orla Timber: 500 metres of twill at 42,000 VND, deposit 30%"


def conversation(opening, *turns, **options):
    last = draft(opening, today=TODAY, **options)
    for turn in turns:
        last = revise(last, turn)
        assert_sound(last)
    return last


@pytest.mark.parametrize(
    ("turn", "customer"),
    [("change the supplier to Hale Joinery", "Hale Joinery"), ("drop the supplier", None)],
)
def test_another_type_takes_the_party_as_it_now_stands(turn, customer):
    assert conversation(ORDER, turn, "it's a quotation, not an order").payload.get("customer") == customer


def test_units_and_codes_carry_over_between_a_loaded_type_and_a_shipped_one():
    shipped = Catalogue.builtin()
    writer = Typewriter(catalogue=shipped | Catalogue.load({"order": shipped["purchase_order"].json_schema}))
    rows = [{"item_code": "TW-2", "description": "twill", "unit": "metres"}]
    last = writer.edit(writer.draft("", doc_type="order"), {"/lines": rows})
    for doc_type in ("quotation", "order"):
        last = writer.edit(last, {"/doc_type": doc_type})
        assert last.payload["lines"] == rows


def test_another_type_takes_a_persons_edit_with_its_origin():
    after = edit(edit(conversation(ORDER), {"/supplier": "Hale"}), {"/doc_type": "quotation"})
    assert (after.payload["customer"], after.sources["/customer"].origin) == ("Hale", "person")


@pytest.mark.parametrize(
    ("turn", "deposit"), [("no deposit", None), ("make it 50%", None), ("600 metres", 30)]
)
def test_going_back_to_a_type_brings_back_nothing_that_was_overruled(turn, deposit):
    after = conversation(ORDER, turn, "it's a purchase requisition", "no, it's a purchase order")
    assert (after.doc_type, after.payload.get("deposit_pct")) == ("purchase_order", deposit)


@pytest.mark.parametrize("opening", ["hello", "Approve it"])
def test_a_request_after_a_declined_opening_reads_as_drafted(opening):
    after = conversation(opening, "purchase order for 40 bags of cement")
    assert after.message.startswith("Drafted the purchase order.")
    assert after.payload["lines"][0]["quantity"] == 40


@pytest.mark.parametrize("text", ["pay Minh 2,000,000 for rent", "transfer $500 to Minh for rent"])
def test_a_blank_draft_takes_a_whole_request_as_its_first(text):
    after = conversation("", text, doc_type="payment_request")
    assert after.payload == conversation(text, doc_type="payment_request").payload
    assert (after.turn, "Set amount to" in after.message) == (2, True)


@pytest.mark.parametrize("text", ["pay it", "pay Minh 2,000,000 and approve it"])
def test_a_blank_draft_is_still_not_acted_on(text):
    assert conversation("", text, doc_type="payment_request").status == "declined"


def test_words_that_came_to_nothing_are_quoted():
    after = revise(first("one_row"), "deposit 20%, wrap them in paper")
    assert after.message == "Changed deposit from 30% to 20%. I took nothing from “wrap them in paper”."


def test_a_change_to_what_already_holds_says_how_it_was_read():
    after = revise(first("one_row"), "deposit 30%, no discount")
    assert after.message == "Nothing was changed. Already as you say: deposit, discount."


def test_a_preview_tells_earlier_turns_from_context():
    opening = first("no_amount", context=["Their bill is INV-9."])
    shown = preview(revise(revise(opening, "amount $900"), "due 31 July")).text
    assert "from context" not in shown
    assert "Context" not in shown
    assert shown.index("Request:") < shown.index("Follow-up 1") < shown.index("Follow-up 2")


def test_a_row_far_down_a_long_table_is_found_and_doubt_is_kept():
    rows = [{"description": f"part {n}", "quantity": n + 1, "unit": "boxes"} for n in range(60)]
    rows[50] |= {"description": "glue", "unit": "kg"}
    long = edit(first("receipt"), {"/lines": rows})
    after = revise(long, "change 41 to 700, line 30 quantity 800, make it 900 kg")
    changed = {n: row["quantity"] for n, row in enumerate(after.payload["lines"]) if row != rows[n]}
    assert changed == {40: 700, 29: 800, 50: 900}
    unclear = revise(long, "make it 900 boxes")
    assert unclear.payload == long.payload
    assert codes(unclear) == [("unplaced", "/lines"), ("unclear_follow_up", "")]
