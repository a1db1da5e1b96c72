"""The JSON that each question asks for, and the readers that turn it into an answer.

A reader raises `ValueError` for a reply of another shape. It takes more than the schema allows, since a
server may ignore the schema.
"""

import json
import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field

from typewriter.catalogue import Catalogue
from typewriter.catalogue.types import DocType
from typewriter.models.answers import Classification, Extraction, Revision, Verdict
from typewriter.models.llm.fields import as_pointer, offered_paths
from typewriter.models.llm.message import SentContext, context_name
from typewriter.models.llm.payload_builder import PayloadBuilder
from typewriter.models.protocol import ReviseTask
from typewriter.payload.quote import DOUBT_REASONS, OPERATIONS, Doubt, FieldChange, Quote, Unclear, Working

JsonSchema = Mapping[str, object]

# A server that ignores the schema tends to wrap the JSON so.
_CODE_BLOCK = re.compile(r"```(?:json)?(.*)```", re.DOTALL)


def _object(**properties: JsonSchema) -> JsonSchema:
    """The schema of a closed object with every property required."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _array(item: JsonSchema) -> JsonSchema:
    return {"type": "array", "items": item}


_TEXT: JsonSchema = {"type": "string"}
_NUMBER: JsonSchema = {"type": "number"}
_TEXTS = _array(_TEXT)
_QUOTED = {"field": _TEXT, "source": _TEXT, "quote": _TEXT, "value": _TEXT}

# Each job has one fixed schema. Services limit optional properties, refuse much of JSON Schema and may keep
# a schema for a day, so a document's own is never sent as one.
CLASSIFICATION_SCHEMA = _object(doc_type=_TEXT, runner_up=_TEXT, candidates=_TEXTS)
EXTRACTION_SCHEMA = _object(
    other_requests=_TEXTS,  # First, so that the items are those of one document.
    items=_array(_object(**_QUOTED)),
    workings=_array(_object(field=_TEXT, operation={**_TEXT, "enum": list(OPERATIONS)}, quotes=_TEXTS)),
    doubts=_array(_object(field=_TEXT, reason={**_TEXT, "enum": list(DOUBT_REASONS)}, quote=_TEXT)),
)
REVISION_SCHEMA = _object(
    doc_type=_TEXT,
    items=_array(_object(action={**_TEXT, "enum": ["set", "clear"]}, **_QUOTED)),
    unclear=_TEXTS,
)
# Each list comes before its score, so that the score follows from what was found.
VERDICT_SCHEMA = _object(unsupported=_TEXTS, claims_supported=_NUMBER, lacking=_TEXTS, answers_task=_NUMBER)

_Score = Annotated[Decimal, Field(ge=0, le=1)]
# A model may change the capitals of a listed word, even under a schema.
_ANY_CASE = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)


class _ClassificationReply(BaseModel):
    doc_type: str | None
    runner_up: str | None = None
    candidates: list[str] = []


class _QuotedItem(BaseModel):
    field: str
    quote: str | None
    source: Annotated[str | None, _ANY_CASE] = None
    value: str | bool | None = None


class _WorkingItem(BaseModel):
    field: str
    operation: Annotated[str, _ANY_CASE]
    quotes: list[str]


class _DoubtItem(BaseModel):
    field: str
    reason: Annotated[str | None, _ANY_CASE] = None
    quote: str | None = None


class _ExtractionReply(BaseModel):
    items: list[_QuotedItem]
    workings: list[_WorkingItem] = []
    doubts: list[_DoubtItem | str] = []
    other_requests: list[str] = []


class _ChangedItem(_QuotedItem):
    action: Annotated[Literal["set", "clear"], _ANY_CASE]
    quote: str


class _RevisionReply(BaseModel):
    items: list[_ChangedItem]
    doc_type: str | None = None
    unclear: list[str] = []


class _VerdictReply(BaseModel):
    claims_supported: _Score
    answers_task: _Score
    unsupported: list[str] = []
    lacking: list[str] = []


def read_classification(text: str, catalogue: Catalogue, sent: SentContext) -> Classification:
    """The types that a reply names, without any that the catalogue lacks."""
    reply = _ClassificationReply.model_validate(_parse_json(text))
    chosen, runner_up = _id_of(reply.doc_type, catalogue), _id_of(reply.runner_up, catalogue)
    nearest = (chosen, runner_up, *(_id_of(name, catalogue) for name in reply.candidates))
    return Classification(
        doc_type=chosen,
        runner_up=runner_up if chosen and runner_up != chosen else None,
        candidates=tuple(dict.fromkeys(filter(None, nearest))),
        context_cut=sent.is_cut,
    )


def read_extraction(text: str, doc_type: DocType, sent: SentContext) -> Extraction:
    """A reply's quotes as a payload. Blank ones are left out."""
    reply, builder = _ExtractionReply.model_validate(_parse_json(text)), PayloadBuilder(doc_type)
    for item in reply.items:
        if (quote := _quote_of(item, sent)).text:
            builder.add(item.field, quote)
    for working in reply.workings:
        builder.reserve(working.field)
    doubted = [_DoubtItem(field=one) if isinstance(one, str) else one for one in reply.doubts]
    payload, doubts = builder.finish(one.field for one in doubted)
    return Extraction(
        payload=payload,
        doubts=doubts,
        context_cut=sent.is_cut,
        workings=tuple(
            Working(path, one.operation, tuple(map(str.strip, one.quotes)))
            for one in reply.workings
            if (path := builder.finished_path(one.field))
        ),
        reasons=tuple(
            Doubt(path, one.reason, one.quote.strip())
            for one in doubted
            if one.reason and one.quote and (path := builder.finished_path(one.field))
        ),
        other_requests=tuple(dict.fromkeys(filter(None, map(str.strip, reply.other_requests)))),
    )


