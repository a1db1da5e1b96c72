"""Split a turn into clauses, and mark the phrases that the scope gate listens for."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple

from typewriter.catalogue import Catalogue
from typewriter.catalogue.cue_index import type_names
from typewriter.languages import DEFAULT_LANGUAGE, vocabulary
from typewriter.languages.phrases import Found, Phrases, exact
from typewriter.languages.punctuation import Break
from typewriter.text.text import Text
from typewriter.text.tokens import Token
from typewriter.values.mention import Form

# The lists in scope.toml that hold a phrase, or "document" for a type's name. A mention is a "figure", and
# may be a "number", a "sum" of money, a "date" or a "code" as well.
Senses = frozenset[str]
_Listed = tuple[str, list[str]]  # a language, and a phrase's senses in it

_FIGURES = {Form.NUMBER: "number", Form.DATE: "date", Form.CODE: "code"}
_VERBS = frozenset(
    {
        "approval",
        "signing",
        "execution",
        "paying",
        "sending",
        "changing",
        "marking",
        "entering",
        "drafting",
        "asking",
        "checking",
    }
)
_NOTHING: Senses = frozenset()
_LONGEST_COUNT = 3  # digits; a bare number with more is likelier money
_LONGEST_HOMOGRAPH = 3


class TaggedPhrase(NamedTuple):
    phrase: Senses
    words: str  # unaccented
    is_a_mark: bool  # it is only a break
    ends_in: Break  # the break that its last token makes


@dataclass(slots=True)
class TaggedClause:
    follows: Literal["nothing", "stop", "pause", "joiner"]
    phrases: list[Senses] = field(default_factory=list)
    has_question_mark: bool = False  # at the end of its sentence
    head: int = 0  # where its verb would stand, past "could you please"

    @property
    def verb(self) -> Senses:
        return self.phrases[self.head]

    @property
    def rest(self) -> list[Senses]:
        return self.phrases[self.head + 1 :]


def has(phrases: Sequence[Senses], *senses: str) -> bool:
    """Whether any of the phrases has one of these senses."""
    return not all(map(frozenset(senses).isdisjoint, phrases))


def clauses_of(tagged: Sequence[TaggedPhrase]) -> list[TaggedClause]:
    clauses, sentence = [TaggedClause("nothing")], 0
    for phrase, words, is_a_mark, ends_in in tagged:
        clause = clauses[-1]
        if (not is_a_mark and "joiner" not in phrase) or ("afterwards" in phrase and clause.phrases):
            clause.phrases.append(phrase)  # "duyệt rồi" is done; "duyệt rồi gửi" goes on
        if ends_in.ends_a_sentence:
            for member in clauses[sentence:]:
                member.has_question_mark = words.endswith("?")
            sentence = len(clauses)
            clauses.append(TaggedClause("stop"))
        elif ends_in or "joiner" in phrase:
            clauses.append(TaggedClause("pause" if ends_in else "joiner"))
    return _with_heads(clauses)


def with_new_entries(tagged: Sequence[TaggedPhrase]) -> list[TaggedPhrase]:
    """The phrases, with "book" as a verb of drafting where an entry's figures follow, and no system."""
    found, numbers, sums = list(tagged), 0, 0
    for at in reversed(range(len(found))):
        phrase = found[at].phrase
        if "system" in phrase:
            break
        numbers, sums = numbers + ("number" in phrase), sums + ("sum" in phrase)
        if "booking" in phrase and (sums > 1 or numbers > 2):
            found[at] = found[at]._replace(phrase=frozenset({"drafting", "booking"}))
    return found


def _with_heads(clauses: list[TaggedClause]) -> list[TaggedClause]:
    """The clauses that say something. After "Hi," or "Ok, so", the next one still opens the turn."""
    kept: list[TaggedClause] = []
    opening = True
    for clause in clauses:
        said = (at for at, phrase in enumerate(clause.phrases) if phrase & _VERBS or "lead_in" not in phrase)
        head = next(said, None)
        if clause.phrases:
            clause.follows = "nothing" if opening else clause.follows
            clause.head = len(clause.phrases) - 1 if head is None else head
            opening = opening and (head is None or "small_talk" in clause.verb)
            kept.append(clause)
    return kept


@cache
def _listed() -> Phrases[_Listed]:
    """Each phrase of `scope.toml`, with its language and its senses."""
    senses: dict[tuple[str, str], list[str]] = defaultdict(list)
    for language, sense, phrase in vocabulary("scope").entries():
        senses[language, phrase].append(sense)
    return Phrases((phrase, (language, found)) for (language, phrase), found in senses.items())


def phrases_in(text: Text, catalogue: Catalogue) -> Iterator[TaggedPhrase]:
    """The longest phrase at each place, left to right."""
    tokens, breaks, languages = text.tokens, text.breaks, (DEFAULT_LANGUAGE, text.language)
    found: dict[int, dict[int, set[str]]] = defaultdict(dict)
    for start, end, (language, senses) in _as_spelt(text.find(_listed()), text):
        # In an English text, "in" does not print and "Tim" does not search.
        word = tokens[start].text
        if language in languages or not (
            end - start == 1 and len(word) <= _LONGEST_HOMOGRAPH and word.isascii()
        ):
            found[start].setdefault(end, set()).update(senses)
    names = {name.start: name.end for name in text.find_longest(type_names(catalogue))}
    for start, end in names.items():
        found[start].setdefault(end, set()).add("document")
    at = 0
    while at < len(tokens):
        token = tokens[at]
        if at not in found:
            yield TaggedPhrase(
                _figure(token) if token.mention else _NOTHING, token.unaccented, bool(breaks[at]), breaks[at]
            )
            at += 1
            continue
        end = _phrase_end(at, found[at], names) if len(found[at]) > 1 else max(found[at])
        # "Post & Send Co" posts nothing, and "anh Duyệt" approves nothing.
        is_a_name = at in text.in_names and "document" not in found[at][end]
        words = " ".join([token.unaccented for token in tokens[at:end]])
        yield TaggedPhrase(
            _NOTHING if is_a_name else frozenset(found[at][end]), words, bool(breaks[at]), breaks[end - 1]
        )
        # "Make the | payment request": a name that starts inside the phrase must not be hidden.
        at = (
            end
            if end - at == 1
            else next((inner for inner in range(at + 1, end) if names.get(inner, 0) > end), end)
        )


def _as_spelt(matches: list[Found[_Listed]], text: Text) -> list[Found[_Listed]]:
    """The matches, less those that a text with diacritics spells as another phrase: "cho" is not "chờ"."""
    spelt = {one[:2] for one in ([] if text.string.isascii() else exact(matches))}
    return [one for one in matches if one[:2] not in spelt or exact([one])]


def _phrase_end(at: int, ends: Collection[int], names: Mapping[int, int]) -> int:
    """The furthest end that cuts no type's name: "make payment request" does not make a payment."""
    whole = [end for end in ends if not any(names.get(inner, 0) > end for inner in range(at + 1, end))]
    return max(whole or ends)


def _figure(token: Token) -> Senses:
    mention = token.mention
    if mention is None:
        return _NOTHING
    senses = frozenset({"figure", _FIGURES.get(mention.form, "figure")})
    is_count = mention.is_percent or (token.text.isdecimal() and len(token.text) <= _LONGEST_COUNT)
    return senses | {"sum"} if mention.form is Form.NUMBER and not is_count else senses
