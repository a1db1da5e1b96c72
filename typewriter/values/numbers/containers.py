"""Find the size of a shipping container, whose length is no second number beside the count before it.

>>> [text[slice(*container_after(text, 1))] for text in ("2x40HC", "3 40' HC", "2 cont 20 feet")]
['40HC', "40' HC", 'cont 20 feet']
"""

import re
from functools import cache

from typewriter.languages import NUMBER_WORDS
from typewriter.values.mention import Span


def container_after(text: str, at: int) -> Span | None:
    """The container that a count ending at `at` counts."""
    found = _container().match(text, at)
    if found is None:
        return None
    # With nothing but feet, "10x20ft" is as likely a tent.
    is_sure = found["named"] or found["sort"] or not text[max(at - 2, 0) : at - 1].isdigit()
    return found.span("size") if is_sure else None


@cache
def _container() -> re.Pattern[str]:
    lengths, feet = NUMBER_WORDS.pattern("container_lengths"), NUMBER_WORDS.pattern("container_feet")
    names, sorts = NUMBER_WORDS.pattern("containers"), NUMBER_WORDS.pattern("container_types", "containers")
    return re.compile(
        rf"(?: ?[x×*] ?| )(?P<size>(?P<named>(?:{names}) )?(?:{lengths})(?P<feet>[ -]?(?:{feet}))?"
        rf"(?P<sort>(?: ?(?:{sorts})){{1,2}})?)(?(named)|(?(feet)|(?(sort)|(?!))))(?!\w|[.,]\d| ?[x×] ?\d)",
        re.IGNORECASE,
    )
