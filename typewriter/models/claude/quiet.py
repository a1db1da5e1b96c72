"""Keep our calls out of the SDK's debug log, which would show the whole prompt."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_is_our_call = ContextVar("is_our_call", default=False)


@contextmanager
def unlogged() -> Iterator[None]:
    """Drops the SDK's debug records in this thread or task. The host's own calls log as before."""
    token = _is_our_call.set(True)
    try:
        yield
    finally:
        _is_our_call.reset(token)


def _may_be_logged(record: logging.LogRecord) -> bool:
    return record.levelno > logging.DEBUG or not _is_our_call.get()


logging.getLogger("anthropic._base_client").addFilter(_may_be_logged)
