"""Hold a revision to the guards, and make what survives of it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import MAXYEAR, date, timedelta

from typewriter.catalogue.types import Kind
from typewriter.conversation.editor import DraftEditor
from typewriter.drafting.assessment import texts_in
from typewriter.drafting.messages import field_label, sentence
from typewriter.errors import InputTooLarge
from typewriter.models.answers import Change, Revision, Unclear
from typewriter.payload.cells import GroundedText
from typewriter.payload.places import place_at
from typewriter.payload.quote import Quote
from typewriter.payload.routes import Route, is_within, route_to, top_routes
from typewriter.results import Issue
from typewriter.support.limits import TABLE_ROWS
from typewriter.text.text import Text


@dataclass(slots=True)
class Applied:
    unclear: list[Unclear] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


def apply(revision: Revision, editor: DraftEditor, *, is_an_answer: bool) -> Applied:
    """An answer to an unclear turn may take its values from that turn."""
    applied, request = Applied(list(revision.unclear)), editor.evidence.request.quotes
    quotes: dict[Route, object] = {}
    cleared = []
    for change in revision.changes:
        route = _route(change, editor, len(revision.changes))
        if isinstance(route, Unclear):
            applied.unclear.append(route)
        elif not change.clears:
            quotes[route] = change.quote
        elif change.quote.text.strip() and request.find(change.quote.text.strip()):
            cleared.append(route)
        else:
            applied.unclear.append(Unclear("unknown"))
    for route in cleared:
        editor.clear(route)
    quotes = {route: quote for route, quote in quotes.items() if not _is_in_a_dropped_row(route, cleared)}
    doubted = _write(
        quotes, editor, applied, len(editor.evidence.context) - 1 if is_an_answer else None
    ) + texts_in(revision.doubts)
    _follow_the_mark(editor)
    editor.settle()
    applied.doubts = [editor.moves.of(path) for path in dict.fromkeys(doubted) if path in editor.written]
    editor.issues += _doubts(applied.doubts, editor)
    return applied


def _route(change: Change, editor: DraftEditor, most_new_rows: int) -> Route | Unclear:
    route = route_to(change.path, editor.doc_type, editor.before)
    if route is None or not (route.is_leaf or change.clears):
        return Unclear("unknown")
    if not all(member.draftable for member in route.fields):
        return Unclear("not_ours")
    for at, key in enumerate(route.keys):
        count = (
            len(Route(route.keys[:at], route.fields).value_in(editor.before) or ())
            if isinstance(key, int)
            else 0
        )
        if isinstance(key, int) and key >= count + (0 if change.clears else most_new_rows):
            return Unclear("no_row")
        if isinstance(key, int) and key >= TABLE_ROWS:
            raise InputTooLarge(
                f"A table may have {TABLE_ROWS:,} rows, and {change.path!a:.80} would be past that."
            )
    return route


def _is_in_a_dropped_row(route: Route, cleared: list[Route]) -> bool:
    return any(isinstance(one.keys[-1], int) and is_within(route.path, one.path) for one in cleared)


def _write(
    quotes: dict[Route, object], editor: DraftEditor, applied: Applied, answered: int | None
) -> list[str]:
    """Gives the paths of values that were displaced on the word of an earlier text alone."""
    grounded, doubted = editor.grounded(quotes), []
    for route, (stated, source) in grounded.items():
        old = route.value_in(editor.before)
        if source.index in (None, answered) or old is None:
            editor.write(route, _in_the_month_of(old, stated, route, editor), source)
        elif stated.text != old and source != editor.sources.get(route.path):
            editor.write(route, stated, source)
            doubted.append(route.path)
    if lost := [route.path for route in quotes if route not in grounded]:
        applied.unclear.append(Unclear("no_value", tuple(lost)))
    return doubted


def _in_the_month_of(old: object, stated: GroundedText, route: Route, editor: DraftEditor) -> GroundedText:
    """ "Make it the 25th" stays in the month of the date that it replaces."""
    if not isinstance(old, date) or not any(map(str.isdigit, stated.text)):
        return stated
    months = (old.replace(day=1), old.replace(day=1) + timedelta(days=100) if old.year < MAXYEAR else old)
    one, other = (
        editor.readers._replace(today=day).date(stated.wording or stated.text, route.field).value
        for day in months
    )
    if one is None or other is None or one.day != other.day or one.month == other.month:
        return stated
    with suppress(ValueError):
        return replace(stated, wording=old.replace(day=one.day).isoformat())
    return stated


def _follow_the_mark(editor: DraftEditor) -> None:
    """ "Make it €600" gives the currency too, unless the draft has other amounts in another."""
    currencies = [route for route in top_routes(editor.doc_type) if route.field.kind is Kind.CURRENCY]
    if len(currencies) != 1 or not currencies[0].field.draftable or currencies[0].path in editor.written:
        return
    (currency,) = currencies
    amounts = [route for route in editor.written.values() if route.field.kind is Kind.MONEY]
    marked = {route: mark for route in amounts if (mark := editor.mark_of(route))}
    old = currency.value_in(editor.payload)
    if len(set(marked.values())) != 1 or old in marked.values():
        return
    if old is not None and len(editor.amounts()) > len(amounts):
        return
    source = editor.sources[next(iter(marked)).path]
    for mention in Text(source.quote or "").mentions[:1]:
        quote = Quote(mention.mark or "", start=source.start, index=source.index)
        for route, (stated, found) in editor.grounded({currency: quote}).items():
            editor.write(route, stated, found)


def _doubts(paths: list[str], editor: DraftEditor) -> Iterator[Issue]:
    language, flagged = editor.evidence.language, {issue.path for issue in editor.issues}
    for path in paths:
        if path not in flagged and (place := place_at(path, editor.doc_type, editor.payload)):
            message = sentence(language, "uncertain_value", field=field_label(place, language))
            yield Issue(code="uncertain_value", path=path, message=message)
