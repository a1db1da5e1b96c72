"""The models that point at a type and at the words for each field, and the protocol for your own."""

from typing import TYPE_CHECKING

from typewriter.lazy import on_first_use

__all__ = [
    "Builtin",
    "Classification",
    "ClassifyTask",
    "Claude",
    "ExtractTask",
    "Extraction",
    "Judge",
    "JudgeTask",
    "Model",
    "Quote",
    "Verdict",
]

if TYPE_CHECKING:
    from typewriter.answers import Classification, Extraction, Quote, Verdict
    from typewriter.models.builtin.model import Builtin
    from typewriter.models.claude.model import Claude
    from typewriter.models.protocol import ClassifyTask, ExtractTask, Judge, JudgeTask, Model
else:
    __getattr__, __dir__ = on_first_use(
        __name__,
        {
            "typewriter.answers": ("Classification", "Extraction", "Quote", "Verdict"),
            "typewriter.models.builtin.model": ("Builtin",),
            "typewriter.models.claude.model": ("Claude",),
            "typewriter.models.protocol": ("ClassifyTask", "ExtractTask", "Judge", "JudgeTask", "Model"),
        },
    )
