"""The board, for a terminal."""

import json
from collections.abc import Iterator, Mapping

from rich.console import Group, RenderableType

from typewriter.cli.tables import plain, table
from typewriter.evals.report import CaseResult, FileResult, Report, Score, Tally

_KEPT = {True: "kept", False: "not kept", None: "not checked"}
_OUTCOMES = ["Right at once", "After one suggestion", "Asked", "Silent"]


def blocks_of(report: Report) -> Iterator[RenderableType]:
    has_floors = any(file.floors or file.faults for file in report.by_file.values())
    for case in report.cases:
        if (
            _breaks_floors(case, report.by_file[case.file])
            if has_floors
            else case.verdict in ("fail", "xpass")
        ):
            yield _failure(case)
    if report.by_tag:
        yield _rates("Tag", report.by_tag)
    yield _rates("Scorer", report.by_scorer)
    if report.by_kind:
        rows = ([kind, *map(str, counts.values())] for kind, counts in report.by_kind.items())
        yield table(["Kind of trap", *_OUTCOMES], rows, numeric=[1, 2, 3, 4])
    yield table(["Summary", ""], _summary(report))
    yield _files(report.by_file, has_floors)
    if notes := list(_floor_notes(report.by_file)):
        yield Group(*notes)
    verdicts = [case.verdict for case in report.cases]
    counts = ", ".join(
        f"{verdicts.count(name)} {name.upper()}" for name in ("pass", "fail", "xfail", "xpass")
    )
    if has_floors:
        held = sum(not file.faults for file in report.by_file.values())
        counts = f"{held} of {len(report.by_file)} files hold to their floors; {counts}"
    yield plain(f"GREEN: {counts}", "bold green") if report.green else plain(f"RED: {counts}", "bold red")


def _breaks_floors(case: CaseResult, file: FileResult) -> bool:
    """Whether the case counts towards a fault of its file. The misses that the floors allow are not shown."""
    score, floors = file.score, file.floors
    if floors is None or not file.faults:
        return False
    return (
        (score.right < floors.right and not case.right)
        or (score.silent > floors.silent and bool(case.silent_errors))
        or (score.false_alarms > floors.false_alarms and case.false_alarm)
        or case.verdict == "xpass"
    )


def _files(files: Mapping[str, FileResult], has_floors: bool) -> RenderableType:
    headings = ["Right / floor", "Silent / ceiling", "False alarms / ceiling"]
    rows = []
    for name, file in files.items():
        counts = _counts(file.score)
        if file.floors:
            counts = [f"{count} / {bound}" for count, bound in zip(counts, _counts(file.floors), strict=True)]
        rows.append(
            [plain(name, "red" if file.faults else ""), plain(str(file.score.cases)), *map(plain, counts)]
        )
    shown = headings if has_floors else [heading.partition(" /")[0] for heading in headings]
    return table(["File", "Cases", *shown], rows, numeric=[1, 2, 3, 4])


def _counts(score: Score) -> list[str]:
    return [str(score.right), str(score.silent), str(score.false_alarms)]


def _floor_notes(files: Mapping[str, FileResult]) -> Iterator[RenderableType]:
    for name, file in files.items():
        yield from (plain(f"{name}: {fault}", "bold red") for fault in file.faults)
        if file.floors and not file.faults and file.score != file.floors:
            yield plain(
                f"{name}: its floors could be raised to {json.dumps(file.score.model_dump())}", "yellow"
            )


def _failure(case: CaseResult) -> RenderableType:
    faults = [f"{scorer}: {fault}" for scorer, fault in case.faults.items()]
    faults += [f"{scorer} passes now, so remove its known_gap" for scorer in case.outlived_gaps]
    faults += [f"a follow-up changed {name}, which it did not name" for name in case.changed_unnamed]
    if case.silent_errors:
        faults.append(f"wrong with no issue there: {_listed(case.silent_errors)}")
    if case.false_alarm:
        faults.append("a false alarm: it is right, and the gate doubts it")
    return Group(
        plain(f"{case.verdict.upper()} {case.id}", "bold red"),
        plain(f"  {case.text}", "dim"),
        *(plain(f"  then: {text}", "dim") for text in case.follow_ups),
        *(plain(f"  {fault}") for fault in faults),
        plain(f"  {_KEPT[case.kept]}; issues: {_listed(case.issues)}", "dim"),
        table(["Expected", "Payload"], [[case.expected, case.payload]]),
    )


def _rates(heading: str, tallies: Mapping[str, Tally]) -> RenderableType:
    return table([heading, "Passed"], ([name, _share(tally)] for name, tally in tallies.items()), numeric=[1])


def _summary(report: Report) -> Iterator[list[str]]:
    yield ["Right as whole cases", _share(report.overall)]
    if report.scope_only:
        yield ["  graded only on getting past the scope gate", str(report.scope_only)]
    if report.mean_accuracy is not None:
        yield ["Right values (a trend, never a gate)", f"{report.mean_accuracy:.1%}"]
    yield ["Field precision", _share(report.precision)]
    yield ["Field recall", _share(report.recall)]
    yield ["Drafts kept by the answer check", _share(report.kept)]
    yield ["  of the right ones", _share(report.right_and_kept)]
    yield ["  of the wrong ones", _share(report.wrong_and_kept)]
    yield ["Drafts redone", _share(report.redone)]
    if report.model_failures:
        yield ["Drafts for which a model gave no answer", str(report.model_failures)]
    yield ["Wrong type or number with no warning", _listed(report.silently_wrong)]
    if report.conversations:
        changed = f"{len(report.changed_unnamed)}/{report.conversations}: {_listed(report.changed_unnamed)}"
        yield ["Conversations that changed an unnamed value", changed]
    yield ["Flaky cases", _listed(report.flaky)]
    if report.uncovered_types:
        yield ["Types in the manifest with no case", _listed(report.uncovered_types)]
    yield ["Time", f"{report.seconds:.2f} s, {report.seconds / report.redone.total * 1000:.1f} ms a draft"]
    yield ["Model calls", str(report.calls)]
    yield ["Tokens", f"{report.input_tokens} in, {report.output_tokens} out"]
    if change := report.change:
        yield ["Since the baseline", f"{_share(change.before)} to {_share(change.after)}"]
        yield ["  fixed", _listed(change.fixed)]
        yield ["  broken", _listed(change.broken)]


def _share(tally: Tally) -> str:
    return f"{tally.passed}/{tally.total} ({tally.rate:.1%})" if tally.total else "-"


def _listed(names: tuple[str, ...]) -> str:
    return ", ".join(names) or "none"
