"""Tell what a field holds from the words that a plain schema has for it.

Its name, title and description each vote with the noun at their head: a "delivery date" is a date, the
"number of nights" a quantity, the "name of the city" a place. The declared type rules kinds out.

>>> infer_sense(FieldWording("where_to", description="City in which the trip ends"), frozenset(Kind))
Sense(kind=<Kind.NAME: 'name'>, roles=('place', 'destination'))
"""

from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from typewriter.catalogue.lexicon import Lexicon, SchemaWord, Sense, opening, read, split
from typewriter.catalogue.types import NUMERIC, Kind
from typewriter.languages import singular, vocabulary

# A vote's weight: a unit of measure, the head noun, a noun elsewhere in the phrase, a word that only leans.
_MEASURE, _HEAD, _ASIDE, _LEANING = 10.0, 3.0, 1.2, 1.0
_COUNT = Sense(Kind.QUANTITY, ("count",))
_PLACES = frozenset({"place", "warehouse", "address"})


class FieldWording(NamedTuple):
    """What a schema says about a field, short of its type."""

    name: str
    title: str = ""
    description: str = ""
    within: str = ""  # the name of the group or table around it
    in_table: bool = False
    repeated: bool = False
    likely_money: bool = False  # a number that may have a fraction, in a document that has a currency
    up_to_100: bool = False
    holders: tuple[str, ...] = ()  # the names of all the groups around it, as far as its row


class _Vote(NamedTuple):
    sense: Sense
    weight: float


def infer_sense(wording: FieldWording, kinds: Set[Kind]) -> Sense:
    """The likeliest of these kinds, and the roles that the field plays."""
    votes = [vote for vote in _votes(wording) if vote.sense.kind in kinds]
    if not votes:
        return with_roles(_unexplained(wording, kinds), wording)
    tally: dict[Kind, float] = {}
    for sense, weight in votes:
        tally[sense.kind] = tally.get(sense.kind, 0) + weight
    if wording.up_to_100 and Kind.PERCENT in tally:
        tally[Kind.PERCENT] += _HEAD
    kind = max(tally, key=tally.__getitem__)
    winners = [vote for vote in votes if vote.sense.kind is kind]
    # Of several head nouns the first gives the roles, and the name's comes first.
    sense = max(winners, key=lambda vote: (bool(vote.sense.roles), min(vote.weight, _HEAD))).sense
    return with_roles(_in_place(sense, wording, kinds), wording)


def _votes(wording: FieldWording) -> Iterator[_Vote]:
    yield from _text_votes(wording.name, "name_links")
    if split(wording.title) != split(wording.name):
        yield from _text_votes(wording.title, "name_links")
    # Where a name and its description disagree, the description had more room to be exact.
    yield from (_Vote(sense, weight * 1.1) for sense, weight in _text_votes(opening(wording.description)))
    yield from _measure_votes(wording)
    if _is_plural_of_people(wording):
        yield _Vote(_COUNT, _HEAD + _LEANING)


def is_measured(wording: FieldWording) -> bool:
    """Whether its words give a unit of measure, which settles its kind."""
    return any(_measure_votes(wording))


def _measure_votes(wording: FieldWording) -> Iterator[_Vote]:
    # The description of an amount may tell how it is worked out from a percentage.
    is_an_amount = not vocabulary("inference").listed("synonyms.amount").isdisjoint(split(wording.name)[-1:])
    for text in (wording.name, wording.title, wording.description):
        lexicon, words = read(text)
        senses = [found.meaning for found in lexicon.measures.find_longest(words)]
        if is_an_amount and text is wording.description:
            senses = [sense for sense in senses if sense.kind is not Kind.PERCENT]
        yield from (_Vote(sense, _MEASURE) for sense in senses[:1])


def _is_plural_of_people(wording: FieldWording) -> bool:
    """Whether a single value is named for several people, as "guests" is, and so counts them."""
    written = split(wording.name)
    if wording.repeated or not written or singular(written[-1]) == written[-1]:
        return False
    return not wording.description and any(
        "person" in vote.sense.roles for vote in _text_votes(wording.name, "name_links")[:1]
    )


def _text_votes(text: str, links: str = "links") -> list[_Vote]:
    lexicon, words = read(text)
    words = _without_articles(words, lexicon)
    if counting := [found for found in lexicon.counting.find_longest(words) if found.start <= 1]:
        counted = words[counting[0].end :]
        # "Number of the policy" counts nothing.
        if not (counted and lexicon.lists("articles", counted[0])):
            senses = [vote.sense for vote in _phrase_votes(counted, lexicon, links)]
            return [_Vote(next((one for one in senses if "duration" in one.roles), _COUNT), _HEAD * 1.5)]
    naming = [found for found in lexicon.naming.find_longest(words) if found.start == 0]
    if naming and (named := _without_articles(words[naming[0].end :], lexicon)):
        votes = _phrase_votes(named, lexicon, links)
        fitting = [vote for vote in votes if vote.sense.kind is Kind.NAME or "item" in vote.sense.roles]
        return [*fitting, _Vote(Sense(Kind.NAME), _LEANING if fitting else _HEAD)]
    return _phrase_votes(words, lexicon, links)


