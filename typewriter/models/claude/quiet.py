"""Keep our calls out of the SDK's debug log, which would show the whole prompt."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# The first logs each request's body. The second logs an error that quotes a malformed key.
_LOGGERS = ("anthropic._base_client", "httpcore2.http11")
_is_our_call = ContextVar("is_our_call", default=False)


@contextmanager
def unlogged() -> Iterator[None]:
    """Drops those loggers' debug records in this thread or task. The host's own calls log as before."""
    token = _is_our_call.set(True)
    try:
        yield
    finally:
        _is_our_call.reset(token)


def _may_be_logged(record: logging.LogRecord) -> bool:
    return record.levelno > logging.DEBUG or not _is_our_call.get()


for _name in _LOGGERS:
    logging.getLogger(_name).addFilter(_may_be_logged)
