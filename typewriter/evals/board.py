"""Run the cases and sum them up."""

import time
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from statistics import fmean
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from typewriter.default import default_typewriter
from typewriter.drafter import Typewriter
from typewriter.drafting.batch import failed
from typewriter.errors import ModelUnusable, TypewriterError
from typewriter.evals.attempts import Attempt
from typewriter.evals.cases import Case, CaseFileError, read_cases
from typewriter.evals.report import CaseResult, Change, Report, tallies, tally
from typewriter.evals.verdicts import grade
from typewriter.results import Draft
from typewriter.support.text_files import read_text

File = str | PathLike[str]
_Shape = TypeVar("_Shape")


def evaluate(
    cases: File | Iterable[File],
    *,
    typewriter: Typewriter | None = None,
    repeats: int = 1,
    manifest: File | None = None,
    baseline: File | None = None,
    pin_type: bool = False,
) -> Report:
    """Grade the cases in these files, with the instance behind `draft()` unless another is given.

    `manifest` is a JSON list of deployed type ids, and `baseline` an earlier report's JSON. With `pin_type`,
    each case but a conversation is drafted with its own `doc_type=`.

    Raises `ModelError` at once for a model that can answer nothing, since its score would say nothing of it.
    """
    if repeats < 1:
        raise ValueError(f"repeats must be at least 1, not {repeats}.")
    drafter = typewriter or default_typewriter()
    listed = read_cases(map(Path, [cases] if isinstance(cases, str | PathLike) else cases), drafter.catalogue)
    deployed = _read(manifest, list[str], "a JSON list of type ids") if manifest else []
    earlier = _read(baseline, Report, "a report written by --json") if baseline else None

    started = time.perf_counter()
    drafts = [[_turns(drafter, case, pin_type) for _ in range(repeats)] for case in listed]
    seconds = time.perf_counter() - started
    attempts = [
        [Attempt(case, turns, drafter.catalogue) for turns in made]
        for case, made in zip(listed, drafts, strict=True)
    ]
    results = list(map(grade, listed, attempts))
    # A case that only has to get past the scope gate says nothing of its type.
    uncovered = sorted({*deployed} - {case.doc_type for case in listed if not case.only_lets_through})
    return _report(results, [attempt for made in attempts for attempt in made], uncovered, seconds, earlier)


def _turns(drafter: Typewriter, case: Case, pin_type: bool) -> list[Draft]:
    turns: list[Draft] = []
    for text in (case.text, *case.follow_ups):
        try:
            turns.append(drafter.revise(turns[-1], text) if turns else _first(drafter, case, pin_type))
        except ModelUnusable:
            raise
        except Exception as error:
            return [*turns, failed(text, error, case.today)]
    return turns


def _first(drafter: Typewriter, case: Case, pin_type: bool) -> Draft:
    doc_type = case.doc_type if pin_type and not case.follow_ups else None
    return drafter.draft(
        case.text, doc_type=doc_type, locale=case.locale, today=case.today, context=case.context
    )


def _read(file: File, shape: type[_Shape], wanted: str) -> _Shape:
    try:
        return TypeAdapter(shape).validate_json(read_text(Path(file)))
    except ValidationError as error:
        raise CaseFileError(f"{file} is not {wanted}: {error.errors()[0]['msg']}") from None
    except TypewriterError as error:
        raise CaseFileError(str(error)) from None


def _report(
    results: Sequence[CaseResult],
    attempts: Sequence[Attempt],
    uncovered: list[str],
    seconds: float,
    earlier: Report | None,
) -> Report:
    drafts = [attempt.draft for attempt in attempts]
    every_turn = [draft for attempt in attempts for draft in attempt.turns]
    accuracies = [result.accuracy for result in results if result.accuracy is not None]
    checked = [result for result in results if result.kept is not None and result.accuracy is not None]
    return Report(
        green=not uncovered and all(result.verdict in ("pass", "xfail") for result in results),
        overall=tally(result.right for result in results),
        by_tag=tallies((tag, result.right) for result in results for tag in result.tags),
        by_scorer=tallies(outcome for result in results for outcome in result.scorers.items()),
        scope_only=len({attempt.case.id for attempt in attempts if attempt.case.only_lets_through}),
        mean_accuracy=fmean(accuracies) if accuracies else None,
        precision=tally(right for attempt in attempts for right in attempt.precision),
        recall=tally(found for attempt in attempts for found in attempt.recall),
        flaky=tuple(result.id for result in results if result.flaky),
        silently_wrong=tuple(result.id for result in results if result.silently_wrong),
        conversations=sum(bool(result.follow_ups) for result in results),
        changed_unnamed=tuple(result.id for result in results if result.changed_unnamed),
        uncovered_types=tuple(uncovered),
        kept=tally(draft.check.kept for draft in drafts if draft.check),
        right_and_kept=tally(bool(result.kept) for result in checked if result.right),
        wrong_and_kept=tally(bool(result.kept) for result in checked if not result.right),
        redone=tally(draft.redone for draft in drafts),
        model_failures=sum(any(one.code == "model_failed" for one in draft.issues) for draft in every_turn),
        repeats=len(drafts) // len(results),
        seconds=seconds,
        calls=sum(draft.usage.calls for draft in every_turn),
        input_tokens=sum(draft.usage.input_tokens for draft in every_turn),
        output_tokens=sum(draft.usage.output_tokens for draft in every_turn),
        change=_change(earlier.cases, results) if earlier else None,
        cases=tuple(results),
    )


def _change(earlier: Sequence[CaseResult], later: Sequence[CaseResult]) -> Change:
    was = {result.id: result.right for result in earlier}
    shared = [result for result in later if result.id in was]
    return Change(
        before=tally(was[result.id] for result in shared),
        after=tally(result.right for result in shared),
        fixed=tuple(result.id for result in shared if result.right and not was[result.id]),
        broken=tuple(result.id for result in shared if was[result.id] and not result.right),
    )
