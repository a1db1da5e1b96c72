"""Add a labelled fact that the type does not declare, so that the tagger learns to leave such facts alone."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from training.corpus import Example, language_of
from typewriter.catalogue.types import DocType, Field, Kind
from typewriter.languages import stem
from typewriter.languages.folding import unaccented
from typewriter.models.builtin.slots import slots_of

_LAYOUTS = (
    ", {label} {value}",
    ", {label}: {value}",
    ". {title}: {value}",
    "\n{title}: {value}",
    " ({label} {value})",
)
# A person or a firm under any label may well be one of the type's parties.
_PARTIES = frozenset({"person", "company", "department", "place", "warehouse"})


class Asides:
    def __init__(
        self, examples: Sequence[Example], types: Mapping[str, DocType], chance: random.Random
    ) -> None:
        self._types, self._chance = types, chance
        self._facts: dict[str, list[tuple[Field, str]]] = defaultdict(list)
        for example in examples:
            fields, language = types[example.doc_type].fields, language_of(example.text)
            for mark in example.marks:
                field = None if mark.in_row else fields.get(mark.field)
                if field and language in field.labels and _is_an_aside(field):
                    self._facts[language].append((field, example.text[mark.start : mark.end]))

    def added_to(self, example: Example) -> Example:
        language = language_of(example.text)
        field, value = self._chance.choice(self._facts[language])
        title, hints = field.labels[language], slots_of(self._types[example.doc_type]).hints
        telling = [
            word for word in unaccented(title).split() if word not in ("number", "code", "name", "so", "ma")
        ]
        text = example.text.rstrip(". ")
        if (
            not telling
            or any(stem(word) in hints for word in telling)
            or any(m.end > len(text) for m in example.marks)
        ):
            return example
        layout = self._chance.choice(_LAYOUTS)
        return replace(example, text=text + layout.format(title=title, label=title.lower(), value=value))


def _is_an_aside(field: Field) -> bool:
    return field.kind in (Kind.IDENTIFIER, Kind.NAME) and _PARTIES.isdisjoint(field.roles)
