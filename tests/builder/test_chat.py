"""The chat pane: follow-ups, a person's edits, the application's defaults and its own field."""

from dataclasses import replace

import pytest

from typewriter.models import Builtin
from typewriter.testing import ScriptedModel

ORDER = "Purchase order to Orla Timber for 500 metres of oak strip at 42,000 a metre"


class Unsure:
    """Extracts as usual, and classifies as it is told."""

    def __init__(self, **answer):
        self.answer, self.extract = answer, Builtin().extract

    def classify(self, task):
        return replace(Builtin().classify(task), **self.answer)


def test_a_follow_up_keeps_what_was_typed_in_the_form(builder):
    page = builder.start(ORDER).press(typing={"/deposit_pct": "30", "message": "make it 600 metres"})
    assert (page.fields["/lines/0/quantity"], page.fields["/deposit_pct"]) == ("600", "30")
    assert page.chat[::2] == [ORDER, "make it 600 metres"]
    assert (page.fields["message"], page.focus) == ("", "message")


def test_going_back_undoes_a_turn(builder):
    before = builder.start(ORDER)
    before.say("make it 600 metres")
    builder.open(before.path).press("save")
    assert builder.payloads()[0]["lines"][0]["quantity"] == 500


@pytest.mark.parametrize("said", ["now approve it", "post it", "duyệt luôn đi"])
def test_a_declined_turn_is_answered_and_the_draft_can_still_be_saved(builder, said):
    before = builder.start(ORDER)
    page = before.say(said)
    assert (page.chat[2], len(page.chat), page.fields) == (said, 4, before.fields)
    page.press("save")
    assert builder.sql("SELECT approver FROM documents") == [(None,)]


def test_a_conversation_that_opens_with_a_declined_turn_goes_on(builder):
    page = builder.start("approve it")
    assert page.preview is None
    assert builder.post(page.action, page.fields | {"save": ""}).status == 422
    assert page.say(ORDER).fields["/supplier"] == "Orla Timber"


def test_with_no_type_the_nearest_ones_are_offered(builder_with):
    page = builder_with(model=Unsure(doc_type=None, candidates=("quotation", "purchase_order"))).start(ORDER)
    page = page.press("retype", "purchase_order")
    assert (page.fields["/currency"], page.disabled["/supplier_id"]) == ("VND", "S-0017")


@pytest.mark.parametrize(("choice", "party"), [("purchase_order", "/supplier"), ("quotation", "/customer")])
def test_an_uncertain_type_is_settled_by_one_click(builder_with, choice, party):
    page = builder_with(model=Unsure(doc_type="purchase_order", runner_up="quotation")).start(ORDER)
    page = page.press("retype", choice, typing={"/lines/0/quantity": "600"})
    assert party in page.fields
    assert page.fields["/lines/0/quantity"] == "600"
    assert "retype" not in dict(page.buttons)


def test_defaults_fill_only_what_the_request_leaves_unstated(builder):
    builder.switch_to("dale")
    page = builder.start("Payment request to Orla Timber for 500 USD")
    assert (page.fields["/currency"], page.fields["/requested_by"]) == ("USD", "Dale Ortiz")
    assert page.preview.count("set by the application") == 1


def test_the_supplier_id_follows_the_supplier(builder):
    page = builder.start(ORDER)
    assert page.disabled["/supplier_id"] == "S-0017"
    page = page.say("change the supplier to Holt Plastics")
    assert page.disabled["/supplier_id"] == "S-0042"
    assert page.press(typing={"/supplier": "Someone New"}).disabled["/supplier_id"] == ""


def test_no_model_fills_the_supplier_id(builder_with):
    model = ScriptedModel(doc_type="purchase_order", payload={"supplier": "Fenn", "supplier_id": "S-0042"})
    page = builder_with(model=model).start("Purchase order to Fenn, supplier ID S-0042")
    assert (page.fields["/supplier"], page.disabled["/supplier_id"]) == ("Fenn", "")
