"""Group a follow-up's phrases into instructions, each of which asks for one thing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from typewriter.catalogue.types import Kind
from typewriter.follow_ups.pieces import VERBS, Piece
from typewriter.languages.punctuation import Break
from typewriter.values.mention import Form

_PROSE = (Kind.TEXT, Kind.NAME)

_VALUE_LEADS = ("filler", "article", "instead", "closer", "is", "only", "also", "join", "at", "to", "from")


@dataclass(slots=True, eq=False, repr=False)
class Instruction:
    pieces: list[Piece] = field(default_factory=list)
    rejected: list[Piece] = field(default_factory=list)  # what it says does not hold: "not 500"
    link: list[Piece] = field(default_factory=list)  # the comma or the "and" before it
    inherited: str | None = None  # the verb of the clause before, as in "drop the nails and the screws"

    def means(self, *senses: str) -> bool:
        return any(piece.means(*senses) for piece in self.pieces)

    @property
    def head(self) -> list[Piece]:
        """All but a text field's new value."""
        return self.pieces[: prose_start(self.pieces)]

    @property
    def figures(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.is_figure]

    @property
    def free(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.is_free]

    @property
    def targets(self) -> list[Piece]:
        return [piece for piece in self.pieces if is_target(piece)]

    @property
    def verb(self) -> str | None:
        """What it asks for: "set", "add" or "drop"."""
        return self.own_verb or self.inherited

    @property
    def own_verb(self) -> str | None:
        head = self.head
        if any(piece.means("take") for piece in head) and _has_particle(head):
            return "drop"
        if any(one.means("no") and _is_denied(head[at + 1 :]) for at, one in enumerate(head)):
            return "drop"
        # In "add 500 viên gạch", the last word strikes nothing out.
        first = next((at for at, piece in enumerate(head) if piece.is_figure), len(head))
        for part in (head[:first], head[first:]):
            said = {sense for piece in part for sense in piece.senses}
            if verb := next((verb for verb in ("drop", "add", "set") if verb in said), None):
                return verb
        return None

    @property
    def corrects(self) -> bool:
        """Whether it shows that it means to displace a value."""
        return self.verb == "set" or bool(self.rejected) or self.means("instead")

    @property
    def is_idle(self) -> bool:
        return not (
            self.figures or self.free or self.targets or self.rejected or self.means("paper", "all", "rest")
        )

    def extend(self, other: "Instruction") -> None:
        self.pieces += [*other.link, *other.pieces]
        self.rejected += other.rejected


def is_target(piece: Piece) -> bool:
    if piece.is_figure or piece.means("unit", "particle"):
        return False
    is_a_noun = bool(piece.kinds or piece.roles) and not piece.senses
    return bool(piece.fields or piece.matched_values or piece.types or piece.rows is not None or is_a_noun)


def names_prose(piece: Piece) -> bool:
    return any(member.kind in _PROSE for member in piece.fields)


def prose_start(pieces: Sequence[Piece]) -> int:
    """Where a text field's new value begins, after which a verb is only a word: "reason: change of plan"."""
    is_named = False
    for at, piece in enumerate(pieces):
        if is_named and piece.means("is", "to"):
            return at + 1
        is_named = names_prose(piece) or (is_named and not (piece.is_figure or piece.is_free))
    return len(pieces)


def _has_particle(pieces: Sequence[Piece]) -> bool:
    return any(piece.means("particle") for piece in pieces[1:]) and not any(
        piece.is_figure for piece in pieces[-1:]
    )


def _is_denied(following: Sequence[Piece]) -> bool:
    """Whether "no" is about the field after it, and does not open a correction: "no the deposit is 20%"."""
    named = [piece for piece in following[:2] if is_target(piece)]
    goes_on = any(piece.means("is", "to") or piece.is_figure for piece in following)
    return bool(named) and not goes_on


def instructions_in(pieces: Sequence[Piece]) -> list[Instruction]:
    instructions: list[Instruction] = []
    for part in map(_with_rejection, _parts(pieces)):
        if instructions and _takes_up(instructions[-1], part):
            part.pieces[:0] = instructions.pop().targets
        elif instructions and _continues(instructions[-1], part):
            instructions[-1].extend(part)
            continue
        if instructions and part.own_verb is None and _shares_verb(instructions[-1], part):
            part.inherited = instructions[-1].verb
        instructions.append(part)
    return instructions


