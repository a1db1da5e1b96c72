"""Grade one case over its repeats, with its known gaps."""

from collections.abc import Sequence
from statistics import fmean

from typewriter.evals.attempts import Attempt
from typewriter.evals.cases import Case, KnownGap, Scorer
from typewriter.evals.report import CaseResult, CaseVerdict
from typewriter.evals.scorers import SCORERS
from typewriter.formats.exact_json import dumps_plain

# With no type there is no payload, so one classify miss fails all of these at once.
_FAILED_BY_A_MISS = frozenset({"status_correct", "doc_type_correct", "field_accuracy", "min_filled_fields"})


def grade(case: Case, attempts: Sequence[Attempt]) -> CaseResult:
    runs = [
        {name: fault for name, scorer in SCORERS.items() if (fault := scorer(attempt)) is not None}
        for attempt in attempts
    ]
    failing = [{name for name, fault in run.items() if fault} for run in runs]
    unexcused = [
        {name for name in names if not any(_excuses(gap, name, attempt) for gap in case.known_gap)}
        for names, attempt in zip(failing, attempts, strict=True)
    ]
    outlived = [
        gap.scorer
        for gap in case.known_gap
        if not (gap.intermittent or case.intermittent) and not any(gap.scorer in names for names in failing)
    ]
    verdict: CaseVerdict = (
        "fail" if any(unexcused) else "xpass" if outlived else "xfail" if any(failing) else "pass"
    )
    worst = max(range(len(runs)), key=lambda at: (len(unexcused[at]), len(failing[at])))
    shown = attempts[worst]
    accuracies = [attempt.accuracy for attempt in attempts if attempt.accuracy is not None]
    return CaseResult(
        id=case.id,
        tags=case.tags,
        verdict=verdict,
        scorers={name: not any(run.get(name) for run in runs) for run in runs for name in run},
        faults={name: fault for name, fault in runs[worst].items() if fault},
        outlived_gaps=tuple(outlived),
        flaky=any(names != failing[0] for names in failing),
        accuracy=fmean(accuracies) if accuracies else None,
        kept=shown.draft.check.kept if shown.draft.check else None,
        silently_wrong=any(map(_is_silently_wrong, attempts)),
        issues=tuple(f"{issue.code} at {issue.path or '/'}" for issue in shown.draft.issues),
        text=case.text,
        follow_ups=case.follow_ups,
        changed_unnamed=tuple(
            dict.fromkeys("/".join(map(str, path)) for one in attempts for path in one.disturbed)
        ),
        expected=dumps_plain(case.expected),
        payload=dumps_plain(shown.draft.payload),
    )


def _excuses(gap: KnownGap, scorer: Scorer, attempt: Attempt) -> bool:
    if attempt.draft.status == "failed":
        return False
    if gap.intermittent or attempt.case.intermittent:
        return attempt.classify_miss and {gap.scorer, scorer} <= _FAILED_BY_A_MISS
    return gap.scorer == scorer


def _is_silently_wrong(attempt: Attempt) -> bool:
    """A wrong type or number in a draft that was kept, with no issue on it or on its table."""
    draft = attempt.draft
    if draft.check and not draft.check.kept:
        return False
    warned = {issue.path for issue in draft.issues}
    places = [
        ["/" + "/".join(map(str, path[:depth])) for depth in range(1, len(path) + 1)]
        for path in attempt.misleading
    ]
    return any(warned.isdisjoint(place) for place in places)
