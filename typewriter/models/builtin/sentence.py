"""A text laid out for the tagger, against one document type."""

from typewriter.mentions.language import language_of
from typewriter.mentions.wording import Wording
from typewriter.models.builtin.slots import Slots


class Sentence:
    def __init__(self, wording: Wording, slots: Slots, *, pasted: bool = False) -> None:
        self.tokens = tokens = wording.tokens
        self.slots = slots
        self.pasted = pasted  # it comes from `context`, where "from" and "dear" mean other things
        self.words = wording.words
        self.shapes = wording.shapes
        self.classes = list(wording.classes)
        self.cues = wording.cues_among(slots.cues)
        self.cues_ending: dict[int, list[int]] = {}
        for _, end, slot in self.cues:
            self.cues_ending.setdefault(end, []).append(slot)
        self.is_english = language_of(tokens) == "en"
        self.choices = {
            (number, start, end): value for start, end, (number, value) in wording.cues_among(slots.choices)
        }
        for at, token in enumerate(tokens):
            for number, value in slots.figure_choices.get(token.bare, ()) if token.mention else ():
                self.choices[number, at, at + 1] = value
        for start, end, _ in slots.type_names.find_longest(tokens):
            self.classes[start:end] = ["DOCUMENT"] * (end - start)
