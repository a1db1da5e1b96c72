"""Witness: which facts does the text state that the payload lacks, though it has room for them?"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby

from typewriter.catalogue.types import NUMERIC, Field, Kind
from typewriter.checking.annotated_text import AnnotatedText
from typewriter.checking.objections import DOUBTFUL, SLIGHT, STRONG, WEAK, Objection
from typewriter.formats.pointers import parent
from typewriter.kinds import KINDS
from typewriter.kinds.choice import named_choices
from typewriter.languages import CHECK_WORDS
from typewriter.payload.cells import Cell
from typewriter.text.amount_labels import rules_out
from typewriter.text.token_features import AMOUNTS, LINE_BREAK

PLAIN = frozenset({"xx", "x?", "Xx", "^Xx", "XX"})  # the classes of words that are in no list


_BARE = ("<small>", "<digits>", "<grouped>", "<decimal>")
_OPENERS = frozenset({"-", ":", "", "CONJUNCTION", "AUXILIARY"})
_BULLETS, _DIVIDERS = frozenset("-+*"), frozenset("|/)")
_TWO_LINES = 60  # tokens

_CAPITALISED = frozenset({"Xx", "^Xx", "XX"})
_IN_A_NAME = _CAPITALISED | {"SURNAME", "FIRM", "PLACE", "TEAM"}
_ASIDE_CLASSES = frozenset({"APPROVAL", "BYSTANDER", "NEGATION", "COURTESY", "FAREWELL"})
_REASONS = frozenset({"purpose", "reason"})


class Leftovers:
    def __init__(self, annotated: AnnotatedText, vacancies: Sequence[Cell], *, is_background: bool) -> None:
        self.annotated = annotated
        # A text that the payload does not draw on may be about something else.
        self.is_background = is_background
        self.has_rows = any(value.cell.record.table for value in annotated.values)
        self.header_values = [value for value in annotated.values if not value.cell.record.table]
        # A field that needs a cue has room only for a figure that stands at one.
        self._vacancies = [vacancy for vacancy in vacancies if not vacancy.field.needs_cue]
        self._seldom = [vacancy for vacancy in vacancies if vacancy.field.needs_cue]
        self._used = {
            token.unaccented
            for value in annotated.values
            for token in annotated.tokens[value.start : value.end]
        }
        cued = {
            at for start, cues in annotated.cues_from.items() for end, _ in cues for at in range(start, end)
        }
        self._spoken_for = annotated.withdrawn | annotated.titled | cued | _superseded(annotated)

    def room_for(self, *kinds: Kind) -> list[Cell]:
        return [vacancy for vacancy in self._vacancies if vacancy.field.kind in kinds]

    def room_at_a_cue(self, cued: list[Field], kinds: Sequence[Kind]) -> list[Cell]:
        return [one for one in self._seldom if one.field in cued and one.field.kind in kinds]

    def is_free(self, at: int) -> bool:
        """Whether a token is no value, no cue, and not taken back."""
        return (
            0 <= at < len(self.annotated.words)
            and not self.annotated.owners[at]
            and at not in self._spoken_for
        )

    def is_repeated(self, at: int) -> bool:
        return self.annotated.tokens[at].unaccented in self._used

    def is_plain(self, at: int) -> bool:
        return self.is_free(at) and self.annotated.classes[at] in PLAIN and not self.is_repeated(at)


def vacancies(record: Cell) -> Iterator[Cell]:
    """The empty cells that a model could fill. For each table, they include the figure of one more row."""
    for name, member in record.field.fields.items():
        if not member.draftable or "note" in member.roles:
            continue
        if member.kind is Kind.GROUP:
            yield from vacancies(record.to(name))
        elif member.kind is Kind.TABLE:
            yield from _in_table(record.to(name))
        elif record.get(name) is None:
            yield record.to(name)


def _in_table(table: Cell) -> Iterator[Cell]:
    """One vacancy a column is enough to object with."""
    rows = table.records()
    columns = [column for column in table.field.fields.values() if column.draftable and not column.fields]
    for column in columns:
        if row := next((row for row in rows if column.name not in row.value), None):
            yield row.to(column.name)
    figures = [column for column in columns if column.kind in NUMERIC and not column.needs_cue]
    figures.sort(key=lambda column: (not column.required, column.kind is not Kind.QUANTITY))
    yield from (table.to(len(table.value or ())).to(column.name) for column in figures[: 1 if rows else 2])


def _is_next_row(vacancy: Cell) -> bool:
    return vacancy.row is not None and vacancy.row.value is None


def _is_in_a_row(vacancy: Cell) -> bool:
    return vacancy.row is not None and vacancy.row.value is not None


def _path_of(vacancy: Cell) -> str:
    """Where to object: a row that is not there has only its table to point at."""
    return parent(parent(vacancy.path)) if _is_next_row(vacancy) else vacancy.path


def spare_figures(left: Leftovers) -> Iterator[Objection]:
    annotated = left.annotated
    for at, token in enumerate(annotated.tokens):
        kinds = _kinds_of(annotated.words[at]) if token.mention else ()
        if (
            kinds
            and left.is_free(at)
            and annotated.word_class(annotated.lead(at)) not in ("BYSTANDER", "NEGATION")
        ):
            cued = annotated.cued_before(at) + annotated.cued_after(at + 1)
            yield from _displaced(left, at, cued)
            rooms = [Objection(_path_of(one), _weight(left, at, one, cued)) for one in left.room_for(*kinds)]
            if annotated.words[at] != "<small>" and not left.is_repeated(at):
                rooms += [Objection(one.path, WEAK) for one in left.room_at_a_cue(cued, kinds)[:1]]
            if (worst := max(rooms, key=lambda room: room.weight, default=None)) and worst.weight:
                yield worst._replace(reason="left_out", words=token.text)
    yield from _swallowed(left)


@cache
def _kinds_of(sort: str) -> tuple[Kind, ...]:
    """The kinds that a mention of this sort may be a value of. One with separators is no code or rate."""
    may_be_named = sort not in AMOUNTS
    return tuple(
        kind for kind, of in KINDS.items() if sort in of.sorts or (may_be_named and sort in of.sorts_if_named)
    )


def _displaced(left: Leftovers, at: int, cued: list[Field]) -> Iterator[Objection]:
    """An objection where a figure stands unused after a field's cue, and the field holds one with no cue."""
    annotated = left.annotated
    if not cued or left.is_repeated(at) or annotated.words[at] == "<small>":
        return
    for cell, _, start, end in left.header_values:
        is_its_place = cell.field in annotated.cued_before(at) and cell.field.kind in _kinds_of(
            annotated.words[at]
        )
        if is_its_place and cell.field not in annotated.cued_before(start) + annotated.cued_after(end):
            yield Objection(cell.path, STRONG, "rival", annotated.tokens[at].text)


