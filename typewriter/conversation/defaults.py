"""The host's own values, for what a request leaves unstated."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from typing import Any

from typewriter import messages
from typewriter.arguments import BadArgument
from typewriter.calls import Steps
from typewriter.catalogue.types import Kind
from typewriter.conversation.giving import declared, plain_values
from typewriter.conversation.routes import Route, is_within, top_routes
from typewriter.conversation.working import Working
from typewriter.jobs import Job
from typewriter.pipeline import drafting
from typewriter.pointers import parent
from typewriter.results import Draft, Source

_HOST = Source(origin="host")


def defaults_from(given: object) -> dict[str, Any]:
    """Checked before any model is asked. What is no value of any field is left out."""
    return dict(_usable(plain_values(given, "defaults")))


def opening(job: Job, defaults: Mapping[str, Any]) -> Steps[Draft]:
    """A first turn. The answer check sees the model's values alone, so a default hides no missed fact."""
    draft = yield from drafting(job)
    if not defaults:
        return draft
    catalogue, outcome = job.setup.catalogue, {}
    if draft.doc_type is not None:
        work = Working(draft, catalogue[draft.doc_type], job.evidence)
        work.issues = list(draft.issues)
        fill_defaults(work, defaults)
        work.settle()
        outcome = work.outcome()
        fields = work.doc_type.fields
        defaults = {
            name: one for name, one in defaults.items() if not (name in fields and fields[name].human_only)
        }
    draft = draft.model_copy(update=outcome | {"defaults": dict(defaults)})
    return draft.model_copy(update={"message": messages.about(draft, catalogue, job.evidence.language)})


def fill_defaults(work: Working, defaults: Mapping[str, Any]) -> None:
    for top in top_routes(work.doc_type):
        if top.field.name not in defaults or (top.is_list and top.value_in(work.payload)):
            continue
        leaves, dropped = declared(top, defaults[top.field.name], work)
        if misshapen := [issue.path for issue in dropped if issue.code == "wrong_shape"]:
            raise BadArgument(f"The default for {misshapen[0]!a} is not the kind of value that it holds.")
        # A list comes whole or not at all, in a group too.
        for route, value in [leaf for leaf in leaves if _is_open(leaf[0], work)]:
            if route.field.kind is not Kind.CURRENCY or not _is_contradicted(route, value, work):
                work.write(route, value, _HOST)


def _is_open(route: Route, work: Working) -> bool:
    named = next((at for at, key in enumerate(route.keys) if isinstance(key, int)), len(route.keys))
    return Route(route.keys[:named], route.fields[:named]).value_in(work.payload) is None


def _is_contradicted(currency: Route, value: object, work: Working) -> bool:
    amounts = (route for route in work.amounts() if is_within(route.path, parent(currency.path)))
    return not {work.mark_of(route) for route in amounts} <= {None, work.readers.currency(str(value))}


def _usable(value: Any) -> Any:
    if isinstance(value, dict):
        members = ((name, _usable(member)) for name, member in value.items() if name is not None)
        return {name: member for name, member in members if member is not None}
    if isinstance(value, list):
        return [item for item in map(_usable, value) if item is not None]
    if isinstance(value, Decimal):
        return value if value.is_finite() else str(value)
    return value if isinstance(value, str | int | date) else None
