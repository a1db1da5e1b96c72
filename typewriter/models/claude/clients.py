"""Holders of the SDK client, which cannot be pickled and must not be shared with a forked child."""

import os
from collections.abc import Callable
from threading import Lock
from typing import Any

# The SDK's clients share no public base class: Bedrock's and Vertex's are not instances of `Anthropic`.
Client = Any


def is_async(client: Client) -> bool:
    return hasattr(client, "__aenter__")


def client_source(client: object) -> "GivenClient | MadeClient":
    """The holder for what was given as `client=`: nothing, a client, or a function that makes one."""
    if client is None:
        return MadeClient(_default_client)
    if _is_client(client):
        return GivenClient(client)
    if callable(client):
        return MadeClient(client)
    # Its class alone is named, since a string here is most likely a key.
    raise TypeError(
        f"client must be an anthropic SDK client, or a function that makes one, not {type(client).__name__}."
    )


class NotAClient(TypeError):
    """Raised where a `client=` function returns something other than a client."""


class GivenClient:
    """Holds a client that the caller made."""

    def __init__(self, client: Client) -> None:
        self._client = _without_retries(client)

    def ready(self) -> Client:
        return self._client

    get = ready

    def __reduce__(self) -> str:
        # Leaving it out would send the copy's requests to the default host.
        raise TypeError(
            "An SDK client cannot be pickled. Give Claude a function that makes one instead, such as "
            'client=functools.partial(anthropic.AnthropicBedrock, aws_region="us-east-1").'
        )


class MadeClient:
    """Makes a client on first use in each process, and again when the SDK's settings have changed."""

    def __init__(self, make: Callable[[], Client]) -> None:
        self._make = make
        # By process id, because a child may inherit a lock that is held.
        self._locks: dict[int, Lock] = {}
        self._made: dict[int, tuple[dict[str, str], Client]] = {}

    def ready(self) -> Client | None:
        """The client, if this process has made one with the current settings."""
        settings, client = self._made.get(os.getpid(), (None, None))
        return client if settings == _settings() else None

    def get(self) -> Client:
        """The client. The first call is slow, since it imports the SDK."""
        with self._locks.setdefault(os.getpid(), Lock()):
            if (client := self.ready()) is None:
                settings, made = _settings(), self._make()
                if not _is_client(made):
                    raise NotAClient(
                        f"has a client= function that returned {type(made).__name__}, not a client"
                    )
                client = _without_retries(made)
                self._made[os.getpid()] = settings, client
            return client

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._make,)


def _default_client() -> Client:
    import anthropic

    return anthropic.Anthropic()


def _settings() -> dict[str, str]:
    return {name: value for name, value in os.environ.copy().items() if name.startswith("ANTHROPIC_")}


def _is_client(client: object) -> bool:
    return not isinstance(client, type) and hasattr(client, "messages") and hasattr(client, "with_options")


def _without_retries(client: Client) -> Client:
    """A copy of the client that never retries, since its retries would ignore the draft's budget."""
    return client.with_options(max_retries=0)
