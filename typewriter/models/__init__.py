"""The models that point at a type and at the words for each field, and the protocol for your own."""

from typing import TYPE_CHECKING

from typewriter.support.lazy import on_first_use

__all__ = [
    "Builtin",
    "Classification",
    "ClassifyTask",
    "Claude",
    "Doubt",
    "ExtractTask",
    "Extraction",
    "Judge",
    "JudgeTask",
    "Model",
    "Quote",
    "Verdict",
    "Working",
]

if TYPE_CHECKING:
    from typewriter.models.answers import Classification, Extraction, Verdict
    from typewriter.models.builtin.model import Builtin
    from typewriter.models.claude.model import Claude
    from typewriter.models.protocol import ClassifyTask, ExtractTask, Judge, JudgeTask, Model
    from typewriter.payload.quote import Doubt, Quote, Working
else:
    __getattr__, __dir__ = on_first_use(
        __name__,
        {
            "typewriter.models.answers": ("Classification", "Extraction", "Verdict"),
            "typewriter.payload.quote": ("Doubt", "Quote", "Working"),
            "typewriter.models.builtin.model": ("Builtin",),
            "typewriter.models.claude.model": ("Claude",),
            "typewriter.models.protocol": ("ClassifyTask", "ExtractTask", "Judge", "JudgeTask", "Model"),
        },
    )
