"""Ask the answer check's two questions about a draft."""

import json
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Annotated

import pydantic

from typewriter.catalogue.types import Field
from typewriter.formats.pointers import pointer
from typewriter.models.answers import Verdict
from typewriter.models.claude.context import Window, seen_of
from typewriter.models.claude.fields import describe_fields, offered_paths
from typewriter.models.claude.message import message_for
from typewriter.models.claude.question import TEXTS, Question, record
from typewriter.models.protocol import JudgeTask

_NUMBER = {"type": "number"}
# Each list comes before its score, so that the score follows from what was found.
_SHAPE = record(unsupported=TEXTS, claims_supported=_NUMBER, lacking=TEXTS, answers_task=_NUMBER)
_Score = Annotated[Decimal, pydantic.Field(ge=0, le=1)]


class _Reply(pydantic.BaseModel):
    claims_supported: _Score
    answers_task: _Score
    unsupported: list[str] = []
    lacking: list[str] = []


def how_good(task: JudgeTask, window: Window) -> Question[Verdict]:
    doc_type = task.doc_type
    values = dict(_values(task.payload, doc_type.fields, ""))
    seen = seen_of(task, window, " ".join((task.text, *values.values())))

    def read(given: object) -> Verdict:
        reply = _Reply.model_validate(given)
        return Verdict(
            claims_supported=float(reply.claims_supported),
            answers_task=float(reply.answers_task),
            unsupported=offered_paths(reply.unsupported, doc_type),
            lacking=offered_paths(reply.lacking, doc_type),
            context_cut=seen.is_cut,
        )

    draft = "\n".join(f"{path} = {value}" for path, value in values.items()) or "No field is filled."
    faults = offered_paths(task.redo.paths, doc_type) if task.redo else ()
    return Question(
        job="judge",
        reference=describe_fields(doc_type),
        message=message_for(task, seen, faults, draft),
        shape=_SHAPE,
        read=read,
    )


def _values(value: object, fields: Mapping[str, Field], path: str) -> Iterator[tuple[str, str]]:
    """The path and spelling of each offered field's value. No other value leaves the machine."""
    if isinstance(value, Mapping):
        for name, member in fields.items():
            if member.draftable:
                yield from _values(value.get(name), member.fields, path + pointer(name))
    elif isinstance(value, list | tuple):
        for number, item in enumerate(value):
            yield from _values(item, fields, path + pointer(number))
    elif isinstance(value, str | bool):
        yield path, json.dumps(value, ensure_ascii=False)
    elif value is not None:
        yield path, str(value)
