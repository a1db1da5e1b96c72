"""Retries, the deadline, and what an error or a log may hold."""

import asyncio
import logging
import pickle
import traceback
from contextlib import suppress
from email.utils import formatdate
from threading import Event
from time import monotonic, time

import anthropic
import httpx2
import pytest

from tests.claude.service import KEY, chosen, classifying, extracting, message, on_loopback, quoted, refusal
from typewriter import ModelError
from typewriter.errors import ModelUnusable
from typewriter.models import Claude
from typewriter.models.protocol import Spending

WAYS = {
    "sync": (anthropic.Anthropic, lambda claude, task: claude.classify(task)),
    "sync client from async": (anthropic.Anthropic, lambda claude, task: asyncio.run(claude.aclassify(task))),
    "async": (anthropic.AsyncAnthropic, lambda claude, task: asyncio.run(claude.aclassify(task))),
}
each_way = pytest.mark.parametrize(("kind", "classify"), WAYS.values(), ids=WAYS)


@pytest.mark.parametrize(
    "failure",
    [
        *map(refusal, (408, 409, 429, 500, 503, 529)),
        refusal(400, x_should_retry="true"),
        refusal(429, "ramp_limit_exceeded"),
        refusal(503, "a_code_from_next_year"),
        refusal(429, retry_after="soon"),
        refusal(429, retry_after="nan"),
        refusal(429, retry_after="-5"),
        httpx2.ConnectError("refused"),
        httpx2.ReadTimeout("slow"),
    ],
)
def test_a_passing_failure_is_retried_after_growing_pauses(service, pauses, failure):
    assert service.claude(failure, failure, chosen()).classify(classifying()).doc_type == "event_order"
    assert service.bodies == [service.bodies[0]] * 3
    assert 0 < pauses[0] < pauses[1] <= 1


@pytest.mark.parametrize(
    "failure", [*map(refusal, (400, 401, 402, 403, 404, 413, 422)), refusal(500, x_should_retry="false")]
)
def test_a_lasting_failure_is_not_retried(service, failure):
    with pytest.raises(ModelError, match=f"HTTP {failure.status_code}"):
        service.claude(failure, chosen()).classify(classifying())
    assert len(service.requests) == 1


@pytest.mark.parametrize(
    ("failure", "said"),
    [
        (
            refusal(429, "enforced_spend_limit_reached"),
            r"429 \(enforced_spend_limit_reached\): a spend limit",
        ),
        (
            refusal(429, "contract_spend_limit_reached", x_should_retry="true"),
            "contract_spend.*a spend limit",
        ),
        (
            refusal(400, "organization_on_hold", request_id="req_1"),
            r"\(organization_on_hold, req_1\).*on hold",
        ),
        (
            refusal(400, opening="You have reached your specified workspace API usage limits."),
            "a spend limit",
        ),
        (refusal(400, opening="Your credit balance is too low"), "too little credit"),
    ],
)
def test_a_fault_of_the_account_is_named_and_not_retried(service, failure, said):
    with pytest.raises(ModelUnusable, match=said) as raised:
        service.claude(failure, chosen()).classify(classifying())
    assert len(service.requests) == 1
    assert "rate limit" not in str(raised.value)
    assert "structured output" not in str(raised.value)


def test_an_unknown_code_is_given_in_place_of_a_guess(service):
    with pytest.raises(ModelError, match=r"HTTP 400 \(a_code_from_next_year\)\.$"):
        service.claude(refusal(400, "a_code_from_next_year")).classify(classifying())


@each_way
def test_a_call_is_tried_three_times_whatever_the_client_or_the_budget_allows(service, kind, classify):
    service.replies = [refusal(529, retry_after_ms="1", request_id="req_011abc")]
    client = service.client(kind, api_key=KEY, max_retries=9)
    with pytest.raises(ModelError, match=r"HTTP 529 \(req_011abc\).*tried 3 times"):
        classify(Claude(client=client, retries=9), classifying())
    assert (len(service.requests), client.max_retries) == (3, 9)