def _without_articles(words: list[SchemaWord], lexicon: Lexicon) -> list[SchemaWord]:
    return words[1:] if len(words) > 1 and lexicon.lists("articles", words[0]) else words


def _phrase_votes(words: Sequence[SchemaWord], lexicon: Lexicon, links: str) -> list[_Vote]:
    """The votes of the first phrase: its head noun, or failing that whatever else it offers."""
    end = next((at for at, word in enumerate(words) if at and lexicon.lists(links, word)), len(words))
    nouns = [found for found in lexicon.heads.find_longest(words) if found.start < end]
    leanings = [found for found in lexicon.leanings.find_longest(words) if found.start < end]
    if lexicon.head_first:
        leading = [_Vote(found.meaning, _LEANING) for found in leanings if found.start == 0]
        if nouns and nouns[0].start == 0:
            return [_Vote(nouns[0].meaning, _HEAD)]
        return leading or [_Vote(found.meaning, _ASIDE) for found in nouns[:1]]
    last = [_Vote(found.meaning, _LEANING) for found in leanings if found.end >= end]
    if not nouns:
        return last or [_Vote(found.meaning, _LEANING / 2) for found in leanings]
    noun = nouns[-1]
    rest = words[noun.end : end]
    # The "to" of `time_to` is the end of a range, and no place.
    is_an_end = noun.meaning.kind in (Kind.DATE, Kind.TIME) and all(
        lexicon.lists("links", one) for one in rest
    )
    if is_an_end or all(word.unaccented.endswith(("ed", "ing")) for word in rest):
        return [_Vote(noun.meaning, _HEAD), *(_Vote(found.meaning, _LEANING / 2) for found in nouns[:-1])]
    # "Customer name" is the customer, while a "customer discount" is not.
    agrees = any(vote.sense.kind is noun.meaning.kind for vote in last)
    return [*last, _Vote(noun.meaning, _HEAD if agrees else _LEANING / 2 if last else _ASIDE)]


def _unexplained(wording: FieldWording, kinds: Set[Kind]) -> Sense:
    """The default sense, for a field whose words suggest none."""
    if wording.likely_money and Kind.MONEY in kinds:
        return Sense(Kind.MONEY)
    if kinds <= NUMERIC and Kind.QUANTITY in kinds:
        return _COUNT
    if Kind.NAME in kinds:
        return _in_place(Sense(Kind.NAME, ("thing",)), wording, kinds)
    return Sense(min(kinds))


def _in_place(sense: Sense, wording: FieldWording, kinds: Set[Kind]) -> Sense:
    """The sense, refined by the group or table around the field, as in `customer.name`."""
    if sense == Sense(Kind.NAME):
        around = [vote.sense for vote in _text_votes(wording.within, "name_links")]
        named = next((one for one in around if one.kind is Kind.NAME and one.roles), None)
        alone = len(split(wording.name)) == 1 and not wording.description and not wording.within
        sense = named or Sense(Kind.NAME, ("person",) if alone else ("thing",))
    if wording.in_table and Kind.TEXT in kinds and sense in (Sense(Kind.TEXT), Sense(Kind.NAME, ("thing",))):
        return Sense(Kind.TEXT, ("item",))
    return sense


def with_roles(sense: Sense, wording: FieldWording) -> Sense:
    """The sense with the role that the field's words give it, such as a destination or a due date."""
    sort = "place" if _PLACES.intersection(sense.roles) else "date" if sense.kind is Kind.TIME else sense.kind
    texts = (wording.name, wording.title, wording.within, opening(wording.description))
    role = next(filter(None, (_role(text, sort, is_name=text == wording.name) for text in texts)), None)
    if role is None and sort in ("name", "identifier") and (side := _side(wording.within)):
        return Sense(sense.kind, (*sense.roles, side))
    if role is None:
        return Sense(sense.kind, ("issued",)) if sort == "date" and not sense.roles else sense
    if sort in ("place", "quantity"):
        return Sense(sense.kind, (*sense.roles, role))
    return Sense(sense.kind, (role,))


def _side(holder: str) -> str | None:
    """Which end of a transfer a group is, by its first word: `FromAccount`, `ToAccount`."""
    lexicon, words = read(holder)
    found = lexicon.edge_roles.find(words[:1])
    return next((role for _, _, (applies_to, role) in found if applies_to == "holder"), None)


def _role(text: str, sort: str, *, is_name: bool) -> str | None:
    lexicon, words = read(text)
    found = lexicon.roles.find_longest(words)
    if is_name:
        found += [one for one in lexicon.edge_roles.find(words) if one.start == 0 or one.end == len(words)]
    return next((role for _, _, (applies_to, role) in found if applies_to == sort), None)
