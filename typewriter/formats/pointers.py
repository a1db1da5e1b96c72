"""JSON Pointers (RFC 6901), which name a place in a payload.

>>> pointer("lines", 0, "a/b"), steps("/lines/0/a~1b")
('/lines/0/a~1b', ['lines', '0', 'a/b'])
"""

from collections.abc import Iterator
from functools import lru_cache

TYPE_PATH = "/doc_type"  # where an issue, a check or an edit points to mean the document's type


@lru_cache(maxsize=4096, typed=True)
def pointer(*names: str | int) -> str:
    """The pointer that takes these steps. Pointers join by `+`."""
    return "".join("/" + str(name).replace("~", "~0").replace("/", "~1") for name in names)


def steps(path: str) -> list[str]:
    """The keys and row numbers along a pointer."""
    return [step.replace("~1", "/").replace("~0", "~") for step in path.split("/")[1:]]


def parent(path: str) -> str:
    """The pointer to whatever holds this place. The whole payload is ""."""
    return path.rpartition("/")[0]


def is_row_number(step: str) -> bool:
    return step.isascii() and step.isdigit() and len(step) < 10


def is_within(path: str, outer: str) -> bool:
    """Whether a pointer is to this outer place, or to something in it."""
    return path == outer or path.startswith(outer + "/")


def paths_to(path: str) -> Iterator[str]:
    """The path, and that of each place around it."""
    while path:
        yield path
        path = parent(path)
