"""Drop what is empty from a payload, and keep paths right as its rows move up."""

from typing import Any, NamedTuple

from typewriter.formats.pointers import pointer


class Moves(NamedTuple):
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


def drop_empty(payload: dict[str, Any]) -> tuple[dict[str, Any], Moves]:
    """A copy without None, and without the rows, lists and groups that this leaves empty."""
    moves = Moves({})
    return _without_empty(payload, "", moves) or {}, moves


def _without_empty(value: Any, path: str, moves: Moves) -> Any:
    if isinstance(value, dict):
        members = (
            (name, _without_empty(member, path + pointer(name), moves)) for name, member in value.items()
        )
        return {name: member for name, member in members if member is not None} or None
    if not isinstance(value, list):
        return value
    kept: list[object] = []
    for at, item in enumerate(value):
        if (closed := _without_empty(item, f"{path}/{at}", moves)) is None:
            moves.rows[f"{path}/{at}"] = None
            continue
        if at != len(kept):
            moves.rows[f"{path}/{at}"] = len(kept)
        kept.append(closed)
    return kept or None
