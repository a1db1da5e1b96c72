"""Work out the wordings that stand beside a field's value, or state a choice, where the schema lists none."""

from collections.abc import Iterable, Iterator, Sequence, Set

from typewriter.catalogue.inference import FieldWording
from typewriter.catalogue.lexicon import lexicons, opening, read, split
from typewriter.catalogue.types import Kind
from typewriter.languages import LANGUAGES, singular, vocabulary
from typewriter.languages.folding import unaccented

_LONGEST_CUE = 4  # words


def field_cues(wording: FieldWording, kind: Kind) -> list[str]:
    """Its name and title, their telling part ("pickup" of `pickup_date`), and other words for the same."""
    called = [split(wording.name), split(wording.title)]
    described = split(opening(wording.description))
    cores = [_trimmed(phrase, "generic") for phrase in called]
    if kind in (Kind.QUANTITY, Kind.CHOICE):
        cores.append(_counted(opening(wording.description)))
        cores += [[*core[:-1], singular(core[-1])] for core in cores if core]
    phrases = _joined([*called, *cores, described, *_by_holder(wording, kind, is_generic=not cores[0])])
    return [*phrases, *(other for phrase in phrases for other in _synonyms(phrase, kind))]


def _by_holder(wording: FieldWording, kind: Kind, *, is_generic: bool) -> Iterator[list[str]]:
    """`host.phone` is the "host phone", and `host.name` is simply the "host"."""
    if holder := split(wording.within):
        yield [*holder, *split(wording.name)]
        if is_generic and kind in (Kind.NAME, Kind.TEXT):
            yield holder


def yes_cues(wording: FieldWording, topic_words: Set[str]) -> list[str]:
    """Wordings that say yes. In a form about a ride, "shared" says `shared_ride`, and "ride" does not."""
    called = [split(wording.name), split(wording.title)]
    cores = [_trimmed(phrase, "yes_no_padding") for phrase in called]
    telling = [[word for word in core if singular(word) not in topic_words] for core in cores]
    phrases = _joined([*called, *cores, *(_trimmed(phrase, "generic") for phrase in telling)])
    forms = [form for phrase in phrases for form in (phrase, singular(phrase), phrase.replace(" ", "-"))]
    return [*forms, *(other for phrase in phrases for other in _synonyms(phrase, Kind.BOOLEAN))]


def choice_cues(value: object, others: Sequence[object], yes: Sequence[str]) -> list[str]:
    """Wordings for one value of an enum. `yes` is for enums that are booleans in all but type."""
    spelling = str(value).lower()
    if is_yes_no(others):
        if spelling in vocabulary("inference").words("yes"):
            return list(yes)
        joins = [(denial, join) for denial in vocabulary("inference").words("denials") for join in " -"]
        return [denial + join + cue for denial, join in joins for cue in yes]
    counts = (language.topic("inference").get("counts", ()) for language in LANGUAGES.values())
    spelt_out = [
        word for listed in counts for number, word in enumerate(listed[1:], 1) if spelling == str(number)
    ]
    phrase = " ".join(split(str(value))) if spelling[:1].isalpha() else spelling
    return [phrase, phrase.replace(" ", "-"), singular(phrase), *spelt_out]


def is_yes_no(values: Sequence[object]) -> bool:
    if len(values) != 2:
        return False
    spellings = {str(value).lower() for value in values}
    sides = (vocabulary("inference").words("yes"), vocabulary("inference").words("no"))
    return all(spellings.intersection(side) for side in sides)


def is_note(name: str) -> bool:
    return unaccented(" ".join(split(name))) in map(unaccented, vocabulary("inference").words("notes"))


def _joined(phrases: Iterable[list[str]]) -> list[str]:
    return list(dict.fromkeys(" ".join(phrase) for phrase in phrases if 0 < len(phrase) <= _LONGEST_CUE))


def _trimmed(phrase: list[str], padding: str) -> list[str]:
    lexicon, found = read(" ".join(phrase))
    kept = [at for at, word in enumerate(found[: len(phrase)]) if not lexicon.lists(padding, word)]
    return phrase[kept[0] : kept[-1] + 1] if kept else []


def _counted(description: str) -> list[str]:
    """The "tickets" of "Number of tickets to buy"."""
    lexicon, found = read(description)
    for _, start, _ in lexicon.counting.find_longest(found)[:1]:
        return split(description)[start : start + (2 if lexicon.head_first else 1)]
    return []


def _synonyms(phrase: str, kind: Kind) -> Iterator[str]:
    unlike = vocabulary("inference").words(f"unlike.{kind}")
    for lexicon in lexicons():
        found = lexicon.words(phrase)
        for start, end, key in lexicon.synonyms.find(found):
            if (start, end) == (0, len(found)) and key not in unlike:
                yield from vocabulary("inference").words(f"synonyms.{key}")
