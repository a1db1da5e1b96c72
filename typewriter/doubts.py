"""Turn what a model was unsure of into issues. Its word is checked here too: it may name anything."""

from collections.abc import Iterable, Iterator, Mapping

from typewriter.answers import Classification, Extraction
from typewriter.catalogue import Catalogue
from typewriter.catalogue.types import DocType
from typewriter.guards.chain import Guarded
from typewriter.messages import field_label, sentence, type_label
from typewriter.places import place_at
from typewriter.pointers import TYPE_PATH
from typewriter.results import Issue
from typewriter.values.readings import Suggestion

_MOST_CANDIDATES = 5


def nearest(answer: Classification, catalogue: Catalogue) -> tuple[str, ...]:
    known = [type_id for type_id in texts_in(answer.candidates) if type_id in catalogue]
    return tuple(known[:_MOST_CANDIDATES])


def about_type(answer: Classification, catalogue: Catalogue, language: str) -> list[Issue]:
    if answer.runner_up not in catalogue or answer.runner_up in (None, answer.doc_type):
        return []
    other = catalogue[str(answer.runner_up)]
    suggestion = Suggestion(value=other.id, label=other.label_in(language), text=other.id)
    message = sentence(language, "uncertain_type", runner_up=type_label(other, language))
    return [Issue(code="uncertain_type", path=TYPE_PATH, message=message, suggestions=(suggestion,))]


def paths(answer: Extraction, guarded: Guarded, doc_type: DocType) -> list[str]:
    """The fields that the model doubted, of those that it may fill, as they stand after the guards."""
    moved = [
        _after_guards(path, answer.payload, guarded.payload, doc_type) for path in texts_in(answer.doubts)
    ]
    places = {path: place_at(path, doc_type, guarded.payload) for path in moved}
    return [path for path, place in places.items() if place and place.field.draftable]


def about_values(
    doubted: Iterable[str], guarded: Guarded, doc_type: DocType, language: str
) -> Iterator[Issue]:
    flagged = {issue.path for issue in guarded.issues}
    for path in doubted:
        place = place_at(path, doc_type, guarded.payload)
        # A value that the guards have flagged needs no second, vaguer warning. A table's other rows do.
        if place and (path not in flagged or isinstance(place.value, list)):
            message = sentence(language, "uncertain_value", field=field_label(place, language))
            yield Issue(code="uncertain_value", path=path, message=message)


def _after_guards(
    path: str, answered: Mapping[str, object], kept: Mapping[str, object], doc_type: DocType
) -> str:
    """The path, or its whole table's where rows were dropped and so its row number no longer holds."""
    steps = path.split("/")
    for depth in range(2, len(steps)):
        table = "/".join(steps[:depth])
        before = place_at(table, doc_type, answered)
        if before is None:
            break
        if isinstance(before.value, list):
            after = place_at(table, doc_type, kept)
            if not (after and isinstance(after.value, list) and len(after.value) == len(before.value)):
                return table
    return path


def texts_in(given: object) -> list[str]:
    """The distinct strings in what should have been a tuple of them."""
    items = given if isinstance(given, tuple | list) else [given]
    return list(dict.fromkeys(item for item in items if isinstance(item, str)))
