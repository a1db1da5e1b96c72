"""The kinds that stay as they were typed: free text, names, units and times of day."""

from typewriter.kinds.base import ValueKind
from typewriter.values.mention import Form, Mention


class WordsKind(ValueKind):
    """A name, or free text."""

    names_a_row = True


class UnitKind(ValueKind):
    def may_be_part_of(self, mention: Mention) -> bool:
        """A unit may be, as the "m" of "600m" is."""
        return mention.form is Form.NUMBER


class TimeKind(ValueKind):
    sorts = frozenset({"<time>"})
