"""`typewriter draft`."""

from typing import Annotated

import typer

from typewriter.cli import options
from typewriter.cli.terminal import show


def draft_command(
    words: Annotated[
        list[str], typer.Argument(metavar="SENTENCE", help="The request, in English or Vietnamese.")
    ],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the draft as JSON, and nothing else.")
    ] = False,
    doc_type: options.TypeId = None,
    locale: options.Locale = None,
    today: options.Today = None,
    context: options.Context = None,
    model: options.Model = None,
    schemas: options.Schemas = None,
) -> None:
    """Draft a document from a sentence."""
    from typewriter.drafter import (
        default_typewriter,
    )  # Here, so that --help and other commands load no model.

    writer = default_typewriter(model, options.catalogue_with(schemas))
    draft = writer.draft(
        " ".join(words), doc_type=doc_type, locale=locale, today=today, context=context or ()
    )
    if as_json:
        print(draft.to_json())
    else:
        from typewriter.cli.draft_view import blocks_of

        show(*blocks_of(draft, writer.catalogue))
