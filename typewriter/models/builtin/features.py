"""What is seen where a value would open, go on and close. These features are the same for every slot."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from typewriter.models.builtin.candidates import Candidates
from typewriter.models.builtin.sentence import Sentence
from typewriter.text.token_features import AMOUNTS, FILLERS, LINE_BREAK
from typewriter.text.tokens import Token
from typewriter.weights import word_uses

_MARGIN = 3
_MOST_TERMS = 6
_LONGEST_SUM = 18  # digits
_GOVERNORS = frozenset({"PREPOSITION", "CAUSE", "NEGATION", "APPROVAL", "BYSTANDER", "SELF", "FAREWELL"})
_LANDMARKS = frozenset({"DOCUMENT", "UNIT", "TIMES", "EACH", "APPROVAL", "NEGATION"})


class Features(NamedTuple):
    """For each token, the features of a value that has the token in this place."""

    opening: list[list[str]]
    continuing: list[list[str]]
    closing: list[list[str]]


def features(sentence: Sentence, possible: Sequence[Candidates]) -> Features:
    """The features of each place. One where no candidate opens, goes on or closes has none."""
    distinct = {id(one): one for one in possible}.values()
    opens = {at + _MARGIN for one in distinct for at in one.starts}
    closes = {end + _MARGIN - 1 for one in distinct for end, _, _ in one.ends}
    inner = {at + _MARGIN for at in set[int]().union(*map(Candidates.inner, distinct))}
    # Each token's word without diacritics, its shape, its class, and how the word is mostly used.
    w, s, c = (
        _padded(sentence.plain_words),
        _padded(sentence.caseless_shapes),
        _padded(sentence.caseless_classes),
    )
    uses = word_uses()
    k = _padded(
        [
            uses.get(word, "new") if word.isalpha() else shape
            for word, shape in zip(sentence.words, sentence.caseless_shapes, strict=True)
        ]
    )
    positions = range(_MARGIN, len(w) - _MARGIN)
    opening = [
        [
            "bias",
            f"word {w[i]}",
            f"first {w[i]}",
            f"first {c[i]} {s[i]}",
            f"ending {w[i][-3:]}",
            f"before {w[i - 1]}",
            f"before {c[i - 1]}",
            f"before {w[i - 2]} _",
            f"before {w[i - 2]} {w[i - 1]}",
            f"before {c[i - 2]} {w[i - 1]}",
            f"before {c[i - 3]} {c[i - 2]} {c[i - 1]}",
            f"open {s[i - 1]} [{s[i]}",
            f"open {w[i - 1]} [{c[i]}",
            f"open {c[i - 2]} {c[i - 1]} [{c[i]}",
            f"open {c[i - 1]} [{c[i]} {c[i + 1]}",
            f"open [{w[i]} {w[i + 1]}",
            f"known [{k[i]} {k[i + 1]} {k[i + 2]}",
            f"known {k[i - 2]} {k[i - 1]} [{k[i]}",
            f"known {w[i - 1]} [{k[i]}",
        ]
        if i in opens
        else []
        for i in positions
    ]
    continuing = [
        [
            f"word {w[i]}",
            f"inner {w[i]}",
            f"inner {c[i]} {s[i]}",
            f"inner {w[i - 1]} {w[i]}",
            f"join {k[i - 1]} {k[i]}",
            f"join {c[i - 1]} {c[i]} {c[i + 1]}",
            f"join {w[i]} {s[i + 1]}",
        ]
        if i in inner
        else []
        for i in positions
    ]
    closing = [
        [
            f"last {w[i]}",
            f"last {c[i]} {s[i]}",
            f"last {w[i - 1]} {w[i]}",
            f"after {w[i + 1]}",
            f"after {c[i + 1]}",
            f"after _ {w[i + 2]}",
            f"after {w[i + 1]} {w[i + 2]}",
            f"after {w[i + 1]} {c[i + 2]}",
            f"after {c[i + 1]} {c[i + 2]} {c[i + 3]}",
            f"close {k[i]}] {k[i + 1]}",
            f"close {k[i - 1]} {k[i]}] {k[i + 1]} {k[i + 2]}",
            f"close {c[i]}] {w[i + 1]}",
            f"close {w[i]}] {w[i + 1]}",
            f"close {s[i - 1]} {s[i]}] {c[i + 1]} {s[i + 2]}",
            f"close {c[i]}] {c[i + 1]} {c[i + 2]}",
        ]
        if i in closes
        else []
        for i in positions
    ]
    if sentence.shapes != sentence.caseless_shapes:
        _add_case(_padded(sentence.shapes), c, Features(opening, continuing, closing))
    if sentence.words != sentence.plain_words:
        _add_diacritics(_padded(sentence.words), w, Features(opening, continuing, closing))
    _add_history(sentence, opening)
    _add_outlook(sentence, closing)
    for at, feature in _standing(sentence):
        opening[at].append(feature)
    for at, feature in _factors(sentence):
        opening[at].append(f"opens {feature}")
        continuing[at].append(f"swallows {feature}")
    return Features(opening, continuing, closing)


def _padded(items: Sequence[str]) -> list[str]:
    return [*["^"] * _MARGIN, *items, *["$"] * _MARGIN]


def _add_case(s: Sequence[str], c: Sequence[str], found: Features) -> None:
    """What capitals say, in a text that has them. These are the only features of case."""
    for i, (opening, continuing, closing) in enumerate(zip(*found, strict=True), _MARGIN):
        if opening:
            opening += (f"case {s[i - 1]} [{s[i]} {s[i + 1]}", f"case [{s[i]} {c[i]}")
        if continuing:
            continuing += (f"case {s[i - 1]} {s[i]}", f"case in {s[i]} {c[i]}")
        if closing:
            closing.append(f"case {s[i]}] {s[i + 1]}")


def _add_diacritics(typed: Sequence[str], w: Sequence[str], found: Features) -> None:
    """What tells "từ" from "tự", in a text that has diacritics."""
    for i, (opening, continuing, closing) in enumerate(zip(*found, strict=True), _MARGIN):
        if opening and typed[i - 1] != w[i - 1]:
            opening.append(f"before {typed[i - 1]}")
        if opening and typed[i] != w[i]:
            opening += (f"word {typed[i]}", f"first {typed[i]}")
        if continuing and typed[i] != w[i]:
            continuing.append(f"word {typed[i]}")
        if closing and typed[i + 1] != w[i + 1]:
            closing.append(f"after {typed[i + 1]}")


def _add_history(sentence: Sentence, opening: list[list[str]]) -> None:
    """What came earlier in the clause, however far back."""
    lead = governor = landmark = "^"
    recent: list[str] = []
    named = False
    for at, (word, name) in enumerate(zip(sentence.plain_words, sentence.caseless_classes, strict=True)):
        if seen := opening[at]:
            seen += (f"lead {lead}", f"governor {governor}", f"since {landmark}", f"named {named} {lead}")
            seen += recent[-4:]
            if sentence.pasted:
                is_asked = sentence.words[(stop := sentence.text.clause_at(at).stop) : stop + 1] == ["?"]
                seen += (f"pasted {lead}", f"pasted [{name}", f"pasted, asked {is_asked}")
        if name not in FILLERS:
            lead = name if name == "DOCUMENT" else word
        if sentence.clause_ends[at]:
            governor, recent = word, []
        elif name in _GOVERNORS:
            governor = word if name == "PREPOSITION" else name
        if word[0] == "<" or name in _LANDMARKS or word == LINE_BREAK:
            landmark = name
        elif name not in FILLERS and not sentence.clause_ends[at]:
            recent.append(f"earlier {word}")
        named = named or name == "DOCUMENT"


def _add_outlook(sentence: Sentence, closing: list[list[str]]) -> None:
    """What comes later in the clause."""
    ahead = ["$", "$"]
    coming: list[str] = []
    for at in reversed(range(len(closing))):
        word, name = sentence.plain_words[at], sentence.caseless_classes[at]
        if seen := closing[at]:
            seen += (f"until {ahead[0]}", f"until {ahead[0]} {ahead[1]}")
            seen += coming[-3:]
        if word[0] == "<" or name in _LANDMARKS or sentence.clause_ends[at]:
            ahead = [name, ahead[0]]
        if sentence.clause_ends[at]:
            coming = []
        elif name not in FILLERS and word[0] != "<":
            coming.append(f"later {word}")


def _standing(sentence: Sentence) -> Iterator[tuple[int, str]]:
    """How each amount and date stands among the others of its sort."""
    tokens = sentence.tokens
    amounts = [at for at, word in enumerate(sentence.words) if word in AMOUNTS]
    dates = [at for at, word in enumerate(sentence.words) if word == "<date>"]
    for group in (amounts, dates):
        for rank, at in enumerate(group):
            yield at, f"order {min(rank + 1, 4)} of {min(len(group), 4)}"
    for rank, at in enumerate(sorted(amounts, key=lambda at: _size(tokens[at].text), reverse=True)):
        yield at, f"size {min(rank + 1, 4)} of {min(len(amounts), 4)}"
    yield from _sums(tokens, amounts)
    for at, token in enumerate(tokens):
        if token.mention:
            yield at, f"digits {min(len(_digits(token.text)), 14)} {sentence.words[at]}"
            if token.mention.per:
                yield at, "per unit"
            if not amounts:
                yield at, f"no amounts {sentence.words[at]}"
            if letters := "".join(filter(str.isalpha, token.unaccented)):
                yield at, f"letters {letters[:12]}"


def _sums(tokens: Sequence[Token], amounts: list[int]) -> Iterator[tuple[int, str]]:
    """The amounts that add up to another, or repeat one."""
    if not 1 < len(amounts) <= _MOST_TERMS:
        return
    sizes = {at: int(_size(tokens[at].text)[1][:_LONGEST_SUM] or 0) for at in amounts}
    for one, other in combinations(amounts, 2):
        if sizes[one] == sizes[other]:
            yield from ((one, "said again later"), (other, "said before"))
        for total in amounts:
            if total not in (one, other) and sizes[one] + sizes[other] == sizes[total]:
                lesser, greater = sorted((one, other), key=sizes.__getitem__)
                yield from ((total, "a sum"), (lesser, "a lesser term"), (greater, "a greater term"))


def _factors(sentence: Sentence) -> Iterator[tuple[int, str]]:
    """The two sides of "12 x 40,000", which are seldom part of anything else."""
    words, classes = sentence.words, sentence.classes
    for at in range(1, len(words) - 1):
        if classes[at] == "TIMES" and words[at - 1][0] == "<" and words[at + 1] in AMOUNTS:
            yield from ((at - 1, "a count"), (at, "a times sign"), (at + 1, "a price"))


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, text))


def _size(text: str) -> tuple[int, str]:
    """A key that ranks amounts which are written alike, without reading them."""
    whole = _digits(text)
    figure = text.rstrip("".join(set(text) - set(whole)))
    if figure[-3:-2] in (".", ","):
        whole = whole[:-2]
    return len(whole), whole
