"""Witness: what does the evidence state that the payload has room for, and lacks?"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from typewriter.catalogue.types import NUMERIC, Field, Kind
from typewriter.checking.markup import Page
from typewriter.checking.objections import STRONG, WEAK, Objection
from typewriter.checking.vacancies import Vacancy
from typewriter.checking.vocabulary import listed
from typewriter.guards.choices import named_choices
from typewriter.mentions.wording import CLAUSE_ENDS, LINE_BREAK

_KINDS = {
    "<money>": (Kind.MONEY,),
    "<percent>": (Kind.PERCENT,),
    "<scaled>": (Kind.MONEY, Kind.QUANTITY),
    "<grouped>": (Kind.MONEY, Kind.QUANTITY),
    "<decimal>": (Kind.MONEY, Kind.QUANTITY),
    "<digits>": (Kind.MONEY, Kind.QUANTITY, Kind.IDENTIFIER),
    "<small>": (Kind.MONEY, Kind.QUANTITY, Kind.IDENTIFIER),
    "<date>": (Kind.DATE,),
    "<time>": (Kind.TIME,),
    "<code>": (Kind.IDENTIFIER,),
    "<phone>": (Kind.IDENTIFIER,),
}
_AMOUNTS = ("<money>", "<scaled>", "<grouped>", "<decimal>")
_COUNTS = ("<small>", "<digits>", "<grouped>", "<decimal>")
_PLAIN = ("xx", "x?", "Xx", "^Xx", "XX")
_IN_A_NAME = ("Xx", "^Xx", "XX", "SURNAME", "FIRM", "PLACE", "TEAM")
_ASIDE = ("APPROVAL", "BYSTANDER", "NEGATION", "COURTESY", "FAREWELL")
_LONGEST_LINES = 60  # tokens


class Leftovers:
    def __init__(
        self, page: Page, withdrawn: set[int], vacancies: Sequence[Vacancy], *, is_background: bool
    ) -> None:
        self._page = page
        self._vacancies = vacancies
        # A text that the payload does not draw on may be about something else.
        self._is_background = is_background
        self._has_rows = any(value.leaf.record.table for value in page.values)
        self._used = {token.bare for value in page.values for token in page.tokens[value.start : value.end]}
        cued = {at for start, cues in page.cues_from.items() for end, _ in cues for at in range(start, end)}
        self._spoken_for = withdrawn | page.titled | cued

    def objections(self) -> Iterator[Objection]:
        page = self._page
        for at, word in enumerate(page.words):
            if (
                word in _KINDS
                and self._is_free(at)
                and page.kind(page.lead(at)) not in ("BYSTANDER", "NEGATION")
            ):
                yield from self._figure(at)
        for is_name, run in groupby(range(len(page.words)), key=self._is_in_a_name):
            if is_name:
                yield from self._name(list(run))
        if not self._is_background:
            yield from self._free_text()
            yield from self._choices()
            yield from self._swallowed()

    def _is_free(self, at: int) -> bool:
        return 0 <= at < len(self._page.words) and not self._page.owners[at] and at not in self._spoken_for

    def _is_plain(self, at: int) -> bool:
        return (
            self._is_free(at)
            and self._page.classes[at] in _PLAIN
            and self._page.tokens[at].bare not in self._used
        )

    def _open(self, *kinds: Kind) -> list[Vacancy]:
        return [vacancy for vacancy in self._vacancies if vacancy.field.kind in kinds]

    def _figure(self, at: int) -> Iterator[Objection]:
        page, word = self._page, self._page.words[at]
        is_repeated = page.tokens[at].bare in self._used
        cued = page.cued_before(at) + page.cued_after(at + 1)
        weights = {
            vacancy.path: self._figure_weight(at, vacancy, cued, is_repeated=is_repeated)
            for vacancy in self._open(*_KINDS[word])
        }
        if weights and (weight := max(weights.values())):
            yield Objection(max(weights, key=weights.__getitem__), weight)

    def _figure_weight(self, at: int, vacancy: Vacancy, cued: list[Field], *, is_repeated: bool) -> float:
        page, word, kind = self._page, self._page.words[at], vacancy.field.kind
        if vacancy.is_next_row:
            return STRONG if not self._is_background and self._is_a_row(at, vacancy.field, cued) else 0.0
        if vacancy.field in cued or (vacancy.in_row and vacancy.field.required and word in _AMOUNTS):
            return STRONG
        if kind is Kind.IDENTIFIER or (is_repeated and not vacancy.in_row):
            return WEAK if word == "<code>" and vacancy.field.required else 0.0
        is_plainly_so = word not in _COUNTS or (word in _AMOUNTS if kind is Kind.MONEY else self._counts(at))
        if not is_plainly_so or (kind is Kind.QUANTITY and word == "<scaled>"):
            return WEAK if vacancy.field.required else 0.0
        if vacancy.field.required or (kind is Kind.MONEY and "main" in vacancy.field.roles):
            return STRONG
        return 0.0 if cued or self._is_background or page.kind(at + 1) == "DURATION" else WEAK

    def _is_a_row(self, at: int, column: Field, cued: list[Field]) -> bool:
        page = self._page
        if page.index is not None and not self._has_rows:
            return False
        if column.kind is Kind.MONEY:
            return page.words[at] in _AMOUNTS and not any("total" in member.roles for member in cued)
        return page.words[at] in _COUNTS and (
            column in cued or self._counts(at) or self._is_on_a_spare_line(at)
        )

    def _is_on_a_spare_line(self, at: int) -> bool:
        """Whether nothing was taken from its line, though the line above gave a row."""
        page = self._page
        breaks = [
            place for place in range(max(at - _LONGEST_LINES, 0), at) if page.words[place] == LINE_BREAK
        ]
        if not breaks or any(page.owners[breaks[-1] : at + 2]):
            return False
        above = page.owners[breaks[-2] if len(breaks) > 1 else 0 : breaks[-1]]
        is_laid_out = page.word(breaks[-1] + 1) in ("-", "+", "*") or not {"|", "/", ")"}.isdisjoint(
            page.words[breaks[-1] : at]
        )
        return is_laid_out and any(owner and owner.record.table for owner in above)

    def _counts(self, at: int) -> bool:
        """Whether a bare figure counts goods, as opposed to naming a house, a dock or a term."""
        page, mention = self._page, self._page.tokens[at].mention
        if (
            (mention and mention.per)
            or page.word(at - 1) in listed("not_counts")
            or page.kind(at - 1) == "NUMBERING"
        ):
            return False
        if page.kind(at + 1) == "UNIT":
            is_a_size = page.tokens[at].end == page.tokens[at + 1].start and page.word(at - 1)[:1].isalpha()
            return not is_a_size and page.kind(at - 1) not in ("UNIT", "(")
        if "TIMES" in (page.kind(at - 1), page.kind(at + 1)):
            return page.kind(at + 1) == "TIMES" or not (page.owner(at - 2) and page.word(at - 2)[0] == "<")
        if page.word(at + 1) in listed("differences"):
            return False
        opens = page.word(at - 1) in (*CLAUSE_ENDS, "-", ":", "") or page.kind(at - 1) in (
            "CONJUNCTION",
            "AUXILIARY",
        )
        is_an_address = not listed("streets").isdisjoint(page.words[at + 1 : at + 4])
        return (opens or page.word(at - 1) == "for") and page.kind(at + 1) in _PLAIN and not is_an_address

    def _is_in_a_name(self, at: int) -> bool:
        page = self._page
        is_capitalised = page.shapes[at] in _IN_A_NAME and page.classes[at] in _IN_A_NAME
        return is_capitalised and self._is_free(at) and page.tokens[at].bare not in self._used

    def _name(self, run: list[int]) -> Iterator[Objection]:
        page, start, end = self._page, run[0], run[-1] + 1
        if (
            not set(_ASIDE).isdisjoint(page.classes[max(start - 3, 0) : start])
            or page.kind(end) == "APPROVAL"
        ):
            return
        cued = page.cued_before(start) + page.cued_after(end)
        is_sure = "Xx" in page.shapes[start:end] and not (page.owner(start - 1) or page.owner(end))
        for vacancy in sorted(
            self._open(Kind.NAME), key=lambda one: (one.field not in cued, not one.field.required)
        ):
            if vacancy.is_next_row:
                continue
            if vacancy.field in cued or (is_sure and vacancy.field.required and not self._is_background):
                yield Objection(vacancy.path, STRONG)
            elif not self._is_background and (vacancy.field.required or (is_sure and page.index is None)):
                yield Objection(vacancy.path, WEAK)
            return

    def _free_text(self) -> Iterator[Objection]:
        """Words in lower case are mostly chatter, so they count only after a cue or where they must be."""
        page = self._page
        plain = [at for at in range(len(page.words)) if self._is_plain(at)]
        openings = [at for at in plain if not self._is_plain(at - 1)]
        for vacancy in self._open(Kind.TEXT, Kind.NAME):
            member = vacancy.field
            if vacancy.is_next_row or (vacancy.in_row and not self._has_rows):
                continue
            if any(member in page.cued_before(at) for at in openings) or (vacancy.in_row and member.required):
                yield Objection(vacancy.path, STRONG)
            elif page.index is None and any(self._may_state(member, at) for at in openings):
                yield Objection(vacancy.path, WEAK)

    def _may_state(self, member: Field, at: int) -> bool:
        page, lead = self._page, self._page.lead(at)
        if member.kind is Kind.NAME:
            return member.required and page.shapes[at] == "x?" and self._is_plain(at + 1)
        is_a_reason = page.word(lead) in listed("reason_leads") or page.kind(lead) == "CAUSE"
        return is_a_reason and page.shapes[at] != "Xx" and not {"purpose", "reason"}.isdisjoint(member.roles)

    def _swallowed(self) -> Iterator[Objection]:
        """A row that lacks a figure, and whose words end in one: "microchip 22"."""
        page = self._page
        cells = (
            vacancy.path for vacancy in self._open(*NUMERIC) if vacancy.in_row and vacancy.field.required
        )
        lacking = {path.rpartition("/")[0]: path for path in cells}
        for leaf, _, start, end in page.values:
            has_a_figure = page.words[start] in _KINDS or page.words[end - 1] in _KINDS
            if leaf.field.kind is Kind.TEXT and leaf.record.path in lacking and has_a_figure:
                yield Objection(lacking[leaf.record.path], STRONG)

    def _choices(self) -> Iterator[Objection]:
        vacancies = [vacancy for vacancy in self._open(Kind.CHOICE) if not vacancy.in_row]
        if vacancies and self._page.index is None:
            page = self._page
            free = (at for at in range(len(page.words)) if not page.owners[at] and at not in page.titled)
            text = " ".join(page.tokens[at].text for at in free)
            yield from (Objection(one.path, WEAK) for one in vacancies if named_choices(text, one.field))