def read_revision(text: str, task: ReviseTask, sent: SentContext) -> Revision:
    """The changes that a reply asks for, and the fields that it could not decide on."""
    reply = _RevisionReply.model_validate(_parse_json(text))
    paths = offered_paths(reply.unclear, task.doc_type)
    return Revision(
        changes=tuple(
            FieldChange(as_pointer(item.field), _quote_of(item, sent), clears=item.action == "clear")
            for item in reply.items
        ),
        doc_type=_id_of(reply.doc_type, task.catalogue) or reply.doc_type or None,
        unclear=(Unclear("which" if len(paths) > 1 else "no_value", paths),) if reply.unclear else (),
        # The draft stands for the turns that were not sent.
        context_cut=any(part != task.context[index] for index, part in sent.texts.items()),
    )


def read_verdict(text: str, doc_type: DocType, sent: SentContext) -> Verdict:
    """A reply's two scores, and the offered fields that lowered each."""
    reply = _VerdictReply.model_validate(_parse_json(text))
    return Verdict(
        claims_supported=float(reply.claims_supported),
        answers_task=float(reply.answers_task),
        unsupported=offered_paths(reply.unsupported, doc_type),
        lacking=offered_paths(reply.lacking, doc_type),
        context_cut=sent.is_cut,
    )


def _id_of(name: str | None, catalogue: Catalogue) -> str | None:
    """The catalogue's id for a name whose capitals a model may have changed."""
    if name is None or name in catalogue:
        return name
    alike = [type_id for type_id in catalogue if type_id.casefold() == name.strip().casefold()]
    return alike[0] if len(alike) == 1 else None


def _quote_of(item: _QuotedItem, sent: SentContext) -> Quote:
    index = next((index for index in sent.texts if context_name(index) == item.source), None)
    return Quote((item.quote or "").strip(), None if item.value == "" else item.value, index=index)


def _parse_json(text: str) -> object:
    text = text.strip()
    wrapped = _CODE_BLOCK.fullmatch(text)
    # Numbers stay as their digits: one given in place of a quote must not pass through a float.
    return json.loads(
        wrapped[1] if wrapped else text, parse_int=str, parse_float=str, object_pairs_hook=_without_repeats
    )


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members = dict(pairs)
    if len(members) < len(pairs):
        raise ValueError("A key is repeated.")
    return members
