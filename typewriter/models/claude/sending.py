"""Send a call until it is answered or `Attempts` gives up.

The SDK's timeout is for each read, so a reply that trickles in would outlast it. Blocking work therefore
runs in a thread of its own, which can be left behind at the deadline. That also keeps it off an event loop.
"""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextvars import copy_context
from threading import Thread
from time import sleep
from typing import Any

from typewriter.models.claude.attempts import Attempts
from typewriter.models.claude.clients import Client, GivenClient, MadeClient, NotAClient, is_async
from typewriter.models.claude.failures import Failure, failure_from
from typewriter.models.claude.quiet import unlogged

_NEEDS_A_LOOP = Failure("has an async client: use adraft(), or give it a sync client, which serves both")


def send(source: GivenClient | MadeClient, parameters: dict[str, Any], attempts: Attempts) -> object:
    def attempt() -> object:
        seconds = attempts.seconds_left()
        client = source.ready() or _in_thread(_client_of, source).result(seconds)
        if isinstance(client, Failure):
            return client
        if is_async(client):
            return _NEEDS_A_LOOP
        seconds = attempts.seconds_left()
        return _in_thread(_create, client, parameters, seconds).result(seconds)

    while True:
        try:
            outcome = attempt()
        except TimeoutError:
            outcome = attempts.too_late()
        if not isinstance(outcome, Failure):
            return outcome
        sleep(attempts.pause_after(outcome))


async def asend(source: GivenClient | MadeClient, parameters: dict[str, Any], attempts: Attempts) -> object:
    async def attempt() -> object:
        client = source.ready() or await _off_the_loop(_client_of, source)
        if isinstance(client, Failure):
            return client
        if is_async(client):
            return await _acreate(client, parameters, attempts.seconds_left())
        return await _off_the_loop(_create, client, parameters, attempts.seconds_left())

    while True:
        try:
            async with asyncio.timeout(attempts.seconds_left()):
                outcome = await attempt()
        except TimeoutError:
            outcome = attempts.too_late()
        if not isinstance(outcome, Failure):
            return outcome
        await asyncio.sleep(attempts.pause_after(outcome))


def _client_of(source: GivenClient | MadeClient) -> Client | Failure:
    try:
        return source.get()
    except NotAClient as error:
        return Failure(str(error))
    except Exception as error:
        return failure_from(error)


def _create(client: Client, parameters: dict[str, Any], seconds: float) -> object:
    try:
        with unlogged():
            return client.messages.create(**parameters, timeout=_timeout(client, seconds))
    except Exception as error:
        return failure_from(error, renews_token=_renews_token(client))


async def _acreate(client: Client, parameters: dict[str, Any], seconds: float) -> object:
    try:
        with unlogged():
            return await client.messages.create(**parameters, timeout=_timeout(client, seconds))
    except Exception as error:
        return failure_from(error, renews_token=_renews_token(client))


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
    """Not a pool's thread: a pool would queue calls behind stalled ones, and wait for them at exit."""
    future: Future[object] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work(*arguments))
        except BaseException as error:
            future.set_exception(error)

    Thread(target=copy_context().run, args=(run,), name="typewriter-claude", daemon=True).start()
    return future
