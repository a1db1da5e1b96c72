import asyncio
import inspect
import threading

import pytest

from typewriter import ModelError, Typewriter, adraft, draft
from typewriter.models import Classification, Extraction
from typewriter.testing import ScriptedModel

TEXT = "Payment request to Orla Timber for 900 USD"
FIELDS = {"payee": "Orla Timber", "amount": "900 USD", "currency": "USD"}
PATIENCE = 60  # seconds; only a deadlock waits this long


class Async(ScriptedModel):
    def __init__(self, wait):
        super().__init__()
        self.wait = wait

    async def aclassify(self, task):
        await self.wait()
        return Classification(doc_type="payment_request")

    async def aextract(self, task):
        return Extraction(payload=FIELDS)


@pytest.mark.parametrize("text", [TEXT, "Approve it", "That thing", ""])
def test_both_give_the_same_draft_and_draft_works_inside_a_loop(text, today):
    async def both():
        return await adraft(text, today=today), draft(text, today=today)

    first, second = asyncio.run(both())
    assert first == second


def test_the_module_level_functions_look_like_what_they_are():
    assert (inspect.iscoroutinefunction(adraft), inspect.iscoroutinefunction(draft)) == (True, False)
    assert list(inspect.signature(adraft).parameters)[:3] == ["text", "doc_type", "locale"]


def test_a_models_async_methods_are_awaited_side_by_side():
    async def fifty():
        model = Async(asyncio.Barrier(50).wait)
        drafts = asyncio.gather(*(Typewriter(model=model).adraft(TEXT) for _ in range(50)))
        return model, await asyncio.wait_for(drafts, PATIENCE)

    model, drafts = asyncio.run(fifty())
    assert (model.calls, {d.payload["amount"] for d in drafts}) == (0, {900})


def test_a_model_that_blocks_does_not_hold_up_the_loop():
    class Blocking(ScriptedModel):
        def extract(self, task):
            answered = threading.Event()
            self.loop.call_soon_threadsafe(answered.set)
            assert answered.wait(PATIENCE)
            return super().extract(task)

    async def one():
        model = Blocking("payment_request", FIELDS)
        model.loop = asyncio.get_running_loop()
        return await Typewriter(model=model).adraft(TEXT)

    assert asyncio.run(one()).status == "drafted"


def test_an_async_failure_raises_from_the_model_and_is_an_issue_from_the_fallback():
    async def fail():
        raise OSError(TEXT)

    with pytest.raises(ModelError, match=r"raised OSError in classify\(\)\.$"):
        asyncio.run(Typewriter(model=Async(fail)).adraft(TEXT))
    d = asyncio.run(Typewriter(model=ScriptedModel(), fallback=Async(fail)).adraft(TEXT))
    assert (d.status, [issue.code for issue in d.issues]) == ("unclassified", ["model_failed"])


def test_cancelling_is_not_taken_for_a_failed_fallback():
    async def cancel():
        asyncio.current_task().cancel()
        await asyncio.sleep(0)

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(Typewriter(model=ScriptedModel(), fallback=Async(cancel)).adraft(TEXT))
