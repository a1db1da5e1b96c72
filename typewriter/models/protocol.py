"""What a model is asked."""

from dataclasses import dataclass, field
from datetime import date
from typing import Protocol

from typewriter.answers import Classification, Extraction
from typewriter.catalogue import Catalogue
from typewriter.catalogue.types import DocType


@dataclass(frozen=True, slots=True, kw_only=True)
class Task:
    text: str = field(repr=False)
    context: tuple[str, ...] = field(default=(), repr=False)  # oldest first
    today: date
    locale: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class ClassifyTask(Task):
    catalogue: Catalogue


@dataclass(frozen=True, slots=True, kw_only=True)
class ExtractTask(Task):
    doc_type: DocType


class Model(Protocol):
    """A model only points: it names a type, and quotes the words that state each field."""

    def classify(self, task: ClassifyTask) -> Classification: ...

    def extract(self, task: ExtractTask) -> Extraction: ...
