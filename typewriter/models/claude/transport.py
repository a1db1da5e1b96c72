"""Calls to the Messages API: the request, its attempts, and the text of the reply.

The SDK's timeout is for each read, so a reply that trickles in would outlast it. Blocking work therefore
runs in a thread of its own, which can be left behind at the deadline. That also keeps it off an event loop.
"""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from threading import Thread
from time import monotonic, sleep
from typing import Any

from typewriter.models.claude.clients import Client, GivenClient, MadeClient, NotAClient, is_async
from typewriter.models.claude.retries import Attempts, Failure, failure_from
from typewriter.models.llm.questions import Prompt

_NEEDS_A_LOOP = Failure("has an async client: use adraft(), or give it a sync client, which serves both")
_BROKEN_OFF = Failure("broke off its reply", may_pass=True)

# A reply that may be longer is streamed, since a network may drop a connection that stays silent for
# minutes. It is the SDK's own bound: what it expects a model to write in ten minutes.
_MOST_TOKENS_UNSTREAMED = 21_333

_INPUT_COUNTS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
_UNFINISHED = {
    "max_tokens": "was cut off at its limit of output tokens (see max_tokens=)",
    "model_context_window_exceeded": "was cut off at the end of its context window",
    "refusal": "refused to answer",
    "schema_enforcement_failed": "could not keep to the shape that it was asked for",
}

_is_our_call = ContextVar("is_our_call", default=False)


def request_for(prompt: Prompt, model: str, max_tokens: int | None, effort: str | None) -> dict[str, Any]:
    """The arguments of `messages.create`. Only the message varies, so all before it can be cached."""
    output = {"format": {"type": "json_schema", "schema": prompt.reply_schema}}
    return {
        "model": model,
        "max_tokens": max_tokens or prompt.max_tokens,
        "system": [{"type": "text", "text": prompt.system, "cache_control": {"type": "ephemeral"}}],
        "messages": [{"role": "user", "content": prompt.user}],
        "output_config": {**output, "effort": effort} if effort else output,
    }


def send(source: GivenClient | MadeClient, request: dict[str, Any], attempts: Attempts) -> str:
    """The text of the reply, after as many attempts as are allowed. Raises `ModelError` if there is none."""

    def attempt() -> object:
        seconds = attempts.seconds_left()
        client = source.ready() or _in_thread(_client_of, source).result(seconds)
        if isinstance(client, Failure):
            return client
        if is_async(client):
            return _NEEDS_A_LOOP
        seconds = attempts.seconds_left()
        return _in_thread(_create, client, request, seconds).result(seconds)

    while True:
        try:
            outcome = attempt()
        except TimeoutError:
            outcome = attempts.too_late()
        if not isinstance(outcome, Failure):
            return _text_of(outcome, attempts)
        sleep(attempts.pause_after(outcome))


async def asend(source: GivenClient | MadeClient, request: dict[str, Any], attempts: Attempts) -> str:
    """The text of the reply, as from `send`, without blocking the event loop."""

    async def attempt() -> object:
        client = source.ready() or await _off_the_loop(_client_of, source)
        if isinstance(client, Failure):
            return client
        if is_async(client):
            return await _acreate(client, request, attempts.seconds_left())
        return await _off_the_loop(_create, client, request, attempts.seconds_left())

    while True:
        try:
            async with asyncio.timeout(attempts.seconds_left()):
                outcome = await attempt()
        except TimeoutError:
            outcome = attempts.too_late()
        if not isinstance(outcome, Failure):
            return _text_of(outcome, attempts)
        await asyncio.sleep(attempts.pause_after(outcome))


def _text_of(reply: object, attempts: Attempts) -> str:
    """The text of a reply, if it is whole. Its tokens count either way.

    The SDK validates none of it, so it may be anything that a server or a proxy sent.
    """
    usage = getattr(reply, "usage", None)
    attempts.spending.input_tokens += sum(_tokens(usage, name) for name in _INPUT_COUNTS)
    attempts.spending.output_tokens += _tokens(usage, "output_tokens")

    blocks, stop = getattr(reply, "content", None), getattr(reply, "stop_reason", None)
    if not isinstance(blocks, list):
        raise attempts.error("sent a reply that is not a message (check the client's base_url)")
    if stop != "end_turn":
        raise attempts.error(_UNFINISHED.get(str(stop), "stopped before its answer was complete"))
    texts = (getattr(block, "text", None) for block in blocks if getattr(block, "type", None) == "text")
    return "".join(text for text in texts if isinstance(text, str))


