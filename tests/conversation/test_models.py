"""A follow-up with Claude, with a user's own model, with a fallback and with a judge."""

import asyncio

import pytest

from tests.claude.service import Service, item, quoted, refusal
from tests.conversation.kit import assert_sound, codes, first
from tests.conversation.test_defaults import orders
from typewriter import ModelError, Typewriter, edit
from typewriter.models import Builtin, Verdict
from typewriter.testing import ScriptedModel


def sets(field, quote, **more):
    return {"action": "set", **item(field, quote, **more)}


def clears(field, quote):
    return {"action": "clear", **item(field, quote)}


def revised(*items, doc_type="", unclear=()):
    return {"doc_type": doc_type, "items": list(items), "unclear": list(unclear)}


def by_claude(start, text, *replies):
    return Typewriter(model=Service().claude(*replies)).revise(first(start), text)


def test_claude_points_and_the_code_reads():
    text = "Lose the seating, half a dozen more tables so 10, and 2 lamps at 9k"
    new_row = [
        sets(f"/lines/3/{name}", quote)
        for name, quote in (("description", "lamps"), ("quantity", "2"), ("unit_price", "9"))
    ]
    after = by_claude(
        "three_rows",
        text,
        revised(clears("/lines/0", "Lose the seating"), sets("/lines/1/quantity", "10"), *new_row),
    )
    assert [(row["quantity"], row["unit_price"]) for row in after.payload["lines"]] == [
        (10, 310),
        (30, 6.5),
        (2, "9k"),
    ]
    assert (after.model, after.usage.calls, after.usage.input_tokens) == ("claude-haiku-5-5", 1, 10)
    assert_sound(after)


@pytest.mark.parametrize(
    "change",
    [
        sets("/amount", "999"),
        sets("/approved_by", "Dana"),
        sets("/colour", "Dana"),
        sets("/payee/0", "Dana"),
        sets("", "Dana"),
        clears("/payee", "drop the payee"),
        clears("/payee", ""),
    ],
)
def test_what_the_follow_up_does_not_back_changes_nothing_and_is_told(change):
    after = by_claude("payment", "Dana says hello", revised(change))
    assert (after.payload, codes(after)) == (first("payment").payload, [("unclear_follow_up", "")])


def test_a_row_far_past_the_end_is_not_made():
    after = by_claude("one_row", "7 nails", revised(sets("/lines/900000000/quantity", "7")))
    assert "no such row" in after.message


def test_a_value_that_rests_on_an_earlier_text_alone_is_doubted():
    after = by_claude(
        "one_row", "make it 600", revised(sets("/vat_pct", "30%"), sets("/supplier", "Orla Timber"))
    )
    assert (codes(after), after.check.kept) == (
        [("unplaced", "/lines"), ("uncertain_value", "/vat_pct")],
        False,
    )


def test_claude_changes_the_type_and_is_asked_again():
    replies = revised(doc_type="quotation"), quoted(), revised(sets("/valid_until", "31 August"))
    after = by_claude("three_rows", "They only want prices for now, good to 31 August", *replies)
    assert (after.doc_type, len(after.payload["lines"]), after.payload["valid_until"].day) == (
        "quotation",
        3,
        31,
    )
    assert by_claude("three_rows", "a poem", revised(doc_type="sonnet")).doc_type == "sales_order"


def test_claude_sees_the_draft_as_data_and_no_host_field():
    service, opening = (
        Service(),
        orders().draft("Order from Orla, amount 900", defaults={"supplier_id": "S-1"}),
    )
    claude = service.claude(revised(sets("/amount", "950")))
    writer = Typewriter(model=claude, catalogue=orders().catalogue)
    assert asyncio.run(writer.arevise(opening, "950")).payload == opening.payload | {"amount": 950}
    assert '"supplier": "Orla"' in service.turn
    assert "S-1" not in service.turn + service.system


def test_the_fallback_is_asked_only_where_the_first_reading_fell_short():
    service = Service()
    writer = Typewriter(model=Builtin(), fallback=service.claude(revised(sets("/lines/0/quantity", "15"))))
    assert not writer.revise(first("three_rows"), "15 chairs").redone
    after = writer.revise(first("three_rows"), "the seats should be 15")
    assert (after.payload["lines"][0]["quantity"], after.redone, len(service.requests)) == (15, True, 1)


def test_a_failing_model_raises_and_a_failing_fallback_is_noted():
    claude = Service().claude(refusal(400))
    with pytest.raises(ModelError):
        Typewriter(model=claude).revise(first("claim"), "make it $50")
    after = Typewriter(model=Builtin(), fallback=claude).revise(first("claim"), "make it $50")
    assert codes(after) == [("unplaced", "/lines"), ("unclear_follow_up", ""), ("model_failed", "")]


def test_a_model_that_only_extracts_places_fresh_facts_and_cannot_bring_back_old_ones():
    model = ScriptedModel(
        payload={"requested_by": "Ida", "amount": "$1,250", "payee": "Ida", "approved_by": "Ida"}
    )
    writer = Typewriter(model=model)
    lowered = writer.revise(first("payment"), "make it $900")
    after = writer.revise(lowered, "Ida pinged")
    assert after.payload == lowered.payload | {"requested_by": "Ida"}
    assert (after.payload["amount"], model.calls) == (900, 1)


@pytest.mark.parametrize(("path", "kept"), [("/amount", False), ("/payee", True)])
def test_a_judge_may_fault_any_value_but_a_persons(path, kept):
    class Harsh:
        def judge(self, task):
            return Verdict(claims_supported=0, answers_task=1, unsupported=(path,))

    edited = edit(first("payment"), {"/payee": "Hale"})
    assert Typewriter(model=Builtin(), judge=Harsh()).revise(edited, "make it $900").check.kept is kept
