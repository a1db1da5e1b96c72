"""What passes unasked at each cutoff, and its errors: `python -m benchmarks.cutoffs CASES.jsonl…`."""

import sys
from pathlib import Path

from typewriter import Typewriter
from typewriter.catalogue.types import NUMERIC, Kind
from typewriter.evals.attempts import TYPE, Attempt
from typewriter.evals.cases import read_cases
from typewriter.evals.gate_view import GateView

CUTOFFS = (0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.8)


def is_grave(attempt):
    """Whether the type, a number or a date is wrong."""
    fields = (None if path == TYPE else attempt.filled[path][0] for path in attempt.errors)
    return any(field is None or field.kind in (*NUMERIC, Kind.DATE) for field in fields)


def row(cases, cutoff):
    drafter, passed, right, doubted = Typewriter(cutoff=cutoff), [], 0, 0
    for case in cases:
        draft = drafter.draft(case.text, context=case.context, locale=case.locale, today=case.today)
        attempt = Attempt(case, [draft], drafter.catalogue)
        is_right = draft.doc_type == case.doc_type and not (attempt.wrong or attempt.invented)
        is_doubted = draft.doc_type is None or GateView(draft, drafter).is_doubted_needlessly
        right, doubted = right + is_right, doubted + (is_right and is_doubted)
        passed += [] if is_doubted else [attempt]
    shares = (
        len(passed) / len(cases),
        sum(map(is_grave, passed)) / len(passed),
        sum(bool(attempt.errors) for attempt in passed) / len(passed),
        sum(bool(attempt.errors or attempt.wrong) for attempt in passed) / len(passed),
        doubted / right,
    )
    return f"| {cutoff} | {' | '.join(f'{share:.1%}' for share in shares)} |"


def main():
    files = read_cases(list(map(Path, sys.argv[1:])), Typewriter().catalogue)
    cases = [case for listed in files.values() for case in listed]
    print("| `cutoff` | Passed | Of those: a wrong type, number or date | any wrong value ", end="")
    print("| wrong or incomplete | Right drafts doubted |\n|---|---|---|---|---|---|")
    for cutoff in CUTOFFS:
        print(row(cases, cutoff))


if __name__ == "__main__":
    main()
