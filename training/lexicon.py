"""List the everyday words, and how each word is mostly used. What is learned of one holds for its like."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from training.corpus import Example, training_types
from typewriter.catalogue.types import Kind
from typewriter.text.tokens import Token, words_of

# A word that one writer alone uses is as new to the tagger as a user's will be.
_WRITERS = 3
_WRITERS_OF_AN_EVERYDAY_WORD = 7
_MOSTLY = 0.75


def lexicon(examples: Sequence[Example]) -> dict[str, str]:
    """The text of each word list, by the name of its file."""
    in_lower_case, writers = defaultdict(set), defaultdict(set)
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for example in examples:
        has_capitals = example.text[1:] != example.text[1:].lower()
        for token, use in _uses_in(example):
            for word in {token.normalised, token.unaccented}:
                writers[word].add(example.source)
                uses[word].update(filter(None, [use]))
                if has_capitals and token.text.islower():
                    in_lower_case[word].add(example.source)
    by_use = defaultdict(list)
    for word in sorted(word for word, own in writers.items() if len(own) >= _WRITERS and uses[word]):
        by_use[_usual(uses[word])].append(word)
    return {
        "words.txt": "".join(
            f"{word}\n"
            for word in sorted(in_lower_case)
            if len(in_lower_case[word]) >= _WRITERS_OF_AN_EVERYDAY_WORD
        ),
        "uses.txt": "".join(f"{use} {' '.join(words)}\n" for use, words in sorted(by_use.items())),
    }


def _uses_in(example: Example) -> Iterator[tuple[Token, str | None]]:
    """Each word, with the sort of value that it is in. A text of no type does not tell."""
    doc_type = training_types().get(example.doc_type)
    fields = {field.name: field for _, field in doc_type.leaves()} if doc_type else {}
    uses: list[str | None] = ["outside" if doc_type else None] * len(example.text)
    for mark in example.marks:
        field = fields.get(mark.field.rpartition(".")[2])
        use = "other"
        if field and field.kind is Kind.NAME:
            use = "person" if "person" in field.roles else "name"
        elif field and field.kind is Kind.TEXT:
            use = "goods" if mark.in_row else "text"
        elif field and field.kind is Kind.UNIT:
            use = "unit"
        uses[mark.start : mark.end] = [use] * (mark.end - mark.start)
    return ((token, uses[token.start]) for token in words_of(example.text) if token.text.isalpha())


def _usual(uses: Counter[str]) -> str:
    """The commonest use or, where that is not the most by far, the two commonest."""
    ranked = sorted(uses, key=lambda use: (-uses[use], use))
    return ranked[0] if uses[ranked[0]] >= _MOSTLY * uses.total() else "+".join(sorted(ranked[:2]))
