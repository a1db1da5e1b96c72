"""Ask which type a request wants."""

from pydantic import BaseModel

from typewriter.catalogue import Catalogue
from typewriter.formats.pointers import TYPE_PATH
from typewriter.models.answers import Classification
from typewriter.models.claude.context import Window, seen_of
from typewriter.models.claude.fields import describe_type, offered_paths
from typewriter.models.claude.message import message_for
from typewriter.models.claude.question import TEXT, TEXTS, Question, record
from typewriter.models.protocol import ClassifyTask

_SHAPE = record(doc_type=TEXT, runner_up=TEXT, candidates=TEXTS)


class _Reply(BaseModel):
    doc_type: str | None
    runner_up: str | None = None
    candidates: list[str] = []


def which_type(task: ClassifyTask, window: Window) -> Question[Classification]:
    catalogue, seen = task.catalogue, seen_of(task, window, task.text)

    def read(given: object) -> Classification:
        reply = _Reply.model_validate(given)
        chosen, runner_up = _id_of(reply.doc_type, catalogue), _id_of(reply.runner_up, catalogue)
        nearest = (chosen, runner_up, *(_id_of(name, catalogue) for name in reply.candidates))
        return Classification(
            doc_type=chosen,
            runner_up=runner_up if chosen and runner_up != chosen else None,
            candidates=tuple(dict.fromkeys(filter(None, nearest))),
            context_cut=seen.is_cut,
        )

    # Sorted, so that the cached prefix is the same however the catalogue was put together.
    types = (describe_type(catalogue[type_id]) for type_id in sorted(catalogue))
    return Question(
        job="classify",
        reference="\n".join(("The catalogue:", *types)),
        message=message_for(task, seen, _faults(task)),
        shape=_SHAPE,
        read=read,
    )


def _faults(task: ClassifyTask) -> tuple[str, ...]:
    if task.redo and task.redo.doc_type and task.redo.doc_type in task.catalogue:
        return offered_paths(task.redo.paths, task.catalogue[task.redo.doc_type])
    return (TYPE_PATH,)


def _id_of(name: str | None, catalogue: Catalogue) -> str | None:
    """The id that is meant. A model may change its capitals."""
    if name is None or name in catalogue:
        return name
    alike = [type_id for type_id in catalogue if type_id.casefold() == name.strip().casefold()]
    return alike[0] if len(alike) == 1 else None
