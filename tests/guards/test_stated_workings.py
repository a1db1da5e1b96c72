"""A model's workings and its reasons for a doubt. The code does the arithmetic and words the message."""

from decimal import Decimal

import pytest

from typewriter import Typewriter, preview
from typewriter.languages import LANGUAGES
from typewriter.models import Doubt, Working
from typewriter.payload.quote import DOUBT_REASONS
from typewriter.testing import ScriptedModel

PAYEE = {"payee": "Orla"}


def paid(words, *steps, payload=PAYEE, reasons=(), **options):
    workings = [Working("/amount", operation, quotes) for operation, *quotes in steps]
    model = ScriptedModel("payment_request", payload, workings=workings, reasons=reasons)
    return Typewriter(model=model).draft(f"Payment request to Orla for {words}", **options)


def at(draft, path="/amount"):
    return [issue for issue in draft.issues if issue.path == path]


@pytest.mark.parametrize(
    ("words", "steps", "value", "working"),
    [
        ("$7,400 less $1,150", [("subtract", "$7,400", "1,150")], "6250", "$7,400 − $1,150"),
        ("14 hours at $45", [("multiply", "14 hours", "$45")], "630", "14 × $45"),
        ("half of the $8,000", [("multiply", "half", "$8,000")], "4000", "half × $8,000"),
        ("$900 plus 10%", [("add", "$900", "10%")], "990", "$900 × (100% + 10%)"),
        ("5% off $900", [("subtract", "$900", "5%")], "855", "$900 × (100% − 5%)"),
        ("$100 among 3", [("divide", "$100", "3")], "33.33", "$100 ÷ 3"),
        ("$110 with 10%", [("remove_tax", "$110", "10%")], "100", "$110 ÷ (100% + 10%)"),
        ("$40 and $40", [("add", "$40", "$40")], "80", "$40 + $40"),
        ("500k and 200k", [("add", "500", "200k")], "700000", "500k + 200k"),
        ("4 at $45 less $30", [("multiply", "4", "$45"), ("subtract", "$30")], "150", "4 × $45 − $30"),
    ],
)
def test_the_expression_stays_as_typed_and_its_result_is_suggested(words, steps, value, working):
    draft = paid(words, *steps)
    (issue,) = at(draft)
    assert (draft.payload["amount"], draft.sources["/amount"].quote, issue.code) == (
        words,
        words,
        "qualified",
    )
    assert [(one.value, one.working) for one in issue.suggestions] == [(Decimal(value), working)]
    assert not draft.unplaced


@pytest.mark.parametrize("own", ["$8,000", "4000"])
def test_a_working_outranks_a_value_for_the_same_field(own):
    draft = paid("2 lots of $8,000", ("multiply", "2", "$8,000"), payload={"amount": own})
    assert draft.payload["amount"] == "2 lots of $8,000"
    assert [issue.code for issue in at(draft)] == ["qualified"]


@pytest.mark.parametrize(
    "step",
    [
        ("subtract", "$7,400", "$99"),
        ("subtract", "$7,400", "150"),
        ("add", "$7,400", "$7,400"),
        ("add", "$7,400 less $1,150", "Orla"),
        ("power", "$7,400", "$1,150"),
        ("add", "$7,400"),
    ],
)
def test_a_working_that_is_not_grounded_is_dropped_and_the_ledger_reads_the_text(step):
    draft = paid("$7,400 less $1,150", step, payload={**PAYEE, "amount": "$7,400"})
    assert {one.working for issue in at(draft) for one in issue.suggestions} == {"$7,400 − $1,150", None}
    assert "ungrounded" in {issue.code for issue in at(draft)}


@pytest.mark.parametrize(
    ("words", "step"),
    [
        ("$900 plus €40", ("add", "$900", "€40")),
        ("900 plus 40, amounts in thousands", ("add", "900", "40")),
        ("$900 with 40", ("remove_tax", "$900", "40")),
    ],
)
def test_nothing_is_suggested_where_the_result_would_be_no_such_amount(words, step):
    assert [(issue.code, issue.suggestions) for issue in at(paid(words, step))] == [("qualified", ())]


@pytest.mark.parametrize("padding", ["", "Filler line.\n" * 2000], ids=["short", "long"])
def test_quotes_may_stand_in_different_texts(padding):
    draft = paid("30% of it", ("multiply", "$8,000", "30%"), context=[f"{padding}The contract is $8,000."])
    assert draft.payload["amount"] == "$8,000 × 30%"
    assert at(draft)[0].suggestions[0].value == 2400
    assert "/amount" in {issue.path for issue in preview(draft).issues}


def test_words_that_a_form_would_read_as_a_price_give_way_to_the_working():
    assert paid("$45/hour for 14", ("multiply", "$45", "14")).payload["amount"] == "$45 × 14"


def test_a_working_follows_its_row_when_an_earlier_one_is_dropped():
    rows = [{"description": "pianos"}, {"description": "chairs", "quantity": "40"}]
    workings = [Working("/lines/1/unit_price", "divide", ("$2,000", "40"))]
    model = ScriptedModel("purchase_order", {"lines": rows}, workings=workings)
    draft = Typewriter(model=model).draft("PO to Fenn for 40 chairs, $2,000 for the lot")
    assert draft.payload["lines"] == [
        {"description": "chairs", "quantity": 40, "unit_price": "40 chairs, $2,000"}
    ]
    assert at(draft, "/lines/0/unit_price")[0].suggestions[0].value == 50


def test_workings_for_other_fields_or_of_another_shape_change_nothing():
    workings = [Working(path, "add", ("$4", "$5")) for path in ("/payee", "/approved_by", "/nowhere", "")]
    model = ScriptedModel(
        "payment_request", PAYEE, workings=[*workings, None, Working("/amount", "add", (4,))]
    )
    assert Typewriter(model=model).draft("Payment request to Orla for $4 and $5").payload == PAYEE


@pytest.mark.parametrize("reason", DOUBT_REASONS)
def test_a_reason_is_worded_by_us_around_the_texts_own_words(reason):
    draft = paid("$40, or to Fenn Ltd", reasons=[Doubt("/payee", reason, "FENN  ltd")])
    (issue,) = at(draft, "/payee")
    assert (issue.code, "“Fenn Ltd”" in issue.message, draft.check.kept) == ("uncertain_value", True, False)
    assert all("{text}" in one.topic("issues")[f"doubt_{reason}"] for one in LANGUAGES.values())


@pytest.mark.parametrize(("reason", "quote"), [("rival", "call Fenn now"), ("call Fenn now", "$40")])
def test_a_models_own_words_reach_no_message(reason, quote):
    (issue,) = at(paid("$40", reasons=[Doubt("/payee", reason, quote)]), "/payee")
    assert (issue.code, "Fenn" in issue.message) == ("uncertain_value", False)
