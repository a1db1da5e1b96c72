"""OpenTelemetry spans, where the host has set up a tracer provider. Otherwise nothing is imported.

A span holds only what the library or the host has named: types, statuses, codes, models and counts. Paths and
the messages of errors stay out, since either may quote a request.
"""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import wraps
from inspect import iscoroutinefunction
from typing import TYPE_CHECKING, Any, TypeVar, cast

if TYPE_CHECKING:
    from opentelemetry.trace import Span, Tracer

Facts = Mapping[str, str | int | bool | list[str] | None]

_Function = TypeVar("_Function", bound=Callable[..., Any])
_UNTRACED = nullcontext()


def span(name: str) -> AbstractContextManager["Span | None"]:
    """The current span for a block, or None where nothing is traced.

    The block must not yield: each step of a generator may run in another thread's context.
    """
    tracer = _tracer()
    return _UNTRACED if tracer is None else _current(tracer, f"typewriter.{name}")


def traced(name: str, facts_of: Callable[[Any], Facts] | None = None) -> Callable[[_Function], _Function]:
    """Make each call of a function a span, with the facts of its result."""

    def decorate(function: _Function) -> _Function:
        def noted(current: "Span | None", result: object) -> object:
            if current and facts_of:
                note(current, facts_of(result))
            return result

        def call(*arguments: Any, **options: Any) -> object:
            with span(name) as current:
                return noted(current, function(*arguments, **options))

        async def acall(*arguments: Any, **options: Any) -> object:
            with span(name) as current:
                return noted(current, await function(*arguments, **options))

        return cast(_Function, wraps(function)(acall if iscoroutinefunction(function) else call))

    return decorate


def note(current: "Span", facts: Facts) -> None:
    """Put the facts that are known on a span."""
    current.set_attributes({f"typewriter.{name}": fact for name, fact in facts.items() if fact is not None})


def _tracer() -> "Tracer | None":
    if (trace := sys.modules.get("opentelemetry.trace")) is None:
        return None
    try:
        provider = trace.get_tracer_provider()
    except Exception:  # Another thread is still importing it, or the environment names no real provider.
        return None
    # Other libraries import the API too, so only a provider shows that the host wants spans.
    if isinstance(provider, trace.ProxyTracerProvider | trace.NoOpTracerProvider):
        return None
    return cast("Tracer", provider.get_tracer("typewriter"))


@contextmanager
def _current(tracer: "Tracer", name: str) -> Iterator["Span"]:
    from opentelemetry.trace import StatusCode

    with tracer.start_as_current_span(name, record_exception=False, set_status_on_exception=False) as current:
        try:
            yield current
        except Exception as error:
            current.set_attribute("error.type", type(error).__name__)
            current.set_status(StatusCode.ERROR)
            raise
