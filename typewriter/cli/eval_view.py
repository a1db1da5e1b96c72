"""The board, for a terminal."""

from collections.abc import Iterator, Mapping

from rich.console import Group, RenderableType

from typewriter.cli.tables import plain, table
from typewriter.evals.report import CaseResult, Report, Tally

_KEPT = {True: "kept", False: "not kept", None: "not checked"}


def blocks_of(report: Report) -> Iterator[RenderableType]:
    yield from (_failure(case) for case in report.cases if case.verdict in ("fail", "xpass"))
    if report.by_tag:
        yield _rates("Tag", report.by_tag)
    yield _rates("Scorer", report.by_scorer)
    yield table(["Summary", ""], _summary(report))
    verdicts = [case.verdict for case in report.cases]
    counts = ", ".join(
        f"{verdicts.count(name)} {name.upper()}" for name in ("pass", "fail", "xfail", "xpass")
    )
    yield plain(f"GREEN: {counts}", "bold green") if report.green else plain(f"RED: {counts}", "bold red")


def _failure(case: CaseResult) -> RenderableType:
    faults = [f"{scorer}: {fault}" for scorer, fault in case.faults.items()]
    faults += [f"{scorer} passes now, so remove its known_gap" for scorer in case.outlived_gaps]
    faults += [f"a follow-up changed {name}, which it did not name" for name in case.changed_unnamed]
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
