"""The guards in order: project, ground, coerce, count. Whatever a model answers goes through here."""

from dataclasses import dataclass, field
from typing import Any

from typewriter.catalogue.types import DocType
from typewriter.guards import coverage
from typewriter.guards.coercion import coerce
from typewriter.guards.grounding import ground
from typewriter.guards.projection import project
from typewriter.payload.drop_empty import drop_empty
from typewriter.results import Issue, Source
from typewriter.text.evidence import Evidence


@dataclass(frozen=True, slots=True)
class Guarded:
    payload: dict[str, Any] = field(repr=False)
    sources: dict[str, Source] = field(repr=False)
    issues: tuple[Issue, ...]
    missing: tuple[str, ...]
    confidence: float


def guard(payload: object, doc_type: DocType, evidence: Evidence) -> Guarded:
    """What may be kept of a model's answer. Raises only `InputTooLarge`, for a table past the limit."""
    declared, undeclared = project(payload, doc_type, evidence.language)
    grounded, sources, ungrounded = ground(declared, doc_type, evidence)
    kept, moves = drop_empty(grounded)
    coerced = coerce(kept, doc_type, evidence.locale, evidence.today, evidence.language)
    dropped = [issue.model_copy(update={"path": moves.of(issue.path)}) for issue in undeclared + ungrounded]
    return Guarded(
        payload=coerced.payload,
        sources={moves.of(path): source for path, source in sources.items()},
        issues=(*dropped, *coerced.issues),
        missing=coverage.missing(coerced.payload, doc_type),
        confidence=coverage.confidence(coerced.payload, doc_type, coerced.unread),
    )
