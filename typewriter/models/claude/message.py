"""The message that every job sends: the day, the texts fenced as data, and the reason for a redo."""

from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256

from typewriter.models.claude.context import Seen
from typewriter.models.protocol import Redo, Task

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_SHORTFALLS = {
    "facts": "its type or a value was not backed by the text, or stood in the wrong role",
    "coverage": "something that the text states did not arrive",
}
_MOST_PATHS = 50


def message_for(task: Task, seen: Seen, faults: Sequence[str], draft: str | None = None) -> str:
    """`faults` are the paths that a redo is told of."""
    data = {context_name(index): text for index, text in seen.texts.items()} | {"request": task.text}
    if draft is not None:
        data["draft"] = draft
    parts = [" ".join(_setting(task, seen)), _fenced(data)]
    if task.redo:
        parts.append(" ".join(_reason(task.redo, faults)))
    return "\n\n".join(parts)


def context_name(index: int) -> str:
    return f"context-{index}"


def _setting(task: Task, seen: Seen) -> Iterator[str]:
    yield f"Today is {_WEEKDAYS[task.today.weekday()]}, {task.today.isoformat()}."
    if task.locale:
        yield f"The writer's locale is {task.locale}."
    if seen.is_cut:
        yield "Some of the context was left out."


def _fenced(data: Mapping[str, str]) -> str:
    # Escaping would spoil quotes. The tags end in a hash of the texts, which no text can contain.
    code = sha256("".join(data.values()).encode(errors="surrogatepass")).hexdigest()[:16]
    return "\n\n".join(f"<{name} {code}>\n{text}\n</{name} {code}>" for name, text in data.items())


def _reason(redo: Redo, faults: Sequence[str]) -> Iterator[str]:
    yield f"An earlier draft of type {redo.doc_type}" if redo.doc_type else "An earlier attempt with no type"
    yield f'fell short on "{redo.shortfall}": {_SHORTFALLS[redo.shortfall]}.'
    if faults:
        more = len(faults) - _MOST_PATHS
        yield f"Look again at {', '.join(faults[:_MOST_PATHS])}{f' and {more} more' if more > 0 else ''}."
    yield "Answer afresh and in full. That check can be wrong too, so keep to what the text states."
