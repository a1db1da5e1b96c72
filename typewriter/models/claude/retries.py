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
    400: "the request was refused; the model may lack structured output, or the effort that was set",
    401: "the credentials were refused",
    402: "the account needs payment",
    403: "the credentials do not permit this",
    404: "check the model's id and the client's base_url",
    413: "the request is too large",
    429: "the rate limit was reached",
    529: "the service is overloaded",
}
_SPEND_LIMIT = "a spend limit was reached, and lasts until it is raised or its period ends"
# What stops every request until a person acts, by the error's code, whatever the status says.
_ACCOUNT_CODES = {
    "enforced_spend_limit_reached": _SPEND_LIMIT,
    "contract_spend_limit_reached": _SPEND_LIMIT,
    "linked_organization_spend_limit_reached": _SPEND_LIMIT,
    "organization_on_hold": "the account is on hold; ask Anthropic's support",
    "cmek_key_disabled": "the workspace's encryption key is disabled",
    "cmek_key_network_blocked": "the workspace's encryption key is blocked by its network's rules",
    "cmek_not_approved": "the workspace's encryption key is not approved",
    "inference_geo_required": "the workspace needs a default inference geo",
}
# These come as a 400 with no code, so only the opening of the message tells them from a bad request.
_ACCOUNT_MESSAGES = {
    "You have reached your specified": _SPEND_LIMIT,
    "Your credit balance is too low": "the account has too little credit",
    "This organization has been disabled": "the account is disabled",
}
# An error in a stream comes after HTTP 200. Its type says which status it would have had.
_STATUS_OF_TYPE = {
    "invalid_request_error": 400,
    "authentication_error": 401,
    "billing_error": 402,
    "permission_error": 403,
    "not_found_error": 404,
    "rate_limit_error": 429,
    "timeout_error": 504,
    "overloaded_error": 529,
}
_ERROR_CODE = re.compile(r"[a-z][a-z0-9_]{0,59}")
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
    if error.response.is_success:
        status, problem = _STATUS_OF_TYPE.get(str(error.type), 500), "broke off its reply with an error"
    shapes = ((_ERROR_CODE, error.error_code), (_REQUEST_ID, error.request_id))
    if names := [name for shape, name in shapes if name and shape.fullmatch(name)]:
        problem += f" ({', '.join(names)})"
    if fault := _account_fault(error):
        return Failure(f"{problem}: {fault}", is_lasting=True)
    # The advice for a 400 is a guess, where a code names the cause.
    if status in _ADVICE and not (status == 400 and error.error_code):
        problem += f": {_ADVICE[status]}"
    # The SDK drops a token that was refused, and the next attempt fetches a new one.
    usually = status in _PASSING or status >= 500 or (status == 401 and renews_token)
    may_pass = {"true": True, "false": False}.get(headers.get("x-should-retry", ""), usually)
    return Failure(problem, may_pass, _retry_after(headers), is_lasting=status in _LASTING)


def _account_fault(error: "APIStatusError") -> str | None:
    if error.error_code:
        return _ACCOUNT_CODES.get(error.error_code)
    said = str(error.api_message)
    return next((fault for opening, fault in _ACCOUNT_MESSAGES.items() if said.startswith(opening)), None)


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
