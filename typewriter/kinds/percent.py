"""A percentage, which the payload holds in percent points: 30% is 30."""

from typewriter.kinds.number import NumberKind
from typewriter.values.mention import UNMARKED


class PercentKind(NumberKind):
    sorts = frozenset({"<percent>"})
    sorts_if_named = UNMARKED
    implied_mark = "%"

    def takes_mark(self, mark: str) -> bool:
        return mark == "%"
