"""Ask for the words that state each field."""

from pydantic import BaseModel

from typewriter.models.answers import Extraction
from typewriter.models.claude.assembly import Assembly
from typewriter.models.claude.context import Window, seen_of
from typewriter.models.claude.fields import describe_fields, offered_paths
from typewriter.models.claude.message import context_name, message_for
from typewriter.models.claude.question import TEXT, TEXTS, Question, record, room_to_quote
from typewriter.models.protocol import ExtractTask
from typewriter.payload.quote import Quote

_ITEM = record(field=TEXT, source=TEXT, quote=TEXT, value=TEXT)
_SHAPE = record(items={"type": "array", "items": _ITEM}, doubts=TEXTS)


class _Item(BaseModel):
    field: str
    quote: str | None
    source: str | None = None
    value: str | bool | None = None


class _Reply(BaseModel):
    items: list[_Item]
    doubts: list[str] = []


def which_words(task: ExtractTask, window: Window) -> Question[Extraction]:
    doc_type, seen = task.doc_type, seen_of(task, window, task.text)
    indexes: dict[str | None, int] = {context_name(index): index for index in seen.texts}

    def read(given: object) -> Extraction:
        reply, assembly = _Reply.model_validate(given), Assembly(doc_type)
        for item in reply.items:
            if item.quote and item.quote.strip():
                value = None if item.value == "" else item.value
                assembly.add(item.field, Quote(item.quote.strip(), value, index=indexes.get(item.source)))
        payload, doubts = assembly.finish(reply.doubts)
        return Extraction(payload=payload, doubts=doubts, context_cut=seen.is_cut)

    characters = len(task.text) + sum(map(len, seen.texts.values()))
    return Question(
        job="extract",
        reference=describe_fields(doc_type),
        message=message_for(task, seen, _faults(task)),
        shape=_SHAPE,
        read=read,
        max_tokens=room_to_quote(characters),
    )


def _faults(task: ExtractTask) -> tuple[str, ...]:
    return offered_paths(task.redo.paths, task.doc_type) if task.redo else ()
