"""JSON Pointers (RFC 6901), which name a place in a payload.

>>> pointer("lines", 0, "a/b"), steps("/lines/0/a~1b")
('/lines/0/a~1b', ['lines', '0', 'a/b'])
"""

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
