"""What ten times the rows, the context or the types costs, in time and in memory."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice

from benchmarks.measuring import TODAY, cases, print_table, seconds
from benchmarks.orders import order
from typewriter import Catalogue, Typewriter, draft

_RUNS = 3

# Takes a size and a run's number, which makes its texts differ from every other run's.
_Preparation = Callable[[int, int], Callable[[], object]]


def _rows(size: int, run: int) -> Callable[[], object]:
    text, _ = order(size)

    def work() -> None:
        assert len(draft(text + " " * run, today=TODAY).payload["lines"]) > size * 0.9

    return work


def _context(size: int, run: int) -> Callable[[], object]:
    lines = (f"{at}. {case['text']}" for at, case in enumerate(cycle(cases("drafting")), run))
    context = "\n".join(islice(lines, size // 20))[:size]
    return partial(draft, order(3)[0] + " " * run, context=[context], today=TODAY)


def _types(size: int, run: int) -> Callable[[], object]:
    """Loading them counts too, as a user's own schemas."""
    shipped = islice(cycle(Catalogue.builtin().values()), size)
    schemas = {f"{doc_type.id}_{at}": doc_type.json_schema for at, doc_type in enumerate(shipped)}
    texts = [case["text"] + " " * run for case in cases("drafting")[:20]]
    return lambda: list(Typewriter(catalogue=Catalogue.load(schemas)).draft_many(texts, today=TODAY))


def _megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def _costs(prepare: _Preparation, size: int) -> tuple[float, float]:
    fastest = min(seconds(prepare(size, run)) for run in range(_RUNS))
    return fastest * 1e3, _megabytes(prepare(size, _RUNS))


def _table() -> Iterator[list[str]]:
    steps: list[tuple[str, _Preparation, int]] = [
        ("rows", _rows, 20),
        ("rows", _rows, 200),
        ("characters of context", _context, 1_000),
        ("characters of context", _context, 10_000),
        ("characters of context", _context, 100_000),
        ("types", _types, 15),
    ]
    for name, prepare, size in steps:
        pairs = zip(_costs(prepare, size), _costs(prepare, size * 10), strict=True)
        cells = (f"{small:,.1f} → {large:,.1f} ({large / small:.1f}×)" for small, large in pairs)
        yield [f"{size:,} → {size * 10:,} {name}", *cells]


if __name__ == "__main__":
    print_table(f"Ten times the input, best of {_RUNS}", ["input", "ms", "peak MB"], _table())
