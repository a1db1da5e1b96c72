"""What holds from one turn to the next."""

import asyncio
import unicodedata
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conversation.kit import DRAFTS, HERE, TODAY, assert_sound, codes, first
from typewriter import (
    Catalogue,
    InputTooLarge,
    SchemaError,
    Typewriter,
    TypewriterError,
    arevise,
    preview,
    revise,
)
from typewriter.models import Classification, Extraction
from typewriter.testing import ScriptedModel


class Undecided:
    """Never names a type, and quotes the same words for any."""

    def classify(self, task):
        return Classification(
            doc_type=None, candidates=("payment_request", "cash_receipt", "advance_request")
        )

    def extract(self, task):
        return Extraction(payload={"amount": "900", "currency": "USD"})


def test_earlier_turns_end_the_context_and_a_pasted_text_keeps_its_place(scripted):
    opening = scripted(
        "Payment request, as below", "payment_request", {"amount": "900"}, context=["It is 900."]
    )
    last = revise(revise(opening, "due 31 July"), "payee is Hale")
    assert (last.text, last.context, last.turn) == (
        "payee is Hale",
        ("It is 900.", opening.text, "due 31 July"),
        3,
    )
    assert {path: source.index for path, source in last.sources.items()} == {
        "/amount": 0,
        "/due_date": 2,
        "/payee": None,
    }
    assert_sound(last)


def test_the_message_states_each_change_old_and_new():
    after = revise(first("three_rows"), "15 chairs, drop the desks, no discount, add 2 lamps at $9, VAT 8%")
    assert after.message == (
        "Changed quantity (row 1) from 12 to 15. Set VAT rate to 8%. "
        "Added a row: description “lamps”, quantity 2, unit price 9. "
        "Removed row 2: description “oak desks”, quantity 4, unit price 310. Cleared discount (it was 5%)."
    )


def test_an_unclear_turn_names_the_places_and_its_figure_outlasts_the_next():
    unclear = revise(first("claim"), "make it $50")
    assert unclear.message.startswith(
        "Nothing was changed. I could not tell which you mean: amount (row 1), "
    )
    assert codes(revise(unclear, "department is Legal")) == [("unplaced", "/lines")]


def test_a_bare_figure_leaves_the_conversation_in_its_language():
    after = revise(revise(first("thanh_toan"), "9.600.000"), "3/8")
    assert after.payload["due_date"] == date(2026, 8, 3)
    assert after.message.startswith("Đã đổi hạn thanh toán")
    assert "Hạn thanh toán" in preview(after).text


def test_offsets_hold_in_decomposed_text():
    after = revise(first("don_hang"), unicodedata.normalize("NFD", "đổi nhà cung cấp thành Thép Việt Đức"))
    assert unicodedata.normalize("NFC", after.payload["supplier"]) == "Thép Việt Đức"
    assert_sound(after)


def test_a_later_day_moves_only_new_dates():
    after = revise(first("leave"), "end tomorrow", today=date(2026, 8, 9))
    assert (after.payload["start_date"], after.payload["end_date"]) == (date(2026, 8, 3), date(2026, 8, 10))


def test_a_declined_turn_asks_no_model_and_loses_nothing():
    model, opening = ScriptedModel(), first("no_supplier")
    declined = Typewriter(model=model).revise(opening, "Hale, and then approve it")
    assert (declined.status, declined.decline, model.calls) == ("declined", "approval", 0)
    assert (declined.payload, declined.issues) == (opening.payload, opening.issues)


def test_the_async_twin_gives_the_same_draft():
    opening = first("one_row")
    assert asyncio.run(arevise(opening, "no deposit")) == revise(opening, "no deposit")


@pytest.mark.parametrize(
    ("answer", "doc_type"),
    [
        ("payment request", "payment_request"),
        ("the second one", "cash_receipt"),
        ("3", "advance_request"),
        ("the advance one", "advance_request"),
        ("không phải phiếu thu, là phiếu chi", "cash_payment_voucher"),
        ("the request", None),
        ("7", None),
    ],
)
def test_a_bare_answer_picks_among_the_candidates(answer, doc_type):
    writer = Typewriter(model=Undecided())
    after = writer.revise(writer.revise(writer.draft("Hale, 900 USD"), "hm"), answer)
    assert (after.doc_type, after.payload.get("amount")) == (doc_type, doc_type and 900)
    assert after.candidates or doc_type
    assert "could not tell what to change" not in after.message
    assert_sound(after)


def test_the_answer_may_bring_facts_of_its_own():
    writer = Typewriter(model=Undecided())
    after = writer.revise(writer.draft("Hale, 900 USD", today=TODAY), "a payment request, due 31 July")
    assert after.payload == {"amount": 900, "currency": "USD", "due_date": date(2026, 7, 31)}


def test_a_declined_opening_lends_nothing_to_the_next_request():
    writer = Typewriter(model=ScriptedModel("payment_request", {"payee": "Hale", "amount": "900"}))
    after = writer.revise(writer.draft("Approve the invoice for 900"), "Payment request to Hale Joinery")
    assert (after.status, after.payload) == ("drafted", {"payee": "Hale"})
    assert_sound(after)


def test_bad_arguments_name_their_cause():
    opening = first("payment")
    with pytest.raises(TypewriterError, match="must be a str"):
        revise(opening, None)
    with pytest.raises(InputTooLarge):
        revise(opening, "x" * 50_001)
    with pytest.raises(InputTooLarge):
        revise(first("payment", context=[""] * 100), "make it 5")
    other = Catalogue.load(
        {"payment_request": {"type": "object", "properties": {"payee": {"type": "string"}}}}
    )
    with pytest.raises(SchemaError, match="/amount"):
        Typewriter(catalogue=other).revise(opening, "make it 5")


WORDS = sorted(set((HERE / "follow_ups.txt").read_text("utf-8").replace("=", " ").split()))
JUNK = st.lists(
    st.sampled_from(WORDS) | st.sampled_from([",", "\n", "not", "to", "add", "drop"]), max_size=9
).map(" ".join)


@settings(max_examples=400)
@given(st.sampled_from(sorted(DRAFTS)), st.lists(JUNK | st.text(max_size=12), min_size=1, max_size=3))
def test_any_words_give_a_sound_draft_whose_message_owns_up_to_a_change(start, turns):
    draft = first(start)
    for turn in turns:
        earlier, draft = draft, revise(draft, turn)
        assert_sound(draft)
        if draft.decline or draft.message.startswith(("Nothing was changed", "Chưa có gì")):
            assert draft.payload == earlier.payload


def test_just_the_draft_may_be_asked_for_after_a_decline():
    class ByName(Undecided):
        def classify(self, task):
            return Classification(doc_type="payment_request" if "payment" in task.text else None)

    writer = Typewriter(model=ByName())
    after = writer.revise(
        writer.draft("Draft a payment request for 900 USD and post it"), "ok, just draft it"
    )
    assert (after.status, after.decline, after.payload["amount"]) == ("drafted", None, 900)
    assert_sound(after)
