"""Decide whether there is time and budget for another attempt. Nothing here waits."""

from dataclasses import dataclass
from random import uniform
from time import monotonic

from typewriter.errors import ModelError, ModelUnusable
from typewriter.models.claude.failures import Failure
from typewriter.models.protocol import Spending

_MOST_ATTEMPTS = 3
_FIRST_PAUSE = 0.5  # seconds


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
        """Raises `ModelError` where there are none."""
        if (left := self._left()) <= 0:
            raise self._error(self.too_late().problem)
        return left

    def too_late(self) -> Failure:
        return Failure(f"gave no answer within the draft's deadline of {self.deadline:g} s")

    def pause_after(self, failure: Failure) -> float:
        """The seconds to wait before the next attempt. Raises `ModelError` where there will be none."""
        self.failed += 1
        if not failure.may_pass:
            raise self._error(failure.problem, ModelUnusable if failure.is_lasting else ModelError)
        if self._left() <= 0:
            raise self._error(self.too_late().problem)
        if self.failed == _MOST_ATTEMPTS:
            raise self._error(f"{failure.problem}. It was tried {self.failed} times")
        if self.spending.retries >= self.retries:
            raise self._error(f"{failure.problem}. The draft has no retries left")
        pause = failure.retry_after
        if pause is None or not pause >= 0:  # NaN too
            pause = _FIRST_PAUSE * 2 ** (self.failed - 1) * uniform(0.75, 1)
        if pause >= self._left():
            raise self._error(
                f"{failure.problem}. A retry would pass the draft's deadline of {self.deadline:g} s"
            )
        self.spending.retries += 1
        return pause

    def _left(self) -> float:
        return self.spending.started + self.deadline - monotonic()

    def _error(self, problem: str, kind: type[ModelError] = ModelError) -> ModelError:
        return kind(f"Asked to {self.job}, the model {self.model!r} {problem}.")
