"""Draft a file's requests, in this process or on several, and sum up the run."""

import multiprocessing
import os
import signal
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from threading import Thread
from time import perf_counter
from typing import Any, NamedTuple

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from typewriter.cli.batch_files import BatchRequest, requests_in
from typewriter.drafter import Typewriter, draft_or_failure
from typewriter.drafting.batch import failed, in_order
from typewriter.errors import TypewriterError
from typewriter.support.display import visible

_REQUESTS_A_WORKER = 250  # With fewer, starting it takes longer than it saves.
_MOST_WORKERS_ON_WINDOWS = 61  # It can wait on no more.
_MOST_LISTED = 10


class BatchResult(NamedTuple):
    """One request's draft as JSON, and what the summary needs of it."""

    json: str
    status: str
    not_kept: bool
    complaint: str | None
    unused_keys: tuple[str, ...]


@dataclass(slots=True)
class BatchSummary:
    """The counts and the first few failures of a run."""

    statuses: Counter[str] = field(default_factory=Counter)
    not_kept: int = 0
    complaints: list[str] = field(default_factory=list)
    unused_keys: list[str] = field(default_factory=list)
    started: float = field(default_factory=perf_counter)

    def add(self, result: BatchResult) -> None:
        self.statuses[result.status] += 1
        self.not_kept += result.not_kept
        if result.complaint and len(self.complaints) < _MOST_LISTED:
            self.complaints.append(result.complaint)
        self.unused_keys = list(dict.fromkeys([*self.unused_keys, *result.unused_keys]))[:_MOST_LISTED]

    def lines(self) -> Iterator[str]:
        yield from self.complaints
        if unlisted := self.statuses["failed"] - len(self.complaints):
            yield f"{unlisted} more failed. Each one's draft says why."
        if self.unused_keys:
            yield f"Keys that were not used: {', '.join(f'{key:.40}' for key in self.unused_keys)}."
        counts = ", ".join(f"{count} {status}" for status, count in self.statuses.most_common())
        requests = "1 request" if (total := self.statuses.total()) == 1 else f"{total} requests"
        yield f"{requests} in {perf_counter() - self.started:.1f} s: {counts or 'no drafts'}."
        if self.not_kept:
            yield f"{self.not_kept} should be compared with their requests."


def run_batch(
    path: Path, column: str | None, writer: Typewriter, options: Mapping[str, Any], jobs: int | None
) -> BatchSummary:
    """Write a draft a line to standard output, and the progress and summary to standard error."""
    summary = BatchSummary()
    requests, total = requests_in(path, column)
    workers = jobs or min(_cores(), (total or 0) // _REQUESTS_A_WORKER)
    work = partial(_draft_one, writer, options)
    with (
        _pool(workers) as pool,
        closing(in_order(work, requests, pool, pending_chunks=4 * workers)) as results,
    ):
        for result in _with_progress(results, total):
            print(result.json, flush=True)
            summary.add(result)
    for line in summary.lines():
        print(visible(line), file=sys.stderr)
    return summary


def _draft_one(writer: Typewriter, shared: Mapping[str, Any], request: BatchRequest) -> BatchResult:
    if request.fault:
        draft = failed(request.text, TypewriterError(request.fault), shared["today"])
    else:
        draft = draft_or_failure(writer, request.text, **{**shared, **request.options})
    return BatchResult(
        json=draft.to_json(),
        status=draft.status,
        not_kept=draft.check is not None and not draft.check.kept,
        complaint=f"{request.place}: {draft.message}" if draft.status == "failed" else None,
        unused_keys=request.unused_keys,
    )


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _pool(workers: int) -> AbstractContextManager[Executor | None]:
    if workers <= 1:
        return nullcontext()
    if sys.platform == "win32":
        workers = min(workers, _MOST_WORKERS_ON_WINDOWS)
    # Spawned, since forking beside the progress bar's thread can deadlock.
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed cannot shut its pool down, so each worker watches for that itself."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _with_progress(results: Iterable[BatchResult], total: int | None) -> Iterator[BatchResult]:
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        redirect_stdout=False,
        # Where the drafts go to the screen too, a bar would be drawn through them.
        disable=sys.stdout.isatty(),
    ) as progress:
        yield from progress.track(results, total=total, description="Drafting")
