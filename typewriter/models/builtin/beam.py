"""Assign spans to slots jointly: no two overlap, and a header field is filled once.

A beam search keeps the best few assignments. How far they agree with the best one is how sure it is.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import exp
from operator import itemgetter
from typing import NamedTuple

from typewriter.catalogue.types import Kind
from typewriter.models.builtin.scoring import Scored
from typewriter.models.builtin.sentence import Sentence
from typewriter.models.builtin.slots import Slot
from typewriter.weights import UNIT

_TITLES = frozenset({"ARTICLE", "HONORIFIC", "DOCUMENT", "NUMBERING"})
_BEAM = 24
_MARGIN = 11 * UNIT

# Its score, a bit for each slot it has used up, its last slot, its last span, and the assignment it extends.
_Partial = tuple[int, int, int, Scored | None, "_Partial | None"]


class Tag(NamedTuple):
    start: int
    end: int
    slot: int
    odds: float  # from 0 to 1


class Assignment(NamedTuple):
    chosen: list[Tag]  # in the order of the text
    passed_over: list[Tag]


def assign(scored: list[Scored], sentence: Sentence, order: Sequence[Sequence[int]]) -> Assignment:
    finals = _search(scored, sentence.slots.all, order)
    weights = [exp((final[0] - finals[0][0]) / UNIT) for final in finals]
    total = sum(weights)
    odds: dict[Scored, float] = defaultdict(float)
    for final, weight in zip(finals, weights, strict=True):
        for span in _spans(final):
            odds[span] += weight / total

    chosen = {span: odds.pop(span) for span in _spans(finals[0])}
    holders = {(span.slot, at): span for span in chosen for at in range(span.start, span.end)}
    items = {(span.start, span.end): span for span in chosen if sentence.slots.all[span.slot].table}
    labels = {at for start, end, _ in sentence.cues for at in range(start, end)}
    for rival in list(odds):
        twin = holders.get((rival.slot, (rival.start + rival.end - 1) // 2))
        if twin and _says_the_same(twin, rival, sentence, labels):
            chosen[twin] += odds.pop(rival)
        elif (item := items.get((rival.start, rival.end))) and _is_a_made_up_unit(rival, sentence):
            chosen[item] += odds.pop(rival)
    return Assignment(_tags(chosen), _tags(odds))


def _says_the_same(one: Scored, other: Scored, sentence: Sentence, labels: set[int]) -> bool:
    """Free text may start or end a word sooner, and a name come with or without its "Mr" or "warehouse"."""
    if sentence.slots.all[one.slot].field.kind in (Kind.TEXT, Kind.CHOICE):
        return True
    difference = set(range(one.start, one.end)) ^ set(range(other.start, other.end))
    return all(at in labels or sentence.classes[at] in _TITLES for at in difference)


def _is_a_made_up_unit(span: Scored, sentence: Sentence) -> bool:
    """The "chairs" of "10 chairs" end up as the item, whichever of the two they are taken for."""
    is_unit = sentence.slots.all[span.slot].field.kind is Kind.UNIT
    return is_unit and sentence.classes[span.end - 1] not in ("UNIT", "DURATION")


def _search(scored: list[Scored], slots: Sequence[Slot], order: Sequence[Sequence[int]]) -> list[_Partial]:
    bits = [slot.once << number for number, slot in enumerate(slots)]
    after = list(zip(*order, strict=True))  # after[b][a]: slot b coming next after slot a
    most = list(map(max, after))
    starting: dict[int, list[Scored]] = defaultdict(list)
    for span in scored:
        starting[span.start].append(span)
    arriving: dict[int, list[_Partial]] = defaultdict(list)
    beam: list[_Partial] = [(0, 0, -1, None, None)]
    for position in sorted({*starting, *(span.end for span in scored)}):
        if position in arriving:
            beam = sorted(beam + arriving.pop(position), key=itemgetter(0), reverse=True)[:_BEAM]
            beam = [partial for partial in beam if partial[0] > beam[0][0] - _MARGIN]
        # The beam only gets better, so what would not get into it now never will.
        floor = beam[-1][0] if len(beam) == _BEAM else beam[0][0] - _MARGIN
        for span in starting.get(position, ()):
            _, end, slot, score = span
            bit, leading = bits[slot], after[slot]
            if beam[0][0] + score + most[slot] > floor:
                arriving[end] += [
                    (total, partial[1] | bit, slot, span, partial)
                    for partial in beam
                    if not partial[1] & bit and (total := partial[0] + score + leading[partial[2]]) > floor
                ]
    return beam


def _spans(partial: _Partial | None) -> Iterator[Scored]:
    while partial and partial[3]:
        yield partial[3]
        partial = partial[4]


def _tags(odds: dict[Scored, float]) -> list[Tag]:
    return sorted(Tag(span.start, span.end, span.slot, share) for span, share in odds.items())