def _parts(pieces: Sequence[Piece]) -> Iterator[Instruction]:
    part = Instruction()
    for at, piece in enumerate(pieces):
        if _divides(piece, part, pieces[at + 1 : at + 2]):
            if part.pieces:
                yield part
                part = Instruction()
            part.link.append(piece)
            continue
        if _opens_another(piece, part, pieces[at + 1 :]) or _ends_a_name(part, pieces[at : at + 3]):
            yield part
            part = Instruction()
        part.pieces.append(piece)
    if part.pieces:
        yield part


def _divides(piece: Piece, part: Instruction, following: Sequence[Piece]) -> bool:
    if piece.is_pause:
        return True
    if piece.means("because"):
        return not piece.fields
    if piece.pause:
        return bool(part.figures or part.free) or part.own_verb == "drop"
    # "còn 400" is "down to 400", and "còn giá thì…" is "and as for the price".
    leads_to_a_value = piece.means("to") and any(one.is_figure for one in following)
    return piece.means("join") and not leads_to_a_value and not piece.means("unit")


def _opens_another(piece: Piece, part: Instruction, rest: Sequence[Piece]) -> bool:
    """Whether the piece is a second verb, in a follow-up that is typed without commas."""
    if (
        not piece.senses & VERBS
        or piece.fields
        or piece.matched_values
        or prose_start(part.pieces) < len(part.pieces)
    ):
        return False
    if part.own_verb == "add" and not (part.free or part.targets):
        return False
    is_complete = bool(part.figures) or (part.own_verb == "drop" and bool(part.targets))
    has_object = any(is_target(one) or one.is_number for one in rest[:2]) and not rest[0].means("to")
    return is_complete and has_object and (part.own_verb is not None or bool(part.targets))


def _ends_a_name(part: Instruction, following: Sequence[Piece]) -> bool:
    """Whether a figure follows a name with no comma between: "pay Orla Timber $900"."""
    names = list(takewhile(lambda piece: piece.is_free and piece.is_capitalised, reversed(part.pieces)))
    cued = {member.kind for piece in part.pieces for member in piece.fields}
    if not names or part.figures or part.own_verb == "add" or Kind.TEXT in cued:
        return False
    lead = list(
        takewhile(
            lambda piece: (
                bool(piece.senses or piece.fields) and not piece.is_figure and not piece.means("not")
            ),
            following,
        )
    )
    mention = following[len(lead)].mention if len(lead) < len(following) else None
    is_a_value = mention is not None and (
        bool(lead) or mention.form is Form.DATE or len(following[0].text) > 3 or bool(mention.mark)
    )
    return is_a_value and (Kind.NAME in cued or len(names) > 1 or len(part.pieces) > 1)


def _with_rejection(part: Instruction) -> Instruction:
    pieces = part.pieces
    for at, piece in enumerate(pieces):
        if not piece.means("not"):
            continue
        start = next((n for n in range(at + 1, len(pieces)) if not _only_leads(pieces[n])), len(pieces))
        is_prose = prose_start(pieces) < at and len(piece.tokens) == 1
        if start == len(pieces) or (
            is_prose and not (pieces[start].matched_values or pieces[start].is_figure)
        ):
            continue
        ends = (n for n in range(start + 1, len(pieces)) if _ends_rejection(pieces[n], pieces[start]))
        end = next(ends, len(pieces))
        return Instruction([*pieces[:at], *pieces[end:]], pieces[at:end], part.link)
    return part


def _ends_rejection(piece: Piece, first: Piece) -> bool:
    return piece.means("is", "set") or (piece.is_figure and first.is_figure and piece.mention is not None)


def _only_leads(piece: Piece) -> bool:
    return piece.means(*_VALUE_LEADS) and not (
        piece.is_figure or piece.matched_values or piece.types or piece.means("paper")
    )


def _takes_up(remark: Instruction, part: Instruction) -> bool:
    """Whether the part is about what a remark named: "the deposit is too high, so make it 20%"."""
    # "Mượn được rồi, xoá đi" drops the row, though "được rồi" alone would keep it.
    is_dropped = (
        part.own_verb == "drop" and part.is_idle and any(one.means("keep") for one in remark.pieces[1:])
    )
    says_more = remark.free or is_dropped
    is_a_remark = remark.targets and says_more and not (remark.figures or remark.verb or remark.rejected)
    if not is_a_remark or part.targets or part.free or any(piece.is_capitalised for piece in remark.free):
        return False
    return part.own_verb == "drop" or (bool(part.figures) and not any(map(names_prose, remark.pieces)))