def test_the_calls_of_a_draft_share_its_retries_and_the_next_draft_has_its_own(service, pauses):
    busy = refusal(529)
    claude, spending = service.claude(busy, chosen(), busy, busy, busy, quoted()), Spending()
    claude.classify(classifying(spending=spending))
    with pytest.raises(ModelError, match="no retries left"):
        claude.extract(extracting(spending=spending))
    assert (len(service.requests), spending.retries) == (4, 2)
    assert claude.extract(extracting()).payload == {}


def test_a_refused_token_is_renewed(service, pauses):
    tokens = iter(["old", "new"])
    service.replies = [refusal(401), chosen()]
    client = service.client(credentials=lambda **_: anthropic.AccessToken(next(tokens), None))
    Claude(client=client).classify(classifying())
    assert [request.headers["authorization"] for request in service.requests] == ["Bearer old", "Bearer new"]


def test_the_servers_pause_is_kept(service, pauses):
    service.claude(refusal(429, retry_after="7"), refusal(429, retry_after_ms="250"), chosen()).classify(
        classifying()
    )
    assert pauses == [7, 0.25]


@pytest.mark.parametrize("pause", ["86400", "inf", formatdate(time() + 86_400, usegmt=True)], ids=range(3))
def test_a_pause_past_the_deadline_is_not_waited_for(service, pauses, pause):
    with pytest.raises(ModelError, match=r"HTTP 429.*deadline of 60 s"):
        service.claude(refusal(429, retry_after=pause)).classify(classifying())
    assert (pauses, len(service.requests)) == ([], 1)


@each_way
def test_nothing_is_sent_once_the_drafts_time_is_up(service, kind, classify):
    with pytest.raises(ModelError, match="deadline of 60 s"):
        classify(
            service.claude(chosen(), kind=kind), classifying(spending=Spending(started=monotonic() - 61))
        )
    assert not service.requests


def test_a_call_gets_the_time_that_is_left_or_the_clients_own_limit(service):
    service.claude(chosen(), deadline=500).classify(classifying(spending=Spending(started=monotonic() - 200)))
    Claude(client=service.client(api_key=KEY, timeout=3)).classify(classifying())
    left, own = (request.extensions["timeout"] for request in service.requests)
    assert (left["read"] <= 300, left["connect"], own["read"]) == (True, 5, 3)


# The call that is left behind may be collected, socket and all, during this test.
@pytest.mark.filterwarnings("ignore::ResourceWarning")
@each_way
def test_a_reply_that_trickles_for_ever_ends_at_the_deadline(kind, classify):
    done = Event()

    def trickle(handler):
        with suppress(OSError):
            handler.send_response(200)
            handler.end_headers()
            while not done.wait(0.02):
                handler.wfile.write(b" ")

    with on_loopback(trickle) as address:
        try:
            with pytest.raises(ModelError, match=r"deadline of 0\.5 s"):
                classify(Claude(client=kind(base_url=address, api_key=KEY), deadline=0.5), classifying())
        finally:
            done.set()


@each_way
@pytest.mark.parametrize(
    "failure",
    [
        refusal(401, request_id=KEY),
        refusal(400, f"Quillon {KEY}"),
        refusal(400, opening="You have reached your specified"),
        httpx2.ConnectError(f"Quillon {KEY}"),
        message('{"doc_type": ["Quillon"]}'),
        message("Quillon"),
        message(chosen(), stop_reason="Quillon"),
    ],
)
def test_no_error_or_log_holds_the_key_or_the_request(service, caplog, kind, classify, failure):
    caplog.set_level(logging.DEBUG)
    claude = service.claude(failure, kind=kind, retries=0)
    with pytest.raises(ModelError) as raised:
        classify(claude, classifying())
    error = raised.value
    assert (error.__cause__, error.__context__) == (None, None)
    shown = f"{traceback.format_exception(error)} {pickle.dumps(error)} {claude!r} {caplog.text}"
    assert "Quillon" not in shown
    assert KEY not in shown


def test_the_hosts_own_calls_are_still_logged(service, caplog):
    caplog.set_level(logging.DEBUG)
    service.claude(chosen()).classify(classifying())
    service.client().messages.create(
        model="any", max_tokens=9, messages=[{"role": "user", "content": "Mine"}]
    )
    assert "Mine" in caplog.text
