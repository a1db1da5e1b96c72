"""Assign spans to slots jointly: no two overlap, and a header field is filled once.

A beam search sums over the likely assignments, which gives each span its odds. The likeliest spans are taken.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from math import exp, log
from operator import itemgetter
from typing import NamedTuple

from typewriter.catalogue.types import Kind
from typewriter.models.builtin.candidates import LONGEST
from typewriter.models.builtin.scoring import Scored
from typewriter.models.builtin.sentence import Sentence
from typewriter.models.builtin.slots import Slot
from typewriter.weights import UNIT, odds_from

UNSURE = 0.5  # the odds that a rule gives a span which it wants a person to check

_TITLES = frozenset({"ARTICLE", "HONORIFIC", "DOCUMENT", "NUMBERING"})
_ATS = ("PREPOSITION", "TIMES")
_COUNTS = ("<small>", "<digits>", "<grouped>", "<decimal>")
_SCORE = itemgetter(0)
_BEAM = 24
_MARGIN = 11 * UNIT
_NEGLIGIBLE = 1e-5
_WORTH_TAKING = 0.3


class _State(NamedTuple):
    """All the assignments so far that have used up the same slots and end in the same one."""

    score: float  # of them all together
    used: int  # a bit for each slot
    last: int
    number: int
    ways_in: list["_Way"]


# A score, the number of the state that it extends, and the span that it adds, if any.
_Way = tuple[float, int, Scored | None]


class Tag(NamedTuple):
    start: int
    end: int
    slot: int
    odds: float  # from 0 to 1


class Assignment(NamedTuple):
    """The spans that were taken and those that were not, each in the order of the text."""

    chosen: list[Tag]
    passed_over: list[Tag]

    def passed_over_at(self, tag: Tag) -> list[Tag]:
        """The spans not taken that overlap this one."""
        first, last = (bisect_left(self.passed_over, (at,)) for at in (tag.start - LONGEST, tag.end))
        return [one for one in self.passed_over[first:last] if tag.start < one.end]


Assigner = Callable[[list[Scored], Sentence, Sequence[Sequence[int]]], Assignment]


def assign(scored: list[Scored], sentence: Sentence, order: Sequence[Sequence[int]]) -> Assignment:
    """The likeliest spans that fit together, and the others, each with its odds.

    `order[b][a]` is the weight of slot b coming next after slot a, and `order[b][-1]` of its coming first.
    """
    slots, odds = sentence.slots.all, _odds(*_search(scored, sentence.slots.all, order))
    labels = {at for start, end, _ in sentence.cues for at in range(start, end)}
    by_slot: dict[int, list[Scored]] = defaultdict(list)
    for span in odds:
        by_slot[span[2]].append(span)
    chosen: dict[Scored, float] = {}
    taken: set[int] = set()
    for span in sorted(odds, key=odds.__getitem__, reverse=True):
        start, end, slot, _ = span
        if (
            odds.get(span, 0) < _WORTH_TAKING / 8
            or slot not in by_slot
            or not taken.isdisjoint(range(start, end))
        ):
            continue
        alike = [one for one in _around(span, by_slot[slot]) if one in odds]
        twins = [one for one in alike if _says_the_same(span, one, sentence, labels)]
        if sum(map(odds.__getitem__, alike)) >= _WORTH_TAKING:
            best = _without_its_title(span, twins, odds, sentence)
            chosen[best] = sum(map(odds.pop, twins))
            taken.update(range(start, end))
            if slots[slot].once:
                del by_slot[slot]
    items = {span[:2]: span for span in chosen if slots[span[2]].table}
    for rival in list(odds):
        if (item := items.get(rival[:2])) and _is_a_made_up_unit(rival, sentence):
            chosen[item] += odds.pop(rival)
    return Assignment(_tags(chosen), _tags(odds))


def _around(span: Scored, others: list[Scored]) -> list[Scored]:
    """The spans that hold the middle of this one. `others` are in the order of the text."""
    left, right = (span[0] + span[1] - 1) // 2, (span[0] + span[1]) // 2
    near = others[bisect_left(others, (left - LONGEST,)) : bisect_left(others, (right + 1,))]
    return [one for one in near if left < one[1]]


def _without_its_title(
    span: Scored, twins: list[Scored], odds: dict[Scored, float], sentence: Sentence
) -> Scored:
    """The span or, where that is nearly as likely, the same name without its "Mr"."""
    bare = (one for one in twins if one[:2] == (span[0] + 1, span[1]) and odds[one] >= odds[span] / 4)
    return next(bare, span) if sentence.classes[span[0]] == "HONORIFIC" else span


def _says_the_same(one: Scored, other: Scored, sentence: Sentence, labels: set[int]) -> bool:
    """Whether two spans give one value. Text may end a word sooner, and a name lack its "Mr"."""
    difference = set(range(*one[:2])) ^ set(range(*other[:2]))
    if (slot := sentence.slots.all[one[2]]).field.kind in (Kind.TEXT, Kind.CHOICE):
        return not (slot.table and any(sentence.sorts[at] in _COUNTS for at in difference))
    return all(at in labels or sentence.classes[at] in _TITLES for at in difference)


def _is_a_made_up_unit(span: Scored, sentence: Sentence) -> bool:
    """Whether the span is a unit that may as well be the item: "chairs", or the "kegs" of "2 kegs at $90"."""
    start, end, slot, _ = span
    if sentence.classes[end - 1] == "UNIT":
        is_counted = end - start == 1 and sentence.sorts[start - 1] is not None
        return is_counted and "<money>" in sentence.words[end + 1 : end + 2] and sentence.classes[end] in _ATS
    return sentence.slots.all[slot].field.kind is Kind.UNIT and sentence.classes[end - 1] != "DURATION"


def _search(
    scored: list[Scored], slots: Sequence[Slot], order: Sequence[Sequence[int]]
) -> tuple[list[_State], list[_State]]:
    """Every state that was ever in the beam, in the order that they arose, and those in it at the end."""
    bits = [slot.once << number for number, slot in enumerate(slots)]
    most = list(map(max, order))
    starting: dict[int, list[Scored]] = defaultdict(list)
    for span in scored:
        starting[span[0]].append(span)
    arriving: dict[int, dict[tuple[int, int], list[_Way]]] = defaultdict(lambda: defaultdict(list))
    states = [_State(0, 0, -1, 0, [])]
    beam, floor = states.copy(), float(-_MARGIN)
    for position in sorted({*starting, *map(itemgetter(1), scored)}):
        if position in arriving:
            beam = _advanced(beam, arriving.pop(position), states)
            # The beam only gets better, so what would not get into it now never will.
            floor = beam[-1].score if len(beam) == _BEAM else beam[0].score - _MARGIN
        for span in starting.get(position, ()):
            _, end, slot, score = span
            bit, leading, needed = bits[slot], order[slot], floor - score - most[slot]
            for before, used, last, number, _ in beam:
                if before <= needed:
                    break
                if not used & bit and (total := before + score + leading[last]) > floor:
                    arriving[end][used | bit, slot].append((total, number, span))
    return states, beam


def _advanced(
    beam: list[_State], arrivals: dict[tuple[int, int], list[_Way]], states: list[_State]
) -> list[_State]:
    """The best of the old states and the new. An old one that new ways reach is one more way to its heir."""
    advanced = []
    for state in beam:
        if ways := arrivals.get(state[1:3]):
            ways.append((state.score, state.number, None))
        else:
            advanced.append(state)
    for (used, last), ways in arrivals.items():
        score = ways[0][0]
        if len(ways) > 1:
            score = max(map(_SCORE, ways))
            score += UNIT * log(sum([exp((way[0] - score) / UNIT) for way in ways]))
        states.append(state := tuple.__new__(_State, (score, used, last, len(states), ways)))
        advanced.append(state)
    advanced.sort(key=_SCORE, reverse=True)
    floor = advanced[0].score - _MARGIN
    return [state for state in advanced[:_BEAM] if state.score > floor]


def _odds(states: list[_State], finals: list[_State]) -> dict[Scored, float]:
    """Each span's share of all the assignments, in the order of the text."""
    shares = [0.0] * len(states)
    for state, share in zip(finals, odds_from([state.score for state in finals]), strict=True):
        shares[state.number] = share
    odds: dict[Scored, float] = defaultdict(float)
    for score, _, _, number, ways in reversed(states):
        if (share := shares[number]) > _NEGLIGIBLE:
            for total, before, span in ways:
                shares[before] += (part := share * exp((total - score) / UNIT))
                if span:
                    odds[span] += part
    return dict(sorted(odds.items()))


def _tags(odds: dict[Scored, float]) -> list[Tag]:
    return sorted(Tag(start, end, slot, share) for (start, end, slot, _), share in odds.items())
