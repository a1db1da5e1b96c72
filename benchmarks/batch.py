"""`typewriter batch` on a large file. BENCH_REQUESTS sets how large. Memory is read from Linux's /proc."""

import json
import os
import resource
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.measuring import cases, print_table

_REQUESTS = int(os.environ.get("BENCH_REQUESTS", 100_000))
_CHECKPOINTS = (_REQUESTS // 10, _REQUESTS // 2, _REQUESTS * 9 // 10)  # At the end the workers are gone.


def _write_requests(path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        for number, case in enumerate(islice(cycle(cases("drafting")), _REQUESTS)):
            print(json.dumps({"text": f"{case['text']} Ref R-{number}."}), file=file)


def _peak_megabytes(process: int) -> Iterator[float]:
    """Of a process and of each of its descendants."""
    folder = Path("/proc", str(process))
    yield int((folder / "status").read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    for children in folder.glob("task/*/children"):
        with suppress(FileNotFoundError):  # The thread has just ended.
            for child in children.read_text().split():
                yield from _peak_megabytes(int(child))


def _measured(path: Path) -> Iterator[tuple[str, str]]:
    started, written = perf_counter(), 0
    command = [sys.executable, "-m", "typewriter", "batch", str(path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as batch:
        for written, _ in enumerate(batch.stdout or (), 1):
            if written in _CHECKPOINTS:
                yield f"largest process after {written:,} drafts", f"{max(_peak_megabytes(batch.pid)):.0f} MB"
    if batch.returncode or written != _REQUESTS:
        sys.exit(f"The batch wrote {written:,} drafts and exited with {batch.returncode}.")
    elapsed, used = perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    yield "drafts a second", f"{written / elapsed:.0f}"
    yield "cores in use", f"{(used.ru_utime + used.ru_stime) / elapsed:.2f}"


def main() -> None:
    if sys.platform != "linux":
        print("\nThe batch is skipped: it needs Linux.")
        return
    with TemporaryDirectory() as folder:
        _write_requests(path := Path(folder, "requests.jsonl"))
        title = f"`typewriter batch` on {_REQUESTS:,} requests"
        print_table(title, ["measure", "value"], _measured(path))


if __name__ == "__main__":
    main()
