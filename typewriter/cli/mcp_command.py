"""`typewriter mcp`: serve agents over the Model Context Protocol."""

from importlib.util import find_spec

from typewriter.cli import options
from typewriter.errors import TypewriterError


def mcp_command(
    locale: options.Locale = None,
    today: options.Today = None,
    model: options.Model = None,
    schemas: options.Schemas = None,
    fields: options.Fields = None,
) -> None:
    """Serve agents over MCP, on standard input and output. No tool saves or approves."""
    if find_spec("mcp") is None:
        raise TypewriterError('The server needs the extra "mcp". Run: pip install "typewriter-drafts[mcp]"')
    from typewriter.agents.server import server_for
    from typewriter.values.locales import parse_locale

    parse_locale(locale)  # A bad option stops the server here, and does not fail every call.
    server_for(options.typewriter_for(model, schemas, fields), locale=locale, today=today).run()
