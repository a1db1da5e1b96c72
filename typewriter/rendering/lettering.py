r"""Spell out whatever in a text would act on the reader's screen, or hide from it.

>>> print(one_line("Orla\x1b[2J\nTim\u00adber\u202e"))
Orla\x1b[2J ↵ Tim\xadber\u202e
"""

import regex

from typewriter.support.display import visible

_LINE_BREAK = regex.compile(r"\r\n|[\u2028\u2029]")
_UNSEEN = regex.compile(r"\r|[\p{Default_Ignorable_Code_Point}--[\u200c\u200d\ufe0e\ufe0f]]", regex.VERSION1)
# Joiners and variation selectors belong in some scripts and in emoji, but no joiner in a Latin word.
_STRAY_JOINERS = regex.compile(r"(?<=^|[\p{Latin}\p{ASCII}])[\u200c\u200d]+")


def lines(text: str) -> str:
    """The text with its line breaks kept."""
    if text.isascii() and text.isprintable():
        return text
    # By distinct character, so that a flood of one costs no more than plain text.
    spellings = {ord(letter): visible(_UNSEEN.sub(_escape, letter)) for letter in set(text) - {"\n"}}
    return _STRAY_JOINERS.sub(_escape, _LINE_BREAK.sub("\n", text).translate(spellings))


def one_line(text: str) -> str:
    """The text on one line, so that it cannot pose as the next field."""
    return lines(text).replace("\n", " ↵ ")


def _escape(found: regex.Match[str]) -> str:
    return ascii(found[0])[1:-1]
