"""A doubt is answered in the form, or else reaches the approver."""

import pytest

from typewriter import Draft, Issue, Suggestion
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
    assert "“$300” is in no field" in builder.open(saved.path).preview


@pytest.mark.parametrize(
    ("text", "model", "path", "value"),
    [
        (f"{REQUEST}. The crane was $300", ScriptedModel, "/amount", "8000"),
        (REQUEST, Doubting, "/payee", "Orla Timber"),
    ],
)
def test_a_confirmed_value_is_saved_without_its_doubt(builder, start, text, model, path, value):
    page = start(text, model)
    assert page.buttons.count((f"accept:{path}", value)) == 1
    saved = page.press(f"accept:{path}", value).press("save")
    assert "To check" not in saved.preview
    assert [(one["payee"], one["amount"]) for one in builder.payloads()] == [("Orla Timber", 8000)]


def test_an_empty_suggestion_clears_the_field(builder, start):
    page = start(REQUEST)
    ((text,),) = builder.sql("SELECT draft FROM steps")
    draft = Draft.from_json(text)
    empty = Suggestion(value="", label="Leave it empty", text="")
    doubt = Issue(code="uncertain_value", path="/amount", message="Is it?", suggestions=(empty,))
    builder.sql("UPDATE steps SET draft = ?", draft.model_copy(update={"issues": (doubt,)}).to_json())
    page = builder.open(page.path)
    assert "Use Leave" not in page.notes["/amount"]
    page = page.press("accept:/amount", "")
    assert (page.fields["/amount"], page.notes["/amount"]) == ("", "Amount is required.")
