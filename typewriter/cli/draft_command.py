"""`typewriter draft`: draft a document from one sentence."""

from pathlib import Path
from typing import Annotated

import typer

from typewriter.cli import options
from typewriter.cli.output_files import write_whole
from typewriter.cli.terminal import show


def draft_command(
    words: Annotated[
        list[str], typer.Argument(metavar="SENTENCE", help="The request, in English or Vietnamese.")
    ],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the draft as JSON, and nothing else.")
    ] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the draft's preview to this file.")
    ] = None,
    doc_type: options.TypeId = None,
    locale: options.Locale = None,
    today: options.Today = None,
    context: options.Context = None,
    file: options.Files = None,
    model: options.Model = None,
    schemas: options.Schemas = None,
    fields: options.Fields = None,
) -> None:
    """Draft a document from a sentence."""
    writer = options.typewriter_for(model, schemas, fields)
    texts = options.context_with(context, file)
    draft = writer.draft(" ".join(words), doc_type=doc_type, locale=locale, today=today, context=texts)
    if as_json:
        print(draft.to_json())
    else:
        from typewriter.cli.draft_view import blocks_of

        show(*blocks_of(draft, writer.catalogue))
    if html:
        write_whole(html, writer.preview(draft).html)
