"""What a model answers. The guards trust none of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from typewriter.payload.quote import Doubt, FieldChange, Unclear, Working


@dataclass(frozen=True, slots=True, kw_only=True)
class Classification:
    doc_type: str | None  # None is an honest miss
    candidates: tuple[str, ...] = ()  # the nearest types, best first
    runner_up: str | None = None  # a type that was nearly as likely
    context_cut: bool = False  # whether the model saw only part of `context`


@dataclass(frozen=True, slots=True, kw_only=True)
class Extraction:
    payload: Mapping[str, object] = field(repr=False)  # shaped like the document, with a quote for each value
    doubts: tuple[str, ...] = ()  # JSON Pointers of fields, filled or not, that had a close runner-up
    context_cut: bool = False
    workings: tuple[Working, ...] = ()
    reasons: tuple[Doubt, ...] = ()  # Their fields are doubted, whether or not they are in `doubts`.
    other_requests: tuple[str, ...] = field(default=(), repr=False)  # quotes that ask for further documents


@dataclass(frozen=True, slots=True, kw_only=True)
class Revision:
    changes: tuple[FieldChange, ...] = ()
    doc_type: str | None = None  # where the follow-up asks for another
    unclear: tuple[Unclear, ...] = ()
    doubts: tuple[str, ...] = ()
    context_cut: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdict:
    """The answer check's two scores, from 0 to 1, and the JSON Pointers of what lowered each."""

    claims_supported: float
    answers_task: float
    unsupported: tuple[str, ...] = ()  # "/doc_type" for the type
    lacking: tuple[str, ...] = ()
    context_cut: bool = False
