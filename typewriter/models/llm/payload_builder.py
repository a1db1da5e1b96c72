"""Build a payload, shaped like the document, from a flat list of paths and quotes."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from typewriter.catalogue.types import DocType, Field, Kind
from typewriter.formats.pointers import is_row_number, pointer, steps
from typewriter.models.llm.fields import as_pointer, offered_paths
from typewriter.payload.quote import Quote

Route = tuple[str | int, ...]  # the names and row numbers along a path


class PayloadBuilder:
    """Collects quotes by path, and nests them into a payload.

    Undeclared and human-only fields are passed on, since it is for the guards to drop and report them.
    """

    def __init__(self, doc_type: DocType) -> None:
        self._doc_type = doc_type
        self._quotes: dict[Route, Quote] = {}
        self._unnumbered: list[tuple[Route, Quote]] = []
        self._doubts: list[Route] = []
        self._tree: dict[Any, Any] = {}

    def add(self, path: str, quote: Quote) -> None:
        """Put a quote at a path. A path that names no one value, or has two quotes, becomes a doubt."""
        route, member, rest = _follow(path, self._doc_type.fields)
        if member is None or not member.draftable:
            self._quotes[route] = quote
            return
        if member.kind not in (Kind.CHOICE, Kind.BOOLEAN):
            quote = replace(quote, value=None)
        if rest or member.fields:
            self._doubts.append(route)  # It names no one value: a cell without its row, or a whole table.
        elif member.repeated and isinstance(route[-1], str):
            self._unnumbered.append((route, quote))
        elif _differ(self._quotes.setdefault(route, quote), quote):
            # To pick one of two answers would be a guess. An empty quote leaves the field open.
            self._quotes[route] = Quote("")
            self._doubts.append(route)

    def reserve(self, path: str) -> None:
        """Keep a place for a value that has no one quote, so that its row gets a number."""
        route, member, rest = _follow(path, self._doc_type.fields)
        if member and member.draftable and not (rest or member.fields or member.repeated):
            self._quotes.setdefault(route, Quote(""))

    def finish(self, doubts: Iterable[str]) -> tuple[dict[str, Any], tuple[str, ...]]:
        """The payload, its rows numbered from 0 with no gaps, and the doubts under those numbers."""
        tree = self._tree
        for route, quote in self._quotes.items():
            _branch(tree, route[:-1])[route[-1]] = quote
        for route, quote in self._unnumbered:
            entries = _branch(tree, route)
            entries[next(number for number in count(len(entries)) if number not in entries)] = quote
        routes = [*self._doubts, *(_follow(path, self._doc_type.fields)[0] for path in doubts)]
        paths = (_renumbered(route, tree) for route in routes)
        return _with_lists(tree), offered_paths(paths, self._doc_type)

    def finished_path(self, path: str) -> str | None:
        """Where a path of the reply leads in the finished payload, if to a field that was offered."""
        moved = _renumbered(_follow(path, self._doc_type.fields)[0], self._tree)
        return next(iter(offered_paths([moved], self._doc_type)), None)


def _follow(path: str, fields: Mapping[str, Field]) -> tuple[Route, Field | None, list[str]]:
    """How far a path leads, the field there (None if undeclared), and the steps left over."""
    route: Route = ()
    rest = steps(as_pointer(path))
    while True:
        route += (name := rest.pop(0),)
        member = fields.get(name)
        if member is None or not member.draftable:
            return route, member, rest
        if member.is_list:
            if not (rest and is_row_number(rest[0])):
                return route, member, rest
            route += (int(rest.pop(0)),)
        if not (rest and member.fields):
            return route, member, rest
        fields = member.fields


def _differ(one: Quote, other: Quote) -> bool:
    if one.value is not None and one.value == other.value:
        return False
    return (one.text, one.value) != (other.text, other.value)


def _branch(tree: dict[Any, Any], route: Route) -> dict[Any, Any]:
    for step in route:
        tree = tree.setdefault(step, {})
    return tree


def _with_lists(node: Any) -> Any:
    if not isinstance(node, dict):
        return node
    if isinstance(next(iter(node), None), int):
        return [_with_lists(node[number]) for number in sorted(node)]
    return {name: _with_lists(member) for name, member in node.items()}


def _renumbered(route: Route, tree: dict[Any, Any]) -> str:
    """The route's pointer into the finished payload. A row that is not there becomes its table."""
    path, node = "", tree
    for step in route:
        if isinstance(step, int) and step not in node:
            break
        path += pointer(sorted(node).index(step) if isinstance(step, int) else step)
        node = node.get(step, {})
    return path
