"""What tells saved documents apart in a list: the party, the amount, and the words that a search looks in."""

import re
import unicodedata
from contextlib import suppress

from typewriter import Document, Preview, Typewriter, TypewriterError

from . import host, words
from .forms import grouped, label_of, values_of
from .store import Step, Store, Summary


def summary(writer: Typewriter, document: Document, step: Step) -> Summary:
    known = writer.catalogue[document.doc_type]
    schema = known.json_schema
    amount = amount_of(writer.preview(document), step.draft.locale or "en")
    labels = [label_of(schema, known.label, language) for language in ("en", *words.TRANSLATIONS)]
    texts = [*labels, host.name_of(step.author), amount, *map(str, values_of(document.payload).values())]
    # The party is the first firm that the type names, or else the first person, or else any name.
    names = {
        name: field.get("x-roles", ())
        for name, field in schema["properties"].items()
        if field.get("x-kind") == "name" and name in document.payload
    }
    party = min(
        names, key=lambda name: ("company" not in names[name], "person" not in names[name]), default=""
    )
    return Summary(str(document.payload.get(party, "")), amount, " " + folded(" ".join(texts)))


def amount_of(shown: Preview, locale: str) -> str:
    """What a document comes to, or "" where that is not known."""
    if shown.totals is None or shown.totals.total is None:
        return ""
    return f"{grouped(shown.totals.total, locale)} {shown.payload.get('currency', '')}".strip()


def folded(text: str) -> str:
    """The text as a search compares it: "dien" finds "Điện", and "21.300.000" finds "21,300,000"."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("đ", "d"))
    return re.sub(r"[\u0300-\u036f]|(?<=\d)[.,](?=\d)", "", letters)


def catch_up(store: Store, writer: Typewriter) -> None:
    """Summarise the documents that schema version 1 stored, and find the step that each was saved from."""
    for record in store.unsummarised():
        with suppress(TypewriterError):  # It has been altered, or its type is gone. Its own page says which.
            document = record.verified()
            steps = {at: step for at in store.step_ids(record.thread) if (step := store.step(at))}
            at = max(steps, key=lambda at: (document.matches(steps[at].draft.payload), at))
            store.summarise(record.id, at, summary(writer, document, steps[at]))