def _weight(left: Leftovers, at: int, vacancy: Cell, cued: list[Field]) -> float:
    annotated, word, member = left.annotated, left.annotated.words[at], vacancy.field
    if _is_next_row(vacancy):
        return STRONG if not left.is_background and _is_a_row(left, at, member, cued) else 0.0
    if rules_out(annotated.text.amount_labels.get(at, ()), member):
        return 0.0
    if member in cued or (_is_in_a_row(vacancy) and member.required and word in AMOUNTS):
        return STRONG
    if member.kind is Kind.IDENTIFIER or (left.is_repeated(at) and not _is_in_a_row(vacancy)):
        return WEAK if word == "<code>" and member.required else 0.0
    if not _is_plainly(member.kind, annotated, at):
        return WEAK if member.required else 0.0
    if member.required or (member.kind is Kind.MONEY and "main" in member.roles):
        return STRONG
    if cued or left.is_background or annotated.word_class(at + 1) == "DURATION":
        return 0.0
    return WEAK if member.kind is Kind.MONEY else SLIGHT


def _is_plainly(kind: Kind, annotated: AnnotatedText, at: int) -> bool:
    word = annotated.words[at]
    if kind is Kind.QUANTITY:
        return word in _BARE and _counts_goods(annotated, at)
    return word in AMOUNTS if kind is Kind.MONEY else word not in _BARE


def _is_a_row(left: Leftovers, at: int, column: Field, cued: list[Field]) -> bool:
    annotated = left.annotated
    if annotated.index is not None and not left.has_rows:
        return False
    if column.kind is Kind.MONEY:
        return annotated.words[at] in AMOUNTS and not any("total" in member.roles for member in cued)
    return annotated.words[at] in _BARE and (
        column in cued or _counts_goods(annotated, at) or _is_on_a_spare_line(annotated, at)
    )


