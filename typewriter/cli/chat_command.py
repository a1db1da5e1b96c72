"""`typewriter chat`: draft a document and change it turn by turn."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from typewriter.cli import options
from typewriter.cli.output_files import write_whole
from typewriter.cli.terminal import complain, show
from typewriter.errors import TypewriterError

if TYPE_CHECKING:
    from typewriter.drafter import Typewriter
    from typewriter.results import Draft

_HELP = """\
Type a request, and then what to change. Or:
  /set PATH VALUE   give a field a value yourself, such as /set lines/0/quantity 600
  /clear PATH       clear a field, or remove a row
  /undo             take back the last change
  /new              start another document
  /save FILE        write the draft as JSON, for --resume
  /quit"""


def chat_command(
    as_json: Annotated[bool, typer.Option("--json", help="Print each draft as a line of JSON.")] = False,
    default: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FIELD=VALUE", help="A value for a field that the request leaves unstated. Repeatable."
        ),
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on from a draft saved as JSON.")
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
    """Draft a document, and change it turn by turn."""
    from typewriter.results import Draft

    writer = options.typewriter_for(model, schemas, fields)
    opening = partial(
        writer.draft,
        doc_type=doc_type,
        locale=locale,
        today=today,
        context=options.context_with(context, file),
        defaults=_pairs(default or []),
    )
    chat = _Chat(writer, opening, today, [Draft.from_json(resume.read_bytes())] if resume else [])
    refused = False
    for line in _lines():
        try:
            if draft := chat.take(line):
                _print(draft, writer, as_json=as_json)
        except (TypewriterError, OSError) as error:  # The conversation outlives a bad turn.
            complain(str(error))
            refused = True
    if refused and not sys.stdin.isatty():
        raise typer.Exit(2)


@dataclass(slots=True, repr=False)
class _Chat:
    writer: "Typewriter"
    opening: "Callable[[str], Draft]"
    today: date | None
    drafts: "list[Draft]"

    def take(self, line: str) -> "Draft | None":
        """The draft to show after a line, if there is one."""
        command, _, rest = line.partition(" ")
        path, _, value = rest.strip().partition(" ")
        match command:
            case "/set" if value:
                self.drafts.append(self.writer.edit(self._last(), {path: value.strip()}))
            case "/clear" if path:
                self.drafts.append(self.writer.edit(self._last(), {path: None}))
            case "/undo":
                del self.drafts[-1:]
            case "/new":
                self.drafts.clear()
            case "/save" if path:
                write_whole(Path(rest.strip()), self._last().to_json() + "\n")
                return None
            case _ if command.startswith("/"):
                print(_HELP, file=sys.stderr)
                return None
            case _ if self.drafts:
                self.drafts.append(self.writer.revise(self._last(), line, today=self.today))
            case _:
                self.drafts.append(self.opening(line))
        return self.drafts[-1] if self.drafts else None

    def _last(self) -> "Draft":
        if not self.drafts:
            raise TypewriterError("There is no draft yet. Type a request first.")
        return self.drafts[-1]


def _pairs(given: list[str]) -> dict[str, str]:
    if malformed := [pair for pair in given if "=" not in pair]:
        raise typer.BadParameter(
            f"{malformed[0]!a:.40} is not written as FIELD=VALUE.", param_hint="--default"
        )
    return dict(pair.split("=", 1) for pair in given)


def _lines() -> Iterator[str]:
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    if sys.stdin.isatty():
        with suppress(ImportError):
            import_module("readline")  # Importing it gives `input` its line editing.
        print(_HELP, file=sys.stderr)
    with suppress(EOFError):
        while (line := input("> " if sys.stdin.isatty() else "").strip()) != "/quit":
            if line:
                yield line


def _print(draft: "Draft", writer: "Typewriter", *, as_json: bool) -> None:
    if as_json:
        print(draft.to_json(), flush=True)
        return
    from typewriter.cli.draft_view import blocks_of

    show(*blocks_of(draft, writer.catalogue))
    print(flush=True)
