"""Assign spans to slots jointly: no two overlap, and a header field is filled once.

A beam search keeps the best few assignments. How far they agree with the best one is how sure it is.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import exp
from operator import itemgetter
from typing import NamedTuple

from typewriter.catalogue.types import Kind
from typewriter.models.builtin.scoring import Scored
from typewriter.models.builtin.sentence import Sentence
from typewriter.models.builtin.slots import Slot
from typewriter.weights import UNIT

UNSURE = 0.5  # the odds that a rule gives a span which it wants a person to check

_TITLES = frozenset({"ARTICLE", "HONORIFIC", "DOCUMENT", "NUMBERING"})
_ATS = ("PREPOSITION", "TIMES")
_SCORE = itemgetter(0)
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


Assigner = Callable[[list[Scored], Sentence, Sequence[Sequence[int]]], Assignment]


def assign(scored: list[Scored], sentence: Sentence, order: Sequence[Sequence[int]]) -> Assignment:
    """The best assignment of spans to slots, and the spans of the others, each with its odds.

    `order[b][a]` is the weight of slot b coming next after slot a, and `order[b][-1]` of its coming first.
    """
    slots = sentence.slots.all
    finals = _search(scored, slots, order)
    weights = [exp((final[0] - finals[0][0]) / UNIT) for final in finals]
    total = sum(weights)
    odds: dict[Scored, float] = defaultdict(float)
    for final, weight in zip(finals, weights, strict=True):
        share = weight / total
        for span in _spans(final):
            odds[span] += share
    chosen = {span: odds.pop(span) for span in _spans(finals[0])}
    holders = {(span[2], at): span for span in chosen for at in range(span[0], span[1])}
    items = {span[:2]: span for span in chosen if slots[span[2]].table}
    labels = {at for start, end, _ in sentence.cues for at in range(start, end)}
    for rival in list(odds):
        start, end, slot, _ = rival
        twin = holders.get((slot, (start + end - 1) // 2))
        if twin and _says_the_same(twin, rival, sentence, labels):
            chosen[twin] += odds.pop(rival)
        elif (item := items.get((start, end))) and _is_a_made_up_unit(rival, sentence):
            chosen[item] += odds.pop(rival)
    return Assignment(_tags(chosen), _tags(odds))


def _says_the_same(one: Scored, other: Scored, sentence: Sentence, labels: set[int]) -> bool:
    """Whether two spans give one value. Text may end a word sooner, and a name lack its "Mr"."""
    if sentence.slots.all[one[2]].field.kind in (Kind.TEXT, Kind.CHOICE):
        return True
    difference = set(range(*one[:2])) ^ set(range(*other[:2]))
    return all(at in labels or sentence.classes[at] in _TITLES for at in difference)


def _is_a_made_up_unit(span: Scored, sentence: Sentence) -> bool:
    """Whether the span is a unit that may as well be the item: "chairs", or the "kegs" of "2 kegs at $90"."""
    start, end, slot, _ = span
    if sentence.classes[end - 1] == "UNIT":
        is_counted = end - start == 1 and sentence.sorts[start - 1] is not None
        return is_counted and "<money>" in sentence.words[end + 1 : end + 2] and sentence.classes[end] in _ATS
    return sentence.slots.all[slot].field.kind is Kind.UNIT and sentence.classes[end - 1] != "DURATION"


def _search(scored: list[Scored], slots: Sequence[Slot], order: Sequence[Sequence[int]]) -> list[_Partial]:
    bits = [slot.once << number for number, slot in enumerate(slots)]
    most = list(map(max, order))
    starting: dict[int, list[Scored]] = defaultdict(list)
    for span in scored:
        starting[span[0]].append(span)
    arriving: dict[int, list[_Partial]] = {}
    beam: list[_Partial] = [(0, 0, -1, None, None)]
    floor = -_MARGIN
    for position in sorted({*starting, *map(itemgetter(1), scored)}):
        if position in arriving:
            beam += arriving.pop(position)
            beam.sort(key=_SCORE, reverse=True)
            del beam[_BEAM:]
            while beam[-1][0] <= beam[0][0] - _MARGIN:
                beam.pop()
            # The beam only gets better, so what would not get into it now never will.
            floor = beam[-1][0] if len(beam) == _BEAM else beam[0][0] - _MARGIN
        for span in starting.get(position, ()):
            _, end, slot, score = span
            bit, leading, needed = bits[slot], order[slot], floor - score - most[slot]
            for partial in beam:
                if partial[0] <= needed:
                    break
                if not partial[1] & bit and (total := partial[0] + score + leading[partial[2]]) > floor:
                    arriving.setdefault(end, []).append((total, partial[1] | bit, slot, span, partial))
    return beam


def _spans(partial: _Partial | None) -> list[Scored]:
    spans = []
    while partial and partial[3]:
        spans.append(partial[3])
        partial = partial[4]
    return spans


def _tags(odds: dict[Scored, float]) -> list[Tag]:
    return sorted(Tag(start, end, slot, share) for (start, end, slot, _), share in odds.items())
