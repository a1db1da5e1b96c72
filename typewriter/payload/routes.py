"""Follow a path to a place that may be changed, whether or not the payload has anything there yet."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from typewriter.catalogue.types import DocType, Field
from typewriter.formats.pointers import is_row_number, parent, pointer, steps

NEXT_ROW = "-"  # as in JSON Patch


class Route(NamedTuple):
    keys: tuple[str | int, ...]
    fields: tuple[Field, ...]  # each one on the way, outermost first

    @property
    def path(self) -> str:
        return pointer(*self.keys)

    @property
    def field(self) -> Field:
        return self.fields[-1]

    @property
    def is_list(self) -> bool:
        return self.field.is_list and isinstance(self.keys[-1], str)

    @property
    def is_leaf(self) -> bool:
        return not self.field.fields and not self.is_list

    @property
    def row(self) -> "Route | None":
        """The row that it is a cell of."""
        numbered = [at for at, key in enumerate(self.keys[:-1]) if isinstance(key, int)]
        if not numbered:
            return None
        keys = self.keys[: numbered[-1] + 1]
        return Route(keys, self.fields[: len(keys) - len(numbered)])

    def to(self, key: str | int) -> "Route":
        inner = () if isinstance(key, int) else (self.field.fields[key],)
        return Route((*self.keys, key), (*self.fields, *inner))

    def value_in(self, payload: Mapping[str, Any]) -> Any:
        value: Any = payload
        for key in self.keys:
            if isinstance(key, int):
                value = value[key] if isinstance(value, list) and key < len(value) else None
            else:
                value = value.get(key) if isinstance(value, Mapping) else None
        return value

    def put(self, payload: dict[str, Any], value: object) -> None:
        """Make whatever leads to the place. Rows that are skipped stay as gaps."""
        holder: Any = payload
        for key, following in zip(self.keys, (*self.keys[1:], None), strict=True):
            if isinstance(key, int):
                holder += [None] * (key + 1 - len(holder))
            if following is None:
                holder[key] = value
            elif (holder[key] if isinstance(key, int) else holder.get(key)) is None:
                holder[key] = [] if isinstance(following, int) else {}
            holder = holder[key]


def is_within(path: str, outer: str) -> bool:
    return path == outer or path.startswith(outer + "/")


def paths_to(path: str) -> Iterator[str]:
    """The path, and that of each place around it."""
    while path:
        yield path
        path = parent(path)


def top_routes(doc_type: DocType) -> list[Route]:
    return [Route((name,), (member,)) for name, member in doc_type.fields.items()]


def route_to(path: str, doc_type: DocType, payload: Mapping[str, Any]) -> Route | None:
    """None where the type declares no such place. A row need not be there yet."""
    first, *rest = steps(path if path.startswith("/") else f"/{path}")
    if first not in doc_type.fields:
        return None
    route = Route((first,), (doc_type.fields[first],))
    for step in rest:
        if route.is_list and step == NEXT_ROW:
            route = route.to(len(route.value_in(payload) or ()))
        elif route.is_list and is_row_number(step):
            route = route.to(int(step))
        elif not route.is_list and step in route.field.fields:
            route = route.to(step)
        else:
            return None
    return route


def leaves_under(route: Route, value: Any) -> Iterator[tuple[Route, Any]]:
    """Each single value in a value of the right shape, with its place."""
    if route.is_leaf and value is not None:
        yield route, value
    elif value is not None:
        for key, member in enumerate(value) if route.is_list else value.items():
            yield from leaves_under(route.to(key), member)


def leaves_in(payload: Mapping[str, Any], doc_type: DocType) -> list[tuple[Route, Any]]:
    return [leaf for route in top_routes(doc_type) for leaf in leaves_under(route, route.value_in(payload))]