def _tokens(usage: object, name: str) -> int:
    tokens = getattr(usage, name, None)
    return tokens if type(tokens) is int and tokens > 0 else 0


def _client_of(source: GivenClient | MadeClient) -> Client | Failure:
    try:
        return source.get()
    except NotAClient as error:
        return Failure(str(error))
    except Exception as error:
        return failure_from(error)


def _create(client: Client, request: dict[str, Any], seconds: float) -> object:
    try:
        with _unlogged():
            timeout, deadline = _timeout(client, seconds), monotonic() + seconds
            if request["max_tokens"] <= _MOST_TOKENS_UNSTREAMED:
                return client.messages.create(**request, timeout=timeout)
            with client.messages.stream(**request, timeout=timeout) as stream:
                return _streamed(stream, deadline)
    except Exception as error:
        return failure_from(error, renews_token=_renews_token(client))


async def _acreate(client: Client, request: dict[str, Any], seconds: float) -> object:
    try:
        with _unlogged():
            timeout = _timeout(client, seconds)
            if request["max_tokens"] <= _MOST_TOKENS_UNSTREAMED:
                return await client.messages.create(**request, timeout=timeout)
            async with client.messages.stream(**request, timeout=timeout) as stream:
                return await _astreamed(stream)
    except Exception as error:
        return failure_from(error, renews_token=_renews_token(client))


def _streamed(stream: Any, deadline: float) -> object:
    """The message that a stream adds up to. Nobody waits for it past the deadline, so it is dropped then."""
    if _came_whole(stream):
        return _message_from(stream.response.read())
    outcome: object = _BROKEN_OFF
    for event in stream:
        if monotonic() > deadline:
            break
        if event.type == "message_stop":
            outcome = stream.current_message_snapshot
    return outcome


async def _astreamed(stream: Any) -> object:
    if _came_whole(stream):
        return _message_from(await stream.response.aread())
    outcome: object = _BROKEN_OFF
    async for event in stream:
        if event.type == "message_stop":
            outcome = stream.current_message_snapshot
    return outcome


def _came_whole(stream: Any) -> bool:
    """Whether the server sent one message in place of events, as a gateway that cannot stream does."""
    return bool(stream.response.headers.get("content-type", "").startswith("application/json"))


def _message_from(body: bytes) -> object:
    from anthropic.types import Message

    members = json.loads(body)
    return Message.construct(**members) if isinstance(members, dict) else members


def _timeout(client: Client, seconds: float) -> object:
    """The client's own limits, each cut to the time that is left."""
    from anthropic import Timeout

    own = Timeout(client.timeout).as_dict()
    return Timeout(**{step: min(limit or seconds, seconds) for step, limit in own.items()})


def _renews_token(client: Client) -> bool:
    return getattr(client, "credentials", None) is not None


def _off_the_loop(work: Callable[..., object], *arguments: object) -> Awaitable[object]:
    return asyncio.wrap_future(_in_thread(work, *arguments))


def _in_thread(work: Callable[..., object], *arguments: object) -> Future[object]:
    """The future of work begun in a new daemon thread.

    A pool would queue calls behind stalled ones, and wait for them at exit.
    """
    future: Future[object] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work(*arguments))
        except BaseException as error:
            future.set_exception(error)

    Thread(target=copy_context().run, args=(run,), name="typewriter-claude", daemon=True).start()
    return future


@contextmanager
def _unlogged() -> Iterator[None]:
    """Drops the SDK's debug records, which show the whole prompt, in this thread or task alone."""
    token = _is_our_call.set(True)
    try:
        yield
    finally:
        _is_our_call.reset(token)


def _may_be_logged(closed_object: logging.LogRecord) -> bool:
    return closed_object.levelno > logging.DEBUG or not _is_our_call.get()


logging.getLogger("anthropic._base_client").addFilter(_may_be_logged)
