"""Drop what is empty from a payload, and keep paths right as its rows move up."""

from typing import Any, NamedTuple

from typewriter.catalogue.types import Field
from typewriter.formats.pointers import pointer
from typewriter.payload.cells import Cell
from typewriter.results import Issue


class Moves(NamedTuple):
    """Where rows and list items went when others were dropped."""

    rows: dict[str, int | None]  # a row's old path, and its new number or None where it is gone

    def of(self, path: str) -> str:
        """Where a place is now. A place in a dropped row becomes its table, never the next row."""
        if not self.rows:
            return path
        old = new = ""
        for step in path.split("/")[1:]:
            old += f"/{step}"
            moved = self.rows.get(old, step)
            if moved is None:
                break
            new += f"/{moved}"
        return new

    def issue(self, issue: Issue) -> Issue:
        """The issue, pointing to where its place is now."""
        path = self.of(issue.path)
        return issue if path == issue.path else issue.model_copy(update={"path": path})

    def undone(self) -> "Moves":
        """The moves that take each place back to where it was."""
        return Moves(
            {self.of(old): int(old.rpartition("/")[2]) for old, new in self.rows.items() if new is not None}
        )


def drop_empty(document: Cell, *, keep_rows: bool) -> tuple[dict[str, Any], Moves]:
    """A copy of the payload without None, and without the rows, lists and groups that this leaves empty.

    With `keep_rows`, an empty row stays, so that the next ones keep the numbers that a person gave them.
    """
    moves = Moves({})
    return _without_empty(document.value, document.field, "", moves, keep_rows) or {}, moves


def _without_empty(value: Any, member: Field, path: str, moves: Moves, keep_rows: bool) -> Any:
    if isinstance(value, dict):
        members = (
            (name, _without_empty(inner, member.fields[name], path + pointer(name), moves, keep_rows))
            for name, inner in value.items()
        )
        return {name: inner for name, inner in members if inner is not None} or None
    if not isinstance(value, list):
        return value
    kept: list[object] = []
    for at, item in enumerate(value):
        left = _without_empty(item, member, f"{path}/{at}", moves, keep_rows)
        if left is None and not (keep_rows and member.fields):
            moves.rows[f"{path}/{at}"] = None
            continue
        if at != len(kept):
            moves.rows[f"{path}/{at}"] = len(kept)
        kept.append({} if left is None else left)
    return kept or None
