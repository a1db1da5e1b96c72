"""Fill a choice that the tagger passed over, where the text says one of its values in so many words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from typewriter.catalogue.types import Kind
from typewriter.models.builtin.assignment import Tag
from typewriter.models.builtin.sentence import Sentence
from typewriter.values.folding import bare


def named_choices(sentence: Sentence, chosen: Sequence[Tag]) -> Iterator[Tag]:
    """Free text may share its words, as a reason does those of "off sick"; no other value may."""
    slots, found = sentence.slots.all, defaultdict(list)
    shared = (tag for tag in chosen if "reason" not in slots[tag.slot].field.roles)
    taken = {at for tag in shared for at in range(tag.start, tag.end)} if sentence.choices else set()
    for (slot, start, end), value in sentence.choices.items():
        field = slots[slot].field
        is_denied = "NEGATION" in sentence.classes[max(start - 2, 0) : start]
        if field.kind is Kind.CHOICE and slots[slot].once and not is_denied and start not in taken:
            words = " ".join(token.bare for token in sentence.tokens[start:end])
            names = next(
                (str(one.value), *one.labels.values()) for one in field.choices if one.value == value
            )
            is_a_word = not sentence.tokens[start].mention and sentence.classes[start] not in (
                "DOCUMENT",
                "COUNT",
            )
            if is_a_word and words in map(bare, names):
                found[slot].append((value, Tag(start, end, slot, 1.0)))
    for mentions in found.values():
        if len({value for value, _ in mentions}) == 1:
            yield mentions[0][1]