def _counts_goods(annotated: AnnotatedText, at: int) -> bool:
    """Whether a bare figure is a count, as opposed to a house, a dock, a size or a term."""
    token, before, after = annotated.tokens[at], annotated.word_class(at - 1), annotated.word_class(at + 1)
    if (
        (token.mention and token.mention.per)
        or before == "NUMBERING"
        or annotated.word(at - 1) in CHECK_WORDS.listed("not_counts")
    ):
        return False
    if after == "UNIT":
        is_a_size = token.end == annotated.tokens[at + 1].start and annotated.word(at - 1)[:1].isalpha()
        return not is_a_size and before not in ("UNIT", "(")
    if "TIMES" in (before, after):
        return after == "TIMES" or not (annotated.owner(at - 2) and annotated.word(at - 2)[0] == "<")
    if annotated.word(at + 1) in CHECK_WORDS.listed("differences") or CHECK_WORDS.listed(
        "streets"
    ).intersection(annotated.words[at + 1 : at + 4]):
        return False
    return after in PLAIN and (
        before in _OPENERS
        or annotated.ends_a_clause(at - 1)
        or annotated.word(at - 1) in CHECK_WORDS.listed("count_leads")
    )


def _is_on_a_spare_line(annotated: AnnotatedText, at: int) -> bool:
    """Whether nothing was taken from its line, though the line above gave a row."""
    breaks = [place for place in range(max(at - _TWO_LINES, 0), at) if annotated.words[place] == LINE_BREAK]
    if not breaks or any(annotated.owners[breaks[-1] : at + 2]):
        return False
    above, start = [0, *breaks][-2:]
    is_laid_out = annotated.word(start + 1) in _BULLETS or not _DIVIDERS.isdisjoint(annotated.words[start:at])
    return is_laid_out and any(owner and owner.record.table for owner in annotated.owners[above:start])


def _swallowed(left: Leftovers) -> Iterator[Objection]:
    """An objection for each row that lacks a figure which its words hold or follow: "microchip 22"."""
    annotated = left.annotated
    cells = [one.path for one in left.room_for(*NUMERIC) if _is_in_a_row(one) and one.field.required]
    lacking = {path.rpartition("/")[0]: path for path in cells}
    for cell, _, start, end in annotated.values:
        if cell.field.kind is Kind.TEXT and cell.record.path in lacking:
            nearby = (at for at in range(start - 2, end) if at >= start or left.is_free(at))
            if any(annotated.word(at) in _BARE or annotated.word_class(at) == "COUNT" for at in nearby):
                yield Objection(lacking[cell.record.path], STRONG)


def spare_words(left: Leftovers) -> Iterator[Objection]:
    annotated = left.annotated

    def is_in_a_name(at: int) -> bool:
        is_capitalised = annotated.shapes[at] in _CAPITALISED and annotated.classes[at] in _IN_A_NAME
        return is_capitalised and left.is_free(at) and not left.is_repeated(at)

    for is_name, run in groupby(range(len(annotated.words)), key=is_in_a_name):
        if is_name:
            places = list(run)
            yield from _name(left, places[0], places[-1] + 1)
    if not left.is_background:
        yield from _free_text(left)
    if annotated.index is None:
        yield from _choices(left)
        yield from _flags(left)
    yield from _cut_short(left)


def _name(left: Leftovers, start: int, end: int) -> Iterator[Objection]:
    annotated = left.annotated
    rooms = [vacancy for vacancy in left.room_for(Kind.NAME) if not _is_next_row(vacancy)]
    if (
        not rooms
        or _ASIDE_CLASSES.intersection(annotated.classes[max(start - 3, 0) : start])
        or annotated.word_class(end) == "APPROVAL"
    ):
        return
    cued = annotated.cued_before(start) + annotated.cued_after(end)
    best = max(rooms, key=lambda room: (room.field in cued, room.field.required))
    path, member = best.path, best.field
    stands_alone = "Xx" in annotated.shapes[start:end] and not (
        annotated.owner(start - 1) or annotated.owner(end)
    )
    if member in cued or (stands_alone and member.required and not left.is_background):
        yield Objection(path, STRONG, "left_out", annotated.typed(start, end))
    elif not left.is_background and (member.required or (stands_alone and annotated.index is None)):
        yield Objection(path, WEAK if member.required else SLIGHT, "left_out", annotated.typed(start, end))


