"""The question for each kind of task, complete before anything is sent."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Generic, TypeVar

from typewriter.formats.exact_json import dumps_plain
from typewriter.formats.pointers import TYPE_PATH
from typewriter.models.answers import Classification, Extraction, Revision, Verdict
from typewriter.models.llm import replies
from typewriter.models.llm.fields import (
    describe_fields,
    describe_type,
    offered_paths,
    offered_values,
    value_texts,
)
from typewriter.models.llm.message import Window, select_context, user_message
from typewriter.models.protocol import ClassifyTask, ExtractTask, JudgeTask, ReviseTask

Answer = TypeVar("Answer")

_ROOM_TO_THINK = 8_192  # tokens; thinking counts against `max_tokens`, even for a one-word answer
# A dense table has a cell every five characters or so, and each cell costs an item of some 30 tokens.
_TOKENS_A_CHARACTER, _MOST_TOKENS = 6, 64_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Prompt:
    """What a transport sends, in no provider's format."""

    job: str  # "classify", "extract", "revise" or "judge"
    system: str = field(repr=False)  # holds nothing of the request, so it can be cached
    user: str = field(repr=False)
    reply_schema: replies.JsonSchema = field(repr=False)
    max_tokens: int


@dataclass(frozen=True, slots=True)
class Question(Generic[Answer]):
    """A prompt, and the reader of its reply's text."""

    prompt: Prompt
    read: Callable[[str], Answer] = field(repr=False)


def classify_question(task: ClassifyTask, window: Window) -> Question[Classification]:
    """The question of which type a request wants."""
    catalogue, sent = task.catalogue, select_context(task, window, task.text)
    faults: tuple[str, ...] = (TYPE_PATH,)
    if task.redo and task.redo.doc_type and task.redo.doc_type in catalogue:
        faults = offered_paths(task.redo.paths, catalogue[task.redo.doc_type])
    # Sorted, so that the cached prefix is the same however the catalogue was put together.
    types = (describe_type(catalogue[type_id]) for type_id in sorted(catalogue))
    prompt = _prompt(
        "classify",
        reference="\n".join(("The catalogue:", *types)),
        message=user_message(task, sent, faults),
        schema=replies.CLASSIFICATION_SCHEMA,
    )
    return Question(prompt, lambda reply: replies.read_classification(reply, catalogue, sent))


def extract_question(task: ExtractTask, window: Window) -> Question[Extraction]:
    """The question of which words state each field."""
    sent = select_context(task, window, task.text)
    prompt = _prompt(
        "extract",
        reference=describe_fields(task.doc_type),
        message=user_message(task, sent, _faults(task)),
        schema=replies.EXTRACTION_SCHEMA,
        quotable=len(task.text) + sum(map(len, sent.texts.values())),
    )
    return Question(prompt, lambda reply: replies.read_extraction(reply, task.doc_type, sent))


def revise_question(task: ReviseTask, window: Window) -> Question[Revision]:
    """The question of what a follow-up changes."""
    sent = select_context(task, window, task.text)
    types = "\n".join(
        f"{one.id}: {' / '.join(dict.fromkeys(one.labels.values()))}" for one in task.catalogue.values()
    )
    message = user_message(task, sent, (), dumps_plain(offered_values(task.payload, task.doc_type.fields)))
    if asked := offered_paths(task.asked, task.doc_type):
        message += f"\n\nThe draft last asked for {', '.join(asked)}."
    prompt = _prompt(
        "revise",
        reference=f"The types:\n{types}\n\n{describe_fields(task.doc_type)}",
        message=message,
        schema=replies.REVISION_SCHEMA,
        quotable=len(task.text),
    )
    return Question(prompt, lambda reply: replies.read_revision(reply, task, sent))


def judge_question(task: JudgeTask, window: Window) -> Question[Verdict]:
    """The question of whether a draft is backed by the text, and holds all that the text states."""
    values = dict(value_texts(task.payload, task.doc_type.fields))
    sent = select_context(task, window, " ".join((task.text, *values.values())))
    draft = "\n".join(f"{path} = {value}" for path, value in values.items()) or "No field is filled."
    prompt = _prompt(
        "judge",
        reference=describe_fields(task.doc_type),
        message=user_message(task, sent, _faults(task), draft),
        schema=replies.VERDICT_SCHEMA,
    )
    return Question(prompt, lambda reply: replies.read_verdict(reply, task.doc_type, sent))


def _faults(task: ExtractTask | JudgeTask) -> tuple[str, ...]:
    return offered_paths(task.redo.paths, task.doc_type) if task.redo else ()


def _prompt(
    job: str, *, reference: str, message: str, schema: replies.JsonSchema, quotable: int = 0
) -> Prompt:
    """A job's prompt, with room for a reply that quotes every value in `quotable` characters of text."""
    return Prompt(
        job=job,
        system=_encodable("\n".join((_instructions(job), _instructions("fences"), reference))),
        user=_encodable(message),
        reply_schema=schema,
        max_tokens=min(_ROOM_TO_THINK + _TOKENS_A_CHARACTER * quotable, _MOST_TOKENS),
    )


@cache
def _instructions(name: str) -> str:
    return files("typewriter.models.llm").joinpath("prompts", f"{name}.txt").read_text("utf-8")


def _encodable(text: str) -> str:
    """The text with U+FFFD for each lone surrogate, which UTF-8 cannot carry."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
