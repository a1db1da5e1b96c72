"""Find what a text takes back.

A *repair* puts one value straight in another's place: "5,000, sorry, 6,000". An *afterthought* is any later
clause that may correct an earlier one: "…, not Ana Holt, Eva Marsh". The follow-up parser says what it
corrects.

>>> from typewriter.text.text import Text
>>> " ".join(token.text for token in Text("20 boxes, sorry, 25 boxes of toner").corrections.applied())
'25 boxes of toner'
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from typewriter.languages import vocabulary
from typewriter.languages.names import is_capitalised
from typewriter.languages.phrases import Found, Phrases, exact, longest
from typewriter.support.lazy import cached
from typewriter.text.token_features import GRAMMAR
from typewriter.text.tokens import Token
from typewriter.values.mention import UNMARKED, Form

if TYPE_CHECKING:
    from typewriter.text.text import Text

_CENTS = re.compile(r"[.,]\d\d?(?!\d)")
_REACH_BACK = 40  # tokens
_REACH_FORWARD = 6
_WORDS = vocabulary("corrections")
_SURE = ("markers", "leads")
_SIGNALS = ("markers", "leads", "weak_markers", "after_a_pause", "hints", "additions", "restrictions")


class Repair(NamedTuple):
    """Token positions: the value taken back, where the apology starts, and the value that replaces it."""

    old: int
    marker: int
    new: int


class Corrections:
    """What one text takes back. All positions count tokens."""

    def __init__(self, text: "Text") -> None:
        self._text, self._tokens = text, text.tokens
        found = _signals().find(self._tokens)
        # Each with the name of its list. "A" is "à" only where Vietnamese is typed without its diacritics.
        is_lenient = text.may_lack_diacritics if found else True
        spelt = set(found if is_lenient else exact(found))
        # A hurried correction often lacks the diacritics that the request had.
        self.signals = [one for one in found if one in spelt or self._is_hurried(one)]
        self._longest = longest(self.signals)
        self.repairs = list(self._repairs())  # of numbers, dates and codes
        self.renamings = list(self._renamings())  # from the start of the old name up to the new one

    @cached
    def rejected(self) -> set[int]:
        """The figures and names after a "not" or an "instead of", and such a name where it first stood."""
        tokens, found = self._tokens, set[int]()
        names = {name.start: name for name in self._text.names} if self.signals else {}
        for _, at, meaning in self.signals:
            if meaning != "rejections" or at == len(tokens):
                continue
            if _sort(tokens[at]):
                found.add(at)
            elif at in names:
                words = self._words(names[at])
                earlier = [name for name in names.values() if name.start < at and self._words(name) == words]
                found.update(
                    names[at], *(earlier if len(earlier) == 1 and self._is_replaced(names[at]) else ())
                )
        return found

    @cached
    def withdrawn(self) -> set[int]:
        """Every figure and name that the text corrects or rejects."""
        return self.rejected.union((repair.old for repair in self.repairs), *self.renamings)

    @cached
    def afterthoughts(self) -> list[int]:
        """Where each stretch starts that may correct an earlier one, the likeliest first for each signal."""
        starts = []
        for start, end, meaning in filter(self._may_correct, self._longest):
            opening = self._opening(start)
            is_an_apology = meaning in ("markers", "after_a_pause", "weak_markers")
            # An apology may come with no pause before it: "$120 oops $210".
            is_set_off = start == opening or meaning in _SURE or not self._tokens[start - 1].text.islower()
            if is_set_off and (is_an_apology or meaning == "leads"):
                starts += [start, opening] if start - opening > 2 else [opening, start]
            else:
                starts.append(opening)
            # The new value may come first: "Eva Marsh, not Ana Holt", and "20 sheets, my mistake".
            is_last = is_an_apology and not any(
                token.mention for token in self._tokens[end : end + _REACH_FORWARD]
            )
            if opening and (is_last or (meaning == "rejections" and start == opening)):
                starts.append(self._opening(opening - 1))
        return list(dict.fromkeys(filter(None, starts)))

    def is_emphatic(self, start: int, end: int) -> bool:
        """Whether these tokens hold an apology or a rejection, and not only a hint such as "should be"."""
        signals = (one for one in self._longest if start <= one.start < end and self._may_correct(one))
        return any(signal.meaning not in ("hints", "leads") for signal in signals)

    def _is_hurried(self, signal: Found[str]) -> bool:
        """Whether a sure signal without its diacritics stands between a pause and a figure."""
        ahead = self._tokens[signal.end : signal.end + 2]
        return signal.meaning in _SURE and self._follows_a_break(signal.start) and any(map(_sort, ahead))

    def leads_to(self, at: int) -> bool:
        """Whether words such as "make it" or "should be" stand just before a token."""
        return any(
            one.meaning in ("leads", "hints") and 0 <= at - one.end <= _REACH_FORWARD for one in self._longest
        )

    def _may_correct(self, signal: Found[str]) -> bool:
        start, end, meaning = signal
        if start in self._text.in_names or meaning in ("additions", "restrictions"):
            return False
        if meaning == "rejections":
            return self._echoes(end, start)
        if meaning != "after_a_pause":
            return True
        # The "no" of "no deposit" and of "no. 12" takes nothing back.
        is_alone = end < len(self._tokens) and (
            self._is_a_pause(end) or self._replacement(signal) is not None
        )
        return self._follows_a_break(start) and (
            is_alone or self._text.classes[start] not in ("NEGATION", "NUMBERING")
        )

    def _opening(self, at: int) -> int:
        """The first token after the last pause before this one."""
        clause = self._text.clause_at(at)
        return next(
            (place for place in range(at, clause.start, -1) if self._follows_a_break(place)), clause.start
        )

    def applied(self) -> Sequence[Token]:
        """The tokens as if typed right the first time: each new value stands where the old one stood."""
        tokens = self._tokens
        if not (self.repairs or self.renamings):
            return tokens
        result: list[Token | None] = list(tokens)
        moved_to: dict[int, int] = {}
        for old, marker, new in self.repairs:
            # "20 boxes, sorry, 25 boxes of toner" says "boxes" twice.
            echo = 0
            while old + echo + 1 < marker and self._word(old + echo + 1) == self._word(new + echo + 1):
                echo += 1
            while marker > old + 1 and self._is_a_pause(marker - 1):
                marker -= 1
            end = new + echo + 1 + (self._word(new + echo + 1) == ")")
            result[marker:end] = [None] * (end - marker)
            moved_to[new] = moved_to.get(old, old)
            result[moved_to[new]] = tokens[new]
        for name in self.renamings:
            result[name.start : name.stop] = [None] * len(name)
        return [token for token in result if token]

    def _repairs(self) -> Iterator[Repair]:
        done = 0
        for signal in self._longest:
            new = self._replacement(signal) if signal.start >= done else None
            if new is not None and (old := self._replaced(signal.start, new)) is not None:
                yield Repair(old, signal.start, new)
                done = new

    def _renamings(self) -> Iterator[range]:
        """The tokens from each name that is taken back up to the right one: "to Ana, sorry, to Eva"."""
        tokens = self._tokens
        for start, end, meaning in self._longest:
            last = start - 1
            while last >= 0 and self._is_a_pause(last):
                last -= 1
            if meaning not in _SURE or last not in self._text.in_names:
                continue
            old = next(name.start for name in self._text.names if last in name)
            echoes = self._words(range(max(old - 3, 0), old))
            ahead = range(end, min(end + _REACH_FORWARD, len(tokens)))
            new = next(
                (at for at in ahead if not self._is_a_pause(at) and self._word(at) not in echoes), None
            )
            if new is not None and not tokens[new].mention and is_capitalised(tokens[new].text):
                yield range(old, new)

    def _replacement(self, signal: Found[str]) -> int | None:
        """The figure that a signal leads up to, if the signal marks a repair."""
        tokens = self._tokens
        following = range(signal.end, min(signal.end + _REACH_FORWARD, len(tokens)))
        if signal.meaning == "after_a_pause" and self._follows_a_break(signal.start):
            first = next((at for at in following if not self._is_a_pause(at)), None)
            return (
                first
                if first is not None and _sort(tokens[first]) and not self._is_numbering(signal, first)
                else None
            )
        is_set_off = self._follows_a_break(signal.start) or tokens[signal.start - 1].mention
        if not (signal.meaning in _SURE or (signal.meaning == "weak_markers" and is_set_off)):
            return None
        for at in following:
            if _sort(tokens[at]):
                return None if self._is_a_new_duration(at) else at
            if len(tokens[at].text) > 1 and is_capitalised(tokens[at].text):
                break  # a name is being corrected, and the next figure is just the next fact
        return None

    def _is_a_new_duration(self, at: int) -> bool:
        """Whether a figure is the text's first length of time, and so corrects none: "sorry, 3 days late"."""
        classes = self._text.classes
        return (
            classes[at + 1 : at + 2] == ["DURATION"]
            and "DURATION" not in classes[max(at - _REACH_BACK, 0) : at]
        )

    def _is_numbering(self, signal: Found[str], figure: int) -> bool:
        """Whether it is the "no." or "no" of "tax code 0319004821, no. 0007754", which takes nothing back."""
        between = "".join(token.text for token in self._tokens[signal.end : figure])
        is_a_label = self._word(signal.start) in _WORDS.words("also_labels")
        return is_a_label and (between == "." or (not between and _sort(self._tokens[figure]) == "<code>"))

    def _replaced(self, marker: int, new: int) -> int | None:
        """The earlier value that the new one resembles most, and the nearest of those."""
        tokens, sort = self._tokens, _sort(self._tokens[new])
        lead_in = {token.unaccented for token in tokens[marker:new] if token.text.isalpha()}
        likeness = {}
        for at in range(marker - 1, max(marker - _REACH_BACK, -1), -1):
            other = _sort(tokens[at])
            if other == sort or (
                marker - at <= 3 and {other, sort} in ({"figure", "<money>"}, {"figure", "<code>"})
            ):
                likeness[at] = (
                    tokens[at + 1].text.isalpha() and self._word(at + 1) == self._word(new + 1),
                    at > 0 and self._word(at - 1) in lead_in,
                    abs(_digits(tokens[at]) - _digits(tokens[new])) <= 1,
                    other in (sort, "figure"),  # the new one may add a mark, and seldom drops one
                )
        return max(likeness, key=likeness.__getitem__, default=None)

    def _echoes(self, start: int, before: int) -> bool:
        """Whether the words from `start` repeat a figure or a telling word that stood before some place."""
        clause = self._text.clause_at(start - 1)
        telling = [
            at for at in range(start, min(start + 3, clause.stop)) if self._text.classes[at] not in GRAMMAR
        ]
        earlier = set(self._words(range(max(before - 2 * _REACH_BACK, 0), before)))
        return any(self._tokens[at].mention or self._word(at) in earlier for at in telling[:2])

    def _is_replaced(self, name: range) -> bool:
        """Whether another name stands close to a rejected one: "not Ana Holt, Eva Marsh"."""
        nearby = [*range(name.stop, name.stop + 4), *range(name.start - 4, name.start - 1)]
        return not self._text.in_names.isdisjoint(nearby)

    def _follows_a_break(self, at: int) -> bool:
        return at > 0 and self._is_a_pause(at - 1)

    def _is_a_pause(self, at: int) -> bool:
        return bool(self._text.breaks[at]) and self._tokens[at].text != ")"

    def _word(self, at: int) -> str | None:
        return self._tokens[at].unaccented if at < len(self._tokens) else None

    def _words(self, positions: range) -> list[str]:
        return [self._tokens[at].unaccented for at in positions]


@cache
def _signals() -> Phrases[str]:
    rejections = ((phrase, "rejections") for phrase in vocabulary("negations").words("rejections"))
    return Phrases([*((phrase, name) for name in _SIGNALS for phrase in _WORDS.words(name)), *rejections])


def _sort(token: Token) -> str | None:
    """A mention's sort, with every unmarked number a "figure". None for a word."""
    if token.mention is None or token.mention.form is Form.COUNT_WORD:
        return None
    return "figure" if (sort := token.mention.sort) in UNMARKED else sort


def _digits(token: Token) -> int:
    """How many digits it has before any cents."""
    return sum(map(str.isdigit, _CENTS.sub("", token.text)))
