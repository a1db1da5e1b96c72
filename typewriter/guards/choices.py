"""Tell which choice, or which side of a yes-or-no field, some words stand for."""

from functools import lru_cache

from typewriter.catalogue.types import Choice, Field, Kind
from typewriter.guards.vocabulary import holds_any
from typewriter.languages import GUARD_WORDS, LANGUAGES, say
from typewriter.languages.folding import spellings, words_of

_NEGATION_REACH = 3


def choices_of(member: Field) -> tuple[Choice, ...]:
    if member.kind is not Kind.BOOLEAN:
        return member.choices
    return tuple(
        Choice(value, {language: say(language, "issues", key) for language in LANGUAGES}, member.cues)
        for value, key in ((True, "yes"), (False, "no"))
    )


def exact_choice(value: object, member: Field) -> Choice | None:
    """The choice that has this value, or whose value a form would spell so. True is not 1."""
    choices = choices_of(member)
    if not isinstance(value, str):
        same_sort = (
            choice for choice in choices if isinstance(choice.value, bool) == isinstance(value, bool)
        )
        return next((choice for choice in same_sort if choice.value == value), None)
    same = [choice for choice in choices if choice.value == value]
    alike = [choice for choice in choices if str(choice.value).casefold() == value.strip().casefold()]
    return next(iter(same or alike), None)


def named_choices(text: str, member: Field) -> list[Choice]:
    """The choices that these words state. The longest cue wins, and a negated one states nothing."""
    found = words_of(text)
    if member.kind is Kind.BOOLEAN:
        return [choice for choice in choices_of(member) if choice.value is _truth(found, member)]
    matches = [
        (start, start + len(cue), choice)
        for choice in member.choices
        for cue in _cue_words(choice.cues)
        for start in _places(cue, found)
    ]
    outermost = [
        (start, choice)
        for start, end, choice in matches
        if not any(
            left <= start and end <= right and right - left > end - start for left, right, _ in matches
        )
    ]
    stated = [choice for start, choice in outermost if not is_negation(found[:start])]
    return [choice for choice in member.choices if any(choice is other for other in stated)]


def is_negation(before: list[str]) -> bool:
    """Whether the words before a cue deny it."""
    return holds_any(before[-_NEGATION_REACH:], "negations")


def _truth(found: list[str], member: Field) -> bool | None:
    if len(found) == 1 and found[0] in GUARD_WORDS.listed("affirmatives") | GUARD_WORDS.listed("denials"):
        return found[0] in GUARD_WORDS.listed("affirmatives")
    for cue in _cue_words(member.cues):
        for start in _places(cue, found):
            after = found[start + len(cue) :]
            return not (
                is_negation(found[:start]) or (len(after) == 1 and after[0] in GUARD_WORDS.listed("denials"))
            )
    return None


def _places(cue: list[str], found: list[str]) -> list[int]:
    # Words past these are an essay, not the name of a choice.
    return [at for at, word in enumerate(found[:100]) if word == cue[0] and found[at : at + len(cue)] == cue]


@lru_cache(maxsize=1024)
def _cue_words(cues: tuple[str, ...]) -> list[list[str]]:
    return sorted(filter(None, map(words_of, spellings(cues))), key=len, reverse=True)
