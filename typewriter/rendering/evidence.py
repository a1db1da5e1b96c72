"""A draft's request and context, with the words that each value was read from."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from typewriter.languages import say
from typewriter.payload.cells import cell_at
from typewriter.rendering.sheet import QuotedText, Stretch
from typewriter.results import Draft, Source
from typewriter.saving.review import Review

_REACH = 120  # characters of a context text that are kept on each side of a value


class _Span(NamedTuple):
    start: int
    end: int
    labels: tuple[str, ...]


def passages_of(draft: Draft, found: Review) -> list[QuotedText]:
    """The texts to show: whole turns, and of the context only what stands around a value."""
    language, spans, first = found.style.language, _spans(draft, found), _first_turn(draft)
    passages = []
    for number, text in enumerate((*draft.context[first:], draft.text)):
        at = first + number if first + number < len(draft.context) else None
        if at is None or spans[at]:
            title = say(language, "preview", "follow_up" if number else "request", number=number)
            passages.append(QuotedText(title, list(_stretches(text, spans[at]))))
    for index, text in enumerate(draft.context[:first]):
        if spans[index]:
            title = say(language, "preview", "context", number=index + 1)
            passages.append(QuotedText(title, _shortened(list(_stretches(text, spans[index])))))
    return passages


def sources_shown(draft: Draft) -> dict[str, Source]:
    """The sources, with an earlier turn shown as the request although the draft keeps it in `context`."""
    first = _first_turn(draft)
    return {
        path: one.model_copy(update={"origin": "request"})
        if one.index is not None and one.index >= first
        else one
        for path, one in draft.sources.items()
    }


def _first_turn(draft: Draft) -> int:
    return max(len(draft.context) + 1 - draft.turn, 0)


def _spans(draft: Draft, found: Review) -> dict[int | None, list[_Span]]:
    """By context text, and under None for the request."""
    spans = defaultdict(list)
    for path, source in draft.sources.items():
        place = found.doc_type and cell_at(path, found.doc_type, found.payload)
        if not place or place.value is None or source.origin not in ("request", "context"):
            continue
        if source.start is not None and source.end is not None and 0 <= source.start < source.end:
            span = _Span(source.start, source.end, (place.field.label_in(found.style.language),))
            spans[source.index if source.origin == "context" else None].append(span)
    return spans


def _stretches(text: str, spans: list[_Span]) -> Iterator[Stretch]:
    at = 0
    for span in _merged(spans):
        yield Stretch(text[at : span.start])
        yield Stretch(text[span.start : span.end], ", ".join(span.labels))
        at = span.end
    yield Stretch(text[at:])


def _merged(spans: list[_Span]) -> list[_Span]:
    """Overlapping spans as one: "500 USD" is both the amount and the currency."""
    merged: list[_Span] = []
    for span in sorted(spans):
        if merged and span.start < (last := merged[-1]).end:
            labels = tuple(dict.fromkeys(last.labels + span.labels))
            merged[-1] = _Span(last.start, max(last.end, span.end), labels)
        else:
            merged.append(span)
    return merged


def _shortened(stretches: list[Stretch]) -> list[Stretch]:
    shortened = []
    for at, stretch in enumerate(stretches):
        head = stretch.text[:_REACH] if at else ""
        tail = stretch.text[-_REACH:] if at < len(stretches) - 1 else ""
        is_long = not stretch.fields and len(stretch.text) > len(head + tail) + _REACH
        shortened.append(Stretch(f"{head}…{tail}") if is_long else stretch)
    return shortened
