"""The only place where a model is called.

The pipeline is a generator that does no I/O. It yields each `Call` that it needs, and is sent the answer or
thrown the error, so `run` and `arun` drive the very same steps.
"""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import NamedTuple, TypeVar

from typewriter.errors import ModelError, TypewriterError
from typewriter.models.answers import Classification, Extraction, Revision, Verdict
from typewriter.models.protocol import Judge, Model, Reviser, Spending, Task
from typewriter.results import Usage
from typewriter.support.tracing import note, span

_Outcome = TypeVar("_Outcome")
_Answer = TypeVar("_Answer", Classification, Extraction, Revision, Verdict)


class Call(NamedTuple):
    model: Model | Judge | Reviser
    method: str
    task: Task


Steps = Generator[Call, object, _Outcome]


@dataclass(slots=True)
class Meter:
    """Asks the models for one draft, and counts what that costs."""

    calls: int = 0
    context_cut: bool = False  # whether any model saw only part of `context`
    spending: Spending = field(default_factory=Spending)
    started: float = field(default_factory=perf_counter)

    def ask(self, call: Call, expected: type[_Answer]) -> Steps[_Answer]:
        self.calls += 1
        answer = yield call
        if not isinstance(answer, expected):
            raise ModelError(
                f"The model {name_of(call.model)!r} answered {call.method}() with {type(answer).__name__}; "
                f"it must return a typewriter.models.{expected.__name__}."
            )
        self.context_cut |= bool(answer.context_cut)
        return answer

    def usage(self) -> Usage:
        return Usage(
            calls=self.calls,
            input_tokens=self.spending.input_tokens,
            output_tokens=self.spending.output_tokens,
            seconds=round(perf_counter() - self.started, 6),
        )


def run(steps: Steps[_Outcome]) -> _Outcome:
    """Drive the steps to their end, waiting for each call."""
    step = _advance(steps, None)
    while isinstance(step, Call):
        step = _advance(steps, _answer(step))
    return step


async def arun(steps: Steps[_Outcome]) -> _Outcome:
    """Drive the steps without holding up the loop: all but a model's own async methods run in a thread."""
    from asyncio import to_thread  # Slow to import, and only a program that has it loaded gets here.

    step = await to_thread(_advance, steps, None)
    while isinstance(step, Call):
        has_async_twin = hasattr(step.model, f"a{step.method}")
        answer = await (_async_answer(step) if has_async_twin else to_thread(_answer, step))
        step = await to_thread(_advance, steps, answer)
    return step


def name_of(model: Model | Judge | Reviser) -> str:
    """What a draft records as its maker: the model's `name`, or else its class's in lower case."""
    name = getattr(model, "name", None)
    return name if isinstance(name, str) else type(model).__name__.lower()


def _advance(steps: Steps[_Outcome], answer: object) -> Call | _Outcome:
    try:
        return steps.throw(answer) if isinstance(answer, TypewriterError) else steps.send(answer)
    except StopIteration as finished:
        outcome: _Outcome = finished.value
        return outcome


def _answer(call: Call) -> object:
    try:
        with _traced(call):
            return getattr(call.model, call.method)(call.task)
    except Exception as error:
        return _as_ours(error, call)


async def _async_answer(call: Call) -> object:
    try:
        with _traced(call):
            return await getattr(call.model, f"a{call.method}")(call.task)
    except Exception as error:
        return _as_ours(error, call)


@contextmanager
def _traced(call: Call) -> Iterator[None]:
    """The span of a call, with what the call alone has spent, even if it fails."""
    with span(f"model.{call.method}") as current:
        if current is None:
            yield
            return
        spending, before = call.task.spending, replace(call.task.spending)
        try:
            yield
        finally:
            spent = {
                "input_tokens": spending.input_tokens - before.input_tokens,
                "output_tokens": spending.output_tokens - before.output_tokens,
                "retries": spending.retries - before.retries,
            }
            note(current, {"model": name_of(call.model), **spent})


def _as_ours(error: Exception, call: Call) -> TypewriterError:
    if isinstance(error, TypewriterError):
        return error
    # Only the error's class is named, because its message may hold a prompt or a key.
    ours = ModelError(f"The model {name_of(call.model)!r} raised {type(error).__name__} in {call.method}().")
    ours.__cause__ = error
    return ours
