"""Write a sentence again with a hurried writer's habits: short forms, slips, chatter, and no punctuation."""

import random
import re
import tomllib
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from training.corpus import FOLDER, Example, language_of

ABBREVIATED, MISTYPED, CHATTY, UNPUNCTUATED = 0.3, 0.2, 0.25, 0.25  # shares of the sentences
_SHORT_FORMS = tomllib.loads((FOLDER / "short_forms.toml").read_text("utf-8"))
_LONG_FORM = re.compile(rf"\b(?:{'|'.join(sorted(_SHORT_FORMS, key=len, reverse=True))})\b", re.IGNORECASE)
_LONG_WORD = re.compile(r"\b[a-z]{5,}\b")
_PAUSE = re.compile(r"[,.;:!?]+(?=\s)")
_REMARK = re.compile(r"[,.] ([^,.\n]{12,70})[.!]?$")


class Habits:
    def __init__(self, examples: Sequence[Example], chance: random.Random) -> None:
        self._chance = chance
        self._remarks: dict[str, list[str]] = defaultdict(list)
        for example in (one for one in examples if one.marks and not one.pasted):
            found = _REMARK.search(example.text, example.marks[-1].end)
            if found and not any(map(str.isdigit, found[1])):
                self._remarks[language_of(example.text)].append(found[1])

    def of(self, example: Example, language: str) -> Example:
        chance = self._chance
        if chance.random() < CHATTY and not example.pasted and self._remarks[language]:
            example = self._with_a_remark(example, chance.choice(self._remarks[language]))
        if chance.random() < ABBREVIATED:
            example = _between_values(example, _LONG_FORM, self._short_form)
        if chance.random() < MISTYPED:
            example = _between_values(example, _LONG_WORD, self._slip)
        return _between_values(example, _PAUSE, lambda _: "") if chance.random() < UNPUNCTUATED else example

    def _with_a_remark(self, example: Example, remark: str) -> Example:
        """The sentence with another's closing remark, which states no fact, before or after it."""
        if self._chance.random() < 0.7:
            return replace(
                example, text=f"{example.text}{', ' if example.text[-1].isalnum() else ' '}{remark}"
            )
        shift = len(remark) + 2
        marks = tuple(mark._replace(start=mark.start + shift, end=mark.end + shift) for mark in example.marks)
        return replace(example, text=f"{remark}. {example.text}", marks=marks)

    def _short_form(self, words: str) -> str:
        return self._chance.choice([words, *_SHORT_FORMS.get(words.lower(), ()) * 2])

    def _slip(self, word: str) -> str:
        at = self._chance.randrange(1, len(word) - 1)
        return self._chance.choice([word, word, word, word[:at] + word[at + 1 :]])


def _between_values(example: Example, pattern: re.Pattern[str], rewritten: Callable[[str], str]) -> Example:
    """The sentence with each match of a pattern rewritten, but for those in a marked value."""
    text, marks, position = "", [], 0
    for mark in example.marks:
        text += pattern.sub(lambda found: rewritten(found[0]), example.text[position : mark.start])
        marks.append(mark._replace(start=len(text), end=len(text) + mark.end - mark.start))
        text, position = text + example.text[mark.start : mark.end], mark.end
    text += pattern.sub(lambda found: rewritten(found[0]), example.text[position:])
    return replace(example, text=text, marks=tuple(marks))