def _free_text(left: Leftovers) -> Iterator[Objection]:
    """Objections for empty text fields. Lower case is mostly chatter, so needs a cue or a required field."""
    annotated = left.annotated
    openings = [at for at in range(len(annotated.words)) if left.is_plain(at) and not left.is_plain(at - 1)]
    cued = {member for at in openings for member in annotated.cued_before(at)}
    for room in left.room_for(Kind.TEXT, Kind.NAME):
        path, member, in_row = room.path, room.field, _is_in_a_row(room)
        if in_row and not left.has_rows:
            continue
        if member in cued or (in_row and member.required):
            yield Objection(path, STRONG)
        elif annotated.index is None and any(_may_state(left, member, at) for at in openings):
            yield Objection(path, WEAK if member.required else SLIGHT)


def _may_state(left: Leftovers, member: Field, at: int) -> bool:
    annotated, lead = left.annotated, left.annotated.lead(at)
    if member.kind is Kind.NAME:
        return member.required and annotated.shapes[at] == "x?" and left.is_plain(at + 1)
    if _REASONS.isdisjoint(member.roles) or annotated.shapes[at] == "Xx":
        return False
    opens_a_clause = annotated.ends_a_clause(lead) and left.is_plain(at + 1)
    return (
        opens_a_clause
        or annotated.word(lead) in CHECK_WORDS.listed("reason_leads")
        or annotated.word_class(lead) == "CAUSE"
    )


def _choices(left: Leftovers) -> Iterator[Objection]:
    annotated, rooms = (
        left.annotated,
        [vacancy for vacancy in left.room_for(Kind.CHOICE) if not _is_in_a_row(vacancy)],
    )
    if rooms:
        free = (
            at
            for at in range(len(annotated.words))
            if not annotated.owners[at] and at not in annotated.titled
        )
        text = " ".join(annotated.tokens[at].text for at in free)
        yield from (Objection(room.path, WEAK) for room in rooms if named_choices(text, room.field))


def _flags(left: Leftovers) -> Iterator[Objection]:
    """An objection for each empty yes-or-no field that the request names."""
    annotated = left.annotated
    rooms = {room.field: room.path for room in left.room_for(Kind.BOOLEAN) if not _is_in_a_row(room)}
    for start, cues in annotated.cues_from.items():
        for end, member in cues:
            if member in rooms and not any(annotated.owners[start:end]):
                yield Objection(rooms.pop(member), DOUBTFUL)


def _cut_short(left: Leftovers) -> Iterator[Objection]:
    """An objection for each name or list that goes on past what was taken: "Orla| Timber"."""
    annotated = left.annotated
    for cell, _, start, end in annotated.values:
        if (
            cell.field.kind is Kind.NAME
            and left.is_plain(end)
            and annotated.shapes[end - 1] == annotated.shapes[end] == "Xx"
        ):
            yield Objection(cell.path, DOUBTFUL, "cut_short", annotated.typed(start, end))
        elif (
            cell.field.repeated
            and annotated.word(end) in CHECK_WORDS.listed("list_joiners")
            and left.is_plain(end + 1)
        ):
            ends = {"", *CHECK_WORDS.listed("list_joiners")}
            if any(annotated.word(at) in ends or annotated.ends_a_clause(at) for at in (end + 2, end + 3)):
                yield Objection(parent(cell.path), DOUBTFUL)


def _superseded(annotated: AnnotatedText) -> set[int]:
    """For each value taken from an afterthought: the earlier figure or name that it stands in for."""
    starts, found = annotated.text.corrections.afterthoughts, set[int]()
    for cell, _, start, _ in annotated.values if starts else ():
        if start < min(starts):
            continue
        if annotated.tokens[start].mention:
            sorts = KINDS[cell.field.kind].sorts | {annotated.words[start]}
            earlier = [range(at, at + 1) for at in range(start) if annotated.words[at] in sorts]
        else:
            earlier = [name for name in annotated.text.names if name.stop <= start]
        free = [one for one in earlier if not any(annotated.owners[at] or at in found for at in one)]
        cued = [one for one in free if cell.field in annotated.cued_before(one.start)]
        found.update(*(cued or free)[:1])
    return found
