"""Take values from a person or the host. They need no evidence, but they must have a field's shape."""

from collections.abc import Mapping
from typing import Any

from typewriter.arguments import BadArgument
from typewriter.conversation.routes import Route, leaves_under
from typewriter.conversation.working import Working
from typewriter.errors import InputTooLarge
from typewriter.guards.projection import project
from typewriter.results import Issue
from typewriter.review.snapshots import snapshot
from typewriter.values.readings import Suggestion


def plain_values(given: object, argument: str) -> dict[str, Any]:
    """A copy that holds only plain values, with each suggestion's own value in its place."""
    if not isinstance(given, Mapping):
        raise BadArgument(f"{argument} must be a mapping, not {type(given).__name__}.")
    if strays := [key for key in given if not isinstance(key, str)]:
        raise BadArgument(f"The keys of {argument} must be str, not {type(strays[0]).__name__}.")
    chosen = {key: value.value if isinstance(value, Suggestion) else value for key, value in given.items()}
    copy, too_large = snapshot(chosen, "en")
    if too_large or not isinstance(copy, dict):
        raise InputTooLarge(f"{argument}: {too_large[0].message}")
    return copy


def declared(route: Route, value: object, work: Working) -> tuple[list[tuple[Route, Any]], list[Issue]]:
    """The single values that a place can take of what it was given, and why it cannot take the rest."""
    alone: dict[str, Any] = {}
    route.put(alone, value)
    kept, dropped = project(alone, work.doc_type, "en", host_fields=True)
    return list(leaves_under(route, route.value_in(kept))), dropped
