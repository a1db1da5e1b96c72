"""Choose what the model sees of `context`."""

import re
from collections import Counter
from dataclasses import dataclass, field

from typewriter.languages.folding import unaccented
from typewriter.models.protocol import Task
from typewriter.text.excerpts import excerpts

_CUT = "[…]"
_TERM = re.compile(r"\w{2,}")


@dataclass(frozen=True, slots=True)
class Window:
    last_characters: int
    earlier_characters: int
    earlier_texts: int


@dataclass(frozen=True, slots=True)
class Seen:
    texts: dict[int, str] = field(repr=False)  # by index in `context`, oldest first
    is_cut: bool


def seen_of(task: Task, window: Window, about: str) -> Seen:
    """The last text and a few earlier ones, each cut to the passages that are cited or bear on `about`."""
    filled = [index for index, text in enumerate(task.context) if text.strip()]
    chosen = _most_relevant(filled[:-1], window.earlier_texts, task, about)
    budgets = dict.fromkeys(chosen, window.earlier_characters)
    budgets |= dict.fromkeys(filled[-1:], window.last_characters)
    texts = {}
    for index, budget in budgets.items():
        cited = [at for where, start, end in task.cited if where == index for at in (start, end - 1)]
        if spans := excerpts(task.context[index], budget, about, cited):
            texts[index] = _with_cuts_marked(task.context[index], spans)
    return Seen(texts, is_cut=any(texts.get(index) != task.context[index] for index in filled))


def _most_relevant(indexes: list[int], most: int, task: Task, about: str) -> list[int]:
    """Cited texts first, then those that share rare words with `about`, then the latest."""
    if len(indexes) <= most:
        return indexes
    terms = set(_TERM.findall(unaccented(about)))
    shared = {index: terms.intersection(_TERM.findall(unaccented(task.context[index]))) for index in indexes}
    frequency = Counter(term for found in shared.values() for term in found)
    citations = Counter(index for index, _, _ in task.cited)

    def worth(index: int) -> tuple[int, float, int]:
        # Sorted, so that texts with the same words add up to the same float.
        return citations[index], sum(sorted(1 / frequency[term] for term in shared[index])), index

    return sorted(sorted(indexes, key=worth, reverse=True)[:most])


def _with_cuts_marked(text: str, spans: list[tuple[int, int]]) -> str:
    before = f"{_CUT}\n" if spans[0][0] > 0 else ""
    after = f"\n{_CUT}" if spans[-1][1] < len(text) else ""
    return before + f"\n{_CUT}\n".join(text[start:end] for start, end in spans) + after
