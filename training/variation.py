"""Make more sentences from the marked ones, so that the weights learn the frames and not the values."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from training.asides import Asides
from training.corpus import Example, Mark, language_of
from training.habits import Habits
from training.rows import Rows
from typewriter.catalogue.types import DocType, Kind
from typewriter.languages.folding import unaccented

OTHER_LAYOUTS = 0.35
SWAPPED_VALUES = 0.6
ADDED_ASIDES = 0.15
ABBREVIATED_NAMES = 0.08
DROPPED_CLAUSES = 0.2
SHUFFLED_SENTENCES = 0.3
_CLAUSE_BREAK = re.compile(r", ")


class Variation:
    def __init__(
        self, examples: Sequence[Example], types: Mapping[str, DocType], chance: random.Random
    ) -> None:
        self._types, self._chance = types, chance
        self._asides = Asides(examples, types, chance)
        self._rows = Rows(examples, chance)
        self._habits = Habits(examples, chance)
        pools: dict[tuple[object, ...], dict[str, None]] = defaultdict(dict)
        for example in examples:
            for mark, pool in self._pools_of(example):
                pools[pool][example.text[mark.start : mark.end]] = None
        self._pools = {pool: list(values) for pool, values in pools.items()}

    def of(self, example: Example) -> Example:
        language = language_of(example.text)
        if self._chance.random() < OTHER_LAYOUTS:
            example = self._rows.laid_out_again(example)
        example = self._with_other_clauses(self._with_other_values(example))
        if self._chance.random() < ADDED_ASIDES:
            example = self._asides.added_to(example)
        return self._habits.of(example, language)

    def _pools_of(self, example: Example) -> Iterator[tuple[Mark, tuple[object, ...]]]:
        """Each name or text, with what another must share to stand in its place."""
        fields = {field.name: field for _, field in self._types[example.doc_type].leaves()}
        language = language_of(example.text)
        for mark in example.marks:
            field, words = fields.get(mark.field.rpartition(".")[2]), example.text[mark.start : mark.end]
            if field and field.kind in (Kind.NAME, Kind.TEXT, Kind.UNIT):
                role = field.roles[0] if field.roles else field.name
                yield (
                    mark,
                    (
                        field.kind,
                        role,
                        language,
                        words[:1].islower(),
                        example.text.lower() == unaccented(example.text),
                    ),
                )

    def _with_other_values(self, example: Example) -> Example:
        others = {
            mark: self._another(pool)
            for mark, pool in self._pools_of(example)
            if pool in self._pools and self._chance.random() < SWAPPED_VALUES
        }
        text, marks, position = "", [], 0
        for mark in example.marks:
            text += example.text[position : mark.start]
            words = others.get(mark, example.text[mark.start : mark.end])
            marks.append(mark._replace(start=len(text), end=len(text) + len(words)))
            text, position = text + words, mark.end
        return replace(example, text=text + example.text[position:], marks=tuple(marks))

    def _another(self, pool: tuple[object, ...]) -> str:
        words = self._chance.choice(self._pools[pool])
        if pool[0] is Kind.NAME and pool[1] != "person" and self._chance.random() < ABBREVIATED_NAMES:
            return (
                "".join(filter(str.isalpha, unaccented(words)))[: self._chance.randint(2, 4)].upper() or words
            )
        return words

    def _with_other_clauses(self, example: Example) -> Example:
        """Drop or reorder the later clauses, where each states a fact of the header by itself."""
        text = example.text
        cuts = [
            found.end()
            for found in _CLAUSE_BREAK.finditer(text)
            if not any(mark.start <= found.start() < mark.end for mark in example.marks)
        ]
        last_row = max((mark.end for mark in example.marks if mark.in_row), default=0)
        cuts = [cut for cut in cuts if cut > last_row and "\n" not in text[cut:] and ". " not in text[cut:]]
        if not cuts:
            return example
        end = len(text.rstrip(".?! "))
        clauses = [(start, stop - 2) for start, stop in zip(cuts, [*cuts[1:], end + 2], strict=True)]
        if any(mark.end > end for mark in example.marks) or not all(
            any(start <= mark.start < stop for mark in example.marks) for start, stop in clauses[:-1]
        ):
            return example
        kept = [clause for clause in clauses if self._chance.random() >= DROPPED_CLAUSES]
        if self._chance.random() < SHUFFLED_SENTENCES:
            self._chance.shuffle(kept)
        return _joined(example, [(0, cuts[0] - 2), *kept], text[end:])


def _joined(example: Example, clauses: list[tuple[int, int]], ending: str) -> Example:
    text, marks = "", []
    for start, stop in clauses:
        text += ", " if text else ""
        shift = len(text) - start
        inside = (mark for mark in example.marks if start <= mark.start < stop)
        marks += [mark._replace(start=mark.start + shift, end=mark.end + shift) for mark in inside]
        text += example.text[start:stop]
    return replace(example, text=text + ending, marks=tuple(marks))
