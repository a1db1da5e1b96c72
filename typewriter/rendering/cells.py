"""Draw one field's value, with all that a reader should know of it."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal

from typewriter.catalogue.types import Field, Kind
from typewriter.formats.pointers import pointer
from typewriter.guards.choices import exact_choice
from typewriter.guards.formatting import currency_in, written
from typewriter.languages import say
from typewriter.payload.cells import Record
from typewriter.rendering.sheet import Cell, Mark
from typewriter.results import Source
from typewriter.saving.review import Review
from typewriter.values.currencies import minor_digits

_ORIGINS: dict[str, Mark] = {"context": "from_context", "host": "from_host", "person": "from_person"}


class Cells:
    def __init__(self, found: Review, sources: Mapping[str, Source]) -> None:
        self._found = found
        self._sources = sources
        issues = [*found.refusals, *found.doubts, *found.caveats]
        self._codes = {one.path: one.code for one in reversed(issues)}

    def of(self, record: Record, name: str, *, with_currency: bool = True) -> list[Cell]:
        """A cell for a value, one for each item of a list, and none for a filled group or table."""
        member, value, path = record.fields[name], record.values.get(name), record.path + pointer(name)
        if member.human_only or (member.fields and value is not None):
            return []
        if value is None:
            return self._absent(record, member, path, with_currency)
        items = {f"{path}/{at}": item for at, item in enumerate(value)} if member.repeated else {path: value}
        return [self._cell(item, record, member, here, with_currency) for here, item in items.items()]

    def figure(self, value: Decimal | int, record: Record, member: Field, with_currency: bool = True) -> str:
        currency, style = currency_in(record), self._found.style
        if member.kind is Kind.MONEY and currency and not with_currency:
            return style.number(value, minor_digits(currency))
        return written(value, member, currency, style)

    def _absent(self, record: Record, member: Field, path: str, with_currency: bool) -> list[Cell]:
        if code := self._codes.get(path):
            return [Cell(marks=("missing" if code == "missing" else "unread",))]
        if figure := self._found.cross_checks.worked_out.get(path):
            return [Cell(self.figure(figure.value, record, member, with_currency), ("worked_out",))]
        return []

    def _cell(self, value: object, record: Record, member: Field, path: str, with_currency: bool) -> Cell:
        found, marks = self._found, list[Mark]()
        if path in found.unread:
            marks.append("unread")
        elif found.given_paths.get(path, path) in self._codes:
            marks.append("flagged")
        if member.host_only:
            marks.append("from_host")
        elif (source := self._sources.get(path)) and source.origin in _ORIGINS:
            marks.append(_ORIGINS[source.origin])
        if path in found.unread:
            return Cell(f"“{value}”", tuple(marks))
        return Cell(
            self._text(value, record, member, with_currency), tuple(marks), self._reading(value, path)
        )

    def _text(self, value: object, record: Record, member: Field, with_currency: bool) -> str:
        style = self._found.style
        if member.kind in (Kind.CHOICE, Kind.BOOLEAN) and (choice := exact_choice(value, member)):
            return choice.label_in(style.language)
        if isinstance(value, date):
            return style.day(value)
        if isinstance(value, int) and member.kind is Kind.QUANTITY and abs(value) < 10_000:
            return str(value)  # It may be a year or a room, which nobody groups.
        if isinstance(value, int | Decimal):
            return self.figure(value, record, member, with_currency)
        return str(value)

    def _reading(self, value: object, path: str) -> str:
        """Without grouping, which would only raise the same question again."""
        if path not in self._found.two_way or not isinstance(value, int | Decimal):
            return ""
        number, text = self._found.style.suggestion(value).text, self._found.two_way[path].strip()
        return say(self._found.style.language, "preview", "read_as", text=text, number=number)
