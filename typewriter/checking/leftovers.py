"""What a payload leaves of one page, and the room that it has left."""

from collections.abc import Sequence

from typewriter.catalogue.types import Kind
from typewriter.checking.markup import Page
from typewriter.checking.vacancies import Vacancy

PLAIN = frozenset({"xx", "x?", "Xx", "^Xx", "XX"})  # the classes of words that are in no list


class Leftovers:
    def __init__(
        self, page: Page, withdrawn: set[int], vacancies: Sequence[Vacancy], *, is_background: bool
    ) -> None:
        self.page = page
        # A text that the payload does not draw on may be about something else.
        self.is_background = is_background
        self.has_rows = any(value.leaf.record.table for value in page.values)
        self.header_values = [value for value in page.values if not value.leaf.record.table]
        self._vacancies = vacancies
        self._used = {token.bare for value in page.values for token in page.tokens[value.start : value.end]}
        cued = {at for start, cues in page.cues_from.items() for end, _ in cues for at in range(start, end)}
        self._spoken_for = withdrawn | page.titled | cued

    def room_for(self, *kinds: Kind) -> list[Vacancy]:
        return [vacancy for vacancy in self._vacancies if vacancy.field.kind in kinds]

    def is_free(self, at: int) -> bool:
        """Whether a token is no value, no cue, and not taken back."""
        return 0 <= at < len(self.page.words) and not self.page.owners[at] and at not in self._spoken_for

    def is_repeated(self, at: int) -> bool:
        return self.page.tokens[at].bare in self._used

    def is_plain(self, at: int) -> bool:
        return self.is_free(at) and self.page.classes[at] in PLAIN and not self.is_repeated(at)
