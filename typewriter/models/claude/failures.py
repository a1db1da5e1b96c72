"""Reduce an SDK error to plain words. It holds the key and the prompt, so it goes no further."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from json import JSONDecodeError
from time import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from anthropic import APIStatusError

_PASSING = (408, 409, 429)
_LASTING = (401, 402, 403, 404)
_ADVICE = {
    400: "the request was refused; the model may lack structured output, or the account may lack credit",
    401: "the credentials were refused",
    402: "the account needs payment",
    403: "the credentials do not permit this",
    404: "check the model's id and the client's base_url",
    413: "the request is too large",
    429: "the rate limit was reached",
    529: "the service is overloaded",
}
_REQUEST_ID = re.compile(r"req_[A-Za-z0-9]{1,60}")


@dataclass(frozen=True, slots=True)
class Failure:
    problem: str  # follows "the model"
    may_pass: bool = False  # whether another attempt could succeed
    retry_after: float | None = None  # seconds, where the server said
    is_lasting: bool = False  # whether every other request would fail too


def failure_from(error: Exception, *, renews_token: bool = False) -> Failure:
    import anthropic

    if isinstance(error, anthropic.APIStatusError):
        return _refusal(error, renews_token)
    if isinstance(error, anthropic.APITimeoutError):
        return Failure("timed out", may_pass=True)
    if isinstance(error, anthropic.APIConnectionError):
        return Failure("could not be reached", may_pass=True)
    if isinstance(error, anthropic.CredentialsError):
        return Failure(
            "could not load its credentials: check ANTHROPIC_PROFILE, or set ANTHROPIC_API_KEY",
            is_lasting=True,
        )
    # The SDK has no class for this one.
    if isinstance(error, TypeError) and "authentication method" in str(error):
        return Failure("has no credentials: set ANTHROPIC_API_KEY, or give Claude a client=", is_lasting=True)
    if isinstance(error, JSONDecodeError):
        return Failure("sent a reply that is not JSON")
    return Failure(
        f"could not be called: its client raised {type(error).__name__}",
        isinstance(error, anthropic.RetryableError),
    )


def _refusal(error: "APIStatusError", renews_token: bool) -> Failure:
    """The server's own wording is left out, since it may repeat the prompt."""
    status, headers = error.status_code, error.response.headers
    problem = f"answered HTTP {status}"
    if _REQUEST_ID.fullmatch(error.request_id or ""):
        problem += f" ({error.request_id})"
    if status in _ADVICE:
        problem += f": {_ADVICE[status]}"
    # The SDK drops a token that was refused, and the next attempt fetches a new one.
    usually = status in _PASSING or status >= 500 or (status == 401 and renews_token)
    may_pass = {"true": True, "false": False}.get(headers.get("x-should-retry", ""), usually)
    return Failure(problem, may_pass, _retry_after(headers), is_lasting=status in _LASTING)


def _retry_after(headers: Mapping[str, str]) -> float | None:
    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError, OverflowError):
        return parsedate_to_datetime(headers["retry-after"]).timestamp() - time()
    return None
