"""What tells saved documents apart in a list: the party, the amount, and the words that a search looks in."""

import re
import unicodedata
from contextlib import suppress

from typewriter import Document, Typewriter, TypewriterError

from . import host, words
from .forms import Schema, label_of, values_of
from .store import Step, Store, Summary


def summary(writer: Typewriter, document: Document, step: Step) -> Summary:
    known, totals = writer.catalogue[document.doc_type], writer.preview(document).totals
    schema = known.json_schema
    total = f"{totals.total:f}" if totals and totals.total is not None else None
    labels = [label_of(schema, known.label, language) for language in ("en", *words.TRANSLATIONS)]
    texts = [*labels, host.name_of(step.author), total or "", *map(str, values_of(document.payload).values())]
    party = party_of(document, schema)
    return Summary(party, total, document.payload.get("currency"), folded(" ".join(texts)))


def party_of(document: Document, schema: Schema) -> str:
    """The first firm that it names, or else the first person, or else any name."""
    names = [
        (field.get("x-roles", ()), str(document.payload[name]))
        for name, field in schema["properties"].items()
        if field.get("x-kind") == "name" and name in document.payload
    ]
    names.sort(key=lambda one: ("company" not in one[0], "person" not in one[0]))
    return names[0][1] if names else ""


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
