r"""Make any text safe to show on one line.

>>> print(visible("Orla\x1b[2J\nTimber\u202e"))
Orla\x1b[2J Timber\u202e
"""

import re

_BREAKS = re.compile(r"[\t\n\r\u2028\u2029]+")
_HIDDEN = re.compile(
    r"[\x00-\x1f\x7f-\x9f"  # controls, which start a terminal's escapes
    r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"  # bidirectional controls, which can reorder digits
    r"\u200b\u2060\ufeff"  # spaces of no width
    r"\ud800-\udfff]"  # lone surrogates, which no encoding can write
)


def visible(text: str) -> str:
    """The text on one line, with each character that would act or hide spelt out as its escape."""
    return _HIDDEN.sub(lambda found: ascii(found[0])[1:-1], _BREAKS.sub(" ", text))
