"""One question for the model, complete before anything is sent."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any, Generic, TypeVar

Answer = TypeVar("Answer")
Shape = Mapping[str, object]

TEXT: Shape = {"type": "string"}
TEXTS: Shape = {"type": "array", "items": TEXT}
ROOM_TO_THINK = 8_192  # tokens; thinking counts against `max_tokens`, even for a one-word answer
# A dense table has a cell every five characters or so, and each cell costs an item of some 30 tokens.
_TOKENS_A_CHARACTER, _MOST_TOKENS = 6, 64_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Question(Generic[Answer]):
    job: str  # names the file of instructions
    reference: str = field(repr=False)  # the catalogue, or a type's fields
    message: str = field(repr=False)
    shape: Shape = field(repr=False)
    read: Callable[[object], Answer] = field(repr=False)  # raises ValueError for a reply of another shape
    max_tokens: int = ROOM_TO_THINK

    def parameters(self, model: str, max_tokens: int | None) -> dict[str, Any]:
        """The arguments of `messages.create`. Only the message varies, so all before it can be cached."""
        system = "\n".join((_prompt(self.job), _prompt("fences"), self.reference))
        return {
            "model": model,
            "max_tokens": max_tokens or self.max_tokens,
            "system": [{"type": "text", "text": _encodable(system), "cache_control": {"type": "ephemeral"}}],
            "messages": [{"role": "user", "content": _encodable(self.message)}],
            "output_config": {"format": {"type": "json_schema", "schema": self.shape}},
        }


def room_to_quote(characters: int) -> int:
    """The tokens that a reply may need to quote every value in a text of this length."""
    return min(ROOM_TO_THINK + _TOKENS_A_CHARACTER * characters, _MOST_TOKENS)


def record(**properties: Shape) -> Shape:
    """A closed object with every property required.

    Each job has one fixed shape. The API limits optional properties, refuses much of JSON Schema and keeps
    a schema for a day, so a document's own schema is never sent as one.
    """
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


@cache
def _prompt(name: str) -> str:
    return files("typewriter.models.claude").joinpath("prompts", f"{name}.txt").read_text("utf-8")


def _encodable(text: str) -> str:
    """The text with U+FFFD for each lone surrogate, which UTF-8 cannot carry."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
