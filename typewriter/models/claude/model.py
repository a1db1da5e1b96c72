"""The model that asks Claude."""

from typewriter.models.answers import Classification, Extraction, Revision, Verdict
from typewriter.models.claude.attempts import Attempts
from typewriter.models.claude.classifying import which_type
from typewriter.models.claude.clients import client_source
from typewriter.models.claude.context import Window
from typewriter.models.claude.extracting import which_words
from typewriter.models.claude.judging import how_good
from typewriter.models.claude.question import Answer, Question
from typewriter.models.claude.replies import answer_in
from typewriter.models.claude.revising import which_changes
from typewriter.models.claude.sending import asend, send
from typewriter.models.protocol import ClassifyTask, ExtractTask, JudgeTask, ReviseTask, Spending

_LONGEST_DEADLINE = 86_400


class Claude:
    """Classifies, extracts, revises and judges through the anthropic SDK. The request leaves the machine.

    One instance serves every thread and event loop. It pickles, unless it was given a ready-made client.

    Args:
        model: The model's id, as the service spells it. Drafts record it as their `model`.
        client: Any client of the SDK, or a function that makes one, which is called in each process.
            By default, `anthropic.Anthropic()`. An async client serves only `adraft`.
        deadline: Seconds for a whole draft, every call and pause included.
        retries: Retries for a whole draft. One call is tried at most three times.
        max_tokens: The longest reply, thinking included. By default it grows with the input.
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
        last_context_characters: int = 10_000,
        earlier_context_characters: int = 2_500,
        earlier_context_texts: int = 3,
    ) -> None:
        if not isinstance(model, str):
            raise TypeError(f"model must be a model's id, not {type(model).__name__}.")
        if not model.strip() or model.startswith("sk-ant-"):
            raise ValueError("model must be a model's id. A key goes in ANTHROPIC_API_KEY, or in client=.")
        self._name = model
        self._source = client_source(client)
        self._deadline = _seconds("deadline", deadline)
        self._retries = _count("retries", retries)
        self._max_tokens = None if max_tokens is None else _count("max_tokens", max_tokens, least=1)
        self._window = Window(
            _count("last_context_characters", last_context_characters),
            _count("earlier_context_characters", earlier_context_characters),
            _count("earlier_context_texts", earlier_context_texts),
        )

    @property
    def name(self) -> str:
        return self._name

    def classify(self, task: ClassifyTask) -> Classification:
        return self._ask(which_type(task, self._window), task.spending)

    def extract(self, task: ExtractTask) -> Extraction:
        return self._ask(which_words(task, self._window), task.spending)

    def revise(self, task: ReviseTask) -> Revision:
        return self._ask(which_changes(task, self._window), task.spending)

    def judge(self, task: JudgeTask) -> Verdict:
        return self._ask(how_good(task, self._window), task.spending)

    async def aclassify(self, task: ClassifyTask) -> Classification:
        return await self._aask(which_type(task, self._window), task.spending)

    async def aextract(self, task: ExtractTask) -> Extraction:
        return await self._aask(which_words(task, self._window), task.spending)

    async def arevise(self, task: ReviseTask) -> Revision:
        return await self._aask(which_changes(task, self._window), task.spending)

    async def ajudge(self, task: JudgeTask) -> Verdict:
        return await self._aask(how_good(task, self._window), task.spending)

    def __repr__(self) -> str:
        return f"Claude({self.name!r})"

    def _ask(self, question: Question[Answer], spending: Spending) -> Answer:
        parameters = question.parameters(self.name, self._max_tokens)
        reply = send(self._source, parameters, self._attempts(question.job, spending))
        return answer_in(reply, question, self.name, spending)

    async def _aask(self, question: Question[Answer], spending: Spending) -> Answer:
        parameters = question.parameters(self.name, self._max_tokens)
        reply = await asend(self._source, parameters, self._attempts(question.job, spending))
        return answer_in(reply, question, self.name, spending)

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


def _seconds(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise TypeError(f"{name} must be a number of seconds, not {type(value).__name__}.")
    if not 0 < value <= _LONGEST_DEADLINE:
        raise ValueError(f"{name} must be above 0 and at most {_LONGEST_DEADLINE:,} seconds, not {value}.")
    return value
