"""What a model answers. The guards trust none of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from typewriter.payload.quote import Doubt, FieldChange, Unclear, Working

_FAIR_CHANCE = 0.25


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


def texts_in(given: object) -> list[str]:
    """The distinct strings in what should have been a tuple of them."""
    items = given if isinstance(given, tuple | list) else [given]
    return list(dict.fromkeys(item for item in items if isinstance(item, str)))


def reasons_in(answer: Extraction) -> list[Doubt]:
    """The answer's reasons, less any that is malformed. One with no sound chance is a plain doubt."""
    given = answer.reasons if isinstance(answer.reasons, tuple | list) else ()
    return [
        one if isinstance(one.chance, int | float) and 0 <= one.chance <= 1 else replace(one, chance=None)
        for one in given
        if isinstance(one, Doubt) and isinstance(one.path, str)
    ]


def likely_wrong(answer: Extraction) -> list[str]:
    """The paths that an answer doubts outright, or with a fair chance."""
    likely = (one.path for one in reasons_in(answer) if one.chance is None or one.chance >= _FAIR_CHANCE)
    return [*texts_in(answer.doubts), *likely]
