"""Read a reply. The SDK validates none of it, so it may be anything that a server or a proxy sent."""

import json
import re
from contextlib import suppress

from typewriter.errors import ModelError
from typewriter.models.claude.question import Answer, Question
from typewriter.models.protocol import Spending

_INPUT_COUNTS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
_UNFINISHED = {
    "max_tokens": "was cut off at its limit of output tokens (see max_tokens=)",
    "model_context_window_exceeded": "was cut off at the end of its context window",
    "refusal": "refused to answer",
    "schema_enforcement_failed": "could not keep to the shape that it was asked for",
}
# A server that ignores the schema tends to wrap the JSON so.
_CODE_BLOCK = re.compile(r"```(?:json)?(.*)```", re.DOTALL)


def answer_in(reply: object, question: Question[Answer], model: str, spending: Spending) -> Answer:
    """The answer, if the reply is whole and of the right shape. Its tokens count either way."""
    usage = getattr(reply, "usage", None)
    spending.input_tokens += sum(_count(usage, name) for name in _INPUT_COUNTS)
    spending.output_tokens += _count(usage, "output_tokens")

    blocks, stop = getattr(reply, "content", None), getattr(reply, "stop_reason", None)
    if not isinstance(blocks, list):
        problem = "sent a reply that is not a message (check the client's base_url)"
    elif stop != "end_turn":
        problem = _UNFINISHED.get(str(stop), "stopped before its answer was complete")
    else:
        # These errors quote the reply, and so the request. None of them may become a cause.
        with suppress(ValueError, RecursionError):
            return question.read(_json_in(blocks))
        problem = "sent a malformed answer"
    raise ModelError(f"Asked to {question.job}, the model {model!r} {problem}.")


def _count(usage: object, name: str) -> int:
    tokens = getattr(usage, name, None)
    return tokens if type(tokens) is int and tokens > 0 else 0


def _json_in(blocks: list[object]) -> object:
    texts = (getattr(block, "text", None) for block in blocks if getattr(block, "type", None) == "text")
    text = "".join(text for text in texts if isinstance(text, str)).strip()
    wrapped = _CODE_BLOCK.fullmatch(text)
    # Numbers stay as their digits: one given in place of a quote must not pass through a float.
    return json.loads(
        wrapped[1] if wrapped else text, parse_int=str, parse_float=str, object_pairs_hook=_once_each
    )


def _once_each(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members = dict(pairs)
    if len(members) < len(pairs):
        raise ValueError("A key is repeated.")
    return members
