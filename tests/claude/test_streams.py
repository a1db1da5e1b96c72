"""A reply that may be long is streamed."""

import asyncio
from threading import Event

import anthropic
import pytest

from tests.claude.service import KEY, TEXT, event, events, extracting, item, on_loopback, quoted, stream
from typewriter import ModelError
from typewriter.models import Claude

LONG = f"{TEXT}\n" * 60
ANSWER = quoted(item("/customer", "Quillon Freight"))
each_way = pytest.mark.parametrize(
    ("kind", "extract"),
    [
        (anthropic.Anthropic, lambda claude, task: claude.extract(task)),
        (anthropic.AsyncAnthropic, lambda claude, task: asyncio.run(claude.aextract(task))),
    ],
    ids=["sync", "async"],
)


def failing(kind, **members):
    return [*events(ANSWER)[:6], event("error", error={"type": kind, "message": TEXT, **members})]


@each_way
def test_a_long_extraction_is_streamed_and_a_short_one_is_not(service, kind, extract):
    claude, task = service.claude(stream(events(ANSWER)), ANSWER, kind=kind), extracting(LONG)
    assert extract(claude, task) == extract(claude, extracting())
    assert [body.get("stream", False) for body in service.bodies] == [True, False]
    assert service.bodies[0]["output_config"] == service.bodies[1]["output_config"]
    assert (task.spending.input_tokens, task.spending.output_tokens) == (10, 70)


@each_way
def test_a_server_that_cannot_stream_is_still_understood(service, kind, extract):
    answer = extract(service.claude(ANSWER, kind=kind), extracting(LONG))
    assert answer.payload["customer"].text == "Quillon Freight"


@each_way
@pytest.mark.parametrize(
    "broken", [[], events(ANSWER)[:-2], failing("overloaded_error"), failing("api_error")], ids=range(4)
)
def test_a_stream_that_breaks_off_is_tried_again(service, monkeypatch, kind, extract, broken):
    monkeypatch.setattr("typewriter.models.claude.retries._FIRST_PAUSE", 0)
    claude = service.claude(stream(broken), stream(events(ANSWER)), kind=kind)
    assert extract(claude, extracting(LONG)).payload["customer"].text == "Quillon Freight"
    assert len(service.requests) == 2


@each_way
@pytest.mark.parametrize(
    ("sent", "said"),
    [
        (events(ANSWER, "max_tokens"), "cut off at its limit"),
        (failing("invalid_request_error"), "broke off its reply with an error"),
        (
            failing("rate_limit_error", details={"error_code": "enforced_spend_limit_reached"}),
            "a spend limit",
        ),
    ],
    ids=range(3),
)
def test_a_stream_that_would_fail_again_is_an_error(service, kind, extract, sent, said):
    with pytest.raises(ModelError, match=said) as raised:
        extract(service.claude(stream(sent), kind=kind), extracting(LONG))
    assert (len(service.requests), "Quillon" in str(raised.value)) == (1, False)


@each_way
def test_a_stream_is_closed_at_the_deadline(kind, extract):
    hung_up, done = Event(), Event()

    def endless(handler):
        try:
            handler.send_response(200)
            handler.end_headers()
            handler.wfile.write(b"".join(events(ANSWER)[:5]))
            while not done.wait(0.02):
                handler.wfile.write(events(ANSWER)[5])
        except OSError:
            hung_up.set()

    with on_loopback(endless) as address:
        try:
            with pytest.raises(ModelError, match="deadline of 2 s"):
                extract(Claude(client=kind(base_url=address, api_key=KEY), deadline=2), extracting(LONG))
            assert hung_up.wait(30)
        finally:
            done.set()
