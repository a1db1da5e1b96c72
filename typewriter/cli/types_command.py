"""`typewriter types`: list, search and show the document types."""

from collections.abc import Iterator, Mapping
from typing import Annotated

import typer

from typewriter.catalogue.search import types_matching
from typewriter.catalogue.types import DocType, Field
from typewriter.cli import options
from typewriter.cli.terminal import complain, show
from typewriter.languages import LANGUAGES


def types_command(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WORD|ID]", help="A word to search for, or the id of a type to show."),
    ] = None,
    schemas: options.Schemas = None,
    fields: options.Fields = None,
) -> None:
    """List the document types, search them, or show one's fields."""
    catalogue = options.catalogue_with(schemas, fields)
    wanted = " ".join(words or ())
    if wanted in catalogue:
        _show_fields(catalogue[wanted])
    elif found := types_matching(catalogue, wanted):
        _show_list(found)
    else:
        complain(f"None of the {len(catalogue)} document types matches {wanted!r:.80}.")
        raise typer.Exit(1)


def _show_list(doc_types: list[DocType]) -> None:
    from typewriter.cli.tables import table

    rows = [(doc_type.id, *_labels(doc_type)) for doc_type in doc_types]
    show(table(("Id", *_language_names()), rows))


def _show_fields(doc_type: DocType) -> None:
    from typewriter.cli.tables import plain, table

    title = plain(f"{' / '.join(doc_type.labels.values())} ({doc_type.id})", "bold")
    fields = table(("Field", "Kind", *_language_names(), "Notes"), _field_rows(doc_type.fields))
    description = [plain(doc_type.description)] if doc_type.description else []
    show(title, *description, fields, *(plain(f"Example: {example}") for example in doc_type.examples[:2]))


def _field_rows(fields: Mapping[str, Field], indent: str = "") -> Iterator[tuple[str, ...]]:
    for name, field in fields.items():
        yield indent + name, field.kind, *_labels(field), _notes(field)
        yield from _field_rows(field.fields, indent + "  ")


def _language_names() -> list[str]:
    return [language.name for language in LANGUAGES.values()]


def _labels(labelled: DocType | Field) -> list[str]:
    return [labelled.labels.get(code, "") for code in LANGUAGES]


def _notes(field: Field) -> str:
    notes = {
        "required": field.required,
        "human-only": field.human_only,
        "filled by the host": field.host_only,
        "a list": field.repeated,
        " | ".join(str(choice.value) for choice in field.choices): bool(field.choices),
    }
    return ", ".join(note for note, holds in notes.items() if holds)
