"""The model that asks Claude."""

from typing import Any, Literal, get_args

from typewriter.models.claude.clients import client_source
from typewriter.models.claude.retries import Attempts
from typewriter.models.claude.transport import asend, request_for, send
from typewriter.models.llm.message import Window
from typewriter.models.llm.model import LanguageModel
from typewriter.models.llm.questions import Prompt
from typewriter.models.protocol import Spending

Effort = Literal["low", "medium", "high", "xhigh", "max"]

_LONGEST_DEADLINE = 86_400


class Claude(LanguageModel):
    """Classifies, extracts, revises and judges through the anthropic SDK. The request leaves the machine.

    One instance serves every thread and event loop. It pickles, unless it was given a ready-made client.

    Args:
        model: The model's id, as the service spells it. Drafts record it as their `model`.
        client: Any client of the SDK, or a function that makes one, which is called in each process.
            By default, `anthropic.Anthropic()`. An async client serves only `adraft`.
        deadline: Seconds for a whole draft, every call and pause included.
        retries: Retries for a whole draft. One call is tried at most three times.
        max_tokens: The longest reply, thinking included. By default it grows with the input.
        effort: How much the model thinks before it answers. By default, as much as the service decides.
        last_context_characters: How much of the last `context` text is sent.
        earlier_context_characters: How much of each earlier text is sent.
        earlier_context_texts: How many earlier texts are sent.
    """

    def __init__(
        self,
        model: str = "claude-haiku-5-5",
        *,
        client: object = None,
        deadline: float = 60,
        retries: int = 2,
        max_tokens: int | None = None,
        effort: Effort | None = None,
        last_context_characters: int = 10_000,
        earlier_context_characters: int = 2_500,
        earlier_context_texts: int = 3,
    ) -> None:
        if not isinstance(model, str):
            raise TypeError(f"model must be a model's id, not {type(model).__name__}.")
        if not model.strip() or model.startswith("sk-ant-"):
            raise ValueError("model must be a model's id. A key goes in ANTHROPIC_API_KEY, or in client=.")
        self._source = client_source(client)
        self._deadline = _seconds("deadline", deadline)
        self._retries = _count("retries", retries)
        self._max_tokens = None if max_tokens is None else _count("max_tokens", max_tokens, least=1)
        self._effort = None if effort is None else _effort(effort)
        window = Window(
            _count("last_context_characters", last_context_characters),
            _count("earlier_context_characters", earlier_context_characters),
            _count("earlier_context_texts", earlier_context_texts),
        )
        super().__init__(model, window)

    def __repr__(self) -> str:
        return f"Claude({self.name!r})"

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"_effort": None} | state)  # An earlier release's pickle has none.

    def _send(self, prompt: Prompt, spending: Spending) -> str:
        request = request_for(prompt, self.name, self._max_tokens, self._effort)
        return send(self._source, request, self._attempts(prompt.job, spending))

    async def _asend(self, prompt: Prompt, spending: Spending) -> str:
        request = request_for(prompt, self.name, self._max_tokens, self._effort)
        return await asend(self._source, request, self._attempts(prompt.job, spending))

    def _attempts(self, job: str, spending: Spending) -> Attempts:
        return Attempts(
            job=job, model=self.name, deadline=self._deadline, retries=self._retries, spending=spending
        )


def _count(name: str, value: object, least: int = 0) -> int:
    if isinstance(value, bool) or not isinstance(value, int):
        raise TypeError(f"{name} must be an int, not {type(value).__name__}.")
    if value < least:
        raise ValueError(f"{name} must be at least {least}, not {value}.")
    return value


def _effort(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"effort must be a str, not {type(value).__name__}.")
    if value not in get_args(Effort):
        raise ValueError(f"effort must be one of {', '.join(get_args(Effort))}.")
    return value


def _seconds(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise TypeError(f"{name} must be a number of seconds, not {type(value).__name__}.")
    if not 0 < value <= _LONGEST_DEADLINE:
        raise ValueError(f"{name} must be above 0 and at most {_LONGEST_DEADLINE:,} seconds, not {value}.")
    return value
