"""Ask what a follow-up changes."""

from typing import Literal

from pydantic import BaseModel

from typewriter.formats.exact_json import dumps_plain
from typewriter.models.answers import Change, Revision, Unclear
from typewriter.models.claude.context import Window, seen_of
from typewriter.models.claude.fields import as_pointer, describe_fields, offered_paths, offered_values
from typewriter.models.claude.message import context_name, message_for
from typewriter.models.claude.question import TEXT, TEXTS, Question, record, room_to_quote
from typewriter.models.protocol import ReviseTask
from typewriter.payload.quote import Quote

_ITEM = record(action={**TEXT, "enum": ["set", "clear"]}, field=TEXT, source=TEXT, quote=TEXT, value=TEXT)
_SHAPE = record(doc_type=TEXT, items={"type": "array", "items": _ITEM}, unclear=TEXTS)


class _Item(BaseModel):
    action: Literal["set", "clear"]
    field: str
    quote: str
    source: str | None = None
    value: str | bool | None = None


class _Reply(BaseModel):
    items: list[_Item]
    doc_type: str | None = None
    unclear: list[str] = []


def which_changes(task: ReviseTask, window: Window) -> Question[Revision]:
    seen = seen_of(task, window, task.text)
    indexes: dict[str | None, int] = {context_name(index): index for index in seen.texts}

    def change(item: _Item) -> Change:
        quote = Quote(
            item.quote.strip(), None if item.value == "" else item.value, index=indexes.get(item.source)
        )
        return Change(as_pointer(item.field), quote, clears=item.action == "clear")

    def read(given: object) -> Revision:
        reply = _Reply.model_validate(given)
        paths = offered_paths(reply.unclear, task.doc_type)
        return Revision(
            changes=tuple(map(change, reply.items)),
            doc_type=reply.doc_type or None,
            unclear=(Unclear("which" if len(paths) > 1 else "no_value", paths),) if reply.unclear else (),
            # The draft stands for the turns that were not sent.
            context_cut=any(text != task.context[index] for index, text in seen.texts.items()),
        )

    types = "\n".join(
        f"{one.id}: {' / '.join(dict.fromkeys(one.labels.values()))}" for one in task.catalogue.values()
    )
    message = message_for(task, seen, (), dumps_plain(offered_values(task.payload, task.doc_type.fields)))
    asked = offered_paths(task.asked, task.doc_type)
    return Question(
        job="revise",
        reference=f"The types:\n{types}\n\n{describe_fields(task.doc_type)}",
        message=message + (f"\n\nThe draft last asked for {', '.join(asked)}." if asked else ""),
        shape=_SHAPE,
        read=read,
        max_tokens=room_to_quote(len(task.text)),
    )
