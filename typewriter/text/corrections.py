"""Find the values that a text takes back: "5,000, sorry, 6,000", and "280, not 300"."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from typewriter.languages import vocabulary
from typewriter.languages.phrases import Found, Phrases, longest
from typewriter.text.tokens import Token
from typewriter.values.mention import Form

_CENTS = re.compile(r"[.,]\d\d?(?!\d)")
_REACH_BACK = 40  # tokens
_REACH_FORWARD = 6
_PAUSES = frozenset(",.;(-–—…")


class Repair(NamedTuple):
    """Token positions: the value taken back, where the apology starts, and the value that replaces it."""

    old: int
    marker: int
    new: int


class Corrections:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens = tokens
        self.signals = found = _signals().find(tokens)
        self.repairs = list(_repairs(tokens, longest(found)))
        self.renamings = list(_renamings(tokens, longest(found)))
        self.rejected = {
            end
            for _, end, meaning in found
            if meaning == "rejections" and end < len(tokens) and _sort(tokens[end])
        }
        self.withdrawn = (
            {one.old for one in self.repairs}
            | self.rejected
            | {at for old, new in self.renamings for at in range(old, new)}
        )

    def applied(self) -> Sequence[Token]:
        return _applied(self._tokens, self)


@cache
def _signals() -> Phrases[str]:
    kinds = ("markers", "weak_markers", "after_a_pause", "rejections", "additions", "restrictions")
    return Phrases((phrase, kind) for kind in kinds for phrase in vocabulary("corrections").words(kind))


def _repairs(tokens: Sequence[Token], signals: list[Found[str]]) -> Iterator[Repair]:
    done = 0
    for signal in signals:
        new = _replacement(tokens, signal) if signal.start >= done else None
        if new is not None and (old := _replaced(tokens, signal.start, new)) is not None:
            yield Repair(old, signal.start, new)
            done = new


def _applied(tokens: Sequence[Token], found: Corrections) -> list[Token]:
    """The tokens as if typed right the first time: each new value stands where the old one stood."""
    result: list[Token | None] = list(tokens)
    moved_to: dict[int, int] = {}
    for old, marker, new in found.repairs:
        # "20 boxes, sorry, 25 boxes of toner" says "boxes" twice.
        echo = 0
        while old + echo + 1 < marker and _word_at(tokens, old + echo + 1) == _word_at(
            tokens, new + echo + 1
        ):
            echo += 1
        while marker > old + 1 and tokens[marker - 1].text in _PAUSES:
            marker -= 1
        end = new + echo + 1
        if _word_at(tokens, end) == ")":
            end += 1
        result[marker:end] = [None] * (end - marker)
        moved_to[new] = moved_to.get(old, old)
        result[moved_to[new]] = tokens[new]
    for old, new in found.renamings:
        result[old:new] = [None] * (new - old)
    return [token for token in result if token]


def _renamings(tokens: Sequence[Token], signals: list[Found[str]]) -> Iterator[tuple[int, int]]:
    """Where a name that is taken back starts, and where the right one does: "to Ana, sorry, to Eva"."""
    for start, end, meaning in signals:
        last = start - 1
        while last >= 0 and tokens[last].text in _PAUSES:
            last -= 1
        if meaning != "markers" or not _is_capitalised(tokens, last):
            continue
        old = last
        while old > 1 and _is_capitalised(tokens, old - 1) and tokens[old - 2].text not in ".\n":
            old -= 1
        echoes = {token.unaccented for token in tokens[max(old - 3, 0) : old]} | _PAUSES
        new = end
        while new < min(end + _REACH_FORWARD, len(tokens)) and tokens[new].unaccented in echoes:
            new += 1
        if _is_capitalised(tokens, new):
            yield old, new


def _is_capitalised(tokens: Sequence[Token], at: int) -> bool:
    return (
        0 < at < len(tokens)
        and tokens[at].text.istitle()
        and not tokens[at].mention
        and tokens[at].text != "I"
    )


def _replacement(tokens: Sequence[Token], signal: Found[str]) -> int | None:
    following = range(signal.end, min(signal.end + _REACH_FORWARD, len(tokens)))
    if signal.meaning == "after_a_pause" and signal.start and tokens[signal.start - 1].text in _PAUSES:
        first = next((at for at in following if tokens[at].text not in _PAUSES), None)
        if first is not None and _is_numbering(tokens, signal, first):
            return None
        return first if first is not None and _sort(tokens[first]) else None
    previous = tokens[signal.start - 1]
    follows_a_break = previous.text in _PAUSES or previous.mention
    if not (signal.meaning == "markers" or (signal.meaning == "weak_markers" and follows_a_break)):
        return None
    for at in following:
        if _sort(tokens[at]):
            return at
        if tokens[at].text.istitle() and len(tokens[at].text) > 1:
            break  # a name is being corrected, and the next figure is just the next fact
    return None


def _is_numbering(tokens: Sequence[Token], signal: Found[str], figure: int) -> bool:
    """The "no." or "no" of "tax code 0319004821, no. 0007754" takes nothing back."""
    between = "".join(token.text for token in tokens[signal.end : figure])
    is_a_label = tokens[signal.start].unaccented in vocabulary("corrections").words("also_labels")
    return is_a_label and (between == "." or (not between and _sort(tokens[figure]) == "code"))


def _replaced(tokens: Sequence[Token], marker: int, new: int) -> int | None:
    """The earlier value that the new one resembles most, and the nearest of those."""
    sort = _sort(tokens[new])
    lead_in = {token.unaccented for token in tokens[marker:new] if token.text.isalpha()}
    likeness = {}
    for at in range(marker - 1, max(marker - _REACH_BACK, -1), -1):
        other = _sort(tokens[at])
        adjacent = marker - at <= 3
        if other == sort or (adjacent and {other, sort} in ({"figure", "money"}, {"figure", "code"})):
            likeness[at] = (
                tokens[at + 1].text.isalpha() and _word_at(tokens, at + 1) == _word_at(tokens, new + 1),
                at > 0 and tokens[at - 1].unaccented in lead_in,
                abs(_digits(tokens[at]) - _digits(tokens[new])) <= 1,
                other in (sort, "figure"),  # the new one may add a mark, and seldom drops one
            )
    return max(likeness, key=likeness.__getitem__, default=None)


def _sort(token: Token) -> str | None:
    mention = token.mention
    if mention is None or mention.form is Form.COUNT_WORD:
        return None
    if mention.form is not Form.NUMBER:
        return mention.form.value
    return "percent" if mention.mark == "%" else "money" if mention.mark else "figure"


def _digits(token: Token) -> int:
    """How many it has before any cents."""
    return sum(map(str.isdigit, _CENTS.sub("", token.text)))


def _word_at(tokens: Sequence[Token], at: int) -> str | None:
    return tokens[at].unaccented if at < len(tokens) else None
