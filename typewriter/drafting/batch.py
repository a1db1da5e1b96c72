"""Draft a stream of requests on an executor: in order, in bounded memory, and past any that fail."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from itertools import islice
from time import perf_counter
from typing import Any, Generic, TypeVar
from uuid import UUID, uuid4

from typewriter.drafting import messages
from typewriter.errors import InputTooLarge, ModelError, TypewriterError, UnknownLocale
from typewriter.results import Draft, Issue
from typewriter.text.language import language_of
from typewriter.text.text import Text
from typewriter.values.locales import parse_locale

# A chunk should outweigh the trip to its worker. Slow items, such as calls to a service, go one by one.
_CHUNK_SECONDS = 0.1
_LARGEST_CHUNK = 32

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_ENOUGH_TO_TELL_THE_LANGUAGE = 500


def in_order(
    work: Callable[[_Item], _Result],
    items: Iterable[_Item],
    executor: Executor | None,
    pending_chunks: int,
) -> Generator[_Result, None, None]:
    """The results of `work`, in order. Where reading the items fails, all before that point come first."""
    if executor is None:
        yield from map(work, items)
        return
    task, source, size = _Task(work), _UntilItFails(items), 1
    pending: deque[Future[tuple[list[_Result], float]]] = deque()
    try:
        while True:
            while len(pending) < pending_chunks and (chunk := source.take(size)):
                pending.append(executor.submit(_do, task, chunk))
            if not pending:
                break
            results, seconds = pending.popleft().result()
            size = _chunk_size(seconds / len(results))
            yield from results
    finally:
        for future in pending:
            future.cancel()
    if source.error:
        raise source.error


def _chunk_size(seconds_an_item: float) -> int:
    if seconds_an_item * _LARGEST_CHUNK <= _CHUNK_SECONDS:
        return _LARGEST_CHUNK
    return max(1, int(_CHUNK_SECONDS / seconds_an_item))


class _UntilItFails(Generic[_Item]):
    def __init__(self, items: Iterable[_Item]) -> None:
        self.error: Exception | None = None
        self._items = self._read(items)

    def take(self, count: int) -> list[_Item]:
        return list(islice(self._items, count))

    def _read(self, items: Iterable[_Item]) -> Iterator[_Item]:
        try:
            for item in items:  # noqa: UP028 (`yield from` would close the caller's generator)
                yield item
        except Exception as error:
            self.error = error


@dataclass(frozen=True, slots=True)
class _Task(Generic[_Item, _Result]):
    """The work, which every chunk carries. Its copies in another process are equal to each other."""

    work: Callable[[_Item], _Result] = field(compare=False)
    token: UUID = field(default_factory=uuid4)

    def __reduce__(self) -> tuple[object, ...]:
        return _arrive, (self.work, self.token)


def _arrive(work: Callable[[Any], Any], token: UUID) -> _Task[Any, Any]:
    return _first_copy(_Task(work, token))


@lru_cache(maxsize=4)
def _first_copy(task: _Task[Any, Any]) -> _Task[Any, Any]:
    """The first copy of a task that this worker saw, which keeps its connections and its caches."""
    return task


def _do(task: _Task[_Item, _Result], chunk: list[_Item]) -> tuple[list[_Result], float]:
    started = perf_counter()
    return [task.work(item) for item in chunk], perf_counter() - started


def failed(text: object, error: Exception, today: object, locale: str | None = None) -> Draft:
    """The draft that tells of an error. The other arguments may be the very ones that were refused."""
    day = today if type(today) is date else date.today()
    text = text if isinstance(text, str) else ""
    # Only our own errors are known not to hold a prompt or a key.
    ours = isinstance(error, TypewriterError)
    reason = str(error) if ours else f"Unexpected {type(error).__name__}."
    message = messages.sentence(_language(text, locale), "failed", reason=reason)
    issue = Issue(code=_code(error), path="", message=message)
    return Draft(status="failed", message=message, issues=(issue,), text=text, today=day)


def _language(text: str, locale: str | None) -> str:
    tokens = Text(text[:_ENOUGH_TO_TELL_THE_LANGUAGE]).tokens
    with suppress(UnknownLocale):
        if known := parse_locale(locale):
            return language_of(tokens, known.language)
    return language_of(tokens)


def _code(error: Exception) -> str:
    if isinstance(error, ModelError):
        return "model_failed"
    if isinstance(error, InputTooLarge):
        return "too_large"
    return "bad_input" if isinstance(error, TypewriterError) else "unexpected"
