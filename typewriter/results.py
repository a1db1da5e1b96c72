"""What drafting gives back. No `repr` here shows the request, or anything that may quote it."""

from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import Field, SerializeAsAny

from typewriter.formats import exact_json
from typewriter.formats.result_base import Result, WholeResult
from typewriter.languages import LANGUAGES
from typewriter.values.readings import Suggestion

Status = Literal["drafted", "empty", "unclassified", "declined", "failed"]
Decline = Literal["approval", "execution", "question"]
Origin = Literal["request", "context", "host", "person", "carried"]
Shortfall = Literal["facts", "coverage"]


if TYPE_CHECKING:
    _LanguageCode = str
else:
    _LanguageCode = Literal[tuple(LANGUAGES)]


# The codes of the questions about a name that a lookup serves.
NAME_DOUBTS = frozenset({"ambiguous_match", "no_match", "lookup_failed"})
# The codes of issues that leave a value readable. The gate refuses them unless a person has seen a preview.
DOUBTS = frozenset(
    {
        "uncertain_type",
        "uncertain_value",
        "per_unit",
        "unplaced",
        "qualified",
        "conflict",
        "several_documents",
        *NAME_DOUBTS,
    }
)


class Issue(Result):
    """Something that a person should look at."""

    code: str
    path: str  # a JSON Pointer into the payload, such as "/lines/0/unit_price"
    message: str = Field(repr=False)
    suggestions: tuple[Suggestion, ...] = Field(default=(), repr=False)


class Source(Result):
    """Where a value came from. Only the request and `context` have words to point at."""

    origin: Origin
    quote: str | None = Field(default=None, repr=False)
    start: int | None = None  # offsets into the text as it was given
    end: int | None = None
    index: int | None = None  # which `context` text


class Usage(Result):
    """What a draft cost. Time is left out of equality, so the same input gives equal drafts."""

    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    seconds: float = 0.0

    def __eq__(self, other: object) -> bool:
        return self._counts() == other._counts() if isinstance(other, Usage) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._counts())

    def _counts(self) -> tuple[int, int, int]:
        return self.calls, self.input_tokens, self.output_tokens


class Check(Result):
    """The answer check's two scores, each from 0 to 1. The lower decides whether a draft is kept."""

    claims_supported: float
    answers_task: float
    kept: bool
    shortfall: Shortfall | None = None
    unsupported: tuple[str, ...] = ()  # paths of what lowered `claims_supported`; "/doc_type" for the type
    lacking: tuple[str, ...] = ()  # paths of what lowered `answers_task`


def is_unexplained(check: Check, issues: Iterable[Issue]) -> bool:
    """Whether a check failed, and no question stands at the path that told most against it."""
    worst = (check.lacking if check.shortfall == "coverage" else check.unsupported)[:1]
    return not check.kept and not any(issue.code in DOUBTS and issue.path in worst for issue in issues)


class Totals(Result):
    """What a document comes to: `subtotal - discount + charges + tax`. A figure that is not known is None."""

    subtotal: Decimal | None = None  # the rows, after their own discounts and before tax
    discount: Decimal | None = None  # on the whole document, before tax
    charges: Decimal | None = None
    tax: Decimal | None = None
    tax_by_rate: dict[Decimal, SerializeAsAny[Decimal]] | None = None  # by the rate in points: 8 for 8%
    total: Decimal | None = None


class Draft(WholeResult):
    """A document as far as a request states it, with where each value stands and what is still open."""

    status: Status
    doc_type: str | None = None
    payload: dict[str, Any] = Field(default_factory=dict, repr=False)  # unfilled fields are absent
    confidence: float = 0.0  # the share of the type's fields that are filled
    message: str = Field(repr=False)  # one line for a chat pane, in the request's language
    decline: Decline | None = None
    candidates: tuple[str, ...] = ()  # the nearest type ids, when unclassified
    missing: tuple[str, ...] = ()  # paths of required fields that are still empty
    issues: tuple[Issue, ...] = ()
    sources: dict[str, Source] = Field(default_factory=dict, repr=False)  # by path
    unplaced: tuple[Source, ...] = Field(default=(), repr=False)  # the request's figures that no field holds
    check: Check | None = None

    text: str = Field(repr=False)
    context: tuple[str, ...] = Field(default=(), repr=False)
    locale: str | None = None
    today: date
    turn: int = 1  # of its conversation; the earlier turns are the last texts of `context`
    language: _LanguageCode | None = None  # of its messages; `text` may be too short to show it
    defaults: dict[str, Any] = Field(default_factory=dict, repr=False)  # the host's, for a change of type
    model: str | None = None  # None where no model was asked
    redone: bool = False  # whether the fallback was asked too, whichever draft won
    usage: Usage = Field(default_factory=Usage)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Exactly the draft that `to_json` wrote. It needs no catalogue."""
        return exact_json.loads(cls, text)
