"""A new process, from its start to its first draft."""

import resource
import subprocess
import sys
from statistics import median

from benchmarks.measuring import print_table

_RUNS = 15
_UNWANTED = {"anthropic", "jinja2", "rich", "typer"}
_BASELINE = "from pydantic import BaseModel"
_REQUESTS = {
    "English": "Payment request to Larkmere Ltd for 18,750,000 VND, invoice LP-2291, due 31 July 2026",
    "Vietnamese, with rows": "Lập đơn đặt hàng cho Hoà Bình: 20 tấn thép giá 15.200.000đ, giao ngày 5/8",
    "type not named": "Odile Farrant is off sick from 3 to 5 August",
}


def _drafting(text: str) -> str:
    return (
        "import sys, typewriter\n"
        f"assert typewriter.draft({text!a}).status == 'drafted'\n"
        f"assert not sys.modules.keys() & {_UNWANTED}"
    )


def _seconds(program: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-c", program], check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    programs = {f"`{_BASELINE}`": _BASELINE}
    programs |= {f"first draft, {name}": _drafting(text) for name, text in _REQUESTS.items()}
    # The programs take turns, so a busy spell slows them alike. The first round compiles the bytecode.
    _, *rounds = [[_seconds(program) for program in programs.values()] for _ in range(_RUNS + 1)]
    medians = [median(times) for times in zip(*rounds, strict=True)]
    print_table(
        f"A new process, median of {_RUNS}",
        ["program", "ms", "ratio"],
        (
            (name, f"{time * 1e3:.0f}", f"{time / medians[0]:.2f}×")
            for name, time in zip(programs, medians, strict=True)
        ),
    )


if __name__ == "__main__":
    main()
