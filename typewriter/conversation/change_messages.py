"""Say what a turn changed, old and new, and what it left alone for want of knowing."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from typewriter.catalogue.types import DocType, Kind
from typewriter.conversation.editor import DraftEditor
from typewriter.drafting import messages
from typewriter.drafting.job import Job
from typewriter.guards.choices import exact_choice
from typewriter.languages import say
from typewriter.models.answers import Unclear
from typewriter.payload.places import Place
from typewriter.payload.routes import Route, leaves_in, leaves_under, route_to
from typewriter.results import Draft, Issue
from typewriter.support.display import visible
from typewriter.values.styles import Style

_MOST_CHANGES, _MOST_CHOICES = 20, 6
_LONGEST_VALUE = 60  # characters


def finished(
    job: Job, draft: Draft, changes: Sequence[str], *, notes: Sequence[str] = (), redone: bool = False
) -> Draft:
    language = job.evidence.language
    told = list(changes[:_MOST_CHANGES]) or [_say(language, "unchanged")]
    if len(changes) > _MOST_CHANGES:
        told.append(_say(language, "more_changes", count=len(changes) - _MOST_CHANGES))
    unclear = [issue.message for issue in draft.issues if issue.code == "unclear_follow_up"]
    told += unclear[:_MOST_CHOICES]
    if len(unclear) > _MOST_CHOICES:
        told.append(_say(language, "more_unclear", count=len(unclear) - _MOST_CHOICES))
    return job.finish(draft, redone=redone, opening=" ".join([*told, *notes]))


def notes_on(editor: DraftEditor, remarks: Sequence[str]) -> list[str]:
    """What was read and came to no change, so that a misreading does not pass in silence."""
    language = editor.evidence.language
    same = [
        *(one for one in editor.written.values() if one.value_in(editor.before) == editor.value_now(one)),
        *(one for one in editor.cleared.values() if one.value_in(editor.before) is None and one.row is None),
    ]
    lists = {"already": [_label(one, language) for one in same], "unused": list(map(_quoted, remarks))}
    return [_say(language, key, listed=_listed(items)) for key, items in lists.items() if items]


def type_change(earlier: Draft, later: Draft, job: Job) -> list[str]:
    """The new type, the values that it has no place for, and those that it took from the earlier turns."""
    language, new = job.evidence.language, job.setup.catalogue[str(later.doc_type)]
    label = messages.type_label(new, language)
    if earlier.doc_type is None:
        return [messages.sentence(language, later.status, doc_type=label)]
    if earlier.doc_type == new.id:
        return [_say(language, "typed", new=label)]
    old, writer = job.setup.catalogue[earlier.doc_type], _ChangeWriter(Style(language, job.evidence.locale))
    were, are = leaves_in(earlier.payload, old), leaves_in(later.payload, new)
    return [
        _say(language, "retyped", old=messages.type_label(old, language), new=label),
        *(writer.change(place, one, None) for place, one in were if place.value_in(later.payload) is None),
        *(writer.change(place, None, one) for place, one in are if place.value_in(earlier.payload) is None),
    ]


def values_set(blank: Draft, later: Draft, job: Job) -> list[str]:
    """The changes that took a draft with only the host's values to a later one."""
    editor = DraftEditor(later, job.setup.catalogue[str(later.doc_type)], job.evidence)
    editor.before = blank.payload
    editor.written = {route.path: route for route, _ in leaves_in(later.payload, editor.doc_type)}
    return changes_in(editor)


def changes_in(editor: DraftEditor) -> list[str]:
    """Rows are numbered as they were before the turn."""
    return list(_ChangeWriter(Style(editor.evidence.language, editor.evidence.locale)).changes(editor))


def unclear_issue(unclear: Unclear, doc_type: DocType, payload: Mapping[str, Any], language: str) -> Issue:
    routes = filter(None, (route_to(path, doc_type, payload) for path in unclear.paths[: _MOST_CHOICES + 1]))
    labels = list(dict.fromkeys(_label(route, language) for route in routes))
    key = unclear.reason if labels or unclear.reason not in ("which", "no_value") else "unknown"
    return Issue(code="unclear_follow_up", path="", message=_say(language, key, fields=_listed(labels)))


class _ChangeWriter:
    def __init__(self, style: Style) -> None:
        self._style, self._language = style, style.language

    def changes(self, editor: DraftEditor) -> Iterator[str]:
        added: dict[Route, list[str]] = {}
        for route in editor.written.values():
            old, new = route.value_in(editor.before), editor.value_now(route)
            if route.row and route.row.value_in(editor.before) is None:
                added.setdefault(route.row, []).append(self._cell(route, new))
            elif old != new:
                yield self.change(route, old, new)
        yield from (_say(self._language, "added", cells=", ".join(cells)) for cells in added.values())
        for route in editor.cleared.values():
            lost = [
                leaf
                for leaf in leaves_under(route, route.value_in(editor.before))
                if leaf[0].path not in editor.written
            ]
            if lost and route.field.fields and isinstance(number := route.keys[-1], int):
                cells = ", ".join(self._cell(*leaf) for leaf in lost)
                yield _say(self._language, "removed", row=number + 1, cells=cells)
            else:
                yield from (self.change(place, value, None) for place, value in lost)

    def change(self, route: Route, old: object, new: object) -> str:
        key = "set" if old is None else "cleared" if new is None else "changed"
        values = {"old": self._shown(route, old), "new": self._shown(route, new)}
        return _say(self._language, key, field=_label(route, self._language), **values)

    def _cell(self, route: Route, value: object) -> str:
        label = messages.field_label(Place(route.field, value, None), self._language)
        return f"{label} {self._shown(route, value)}"

    def _shown(self, route: Route, value: object) -> str:
        member = route.field
        if member.kind in (Kind.CHOICE, Kind.BOOLEAN) and (choice := exact_choice(value, member)):
            return choice.label_in(self._language)
        if isinstance(value, date):
            return self._style.day(value)
        if isinstance(value, int | Decimal):
            return self._style.number(value) + "%" * (member.kind is Kind.PERCENT)
        return _quoted(str(value))


def _quoted(text: str) -> str:
    return f"“{text[: _LONGEST_VALUE - 1]}…”" if len(text) > _LONGEST_VALUE else f"“{text}”"


def _listed(items: Sequence[str]) -> str:
    return ", ".join(items[:_MOST_CHOICES]) + ("…" if len(items) > _MOST_CHOICES else "")


def _label(route: Route, language: str) -> str:
    rows = [key for key in route.keys if isinstance(key, int)]
    number = rows[-1] + 1 if rows and not route.field.repeated else None
    return messages.field_label(Place(route.field, None, number), language)


def _say(language: str, key: str, /, **values: object) -> str:
    return visible(say(language, "revising", key, **values))
