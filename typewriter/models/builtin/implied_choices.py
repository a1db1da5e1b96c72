"""Choices that a request implies in its own words: "we want replacements" for a resolution of `replace`."""

from collections.abc import Iterator
from functools import lru_cache

from typewriter.catalogue.types import Field, Kind
from typewriter.kinds.choice import choices_of
from typewriter.models.builtin.beam import Tag
from typewriter.models.builtin.slots import Option, Slots
from typewriter.text.text import Text
from typewriter.values.mention import Span
from typewriter.weights import chance_from, load_weights, weights_for

ALWAYS = "always"
_LONGEST = 3  # words
_DENIED = 4  # words after a negation
_LIKELY = 0.55


def implied(text: Text, slots: Slots, filled: set[int]) -> Iterator[tuple[Tag, Option]]:
    """For each choice that is still empty: its value, if one is likely, on the words that say the most."""
    empty = [number for number in open_choices(slots) if number not in filled]
    wordings = wordings_in(text) if empty else {}
    for number in empty:
        field = slots.all[number].field
        values = [choice.value for choice in choices_of(field)]
        traits = tuple(trait_of(field, value) for value in values)
        scores = weights_for("choices", traits).weigh([[ALWAYS, *wordings]])
        best = max(range(len(values)), key=scores.__getitem__)
        if (chance := chance_from(scores[best])) >= _LIKELY:
            telling = {one: load_weights("choices").of(one).get(traits[best], 0) for one in wordings}
            if telling and telling[words := max(telling, key=telling.__getitem__)] > 0:
                yield Tag(*wordings[words], number, chance), values[best]


@lru_cache(maxsize=512)
def open_choices(slots: Slots) -> list[int]:
    """The header's choices of a shipped type. One that changes a sum, as a tax does, is never implied."""
    return [
        number
        for number, slot in enumerate(slots.all if slots.is_learned else ())
        if slot.field.kind in (Kind.CHOICE, Kind.BOOLEAN)
        and slot.once
        and number not in slots.taxes
        and slot.field is not slots.pricing.tax_included
    ]


def trait_of(field: Field, value: object) -> str:
    return f"{field.name}={value}".lower().replace(" ", "_")


def wordings_in(text: Text) -> dict[str, Span]:
    """Each run of a few words that is not denied, and where it first stands."""
    found: dict[str, Span] = {}
    for start in (at for at in range(len(text.tokens)) if not text.is_negated(at, _DENIED)):
        words = ""
        for end in range(start + 1, min(start + _LONGEST, len(text.tokens)) + 1):
            if not (word := text.tokens[end - 1].unaccented).isalpha():
                break
            words += f" {word[:7]}"
            found.setdefault(f"says{words}", (start, end))
    return found
