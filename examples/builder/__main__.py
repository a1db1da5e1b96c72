"""Serve the builder to this machine alone: it has no real log-in."""

import socket
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path

import uvicorn

from .app import create_app
from .store import UnusableDatabase


def main() -> None:
    parser = ArgumentParser(prog="examples/builder/run", description=__doc__)
    parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 takes any free one")
    parser.add_argument("--database", type=Path, default="builder.sqlite3", help="default: builder.sqlite3")
    options = parser.parse_args()
    try:
        app = create_app(options.database)
    except UnusableDatabase as error:
        raise SystemExit(f"{error} Name another with --database.") from None
    try:
        listener = socket.create_server(("127.0.0.1", options.port))
    except (OSError, OverflowError) as error:
        raise SystemExit(f"Cannot use port {options.port}: {error}. Name another with --port.") from None
    with listener, suppress(KeyboardInterrupt):
        print(
            f"The builder is at http://127.0.0.1:{listener.getsockname()[1]}/ (Ctrl+C stops it)", flush=True
        )
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


if __name__ == "__main__":
    main()
