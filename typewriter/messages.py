"""A draft's one honest line, in the request's language. It names fields by label, and quotes nobody."""

from collections.abc import Iterable, Mapping, Sequence

from typewriter.catalogue.types import DocType
from typewriter.display import visible
from typewriter.languages import say
from typewriter.places import Place, place_at
from typewriter.results import Issue

_MOST_LABELS = 6  # in one sentence; the issues hold them all
_CONCERNS = ("missing", "unread", "doubtful", "dropped", "human_only")  # in the order that they are told


def declined(decline: str, language: str) -> str:
    return sentence(language, decline)


def unclassified(nearest: Sequence[DocType], known: int, language: str) -> str:
    sentences = [sentence(language, "unclassified", count=known)]
    if nearest:
        labels = ", ".join(type_label(doc_type, language) for doc_type in nearest)
        sentences.append(sentence(language, "nearest", doc_types=labels))
    return " ".join([*sentences, sentence(language, "name_it")])


def filled(
    doc_type: DocType,
    payload: Mapping[str, object],
    missing: Iterable[str],
    issues: Sequence[Issue],
    language: str,
) -> str:
    """What was drafted, if anything, and then all that still needs a person."""
    sentences = [
        sentence(language, "drafted" if payload else "empty", doc_type=type_label(doc_type, language))
    ]
    sentences += [issue.message for issue in issues if issue.code == "uncertain_type"]
    for concern, places in _places_by_concern(doc_type, payload, missing, issues).items():
        if places:
            sentences.append(sentence(language, concern, fields=_listed(places, language)))
    if any(issue.code == "undeclared" for issue in issues):
        sentences.append(sentence(language, "undeclared"))
    return " ".join(sentences)


def sentence(language: str, key: str, /, **values: object) -> str:
    return visible(say(language, "messages", key, **values))


def type_label(doc_type: DocType, language: str) -> str:
    return _mid_sentence(doc_type.label_in(language))


def field_label(place: Place, language: str) -> str:
    label = _mid_sentence(place.field.label_in(language))
    return sentence(language, "in_row", field=label, row=place.row) if place.row else label


def _places_by_concern(
    doc_type: DocType, payload: Mapping[str, object], missing: Iterable[str], issues: Iterable[Issue]
) -> dict[str, list[Place]]:
    concerns: dict[str, list[Place]] = {concern: [] for concern in _CONCERNS}
    codes = dict.fromkeys(missing, "missing")
    for issue in issues:
        codes.setdefault(issue.path, issue.code)
    for path, code in codes.items():
        if code != "undeclared" and (place := place_at(path, doc_type, payload)):
            concerns[_concern(code, place)].append(place)
    return concerns


def _concern(code: str, place: Place) -> str:
    if code in ("missing", "human_only"):
        return code
    if code == "uncertain_value":
        return "doubtful"
    if place.value is None:
        return "dropped"
    # What could not be read stays in the payload as it was typed.
    return "unread" if isinstance(place.value, str) else "doubtful"


def _listed(places: Sequence[Place], language: str) -> str:
    labels = ", ".join(field_label(place, language) for place in places[:_MOST_LABELS])
    more = len(places) - _MOST_LABELS
    return sentence(language, "and_more", items=labels, count=more) if more > 0 else labels


def _mid_sentence(label: str) -> str:
    """The label without its opening capital, unless that belongs to a name or an acronym such as VAT."""
    first_word, _, rest = label.partition(" ")
    capitals_follow = any(letter.isupper() for letter in first_word[1:]) or rest[:2].istitle()
    return label if capitals_follow else label[:1].lower() + label[1:]
