"""Clients, threads, event loops and processes."""

import asyncio
import json
import os
import pickle
import re
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from threading import Barrier

import anthropic
import pytest

from tests.claude.service import (
    JOBS,
    KEY,
    answer_with,
    chosen,
    classifying,
    extracting,
    item,
    on_loopback,
    quoted,
)
from typewriter import ModelError
from typewriter.models import Claude


@pytest.fixture
def keys_seen(monkeypatch):
    """Points the default client at a server of our own, which records each request's key."""
    keys = []

    def respond(handler):
        keys.append(handler.headers["authorization"].removeprefix("Bearer "))
        answer_with(handler, chosen())

    with on_loopback(respond) as address:
        monkeypatch.setenv("ANTHROPIC_BASE_URL", address)
        yield keys


@pytest.mark.parametrize("job", JOBS)
@pytest.mark.parametrize("kind", [anthropic.Anthropic, anthropic.AsyncAnthropic])
def test_async_sends_and_answers_the_same_with_either_client(service, job, kind):
    task, answer = JOBS[job]
    expected = getattr(service.claude(answer), job)(task())
    assert asyncio.run(getattr(service.claude(answer, kind=kind), f"a{job}")(task())) == expected
    assert service.bodies[0] == service.bodies[1]


def test_a_blocking_call_with_an_async_client_says_what_to_do(service):
    with pytest.raises(ModelError, match=r"async client: use adraft\(\)"):
        service.claude(chosen(), kind=anthropic.AsyncAnthropic).classify(classifying())
    assert not service.requests


def test_a_blocking_call_works_inside_a_running_loop(service):
    async def main():
        return service.claude(chosen()).classify(classifying())

    assert asyncio.run(main()).doc_type == "event_order"


def test_cancelling_reaches_an_async_clients_request(service):
    async def main():
        arrived, cancelled = asyncio.Event(), []

        async def hang(_):
            arrived.set()
            try:
                await asyncio.Event().wait()
            finally:
                cancelled.append(True)

        call = asyncio.create_task(
            service.claude(hang, kind=anthropic.AsyncAnthropic).aclassify(classifying())
        )
        await arrived.wait()
        call.cancel()
        with pytest.raises(asyncio.CancelledError):
            await call
        return cancelled

    assert asyncio.run(main()) == [True]


@pytest.mark.parametrize("way", ["threads", "tasks"])
def test_calls_at_once_share_one_client_and_nothing_else(service, way):
    tasks, made = [extracting(f"Guest{number}") for number in range(40)], []
    all_in_flight = Barrier(len(tasks))

    def echo(request):
        all_in_flight.wait(50)
        return quoted(item("/customer", re.search(r"Guest\d+", request.content.decode())[0]))

    async def gathered():
        return await asyncio.gather(*map(claude.aextract, tasks))

    service.replies = [echo]
    claude = Claude(client=lambda: made.append(1) or service.client())
    with ThreadPoolExecutor(len(tasks)) as pool:
        answers = list(pool.map(claude.extract, tasks)) if way == "threads" else asyncio.run(gathered())
    assert [answer.payload["customer"].text for answer in answers] == [task.text for task in tasks]
    assert (made, {task.spending.output_tokens for task in tasks}) == ([1], {5})


@pytest.mark.parametrize(
    ("kind", "options", "path"),
    [
        (anthropic.AnthropicBedrock, {"api_key": KEY, "aws_region": "us-east-1"}, "/model/their-id/invoke"),
        (
            anthropic.AnthropicVertex,
            {"access_token": KEY, "region": "global", "project_id": "ours"},
            "/projects/ours/locations/global/publishers/anthropic/models/their-id:rawPredict",
        ),
    ],
)
def test_a_clouds_client_and_model_id(service, kind, options, path):
    service.replies = [chosen()]
    claude = Claude("their-id", client=service.client(kind, **options))
    assert (claude.classify(classifying()).doc_type, claude.name) == ("event_order", "their-id")
    [request] = service.requests
    assert (request.url.path, request.headers["authorization"]) == (path, f"Bearer {KEY}")
    assert "output_config" in json.loads(request.content)


def test_the_default_client_follows_the_environment_and_serves_any_loop(keys_seen, monkeypatch):
    claude = Claude()
    with pytest.raises(ModelError, match="no credentials: set ANTHROPIC_API_KEY"):
        claude.classify(classifying())
    for key in ("first", "second"):
        monkeypatch.setenv("ANTHROPIC_API_KEY", key)
        claude.classify(classifying())
        asyncio.run(claude.aclassify(classifying()))
    assert keys_seen == ["first", "first", "second", "second"]


def test_a_missing_profile_is_named_as_the_cause(keys_seen, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_PROFILE", "absent")
    with pytest.raises(ModelError, match="ANTHROPIC_PROFILE"):
        Claude().classify(classifying())
    assert not keys_seen


def test_it_pickles_after_use_with_its_settings_and_without_the_key(keys_seen, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    claude = Claude("claude-sonnet-5-6", earlier_context_texts=0)
    claude.classify(classifying())
    assert KEY.encode() not in pickle.dumps(claude)
    copy = pickle.loads(pickle.dumps(claude))
    assert copy.name == "claude-sonnet-5-6"
    assert copy.classify(classifying(context=("One", "Two"))).context_cut


def test_a_function_takes_its_client_to_another_process(keys_seen):
    claude = Claude(client=partial(anthropic.Anthropic, api_key="theirs"))
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert pool.submit(type_according_to, claude).result() == "event_order"
    assert keys_seen == ["theirs"]


def type_according_to(claude):
    return claude.classify(classifying()).doc_type


def test_a_forked_child_makes_its_own_client(service, monkeypatch):
    made, service.replies = [], [chosen()]
    claude = Claude(client=lambda: made.append(1) or service.client())
    claude.classify(classifying())
    monkeypatch.setattr(os, "getpid", lambda: -1)
    claude.classify(classifying())
    assert len(made) == 2


def test_a_ready_made_client_refuses_to_pickle_and_says_what_does(service):
    with pytest.raises(TypeError, match="a function that makes one"):
        pickle.dumps(service.claude(chosen()))


@pytest.mark.parametrize(
    ("make", "said"), [(dict, "returned dict"), (lambda: 1 / 0, "raised ZeroDivisionError")]
)
def test_a_function_that_makes_no_client(make, said):
    with pytest.raises(ModelError, match=said):
        Claude(client=make).classify(classifying())


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("model", value) for value in ("", None, f"sk-ant-{KEY}")),
        *(("deadline", value) for value in (0, float("nan"), float("inf"), "60", None)),
        *(("retries", value) for value in (-1, 1.5, True)),
        ("client", KEY),
        ("max_tokens", 0),
        *(("effort", value) for value in ("", "hard", 3, KEY)),
        ("last_context_characters", -1),
        ("earlier_context_characters", None),
        ("earlier_context_texts", "3"),
    ],
)
def test_a_bad_setting_is_refused_by_name(name, value):
    with pytest.raises((TypeError, ValueError), match=f"^{name} must") as raised:
        Claude(**{name: value})
    assert KEY not in str(raised.value)


def test_the_sdk_is_not_imported_until_a_call_is_made():
    code = "import sys; from typewriter.models import Claude; Claude(); print('anthropic' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_an_earlier_pickle_loads_with_its_settings():
    stored = pickle.loads(Path(__file__).with_name("claude-1.pickle").read_bytes())
    fresh = Claude("my-model", last_context_characters=7)
    assert vars(stored).keys() == vars(fresh).keys()
    assert (stored.name, stored._window) == (fresh.name, fresh._window)
