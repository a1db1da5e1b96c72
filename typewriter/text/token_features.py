"""Describe each token in ways that recur between sentences: its word, its shape and its class."""

from collections.abc import Sequence
from functools import cache

from typewriter.languages import vocabulary
from typewriter.languages.phrases import Phrases
from typewriter.text.tokens import Token
from typewriter.values.mention import Form

LINE_BREAK = "¶"
AMOUNTS = frozenset({"<money>", "<grouped>", "<scaled>", "<decimal>"})
CLAUSE_ENDS = frozenset({LINE_BREAK, ",", ";", ".", "?", "!", "|"})
# What may stand between a cue and its value: "the payee is Mr Holt", "hoá đơn số: 12".
FILLERS = frozenset({"ARTICLE", "COPULA", "HONORIFIC", "NUMBERING", ":", "=", "-", "(", '"'})
_VISIBLE = {"\n": LINE_BREAK, "\t": "|", "–": "-", "—": "-", "•": "-", "’": "'", "“": '"', "”": '"'}
_GRAMMAR = frozenset(
    {"COURTESY", "AUXILIARY", "DRAFTING", "CAUSE", "COPULA", "CONJUNCTION", "UNIT", "DURATION"}
)
_SHORT = 8  # tokens
_SENTENCE_ENDS = frozenset({LINE_BREAK, ".", "?", "!"})


@cache
def _word_classes() -> Phrases[str]:
    return Phrases((word, name.upper()) for _, name, word in vocabulary("classes").entries())


def word_of(token: Token) -> str:
    """The token's word, or for a mention its sort, since the digits themselves teach nothing."""
    mention = token.mention
    if mention is None or mention.form is Form.COUNT_WORD:
        return _VISIBLE.get(token.normalised, token.normalised)
    return mention.sort


def shapes_of(tokens: Sequence[Token], words: Sequence[str]) -> list[str]:
    """Each token's capitalisation. Case says little in a text that is careless or shouted."""
    is_shouted = len(tokens) > _SHORT and not any(token.text.islower() for token in tokens)
    is_tidy = bool(tokens) and tokens[0].text[0].isupper() and tokens[-1].text in _SENTENCE_ENDS
    cased = is_tidy or any(token.text.istitle() and not token.mention for token in tokens[1:])
    shapes, opening = [], True
    for token, word in zip(tokens, words, strict=True):
        text = token.text
        if word[0] == "<" or not text[0].isalpha():
            shapes.append(word)
        elif is_shouted and text.isupper():
            shapes.append("x?")
        elif text[0].isupper():
            shapes.append("XX" if text.isupper() and len(text) > 1 else "^Xx" if opening else "Xx")
        else:
            shapes.append("xx" if cased else "x?")
        opening = word in _SENTENCE_ENDS
    return shapes


def classes_of(tokens: Sequence[Token], shapes: Sequence[str]) -> list[str]:
    """Each word's class in the language files, or failing that its shape."""
    classes = list(shapes)
    for start, end, name in reversed(_word_classes().find_longest(tokens)):
        # In mid-sentence, "Nha" or "Will" is part of a name.
        if not (shapes[start] == "Xx" and name in _GRAMMAR and tokens[start - 1].text[0].isalnum()):
            classes[start:end] = [name] * (end - start)
    for at, token in enumerate(tokens):
        if token.mention and token.mention.form is Form.COUNT_WORD:
            classes[at] = "COUNT"
    return classes
