"""A text laid out for the tagger, against one document type."""

from collections.abc import Sequence

from typewriter.mentions.scan import Token
from typewriter.models.builtin.slots import Slots
from typewriter.models.builtin.wording import LINE_BREAK, classes_of, shapes_of, word_of

CLAUSE_ENDS = frozenset({LINE_BREAK, ",", ";", ".", "?", "!", "|"})
# What may stand between a cue and its value: "the payee is Mr Holt", "hoá đơn số: 12".
FILLERS = frozenset({"ARTICLE", "COPULA", "HONORIFIC", "NUMBERING", ":", "=", "-", "(", '"'})


class Sentence:
    def __init__(self, tokens: Sequence[Token], slots: Slots, *, pasted: bool = False) -> None:
        self.tokens = tokens
        self.slots = slots
        self.pasted = pasted  # it comes from `context`, where "from" and "dear" mean other things
        self.words = [word_of(token) for token in tokens]
        self.shapes = shapes_of(tokens, self.words)
        self.classes = classes_of(tokens, self.shapes)
        self.cues = slots.cues.find_longest(tokens)
        self.choices = {
            (number, start, end): value for start, end, (number, value) in slots.choices.find_longest(tokens)
        }
        for start, end, _ in slots.type_names.find_longest(tokens):
            self.classes[start:end] = ["DOCUMENT"] * (end - start)
