"""A stand-in for the model, to test what a host does with any answer.

>>> from typewriter import Catalogue, Typewriter
>>> memo = {"type": "object", "properties": {"fee": {"type": "number"}}}
>>> model = ScriptedModel(doc_type="memo", payload={"fee": 900})
>>> d = Typewriter(model=model, catalogue=Catalogue.load({"memo": memo})).draft("A memo, with a fee of 90")
>>> d.payload, [issue.code for issue in d.issues], model.calls
({}, ['ungrounded'], 2)
"""

from collections.abc import Iterable, Mapping
from threading import Lock

from typewriter.models.answers import Classification, Extraction
from typewriter.models.protocol import ClassifyTask, ExtractTask
from typewriter.payload.quote import Doubt, Working

__all__ = ["ScriptedModel"]

_COUNTING = Lock()  # Not an attribute, so that the model pickles.


class ScriptedModel:
    """Answers with exactly this type and payload, however wrong. `calls` counts its calls."""

    name = "scripted"

    def __init__(
        self,
        doc_type: str | None = None,
        payload: Mapping[str, object] | None = None,
        *,
        workings: Iterable[Working] = (),
        reasons: Iterable[Doubt] = (),
        other_requests: Iterable[str] = (),
    ) -> None:
        self.doc_type = doc_type
        self.payload = {} if payload is None else payload
        self.workings, self.reasons = tuple(workings), tuple(reasons)
        self.other_requests = tuple(other_requests)
        self.calls = 0

    def classify(self, task: ClassifyTask) -> Classification:
        self._count()
        return Classification(doc_type=self.doc_type)

    def extract(self, task: ExtractTask) -> Extraction:
        self._count()
        return Extraction(
            payload=self.payload,
            workings=self.workings,
            reasons=self.reasons,
            other_requests=self.other_requests,
        )

    def _count(self) -> None:
        with _COUNTING:
            self.calls += 1
