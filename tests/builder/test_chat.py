"""The chat pane: follow-ups, a person's edits, the application's defaults and its own field."""

from dataclasses import replace

import pytest

from typewriter import Issue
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
    assert page.preview.count("set by the application") == 2  # The other is the supplier's account.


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


QUOTATION = [
    ["Item", "Qty", "Unit", "Unit price"],
    ["Oak strip", "300", "m", "41,000"],
    ["Wood glue", "20", "tins", "15,000"],
]
CSV = "\n".join(";".join(row) for row in QUOTATION).encode()


def rows_of(page):
    columns = ("description", "quantity", "unit", "unit_price")
    return [[page.fields.get(f"/lines/{row}/{column}") for column in columns] for row in range(2)]


@pytest.mark.parametrize(
    "line", ["{}\t{}\t{}\t{}", "{:14}{:6}{:7}{}", "| {} | {} | {} | {} |", "{} {} {} {}"]
)
def test_a_pasted_table_replaces_the_rows_and_keeps_the_rest(builder, line):
    pasted = "\n".join(line.format(*row) for row in QUOTATION)
    page = builder.start(ORDER).press(typing={"/deposit_pct": "30", "message": pasted})
    assert rows_of(page) == QUOTATION[1:]
    assert (page.fields["/supplier"], page.fields["/deposit_pct"]) == ("Orla Timber", "30")
    assert page.chat[-2] == pasted
    assert "replaced what you had in: Items." in page.chat[-1]


def test_a_follow_up_of_several_lines_is_still_a_follow_up(builder):
    page = builder.start(ORDER).say("make it 600 metres\ndeposit 40%")
    assert rows_of(page)[0] == ["Oak strip", "600", "metres", "42,000"]
    assert page.fields["/deposit_pct"] == "40"


def test_a_file_starts_a_draft(builder):
    page = builder.start("Purchase order to Orla Timber", files={"file": ("quote.csv", CSV)})
    assert rows_of(page) == QUOTATION[1:]
    assert "[quote.csv]" in page.chat[0]
    assert "Wood glue\t20\ttins" in page.press("save").html  # for the approver


def test_a_file_fills_a_draft_that_is_under_way(builder):
    page = builder.start(ORDER)
    page = builder.post(page.action, page.fields, {"file": ("quote.csv", CSV)})
    assert (page.fields["/supplier"], rows_of(page)) == ("Orla Timber", QUOTATION[1:])


def test_another_partys_text_keeps_nothing_of_the_former_ones(builder):
    page = builder.start(ORDER).press(typing={"/supplier_tax_code": "GB-77"})
    form = page.fields | {"message": "Purchase order to Holt Plastics"}
    page = builder.post(page.action, form, {"file": ("quote.csv", CSV)})
    assert (page.fields["/supplier"], page.fields["/supplier_tax_code"]) == ("Holt Plastics", "")
    assert "tax code" in page.chat[-1].lower()


def test_a_text_in_another_currency_keeps_no_amount(builder):
    page = builder.start(ORDER).press(typing={"/freight": "500,000"})
    form = page.fields | {"message": "Purchase order to Orla Timber in USD"}
    page = builder.post(page.action, form, {"file": ("quote.csv", CSV)})
    assert (page.fields["/currency"], page.fields["/freight"]) == ("USD", "")


def test_a_text_does_not_confirm_a_doubted_value(builder):
    page = builder.start(ORDER).press(typing={"/deposit_pct": "30"})
    doubt = Issue(code="uncertain_value", path="/deposit_pct", message="Is it?")
    builder.sql(
        "UPDATE steps SET draft = ?", builder.last_draft().model_copy(update={"issues": (doubt,)}).to_json()
    )
    page = builder.post(page.action, page.fields, {"file": ("quote.csv", CSV)})
    assert page.fields["/deposit_pct"] == ""
    assert "Deposit" in page.chat[-1]


def test_a_file_with_nothing_in_it_changes_nothing(builder_with):
    builder = builder_with(model=ScriptedModel("purchase_order", {"supplier": "Orla Timber"}))
    before = builder.start("Purchase order to Orla Timber")
    page = builder.post(before.action, before.fields, {"file": ("note.txt", b"Thank you")})
    assert page.fields == before.fields
    assert "changed nothing" in page.chat[-1]


def test_a_file_that_cannot_be_read_is_named_and_nothing_typed_is_lost(builder):
    scan = {"file": ("scan.png", b"\x89PNG")}
    page = builder.start(ORDER)
    typed = {"message": "from this", "/note": "Call first"}
    for refused, kept in [
        (builder.start(ORDER, files=scan), {"message": ORDER}),
        (builder.post(page.action, page.fields | typed, scan), typed),
    ]:
        assert (refused.status, refused.alert.split(":")[0].strip()) == (422, "scan.png")
        assert refused.fields.items() >= kept.items()


def test_an_order_that_becomes_a_quotation_keeps_its_units(builder):
    page = builder.start(ORDER)
    page = builder.post(page.action, page.fields | {"retype": "quotation"})
    assert rows_of(page)[0] == ["Oak strip", "500", "metres", "42,000"]
    assert "/customer" in page.fields


def test_switching_user_keeps_a_drafts_edits_and_its_unsent_message(builder):
    page = builder.start(ORDER)
    typed = {"/note": "Call first", "message": "make it 6"}
    assert "Your unsaved drafts" not in builder.post(page.action, page.fields | typed | {"user": "dale"}).html
    builder.switch_to("mina")
    page = builder.open("/drafts/2")
    assert page.fields.items() >= (typed | {"/lines/0/quantity": "500"}).items()
    assert page.say("make it 600 metres").fields["message"] == ""
