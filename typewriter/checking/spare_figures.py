"""Witness: which amounts, counts, dates and codes does the payload lack, though it has room for them?"""

from collections.abc import Iterator

from typewriter.catalogue.types import NUMERIC, Field, Kind
from typewriter.checking.leftovers import PLAIN, Leftovers
from typewriter.checking.markup import Page
from typewriter.checking.objections import STRONG, WEAK, Objection
from typewriter.checking.vacancies import Vacancy
from typewriter.checking.vocabulary import listed
from typewriter.mentions.figure_senses import rules_out
from typewriter.mentions.wording import AMOUNTS, CLAUSE_ENDS, LINE_BREAK

_KINDS = {
    "<money>": (Kind.MONEY,),
    "<percent>": (Kind.PERCENT,),
    "<scaled>": (Kind.MONEY, Kind.QUANTITY),
    "<grouped>": (Kind.MONEY, Kind.QUANTITY),
    "<decimal>": (Kind.MONEY, Kind.QUANTITY),
    "<digits>": (Kind.MONEY, Kind.QUANTITY, Kind.IDENTIFIER, Kind.PERCENT),
    "<small>": (Kind.MONEY, Kind.QUANTITY, Kind.IDENTIFIER, Kind.PERCENT),
    "<date>": (Kind.DATE,),
    "<time>": (Kind.TIME,),
    "<code>": (Kind.IDENTIFIER,),
    "<phone>": (Kind.IDENTIFIER,),
}
_BARE = ("<small>", "<digits>", "<grouped>", "<decimal>")
_OPENERS = frozenset({*CLAUSE_ENDS, "-", ":", "", "CONJUNCTION", "AUXILIARY"})
_BULLETS, _DIVIDERS = frozenset("-+*"), frozenset("|/)")
_TWO_LINES = 60  # tokens


def spare_figures(left: Leftovers) -> Iterator[Objection]:
    page = left.page
    for at, word in enumerate(page.words):
        if word in _KINDS and left.is_free(at) and page.kind(page.lead(at)) not in ("BYSTANDER", "NEGATION"):
            cued = page.cued_before(at) + page.cued_after(at + 1)
            yield from _displaced(left, at, cued)
            rooms = [
                Objection(one.path, _weight(left, at, one, cued)) for one in left.room_for(*_KINDS[word])
            ]
            if (worst := max(rooms, key=lambda room: room.weight, default=None)) and worst.weight:
                yield worst
    yield from _swallowed(left)


def _displaced(left: Leftovers, at: int, cued: list[Field]) -> Iterator[Objection]:
    """A figure stands unused after a field's own cue, while the field holds one that has no such cue."""
    page = left.page
    if not cued or left.is_repeated(at) or page.words[at] == "<small>":
        return
    for leaf, _, start, end in left.header_values:
        is_its_place = leaf.field in page.cued_before(at) and leaf.field.kind in _KINDS[page.words[at]]
        if is_its_place and leaf.field not in page.cued_before(start) + page.cued_after(end):
            yield Objection(leaf.path, STRONG)


def _weight(left: Leftovers, at: int, vacancy: Vacancy, cued: list[Field]) -> float:
    page, word, member = left.page, left.page.words[at], vacancy.field
    if vacancy.is_next_row:
        return STRONG if not left.is_background and _is_a_row(left, at, member, cued) else 0.0
    if rules_out(page.senses.get(at, ()), member):
        return 0.0
    if member in cued or (vacancy.in_row and member.required and word in AMOUNTS):
        return STRONG
    if member.kind is Kind.IDENTIFIER or (left.is_repeated(at) and not vacancy.in_row):
        return WEAK if word == "<code>" and member.required else 0.0
    if not _is_plainly(member.kind, page, at):
        return WEAK if member.required else 0.0
    if member.required or (member.kind is Kind.MONEY and "main" in member.roles):
        return STRONG
    return 0.0 if cued or left.is_background or page.kind(at + 1) == "DURATION" else WEAK


def _is_plainly(kind: Kind, page: Page, at: int) -> bool:
    word = page.words[at]
    if kind is Kind.QUANTITY:
        return word in _BARE and _counts_goods(page, at)
    return word in AMOUNTS if kind is Kind.MONEY else word not in _BARE


def _is_a_row(left: Leftovers, at: int, column: Field, cued: list[Field]) -> bool:
    page = left.page
    if page.index is not None and not left.has_rows:
        return False
    if column.kind is Kind.MONEY:
        return page.words[at] in AMOUNTS and not any("total" in member.roles for member in cued)
    return page.words[at] in _BARE and (
        column in cued or _counts_goods(page, at) or _is_on_a_spare_line(page, at)
    )


def _counts_goods(page: Page, at: int) -> bool:
    """Whether a bare figure is a count, as opposed to a house, a dock, a size or a term."""
    token, before, after = page.tokens[at], page.kind(at - 1), page.kind(at + 1)
    if (
        (token.mention and token.mention.per)
        or before == "NUMBERING"
        or page.word(at - 1) in listed("not_counts")
    ):
        return False
    if after == "UNIT":
        is_a_size = token.end == page.tokens[at + 1].start and page.word(at - 1)[:1].isalpha()
        return not is_a_size and before not in ("UNIT", "(")
    if "TIMES" in (before, after):
        return after == "TIMES" or not (page.owner(at - 2) and page.word(at - 2)[0] == "<")
    if page.word(at + 1) in listed("differences") or listed("streets").intersection(
        page.words[at + 1 : at + 4]
    ):
        return False
    return after in PLAIN and (before in _OPENERS or page.word(at - 1) in listed("count_leads"))


def _is_on_a_spare_line(page: Page, at: int) -> bool:
    """Whether nothing was taken from its line, though the line above gave a row."""
    breaks = [place for place in range(max(at - _TWO_LINES, 0), at) if page.words[place] == LINE_BREAK]
    if not breaks or any(page.owners[breaks[-1] : at + 2]):
        return False
    above, start = [0, *breaks][-2:]
    is_laid_out = page.word(start + 1) in _BULLETS or not _DIVIDERS.isdisjoint(page.words[start:at])
    return is_laid_out and any(owner and owner.record.table for owner in page.owners[above:start])


def _swallowed(left: Leftovers) -> Iterator[Objection]:
    """A row that lacks a figure, and whose words hold or follow one: "microchip 22", "twenty jars"."""
    page = left.page
    cells = [one.path for one in left.room_for(*NUMERIC) if one.in_row and one.field.required]
    lacking = {path.rpartition("/")[0]: path for path in cells}
    for leaf, _, start, end in page.values:
        if leaf.field.kind is Kind.TEXT and leaf.record.path in lacking:
            nearby = (at for at in range(start - 2, end) if at >= start or left.is_free(at))
            if any(page.word(at) in _BARE or page.kind(at) == "COUNT" for at in nearby):
                yield Objection(lacking[leaf.record.path], STRONG)
