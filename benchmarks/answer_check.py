"""Check right and spoiled payloads: `python -m benchmarks.answer_check CASES.jsonl…`."""

import sys
from collections import defaultdict
from datetime import date
from pathlib import Path
from statistics import median

from benchmarks.spoiling import SHORTFALLS, labelled_cases, right_payload, spoiled
from typewriter import check_draft

RIGHT = "right"


def checks_by_kind(paths):
    checks = defaultdict(list)
    for case in labelled_cases(paths):
        today = date.fromisoformat(case.get("today", "2026-07-15"))
        given = {"context": case.get("context", ()), "locale": case.get("locale"), "today": today}
        for kind, doc_type, payload in [(RIGHT, case["doc_type"], right_payload(case)), *spoiled(case)]:
            checks[kind].append(check_draft(case["text"], payload, doc_type=doc_type, **given))
    return checks


def main():
    print("| Payload | Count | Kept | Median lower score | Rejected with the right shortfall |")
    print("|---|---|---|---|---|")
    for kind, checks in checks_by_kind(map(Path, sys.argv[1:])).items():
        kept = sum(check.kept for check in checks)
        score = median(min(check.claims_supported, check.answers_task) for check in checks)
        named = sum(check.shortfall == SHORTFALLS[kind] for check in checks) if kind != RIGHT else ""
        print(f"| {kind} | {len(checks)} | {kept} | {score:.2f} | {named} |")


if __name__ == "__main__":
    main()
