"""What the sections share. Time is CPU time, which other work on the machine disturbs least."""

import json
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from pathlib import Path
from time import process_time
from typing import Any

ROOT = Path(__file__).parents[1]
TODAY = date(2026, 7, 15)


def seconds(work: Callable[..., object], *arguments: Any, **options: Any) -> float:
    started = process_time()
    work(*arguments, **options)
    return process_time() - started


def lines_of(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def cases(name: str) -> list[dict[str, Any]]:
    return lines_of(ROOT / "tests" / "cases" / f"{name}.jsonl")


def print_table(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n{title}\n\n| {' | '.join(headings)} |\n{'|---' * len(headings)}|", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
