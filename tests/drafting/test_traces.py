"""What a host with OpenTelemetry sees, and what it never does."""

import asyncio
import subprocess
import sys

import pytest
from opentelemetry import trace
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from tests.claude.service import KEY, Service, chosen, item, quoted, refusal, scored
from typewriter import Lookup, ModelError, SaveRefused, Typewriter, TypewriterError
from typewriter.testing import ScriptedModel

TEXT = "Payment request to Quillon Freight for $73,519.46"
PAYLOAD = {"payee": "Quillon Freight", "amount": "$73,519.46", "currency": "USD"}
SECRETS = ("Quillon", "73,519", "73519.46", KEY)


@pytest.fixture
def spans(monkeypatch):
    """Gives the library's spans so far, in the order of their ends."""
    provider, exporter = TracerProvider(shutdown_on_exit=False), InMemorySpanExporter()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    # The real global can be set only once.
    monkeypatch.setattr(trace, "get_tracer_provider", lambda: provider)
    yield lambda: [one for one in exporter.get_finished_spans() if one.name.startswith("typewriter.")]
    # Whatever a test did, none of it may show, in the SDK's spans either.
    exported = "".join(one.to_json() for one in exporter.get_finished_spans())
    assert [secret for secret in SECRETS if secret in exported] == []


def names(spans):
    return [one.name.removeprefix("typewriter.") for one in spans]


def facts(span):
    return {name.removeprefix("typewriter."): value for name, value in span.attributes.items()}


def scripted(**payload):
    return ScriptedModel("payment_request", PAYLOAD | payload)


@pytest.mark.parametrize("is_async", [False, True])
def test_a_draft_is_a_span_in_the_hosts_own_with_one_for_each_stage(spans, caplog, is_async):
    writer = Typewriter(scripted(Quillon="x", approved_by="Quillon"), lookups=[Lookup([], fields=["/x"])])
    with trace.get_tracer_provider().get_tracer("host").start_as_current_span("request") as host:
        made = asyncio.run(writer.adraft(TEXT)) if is_async else writer.draft(TEXT)
    *stages, root = spans()
    assert names(spans()) == ["scope", "model.classify", "model.extract", "guard", "check", "lookup", "draft"]
    assert [one.parent for one in spans()] == [*[root.context] * len(stages), host.context]
    assert facts(root) == {
        "doc_type": "payment_request",
        "status": "drafted",
        "issue_codes": ("human_only", "undeclared"),
        "kept": True,
        "model": made.model,
        "redone": False,
        "turn": 1,
        "calls": 2,
        "input_tokens": 0,
        "output_tokens": 0,
    }
    assert not caplog.records  # OpenTelemetry logs a context or an attribute that is misused.


def test_drafts_at_once_keep_their_stages_apart(spans):
    async def main():
        await asyncio.gather(*(Typewriter(scripted()).adraft(TEXT) for _ in range(8)))

    asyncio.run(main())
    traces = {one.context.trace_id for one in spans()}
    each = {tuple(names(one for one in spans() if one.context.trace_id == which)) for which in traces}
    assert (len(traces), each) == (
        8,
        {("scope", "model.classify", "model.extract", "guard", "check", "draft")},
    )


def test_each_call_has_its_own_tokens_and_retries(spans):
    answers = chosen("payment_request"), quoted(item("/amount", "$73,519.46")), scored()
    claude = Service().claude(refusal(529, retry_after_ms="1"), *answers)
    Typewriter(claude, judge=claude).draft(TEXT)
    calls = [one for one in spans() if ".model." in one.name]
    spent = {"model": claude.name, "input_tokens": 10, "output_tokens": 5}
    assert names(calls) == ["model.classify", "model.extract", "model.judge"]
    assert list(map(facts, calls)) == [spent | {"retries": retries} for retries in (1, 0, 0)]
    assert (facts(spans()[-1])["input_tokens"], facts(spans()[-1])["output_tokens"]) == (30, 15)


def test_later_turns_the_preview_and_the_check_are_spans(spans):
    made = Typewriter(scripted()).draft(TEXT)
    writer = Typewriter()
    writer.preview(writer.edit(writer.revise(made, "change the payee to Quillon Ltd"), {"/note": "Quillon"}))
    writer.check_draft(TEXT, PAYLOAD, "payment_request")
    writer.draft("Approve the payment to Quillon")
    roots = [one for one in spans() if one.parent is None]
    assert names(roots) == ["draft", "revise", "edit", "preview", "check_draft", "draft"]
    assert {"parse", "scope", "guard"} <= set(names(one for one in spans() if one.parent == roots[1].context))
    assert (facts(roots[1])["turn"], facts(roots[-1])["decline"]) == (2, "approval")


def test_the_gate_says_what_it_decided(spans):
    writer = Typewriter()
    writer.validate_for_save(PAYLOAD, doc_type="payment_request")
    with pytest.raises(SaveRefused):
        writer.validate_for_save(PAYLOAD | {"approved_by": "Quillon"}, doc_type="payment_request")
    assert names(spans()) == ["gate", "gate"]
    assert list(map(facts, spans())) == [
        {"doc_type": "payment_request", "status": "admitted", "issue_codes": ()},
        {"doc_type": "payment_request", "status": "refused", "issue_codes": ("human_only",)},
    ]


def test_an_error_is_known_only_by_its_class(spans):
    class Careless(ScriptedModel):
        def classify(self, task):
            raise RuntimeError(task.text)

    with pytest.raises(ModelError):
        Typewriter(Careless()).draft(TEXT)
    with pytest.raises(TypewriterError, match="Quillon"):
        Typewriter().draft(TEXT, doc_type="Quillon")
    with pytest.raises(ModelError):
        Typewriter(Service().claude(refusal(400))).draft(TEXT)
    failed = [one for one in spans() if not one.status.is_ok]
    assert [facts(one)["error.type"] for one in failed] == [
        *("RuntimeError", "ModelError", "MissingType", "ModelError", "ModelError")
    ]
    assert not any(one.events or one.status.description for one in failed)


def test_a_provider_that_cannot_load_stops_no_draft(monkeypatch):
    monkeypatch.setenv("OTEL_PYTHON_TRACER_PROVIDER", "absent")
    assert Typewriter(scripted()).draft(TEXT).status == "drafted"


def test_nothing_is_imported_until_the_host_sets_a_provider_up():
    code = f"""
import sys, typewriter
typewriter.validate_for_save(typewriter.draft({TEXT!r}))
print([name for name in sys.modules if name.startswith("opentelemetry")])
from opentelemetry import trace
from opentelemetry.sdk.trace import TracerProvider, export
typewriter.draft("Approve it")
provider = TracerProvider()
console = export.ConsoleSpanExporter(formatter=lambda one: one.name)
provider.add_span_processor(export.SimpleSpanProcessor(console))
trace.set_tracer_provider(provider)
typewriter.draft("Approve it")
"""
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed == "[]\ntypewriter.scopetypewriter.draft"
