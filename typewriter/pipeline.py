"""The stages of drafting, in order. Nothing here does I/O: see `calls` for how the models are reached."""

from dataclasses import dataclass, field
from typing import Any

from typewriter import doubts, messages
from typewriter.calls import Meter, Steps, name_of
from typewriter.catalogue import Catalogue
from typewriter.catalogue.types import DocType
from typewriter.guards.chain import guard
from typewriter.guards.evidence import Evidence
from typewriter.guards.scope import decline_of
from typewriter.models.protocol import ClassifyTask, ExtractTask, Model
from typewriter.results import Draft, Issue


@dataclass(frozen=True, slots=True)
class Drafting:
    """One request on its way to a draft."""

    evidence: Evidence
    catalogue: Catalogue
    pinned: DocType | None  # the type that the host asked for
    meter: Meter = field(default_factory=Meter)

    def steps(self, model: Model) -> Steps[Draft]:
        if decline := decline_of(self.evidence.text, self.catalogue, pinned=self.pinned is not None):
            message = messages.declined(decline, self.evidence.language)
            return self._draft(status="declined", decline=decline, message=message)
        if self.pinned:
            return (yield from self._fill(model, self.pinned, []))
        return (yield from self._classify_and_fill(model))

    def _classify_and_fill(self, model: Model) -> Steps[Draft]:
        language = self.evidence.language
        answer = yield from self.meter.classify(
            model, ClassifyTask(catalogue=self.catalogue, **self._given())
        )
        if answer.doc_type in self.catalogue and answer.doc_type:
            type_issues = doubts.about_type(answer, self.catalogue, language)
            return (yield from self._fill(model, self.catalogue[answer.doc_type], type_issues))
        nearest = doubts.nearest_types(answer, self.catalogue)
        return self._draft(
            status="unclassified",
            candidates=tuple(doc_type.id for doc_type in nearest),
            message=messages.unclassified(nearest, len(self.catalogue), language),
            model=name_of(model),
        )

    def _fill(self, model: Model, doc_type: DocType, type_issues: list[Issue]) -> Steps[Draft]:
        language = self.evidence.language
        answer = yield from self.meter.extract(model, ExtractTask(doc_type=doc_type, **self._given()))
        guarded = guard(answer.payload, doc_type, self.evidence)
        issues = (*type_issues, *guarded.issues, *doubts.about_values(answer, guarded, doc_type, language))
        return self._draft(
            status="drafted" if guarded.payload else "empty",
            doc_type=doc_type.id,
            payload=guarded.payload,
            confidence=guarded.confidence,
            message=messages.filled(doc_type, guarded.payload, guarded.missing, issues, language),
            missing=guarded.missing,
            issues=issues,
            sources=guarded.sources,
            model=name_of(model),
        )

    def _draft(self, **outcome: Any) -> Draft:
        return Draft(**outcome, **self._given(), usage=self.meter.usage())

    def _given(self) -> dict[str, Any]:
        """What every task is told, and every draft records."""
        given = self.evidence
        return {"text": given.text, "context": given.context, "today": given.today, "locale": given.locale}
