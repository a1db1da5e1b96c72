"""What a run of the board found."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, computed_field

from typewriter.formats.result_base import Result
from typewriter.results import Draft

CaseVerdict = Literal["pass", "fail", "xfail", "xpass"]
TrapOutcome = Literal["right", "suggested", "asked", "silent"]  # from best to worst
Count = Annotated[int, Field(ge=0, strict=True)]


class Tally(Result):
    passed: int
    total: int

    @computed_field  # type: ignore[prop-decorator]
    @property
    def rate(self) -> float:
        return self.passed / self.total if self.total else 0.0


class CaseResult(Result):
    id: str
    file: str = ""
    tags: tuple[str, ...]
    verdict: CaseVerdict  # "xfail" failed only as its known gaps allow; "xpass" has outlived one
    scorers: dict[str, bool]  # each that had a say, and whether it passed on every repeat
    faults: dict[str, str]  # what the failing scorers said of the worst repeat
    outlived_gaps: tuple[str, ...]
    flaky: bool
    accuracy: float | None  # the raw share of right values: a trend, never a gate
    kept: bool | None  # by the answer check
    silently_wrong: bool  # a wrong type or number, kept with no warning
    silent_errors: tuple[str, ...] = ()  # paths of a wrong type or value of any kind, with no issue there
    false_alarm: bool = False  # right, yet the gate has a doubt about it
    trap: TrapOutcome | None = None
    issues: tuple[str, ...] = ()  # of the worst repeat, each as its code and path
    text: str = Field(default="", repr=False)
    follow_ups: tuple[str, ...] = Field(default=(), repr=False)
    changed_unnamed: tuple[str, ...] = ()  # the fields that a follow-up changed, though it did not name them
    expected: str = Field(repr=False)  # as JSON
    payload: str = Field(repr=False)

    @property
    def right(self) -> bool:
        """Whether it is wholly right. An excused miss is not, nor is a trap that passes by asking."""
        return not self.faults and self.trap in (None, "right")


class Score(Result):
    """Counts of one file's cases: as measured, or as its floors require."""

    model_config = ConfigDict(extra="forbid")

    cases: Count
    right: Count
    silent: Count
    false_alarms: Count


class FileResult(Result):
    score: Score
    floors: Score | None  # its entry in the floors file
    faults: tuple[str, ...]  # each way in which it breaks them


class Change(Result):
    """The difference from an earlier report, over the cases that both hold."""

    before: Tally
    after: Tally
    fixed: tuple[str, ...]
    broken: tuple[str, ...]


class Report(Result):
    green: bool
    overall: Tally
    by_tag: dict[str, Tally]
    by_scorer: dict[str, Tally]
    by_file: dict[str, FileResult] = Field(default_factory=dict)
    by_kind: dict[str, dict[TrapOutcome, int]] = Field(default_factory=dict)  # of traps and controls
    scope_only: int = 0  # cases with no `fields`, which only had to get past the scope gate
    mean_accuracy: float | None
    precision: Tally  # of the values that were filled
    recall: Tally  # of the values that were expected
    flaky: tuple[str, ...]
    silently_wrong: tuple[str, ...]
    conversations: int = 0  # cases with follow-ups
    changed_unnamed: tuple[str, ...] = ()  # those where one changed a value that it did not name
    uncovered_types: tuple[str, ...]  # in the manifest, with no case
    kept: Tally  # of the drafts that were checked
    right_and_kept: Tally  # of the right ones
    wrong_and_kept: Tally  # of the wrong ones
    redone: Tally  # of all drafts
    model_failures: int = 0  # turns in which a model, a fallback or a judge gave no answer
    repeats: int
    seconds: float
    calls: int = 0
    input_tokens: int
    output_tokens: int
    change: Change | None
    cases: tuple[CaseResult, ...] = Field(repr=False)

    def to_json(self) -> str:
        return self.model_dump_json()


def issues_of(draft: Draft) -> tuple[str, ...]:
    return tuple(f"{issue.code} at {issue.path or '/'}" for issue in draft.issues)


def tally(outcomes: Iterable[bool]) -> Tally:
    listed = list(outcomes)
    return Tally(passed=sum(listed), total=len(listed))


def tallies(outcomes: Iterable[tuple[str, bool]]) -> dict[str, Tally]:
    groups = defaultdict(list)
    for name, passed in outcomes:
        groups[name].append(passed)
    return {name: tally(group) for name, group in sorted(groups.items())}
