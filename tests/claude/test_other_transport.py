"""The prompts and reply readers, driven by a transport that is not Anthropic's."""

import asyncio
import json
from decimal import Decimal

import pytest

from tests.claude.service import JOBS, TODAY, chosen, item, quoted, scored
from typewriter import ModelError, Typewriter
from typewriter.models.llm.message import Window
from typewriter.models.llm.model import LanguageModel

REQUEST = "Payment request to Orla Timber for $1,500"
REPLIES = {
    "classify": chosen("payment_request"),
    "extract": quoted(item("/payee", "Orla Timber"), item("/amount", "$1,500")),
    "revise": {"items": [{"action": "set", **item("/amount", "$1,800")}]},
    "judge": scored(claims=0.25, unsupported=["/payee"]),
}


class Canned(LanguageModel):
    def __init__(self, replies):
        super().__init__("canned", Window(10_000, 2_500, 3))
        self.replies, self.prompts = replies, {}

    def _send(self, prompt, spending):
        self.prompts[prompt.job] = prompt
        spending.output_tokens += 7
        return json.dumps(self.replies[prompt.job])

    async def _asend(self, prompt, spending):
        return self._send(prompt, spending)


@pytest.mark.parametrize("is_async", [False, True])
def test_a_transport_is_all_that_it_takes_to_draft(is_async):
    model = Canned(REPLIES)
    writer = Typewriter(model=model)
    draft = (
        asyncio.run(writer.adraft(REQUEST, today=TODAY)) if is_async else writer.draft(REQUEST, today=TODAY)
    )
    assert (draft.doc_type, draft.model, draft.usage.output_tokens) == ("payment_request", "canned", 14)
    assert (draft.payload["payee"], draft.payload["amount"]) == ("Orla Timber", Decimal(1500))
    assert REQUEST in model.prompts["extract"].user
    assert "/payee (" in model.prompts["extract"].system


def test_the_same_transport_revises():
    model = Canned(REPLIES)
    writer = Typewriter(model=model)
    revised = writer.revise(writer.draft(REQUEST, today=TODAY), "make it $1,800", today=TODAY)
    assert revised.payload["amount"] == Decimal(1800)
    assert "make it $1,800" in model.prompts["revise"].user


def test_the_same_transport_judges():
    draft = Typewriter(judge=Canned(REPLIES)).draft(REQUEST, today=TODAY)
    assert (draft.check.claims_supported, draft.check.kept) == (0.25, False)


@pytest.mark.parametrize("job", JOBS)
def test_a_malformed_reply_is_an_error_that_does_not_hold_it(job):
    task, _ = JOBS[job]
    with pytest.raises(ModelError) as caught:
        getattr(Canned({job: ["private"]}), job)(task())
    assert str(caught.value) == f"Asked to {job}, the model 'canned' sent a malformed answer."
    assert caught.value.__context__ is None
