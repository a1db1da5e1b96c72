"""The `Model` that needs no key and no download."""

from dataclasses import dataclass

from typewriter.models.answers import Classification, Extraction
from typewriter.models.builtin import classifier, extractor
from typewriter.models.protocol import ClassifyTask, ExtractTask


@dataclass(frozen=True, slots=True)
class Builtin:
    """Drafts in process, from the schemas and learned weights. It leaves a field empty sooner than guess."""

    def classify(self, task: ClassifyTask) -> Classification:
        return classifier.classify(task)

    def extract(self, task: ExtractTask) -> Extraction:
        return extractor.extract(task)
