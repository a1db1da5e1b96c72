"""The base class of a model that is asked in words."""

from abc import ABC, abstractmethod
from contextlib import suppress

from typewriter.errors import ModelError
from typewriter.models.answers import Classification, Extraction, Revision, Verdict
from typewriter.models.llm.message import Window
from typewriter.models.llm.questions import (
    Answer,
    Prompt,
    Question,
    classify_question,
    extract_question,
    judge_question,
    revise_question,
)
from typewriter.models.protocol import ClassifyTask, ExtractTask, JudgeTask, ReviseTask, Spending


class LanguageModel(ABC):
    """Classifies, extracts, revises and judges. A subclass gives the transport: `_send` and `_asend`."""

    def __init__(self, name: str, window: Window) -> None:
        self._name = name
        self._window = window

    @property
    def name(self) -> str:
        return self._name

    def classify(self, task: ClassifyTask) -> Classification:
        return self._ask(classify_question(task, self._window), task.spending)

    def extract(self, task: ExtractTask) -> Extraction:
        return self._ask(extract_question(task, self._window), task.spending)

    def revise(self, task: ReviseTask) -> Revision:
        return self._ask(revise_question(task, self._window), task.spending)

    def judge(self, task: JudgeTask) -> Verdict:
        return self._ask(judge_question(task, self._window), task.spending)

    async def aclassify(self, task: ClassifyTask) -> Classification:
        return await self._aask(classify_question(task, self._window), task.spending)

    async def aextract(self, task: ExtractTask) -> Extraction:
        return await self._aask(extract_question(task, self._window), task.spending)

    async def arevise(self, task: ReviseTask) -> Revision:
        return await self._aask(revise_question(task, self._window), task.spending)

    async def ajudge(self, task: JudgeTask) -> Verdict:
        return await self._aask(judge_question(task, self._window), task.spending)

    @abstractmethod
    def _send(self, prompt: Prompt, spending: Spending) -> str:
        """The text of a whole reply, or else a `ModelError`. Its tokens are added to `spending`."""

    @abstractmethod
    async def _asend(self, prompt: Prompt, spending: Spending) -> str:
        """The text of a whole reply, as from `_send`, without blocking the event loop."""

    def _ask(self, question: Question[Answer], spending: Spending) -> Answer:
        return self._read(question, self._send(question.prompt, spending))

    async def _aask(self, question: Question[Answer], spending: Spending) -> Answer:
        return self._read(question, await self._asend(question.prompt, spending))

    def _read(self, question: Question[Answer], reply: str) -> Answer:
        # These errors quote the reply, and so the request. None of them may become a cause.
        with suppress(ValueError, RecursionError):
            return question.read(reply)
        raise call_error(question.prompt.job, self.name, "sent a malformed answer")


def call_error(job: str, model: str, problem: str, kind: type[ModelError] = ModelError) -> ModelError:
    """The error for a failed call. `problem` completes a sentence whose subject is the model."""
    return kind(f"Asked to {job}, the model {model!r} {problem}.")
