"""The command line. Each command is in a `*_command` module, which imports slow things only when run."""

import os
import sys
from collections.abc import Callable, Sequence

import typer

from typewriter.cli.batch_command import batch_command
from typewriter.cli.chat_command import chat_command
from typewriter.cli.draft_command import draft_command
from typewriter.cli.eval_command import eval_command
from typewriter.cli.mcp_command import mcp_command
from typewriter.cli.terminal import complain, use_utf8
from typewriter.cli.types_command import types_command
from typewriter.errors import TypewriterError

_COMMANDS: dict[str, Callable[..., None]] = {
    "draft": draft_command,
    "chat": chat_command,
    "batch": batch_command,
    "eval": eval_command,
    "types": types_command,
    "mcp": mcp_command,
}
_HELP_OPTIONS = ["-h", "--help"]
_BAD_INPUT = 2  # as for a usage error

app = typer.Typer(
    help='Turn a sentence into a draft business document. With no command, "SENTENCE" is drafted.',
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": _HELP_OPTIONS},
)
for _name, _command in _COMMANDS.items():
    app.command(_name)(_command)


def main(arguments: Sequence[str] | None = None) -> None:
    use_utf8()
    try:
        app(_with_command(sys.argv[1:] if arguments is None else arguments), prog_name="typewriter")
    except (TypewriterError, OSError) as error:
        complain(str(error))
        sys.exit(_BAD_INPUT)
    except Exception as error:
        if os.environ.get("TYPEWRITER_DEBUG"):
            raise
        complain(f"Unexpected {type(error).__name__}. Set TYPEWRITER_DEBUG=1 to see where it came from.")
        sys.exit(1)


def _with_command(arguments: Sequence[str]) -> list[str]:
    """The arguments with `draft` put first, where they name no command."""
    # A bulleted request opens with a dash, and would be taken for an option. Moved past "--", it is not.
    bulleted = [text for at, text in enumerate(arguments) if _is_bulleted(text, arguments[:at])]
    if bulleted:
        arguments = [*(text for text in arguments if text not in bulleted), "--", *bulleted]
    if arguments and arguments[0] not in (*_COMMANDS, *_HELP_OPTIONS):
        return ["draft", *arguments]
    return list(arguments)


def _is_bulleted(argument: str, earlier: Sequence[str]) -> bool:
    return argument.startswith("- ") and "--" not in earlier and "--context" not in earlier[-1:]
