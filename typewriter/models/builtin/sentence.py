"""A text laid out for the tagger, against one document type."""

from collections.abc import Iterator

from typewriter.kinds.beside_cue import beside_cue
from typewriter.languages import LANGUAGES
from typewriter.models.builtin.openings import by_form, is_about_another_thing
from typewriter.models.builtin.slots import Slots
from typewriter.text.text import Text

_LONGEST_LABEL = 3
_CASELESS = dict.fromkeys(("xx", "Xx", "^Xx", "XX"), "x?")


class Sentence:
    def __init__(self, text: Text, slots: Slots, *, pasted: bool = False) -> None:
        self.text, self.slots = text, slots
        self.pasted = pasted  # it comes from `context`, where "from" and "dear" mean other things
        self.tokens, self.words, self.shapes, self.classes = (
            text.tokens,
            text.words,
            text.shapes,
            list(text.classes),
        )
        self.plain_words = [
            token.unaccented if word.isalpha() else word
            for token, word in zip(text.tokens, text.words, strict=True)
        ]
        self.clause_ends = text.clause_ends
        self.sorts = [token.mention and token.mention.sort for token in text.tokens]
        self.may_open = [token.mention is not None or token.text[0].isalnum() for token in text.tokens]
        self.may_close = [
            is_word or word in ')"' for is_word, word in zip(self.may_open, self.words, strict=True)
        ]
        self.joining_hyphens = list(self._joining_hyphens()) if "-" in self.words else []
        self.language = LANGUAGES[text.language]
        self.figures = [at for at, sort in enumerate(self.sorts) if sort]
        self.choices = {
            (number, start, end): value for start, end, (number, value) in text.find_cues(slots.choices)
        }
        for at, token in enumerate(text.tokens if slots.figure_choices else ()):
            for number, value in slots.figure_choices.get(token.unaccented, ()) if token.mention else ():
                self.choices[number, at, at + 1] = value
        for start, end, _ in text.find_longest(slots.index.names):
            self.classes[start:end] = ["DOCUMENT"] * (end - start)
        # By slot that needs a cue: where its value may open. A cue that leads to no value is only a word.
        self.openings: dict[int, set[int]] = {}
        self.every_cue = slots.cues_in(text)
        self._open_without_cues()
        self.cues = [cue for cue in self.every_cue if cue[2] not in slots.seldom or self._opens(*cue)]
        self.cues_ending: dict[int, list[int]] = {}
        for _, end, slot in self.cues:
            self.cues_ending.setdefault(end, []).append(slot)
        # A cue that opens a clause is never cut in two: "…, SWIFT code".
        for start, end, _ in self.cues:
            if start and self.clause_ends[start - 1]:
                self.may_close[start : end - 1] = [False] * (end - 1 - start)
        # As they would be in lower case. Most features are of these, so that case changes few drafts.
        self.caseless_shapes = [_CASELESS.get(shape, shape) for shape in self.shapes]
        self.caseless_classes = [_CASELESS.get(name, name) for name in self.classes]
        self.foreign_labels = list(self._foreign_labels()) if ":" in self.words else []

    def is_absent(self, slot: int) -> bool:
        """Whether the slot needs a cue, and nothing here speaks for it."""
        return slot in self.slots.seldom and slot not in self.openings

    def _opens(self, start: int, end: int, slot: int) -> bool:
        found = beside_cue(self.text, start, end, self.slots.all[slot].field)
        if not found or is_about_another_thing(self, start, end, slot):
            return False
        self.openings.setdefault(slot, set()).update(found)
        return True

    def _open_without_cues(self) -> None:
        for number, start, _ in self.choices:
            self.openings.setdefault(number, set()).add(start)
        for number, slot in self.slots.seldom.items():
            if found := set(by_form(self, slot.field, is_a_column=bool(slot.table))):
                self.openings.setdefault(number, set()).update(found)
        for lead in self.text.find_cues(self.slots.leads):
            self._opens(*lead)

    def _joining_hyphens(self) -> Iterator[int]:
        """The hyphens inside a word, at which no value ends or begins: "Seung-ho", "hi-vis"."""
        tokens = self.tokens
        for at in [at for at in range(1, len(tokens) - 1) if tokens[at].text == "-"]:
            left, right = tokens[at - 1], tokens[at + 1]
            if (
                right.start - left.end == 1
                and left.text.isalpha()
                and right.text.isalpha()
                and self.shapes[at + 1] in ("xx", "x?")
            ):
                yield at

    def _foreign_labels(self) -> Iterator[range]:
        """The short labels that name no field, as in "Cost centre: CC-14". Each brings an unwanted fact."""
        words, cued = self.words, {at for start, end, _ in self.cues for at in range(start, end)}
        for colon in [at for at in range(2, len(words) - 1) if words[at] == ":"]:
            label = range(self.text.clause_at(colon).start, colon)
            is_plain = all(words[at].isalpha() and self.classes[at] != "DOCUMENT" for at in label)
            if 0 < len(label) <= _LONGEST_LABEL and is_plain and cued.isdisjoint(label):
                yield label
