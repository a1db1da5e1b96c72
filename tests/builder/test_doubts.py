"""A doubt is answered in the form, or else reaches the approver."""

from html import unescape

import pytest

from typewriter import Issue, Suggestion
from typewriter.models import Extraction
from typewriter.testing import ScriptedModel

PAYMENT = {"payee": "Orla Timber", "amount": "$8,000", "currency": "$"}
REQUEST = "Payment request to Orla Timber for $8,000"


class Doubting(ScriptedModel):
    def extract(self, task):
        return Extraction(payload=super().extract(task).payload, doubts=("/payee",))


@pytest.fixture
def start(builder_with):
    return lambda text, model=ScriptedModel: builder_with(model=model("payment_request", PAYMENT)).start(text)


def test_a_suggestions_button_shows_its_working(builder, start):
    page = start("Payment request to Orla Timber for half of the $8,000 invoice")
    assert "Use 4,000 $8,000 ÷ 2" in page.notes["/amount"]
    assert page.press("save").status == 422
    page.press("accept:/amount", "4000").press("save")
    assert builder.payloads()[0]["amount"] == 4000


def test_an_open_doubt_is_shown_to_the_approver(builder, start):
    saved = start(f"{REQUEST}. The crane was $300").press("save")
    builder.switch_to("dale")
    [caveat] = builder.documents()[0].caveats
    assert caveat.code == "unplaced"
    assert caveat.message in unescape(builder.open(saved.path).preview)


@pytest.mark.parametrize(
    ("text", "model", "doubt"),
    [
        (f"{REQUEST}. The crane was $300", ScriptedModel, "unplaced:/amount"),
        (REQUEST, Doubting, "uncertain_value:/payee"),
    ],
)
def test_a_confirmed_value_is_saved_without_its_doubt(builder, start, text, model, doubt):
    page = start(text, model)
    [question] = [one.message for one in builder.last_draft().issues if f"{one.code}:{one.path}" == doubt]
    saved = page.press("confirm", doubt).press("save")
    [document] = builder.documents()
    assert (document.payload["payee"], document.payload["amount"]) == ("Orla Timber", 8000)
    assert document.caveats == ()
    assert question in unescape(saved.html.partition("confirmed by the author")[2])


@pytest.mark.parametrize("path", ["/lines", "/lines/0", "/deposit_pct", ""])
def test_a_doubt_with_no_value_of_its_own_is_dismissed_alone_and_for_good(builder, ready, path):
    doubts = tuple(Issue(code="unplaced", path=at, message="Is it?") for at in (path, "/lines/1/quantity"))
    builder.sql(
        "UPDATE steps SET draft = ?", builder.last_draft().model_copy(update={"issues": doubts}).to_json()
    )
    builder.open(ready.path).press("confirm", f"unplaced:{path}").press(typing={"/note": "Later"})
    assert builder.last_draft().issues == doubts[1:]


def test_a_value_that_was_not_read_cannot_be_confirmed(builder, order):
    assert "confirm" not in dict(order.buttons)
    page = builder.post(order.action, order.fields | {"confirm": "magnitude:/lines/0/unit_price"})
    assert page.press("save").status == 422


def test_the_approver_sees_the_warnings_and_the_request(builder, start):
    text = f"{REQUEST}. The crane was $300"
    saved = start(text).press("save")
    builder.switch_to("dale")
    page = builder.open(saved.path)
    [caveat] = builder.documents()[0].caveats
    assert unescape(page.html.partition("<iframe")[0]).count(caveat.message) == 1
    assert page.chat[0] == text
    assert ">Orla Timber</mark>" in builder.open(f"{saved.path}/sources").html


def test_an_empty_suggestion_clears_the_field(builder, start):
    page = start(REQUEST)
    draft = builder.last_draft()
    empty = Suggestion(value="", label="Leave it empty", text="")
    doubt = Issue(code="uncertain_value", path="/amount", message="Is it?", suggestions=(empty,))
    builder.sql("UPDATE steps SET draft = ?", draft.model_copy(update={"issues": (doubt,)}).to_json())
    page = builder.open(page.path)
    assert "Use Leave" not in page.notes["/amount"]
    page = page.press("accept:/amount", "")
    assert (page.fields["/amount"], page.notes["/amount"]) == ("", "Amount is required.")
