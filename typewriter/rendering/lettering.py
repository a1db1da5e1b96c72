r"""Spell out whatever in a text would act on the reader's screen, or hide from it.

>>> print(one_line("Orla\x1b[2J\nTim\u00adber\u202e"))
Orla\x1b[2J ↵ Tim\xadber\u202e
"""

import regex

from typewriter.display import visible

_LINE_BREAK = regex.compile(r"\r\n|[\n\u2028\u2029]")
# Joiners and variation selectors belong in some scripts and in emoji, but never in a Latin word.
_UNSEEN = regex.compile(
    r"\r|[\p{Default_Ignorable_Code_Point}--[\u200c\u200d\ufe0e\ufe0f]]"
    r"|(?<=^|[\p{Latin}\p{ASCII}\u200c\u200d\ufe0e\ufe0f])[\u200c\u200d]",
    regex.VERSION1,
)


def lines(text: str) -> str:
    """The text with its line breaks kept."""
    if text.isascii() and text.isprintable():
        return text
    return "\n".join(visible(_UNSEEN.sub(_escape, line)) for line in _LINE_BREAK.split(text))


def one_line(text: str) -> str:
    """The text on one line, so that it cannot pose as the next field."""
    return lines(text).replace("\n", " ↵ ")


def _escape(found: regex.Match[str]) -> str:
    return ascii(found[0])[1:-1]
