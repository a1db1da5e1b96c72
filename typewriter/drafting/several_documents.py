"""Part a message that asks for several documents, so that they never make one mixed draft."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from typewriter.catalogue import Catalogue
from typewriter.catalogue.cue_index import cue_index, type_names
from typewriter.catalogue.types import DocType, Kind
from typewriter.guards.ledger.account import senses_of
from typewriter.languages.punctuation import Break
from typewriter.payload.issues import guard_issue
from typewriter.results import Issue
from typewriter.text.text import Text
from typewriter.values.mention import UNMARKED, Span
from typewriter.values.readings import Suggestion

_SUMS = ("<money>", "<grouped>", "<scaled>")
_LEAD_INS = frozenset({"DRAFTING", "AUXILIARY", "PRONOUN", "COURTESY"})
_LONGEST_LEAD = 6
_LONGEST = 400  # tokens; more is a pasted text
_MOST = 20


class OtherRequest(NamedTuple):
    spans: list[Span]  # what only it says
    text: str  # as a request of its own


def named_requests(text: Text, catalogue: Catalogue) -> list[OtherRequest]:
    """The later requests that name a type of their own: "…, and a payment request to Brindle for $900"."""
    names = text.find_longest(type_names(catalogue))
    if len(names) < 2 or len(text.tokens) > _LONGEST:
        return []
    openings: dict[int, int] = {}
    for start, end, name in names[1:]:
        opening = _opening(text, start, is_official=name.official)
        is_a_reference = text.classes[end : end + 1] in (["NUMBERING"], ["<code>"], ["<digits>"], ["<small>"])
        if opening and opening[0] > max(openings, default=names[0].end) and not is_a_reference:
            openings[opening[0]] = opening[1]
    cuts = [0, *openings, len(text.tokens)]
    figures = [_figures(text, range(start, end)) for start, end in pairwise(cuts)]
    if not all(figures) or (figures[-1] <= figures[0] and len(text.names) < 2):
        return []
    return [
        OtherRequest([_span(text, cut, end)], _words(text, start, end))
        for (cut, start), end in zip(openings.items(), cuts[2:], strict=True)
    ]


def _opening(text: Text, name: int, *, is_official: bool) -> tuple[int, int] | None:
    """Where the words that join a request to the last one start, and where its own do."""
    senses, at, is_asked_for = senses_of(text), name, is_official
    while at > max(name - _LONGEST_LEAD, 1):
        is_another = "another" in senses.get(at - 1, ())
        if not (is_another or text.classes[at - 1] in _LEAD_INS) or "also" in senses.get(at - 1, ()):
            break
        is_asked_for |= is_another or text.classes[at - 1] == "DRAFTING"
        at -= 1
    cut = at
    while cut > 1 and (
        "also" in senses.get(cut - 1, ()) or text.breaks[cut - 1] or _is_a_bullet(text, cut - 1)
    ):
        cut -= 1
    links = range(cut, at)
    is_joined = any(
        "also" in senses.get(place, ()) or text.breaks[place] >= Break.SEMICOLON for place in links
    )
    has_a_verb = "DRAFTING" in text.classes[at:name]
    return (
        (cut, at)
        if links and is_asked_for and (is_joined or has_a_verb) and not text.is_negated(name)
        else None
    )


def _is_a_bullet(text: Text, at: int) -> bool:
    return text.words[at] == "<small>" and text.words[at - 1] == "¶"


def _figures(text: Text, among: range) -> set[str]:
    numbers = (at for at in among if text.words[at] in (*UNMARKED, "<money>") and not _is_a_bullet(text, at))
    return {text.tokens[at].text for at in numbers}


def requests_by_party(text: Text, doc_type: DocType) -> list[OtherRequest]:
    """The later requests for the same type, where the text has more parties and sums than it has room for."""
    fields = doc_type.fields.values()
    if sum(one.kind is Kind.MONEY for one in fields) != 1 or any(one.kind is Kind.TABLE for one in fields):
        return []
    sums = [
        at for at, word in enumerate(text.words) if word in _SUMS and at not in text.corrections.withdrawn
    ]
    if not sums or len(text.tokens) > _LONGEST or (len(sums) == 1 and "CONJUNCTION" not in text.classes):
        return []
    return _side_by_side(text, sums) or _in_turn(text, sums, doc_type)


def _side_by_side(text: Text, sums: list[int]) -> list[OtherRequest]:
    """Read "to Orla and Calder for $900 each", and "… for $4,500 and $900 respectively"."""
    senses, names = senses_of(text), [name for name in text.names if name.stop <= sums[0]]
    is_apiece = any("apiece" in senses.get(at, ()) for at in range(sums[0] - 3, sums[-1] + 2))
    if len(names) < 2 or not is_apiece or len(sums) > 2:
        return []
    first, second = names[-2:]
    between = range(first.stop, second.start)
    if not (0 < len(between) <= 2 and text.classes[between[0]] == "CONJUNCTION"):
        return []
    own, others = [_span(text, first.stop, second.stop)], [_span(text, first.start, second.start + 1)]
    others[0] = others[0][0], text.tokens[second.start].start
    if len(sums) == 2:
        own.append(_span(text, sums[0] + 1, sums[1] + 1))
        others.append((text.tokens[sums[0]].start, text.tokens[sums[1]].start))
    apiece = [_span(text, at, at + 1) for at, sense in senses.items() if "apiece" in sense]
    return [OtherRequest([*own, *apiece], " ".join(text.blanked([*others, *apiece]).string.split()))]


def _in_turn(text: Text, sums: list[int], doc_type: DocType) -> list[OtherRequest]:
    """Read "for Orla $4,500 and for Calder $900": each later sum has a name of its own straight before it."""
    senses, starts = senses_of(text), {}
    if not any(name.start < sums[0] for name in text.names) or text.corrections.afterthoughts:
        return []
    for earlier, at in pairwise(sums):
        cut = next(
            (
                one
                for one in range(at - 1, earlier, -1)
                if "also" in senses.get(one, ()) or text.clause_ends[one]
            ),
            at,
        )
        names = [name for name in text.names if cut < name.start < at]
        if not names or at - names[-1].stop > 1 or text.classes[at - 1] in ("COPULA", "NEGATION"):
            return []
        if text.classes[cut + 1] not in ("PREPOSITION", "HONORIFIC", "FIRM") and cut + 1 != names[0].start:
            return []
        starts[cut] = cut + 1
    named = text.find_longest(cue_index(doc_type).names)
    title = _words(text, named[0].start, named[0].end) if named else doc_type.label_in(text.language)
    return [
        OtherRequest([_span(text, cut, end)], f"{title} {_words(text, start, end)}")
        for (cut, start), end in zip(starts.items(), [*list(starts)[1:], len(text.tokens)], strict=False)
    ]


def quoted_requests(text: Text, quotes: Iterable[str]) -> list[OtherRequest]:
    """The later requests that a model has quoted, of those that stand in the text after its start."""
    spans = (span for quote in quotes if quote.strip() for span in text.quotes.find(quote.strip())[-1:])
    return [
        OtherRequest([span], text.string[slice(*span)]) for span in spans if text.string[: span[0]].strip()
    ]


def issue_about(others: Sequence[OtherRequest], language: str) -> Issue:
    suggestions = [Suggestion(value=one.text, label=one.text, text=one.text) for one in others[:_MOST]]
    return guard_issue(language, "several_documents", "", None, suggestions, text=others[0].text)


def _span(text: Text, start: int, end: int) -> Span:
    return text.tokens[start].start, text.tokens[end - 1].end


def _words(text: Text, start: int, end: int) -> str:
    return text.string[slice(*_span(text, start, end))].strip()
