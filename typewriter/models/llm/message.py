"""The message that every question sends: the day, the texts fenced as data, and the reason for a redo."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256

from typewriter.languages.folding import unaccented
from typewriter.models.protocol import Redo, Task
from typewriter.text.excerpts import excerpts

_CUT = "[…]"
_TERM = re.compile(r"\w{2,}")

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_SHORTFALLS = {
    "facts": "its type or a value was not backed by the text, or stood in the wrong role",
    "coverage": "something that the text states did not arrive",
}
_MOST_PATHS = 50


@dataclass(frozen=True, slots=True)
class Window:
    """The limits on how much of `context` is sent."""

    last_characters: int
    earlier_characters: int
    earlier_texts: int


@dataclass(frozen=True, slots=True)
class SentContext:
    """The part of `context` that is sent, and whether anything was left out."""

    texts: dict[int, str] = field(repr=False)  # by index in `context`, oldest first
    is_cut: bool


def select_context(task: Task, window: Window, about: str) -> SentContext:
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
    return SentContext(texts, is_cut=any(texts.get(index) != task.context[index] for index in filled))


def _most_relevant(indexes: list[int], most: int, task: Task, about: str) -> list[int]:
    """The texts to send: cited ones first, then those sharing rare words with `about`, then the latest."""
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


def user_message(task: Task, sent: SentContext, faults: Sequence[str], draft: str | None = None) -> str:
    """The message for a task. `faults` are the paths that a redo is told to look at again."""
    data = {context_name(index): text for index, text in sent.texts.items()} | {"request": task.text}
    if draft is not None:
        data["draft"] = draft
    parts = [" ".join(_preamble(task, sent)), _fenced(data)]
    if task.redo:
        parts.append(" ".join(_redo_reason(task.redo, faults)))
    return "\n\n".join(parts)


def context_name(index: int) -> str:
    """The name by which the message, and so a reply, refers to a context text."""
    return f"context-{index}"


def _preamble(task: Task, sent: SentContext) -> Iterator[str]:
    yield f"Today is {_WEEKDAYS[task.today.weekday()]}, {task.today.isoformat()}."
    if task.locale:
        yield f"The writer's locale is {task.locale}."
    if sent.is_cut:
        yield "Some of the context was left out."


def _fenced(data: Mapping[str, str]) -> str:
    # Escaping would spoil quotes. The tags end in a hash of the texts, which no text can contain.
    code = sha256("".join(data.values()).encode(errors="surrogatepass")).hexdigest()[:16]
    return "\n\n".join(f"<{name} {code}>\n{text}\n</{name} {code}>" for name, text in data.items())


def _redo_reason(redo: Redo, faults: Sequence[str]) -> Iterator[str]:
    yield f"An earlier draft of type {redo.doc_type}" if redo.doc_type else "An earlier attempt with no type"
    yield f'fell short on "{redo.shortfall}": {_SHORTFALLS[redo.shortfall]}.'
    if faults:
        more = len(faults) - _MOST_PATHS
        yield f"Look again at {', '.join(faults[:_MOST_PATHS])}{f' and {more} more' if more > 0 else ''}."
    yield "Answer afresh and in full. That check can be wrong too, so keep to what the text states."
