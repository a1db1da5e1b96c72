"""Hold each case file to its entry in a floors file."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from typewriter.evals.report import CaseResult, FileResult, Score


def grade_files(
    results: Sequence[CaseResult], floors: Mapping[str, Score] | None, raised: Collection[str]
) -> dict[str, FileResult]:
    """Each file's score and, with `floors`, its faults. `raised` has the ids of cases whose draft raised."""
    files = {}
    for name in dict.fromkeys([*(result.file for result in results), *(floors or ())]):
        cases = [result for result in results if result.file == name]
        score = Score(
            cases=len(cases),
            right=sum(case.right for case in cases),
            silent=sum(bool(case.silent_errors) for case in cases),
            false_alarms=sum(case.false_alarm for case in cases),
        )
        entry = floors.get(name) if floors else None
        faults = () if floors is None else (*_shortfalls(score, entry), *_never_allowed(cases, raised))
        files[name] = FileResult(score=score, floors=entry, faults=faults)
    return files


def _shortfalls(score: Score, floors: Score | None) -> Iterator[str]:
    if floors is None:
        yield "it has no entry in the floors file"
        return
    if not score.cases:
        yield "it has floors, but was not among the case files"
        return
    # Otherwise a file could be mended by deleting its hard cases, or by adding easy ones.
    if score.cases != floors.cases:
        yield f"{score.cases} cases, but its floors are for {floors.cases}"
    if score.right < floors.right:
        yield f"{score.right} right, under the floor of {floors.right}"
    if score.silent > floors.silent:
        yield f"{score.silent} with a silent error, over the ceiling of {floors.silent}"
    if score.false_alarms > floors.false_alarms:
        yield f"{score.false_alarms} with a false alarm, over the ceiling of {floors.false_alarms}"


def _never_allowed(cases: Sequence[CaseResult], raised: Collection[str]) -> Iterator[str]:
    for case in cases:
        if case.id in raised:
            yield f"{case.id} gave no draft: {'; '.join(case.faults.values())}"
        elif case.outlived_gaps:
            yield f"{case.id} has outlived its known_gap"
