"""The only place where a model is called.

The pipeline is a generator that does no I/O. It yields each `Call` that it needs, and is sent the answer or
thrown the `ModelError`, so any loop can drive it.
"""

from collections.abc import Generator
from dataclasses import dataclass, field
from time import perf_counter
from typing import TypeVar

from typewriter.answers import Classification, Extraction
from typewriter.errors import ModelError, TypewriterError
from typewriter.models.protocol import ClassifyTask, ExtractTask, Model
from typewriter.results import Usage

_Outcome = TypeVar("_Outcome")


@dataclass(frozen=True, slots=True)
class Call:
    model: Model
    method: str
    task: ClassifyTask | ExtractTask


Steps = Generator[Call, object, _Outcome]


@dataclass(slots=True)
class Meter:
    """Asks the models for one draft, and counts what that costs."""

    calls: int = 0
    started: float = field(default_factory=perf_counter)

    def ask(self, call: Call, expected: type[_Outcome]) -> Steps[_Outcome]:
        self.calls += 1
        answer = yield call
        if not isinstance(answer, expected):
            raise ModelError(
                f"The model {name_of(call.model)!r} answered {call.method}() with {type(answer).__name__}; "
                f"it must return a typewriter.models.{expected.__name__}."
            )
        return answer

    def classify(self, model: Model, task: ClassifyTask) -> Steps[Classification]:
        return self.ask(Call(model, "classify", task), Classification)

    def extract(self, model: Model, task: ExtractTask) -> Steps[Extraction]:
        return self.ask(Call(model, "extract", task), Extraction)

    def usage(self) -> Usage:
        return Usage(calls=self.calls, seconds=round(perf_counter() - self.started, 6))


def run(steps: Steps[_Outcome]) -> _Outcome:
    """Drive the steps to their end, waiting for each call."""
    try:
        call = next(steps)
        while True:
            try:
                answer = _answer(call)
            except ModelError as error:
                call = steps.throw(error)
            else:
                call = steps.send(answer)
    except StopIteration as finished:
        outcome: _Outcome = finished.value
        return outcome


def name_of(model: Model) -> str:
    """What a draft records as its maker: the model's `name`, or else its class's in lower case."""
    name = getattr(model, "name", None)
    return name if isinstance(name, str) else type(model).__name__.lower()


def _answer(call: Call) -> object:
    try:
        return getattr(call.model, call.method)(call.task)
    except TypewriterError:
        raise
    except Exception as error:
        # Only the error's class is named, because its message may hold a prompt or a key.
        raise ModelError(
            f"The model {name_of(call.model)!r} raised {type(error).__name__} in {call.method}()."
        ) from error
