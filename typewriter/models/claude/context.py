"""The name under which earlier pickles of a `Claude` look up its context limits."""

from typewriter.models.llm.message import Window

__all__ = ["Window"]
