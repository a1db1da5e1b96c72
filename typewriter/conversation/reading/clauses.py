"""A stretch of a follow-up that asks for one thing."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from typewriter.catalogue.types import Kind
from typewriter.conversation.reading.pieces import Piece

_PROSE = (Kind.TEXT, Kind.NAME)


@dataclass(slots=True, eq=False, repr=False)
class Clause:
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

    def extend(self, other: "Clause") -> None:
        self.pieces += [*other.link, *other.pieces]
        self.rejected += other.rejected


def is_target(piece: Piece) -> bool:
    if piece.is_figure or piece.means("unit", "particle"):
        return False
    is_a_noun = bool(piece.kinds or piece.roles) and not piece.senses
    return bool(piece.fields or piece.echoes or piece.types or piece.rows is not None or is_a_noun)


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
