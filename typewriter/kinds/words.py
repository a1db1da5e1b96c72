"""The kinds that stay as they were typed: free text, names, units and times of day."""

from typewriter.kinds.base import ValueKind
from typewriter.values.mention import Form, Mention


class WordsKind(ValueKind):
    """A name, or free text."""

    names_a_row = True


class UnitKind(ValueKind):
    def may_be_part_of(self, mention: Mention) -> bool:
        """Whether the mention is a number, which may hold its unit: "600m"."""
        return mention.form is Form.NUMBER


class TimeKind(ValueKind):
    sorts = frozenset({"<time>"})
