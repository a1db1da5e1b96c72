"""One of a fixed list of values, or a yes or no. It rests on words that the schema gives as its cues."""

from dataclasses import replace
from functools import lru_cache, partial

from typewriter.catalogue.types import Choice, Field, Kind
from typewriter.kinds.base import Claim, ValueKind, any_quote, quoted, wrong_shape
from typewriter.kinds.located import LocatedValue, MatchQuality
from typewriter.languages import GUARD_WORDS, LANGUAGES, say
from typewriter.languages.folding import spellings, words_of
from typewriter.payload.cells import Cell, as_decimal
from typewriter.payload.issues import flag
from typewriter.payload.quote import GroundedText, Quote
from typewriter.text.evidence import Evidence
from typewriter.text.nearby import holds_any, words_after, words_before
from typewriter.text.text import Text
from typewriter.values.readings import Suggestion
from typewriter.values.styles import Style

_NEGATION_REACH = 3
_LONGEST_CUE = 40  # characters
_MOST_SUGGESTIONS = 12


class ChoiceKind(ValueKind):
    shares_words = True

    def claims(self, cell: Cell, evidence: Evidence) -> list[Claim]:
        return _choice_claims(cell.value, cell.field)

    def read(self, cell: Cell, stated: GroundedText, evidence: Evidence) -> object:
        exact = exact_choice(stated.text if stated.choice is None else stated.choice, cell.field)
        return _only(
            [exact] if exact else named_choices(stated.text, cell.field), stated.text, cell, evidence.language
        )

    def read_typed(self, cell: Cell, evidence: Evidence) -> object:
        if not isinstance(cell.value, bool) and as_decimal(cell.value) is None:
            return wrong_shape(cell, evidence)
        exact = exact_choice(cell.value, cell.field)
        return _only([exact] if exact else [], cell.value, cell, evidence.language)

    def format(self, value: object, member: Field, currency: str | None, style: Style) -> str:
        choice = exact_choice(value, member)
        return choice.label_in(style.language) if choice else str(value)


def _only(named: list[Choice], given: object, cell: Cell, language: str) -> object:
    """The value of the one choice that is named. Failing that, what was given, with the choices suggested."""
    if len(named) == 1:
        return named[0].value
    offered = (named or choices_of(cell.field))[:_MOST_SUGGESTIONS]
    suggestions = (
        Suggestion(value=str(one.value), label=one.label_in(language), text=str(one.value)) for one in offered
    )
    flag(cell, language, "not_a_choice", suggestions, text=str(given))
    return given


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


def _choice_claims(value: object, member: Field) -> list[Claim]:
    if isinstance(value, Quote) and value.value is not None:
        choice = exact_choice(value.value, member) if isinstance(value.value, str | int) else None
        own = quoted(value.text.strip())
        if choice is None:
            return [own]
        return [
            own._replace(verify=partial(_resting_on, choice, member)) if own.quote else _cued(choice, member)
        ]
    given = value.text if isinstance(value, Quote) else value
    choice = exact_choice(given, member)
    if choice and not isinstance(value, Quote):
        return [_cued(choice, member)]
    own = quoted(str(given).strip())._replace(verify=_with_its_negation)
    return [own, _cued(choice, member)] if choice else [own]


def _resting_on(choice: Choice, member: Field, found: LocatedValue) -> LocatedValue | None:
    """A model may say what words mean, but not against the schema's own cues, nor against a denial."""
    named = named_choices(found.stated.text, member)
    agrees = any(other.value == choice.value for other in named)
    if named and (agrees == _is_denied(found, member) or _is_part_of_another(found, choice, member)):
        return None
    return found._replace(stated=replace(found.stated, choice=choice.value))


def _with_its_negation(found: LocatedValue) -> LocatedValue | None:
    """Words that are denied just before the quote state nothing."""
    return None if is_negation(words_before(found.text.string, found.start)[-2:]) else found


def _cued(choice: Choice, member: Field) -> Claim:
    def verify(found: LocatedValue) -> LocatedValue | None:
        if member.kind is Kind.BOOLEAN:
            holds = _is_denied(found, member) is not choice.value
        else:
            holds = not _is_denied(found, member) and not _is_part_of_another(found, choice, member)
        return found._replace(stated=replace(found.stated, choice=choice.value)) if holds else None

    return any_quote(spellings(choice.cues))._replace(verify=verify)


def _is_denied(found: LocatedValue, member: Field) -> bool:
    """Whether the words around a cue deny it: "not refundable", "refundable: no"."""
    string = found.text.string
    if member.kind is not Kind.BOOLEAN:
        return is_negation(words_before(string, found.start)[-2:])
    after = words_after(string, found.end)
    return is_negation(words_before(string, found.start)) or (
        len(after) == 1 and after[0] in GUARD_WORDS.listed("denials")
    )


def _is_part_of_another(found: LocatedValue, choice: Choice, member: Field) -> bool:
    """Whether a cue stands inside a number or another choice's cue, as "economy" in "premium economy"."""
    if found.match is MatchQuality.FRAGMENT:
        return True
    cues = [cue for other in member.choices if other is not choice for cue in other.cues]
    start = max(found.start - _LONGEST_CUE, 0)
    nearby = Text(found.text.string[start : found.end + _LONGEST_CUE])
    own = found.start - start, found.end - start
    spans = any_quote(spellings(cues)).places(nearby)
    return any(span != own and span[0] <= own[0] and own[1] <= span[1] for span in spans)
