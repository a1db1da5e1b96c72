"""Why a call failed, and whether and when to try it again. Nothing here waits."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from json import JSONDecodeError
from random import uniform
from time import monotonic, time
from typing import TYPE_CHECKING

from typewriter.errors import ModelError, ModelUnusable
from typewriter.models.llm.model import call_error
from typewriter.models.protocol import Spending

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

_MOST_ATTEMPTS = 3
_FIRST_PAUSE = 0.5  # seconds


@dataclass(frozen=True, slots=True)
class Failure:
    """Why one attempt gave no reply."""

    problem: str  # completes a sentence whose subject is the model
    may_pass: bool = False  # whether another attempt could succeed
    retry_after: float | None = None  # seconds, where the server said
    is_lasting: bool = False  # whether every other request would fail too


def failure_from(error: Exception, *, renews_token: bool = False) -> Failure:
    """An SDK error in plain words. The error holds the key and the prompt, so it goes no further."""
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
    """The failure for an HTTP error, without the server's wording, which may repeat the prompt."""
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


@dataclass(slots=True, kw_only=True)
class Attempts:
    """The attempts at one call, within what is left of its draft's deadline and retries."""

    job: str
    model: str
    deadline: float
    retries: int
    spending: Spending
    failed: int = 0

    def seconds_left(self) -> float:
        """The seconds until the deadline. Raises `ModelError` once it has passed."""
        if (left := self._left()) <= 0:
            raise self.error(self.too_late().problem)
        return left

    def too_late(self) -> Failure:
        return Failure(f"gave no answer within the draft's deadline of {self.deadline:g} s")

    def pause_after(self, failure: Failure) -> float:
        """The seconds to wait before the next attempt. Raises `ModelError` where there will be none."""
        self.failed += 1
        if not failure.may_pass:
            raise self.error(failure.problem, ModelUnusable if failure.is_lasting else ModelError)
        if self._left() <= 0:
            raise self.error(self.too_late().problem)
        if self.failed == _MOST_ATTEMPTS:
            raise self.error(f"{failure.problem}. It was tried {self.failed} times")
        if self.spending.retries >= self.retries:
            raise self.error(f"{failure.problem}. The draft has no retries left")
        pause = failure.retry_after
        if pause is None or not pause >= 0:  # NaN too
            pause = _FIRST_PAUSE * 2 ** (self.failed - 1) * uniform(0.75, 1)
        if pause >= self._left():
            raise self.error(
                f"{failure.problem}. A retry would pass the draft's deadline of {self.deadline:g} s"
            )
        self.spending.retries += 1
        return pause

    def error(self, problem: str, kind: type[ModelError] = ModelError) -> ModelError:
        return call_error(self.job, self.model, problem, kind)

    def _left(self) -> float:
        return self.spending.started + self.deadline - monotonic()
