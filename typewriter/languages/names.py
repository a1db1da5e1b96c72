"""Whether a word is part of a name, by its capitals. Whatever must tell a name from a word asks here.

>>> [is_in_a_name("Post it to Post Haste", start, start + 4) for start in (0, 11)]
[False, True]
"""

import re

from typewriter.languages import vocabulary
from typewriter.languages.punctuation import break_at

_NEXT_WORD = re.compile(r" ([\w\u0300-\u036f]+|&)")
_LONGEST_GAP = 8  # spaces


def is_capitalised(word: str) -> bool:
    """Whether a word has a capital that it need not have."""
    return (
        word.istitle()
        and word[0].isalpha()
        and word not in vocabulary("language").words("always_capitalised")
    )


def opens_a_name(string: str, start: int, end: int) -> bool:
    """Whether a capitalised word leads on to another: "Thousand Oaks", "Post & Send"."""
    following = _NEXT_WORD.match(string, end)
    return (
        is_capitalised(string[start:end])
        and following is not None
        and (following[1] == "&" or is_capitalised(following[1]))
    )


def is_in_a_name(string: str, start: int, end: int) -> bool:
    """Whether a word is capitalised where no sentence or clause opens. After a comma, it must open a name."""
    floor = max(start - _LONGEST_GAP, 0)
    previous = floor + len(string[floor:start].rstrip(" \xa0\r")) - 1
    if previous < floor or not is_capitalised(string[start:end]):
        return False
    found = break_at(string, previous)
    if found.ends_a_sentence:
        return False
    return opens_a_name(string, start, end) if found or string[previous] == ":" else True
