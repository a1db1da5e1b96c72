"""Work through a stream on an executor: in order, with a bounded part of it in memory."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from time import perf_counter
from typing import Any, Generic, TypeVar
from uuid import UUID, uuid4

# A chunk should outweigh the trip to its worker. Slow items, such as calls to a service, go one by one.
_CHUNK_SECONDS = 0.1
_LARGEST_CHUNK = 32

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def in_order(
    work: Callable[[_Item], _Result],
    items: Iterable[_Item],
    executor: Executor | None,
    pending_chunks: int,
) -> Generator[_Result, None, None]:
    """Like `map`. Where reading the items fails, every result before that point is given first."""
    if executor is None:
        yield from map(work, items)
        return
    errand, source, size = _Errand(work), _UntilItFails(items), 1
    pending: deque[Future[tuple[list[_Result], float]]] = deque()
    try:
        while True:
            while len(pending) < pending_chunks and (chunk := source.take(size)):
                pending.append(executor.submit(_do, errand, chunk))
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
class _Errand(Generic[_Item, _Result]):
    """The work, which every chunk carries. Its copies in another process are equal to each other."""

    work: Callable[[_Item], _Result] = field(compare=False)
    token: UUID = field(default_factory=uuid4)

    def __reduce__(self) -> tuple[object, ...]:
        return _arrive, (self.work, self.token)


def _arrive(work: Callable[[Any], Any], token: UUID) -> _Errand[Any, Any]:
    return _first_copy(_Errand(work, token))


@lru_cache(maxsize=4)
def _first_copy(errand: _Errand[Any, Any]) -> _Errand[Any, Any]:
    """A worker stays with the copy that came first, and so keeps its connections and its caches."""
    return errand


def _do(errand: _Errand[_Item, _Result], chunk: list[_Item]) -> tuple[list[_Result], float]:
    started = perf_counter()
    return [errand.work(item) for item in chunk], perf_counter() - started