def _continues(instruction: Instruction, part: Instruction) -> bool:
    if instruction.is_idle:
        return not instruction.means("drop", "keep") or part.is_idle
    if part.is_idle:
        return not part.means("keep") and (not part.means(*VERBS) or not _states_a_value(instruction))
    if part.rejected and not _states_a_value(part) and not part.targets:
        return not instruction.rejected
    if _runs_on(instruction, part):
        return True
    if instruction.means("only", "except") and not _states_a_value(instruction) and not _states_a_value(part):
        return part.own_verb is None
    if instruction.verb == "add" and part.pieces and instruction.pieces:
        return part.own_verb is None and _completes_a_row(instruction, part)
    # "For the hinges, make it 30", and "it isn't 500, it's 600".
    is_a_topic = (
        not _states_a_value(instruction)
        and instruction.verb != "drop"
        and not instruction.means("keep", "only")
    )
    # "The customer agreed" is news, and no label for what follows.
    last = instruction.pieces[-1] if instruction.pieces else None
    if (
        last
        and last.means("filler", "set")
        and not last.means("instead", "topic")
        and any(map(names_prose, instruction.pieces[:-1]))
    ):
        return False
    return is_a_topic and part.own_verb != "add" and not (part.own_verb == "drop" and part.targets)


def _states_a_value(instruction: Instruction) -> bool:
    if prose_start(instruction.pieces) < len(instruction.pieces):
        return not all(_only_leads(piece) for piece in instruction.pieces[prose_start(instruction.pieces) :])
    has_two = sum(bool(piece.matched_values) for piece in instruction.pieces) > 1 and instruction.means(
        "to", "with"
    )
    return bool(instruction.figures or instruction.free or has_two or instruction.means("paper")) or any(
        one.types and not one.fields for one in instruction.pieces
    )


def _runs_on(instruction: Instruction, part: Instruction) -> bool:
    """Whether the part is more of a name or a text: "Hale and Sons", "rent, power and water"."""
    if not instruction.pieces or not part.pieces or _is_set_apart(part):
        return False
    is_open = prose_start(instruction.pieces) < len(instruction.pieces)
    if is_open and any("note" in member.roles for piece in instruction.pieces for member in piece.fields):
        return part.own_verb is None or not part.targets
    last, first = instruction.pieces[-1], part.pieces[0]
    if (
        part.figures
        or part.own_verb
        or any(piece.fields for piece in part.pieces)
        or instruction.verb == "drop"
    ):
        return False
    if last.is_capitalised and first.is_capitalised and last.is_free:
        return first.is_free and (all(one.means("join") for one in part.link) or first.word_class == "FIRM")
    return (
        is_open
        and first.is_free
        and not last.is_capitalised
        and not any(one.means("because") for one in part.link)
    )


def _completes_a_row(instruction: Instruction, part: Instruction) -> bool:
    """Whether the part gives more of a new row, as "15,000 each" does after "add 20 hinges"."""
    if not (instruction.free or any(piece.matched_values for piece in instruction.pieces)):
        return not instruction.figures
    prices = [[one for one in side.figures if one.is_number] for side in (instruction, part)]
    if instruction.pieces[-1].is_free and part.pieces[0].is_free and len(prices[0]) == len(prices[1]) == 1:
        return part.means("at") and all(link.means("join") for link in part.link)  # "10 nuts and bolts at $2"
    if any(piece.names_a_header and not piece.senses for piece in part.pieces):
        return False
    if part.pieces[0].fields and len(part.free) == 1 and part.pieces[1].is_free:
        return bool(part.figures)  # "mỗi xe 1.200.000"
    names_more = part.free or any(
        piece.rows is not None or (piece.matched_values and not piece.means("unit")) for piece in part.pieces
    )
    return bool(part.figures) and not names_more and not part.rejected


def _shares_verb(instruction: Instruction, part: Instruction) -> bool:
    if any(piece.means("because") for piece in part.link) or part.means("keep", "is", "to"):
        return instruction.verb == "set" and part.means("to")
    if instruction.verb == "drop":
        is_a_list = all(
            is_target(one) or one.means("article", "closer", "row", "also") for one in part.pieces
        )
        return is_a_list and not _is_set_apart(part)
    return bool(part.figures)


def _is_set_apart(part: Instruction) -> bool:
    """Whether more than a comma stands before it."""
    return any(piece.pause > Break.COMMA for piece in part.link)
