"""Collect what the guards have to say, in the user's language."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from typewriter.catalogue.types import Field
from typewriter.languages import DEFAULT_LANGUAGE, LANGUAGES, say
from typewriter.results import Issue
from typewriter.values.readings import Suggestion

_LONGEST_EXCERPT = 60


@dataclass(slots=True)
class Findings:
    language: str
    issues: list[Issue] = field(default_factory=list)

    def add(
        self,
        code: str,
        path: str,
        member: Field | None = None,
        suggestions: Iterable[Suggestion] = (),
        variant: str | None = None,
        **blanks: str,
    ) -> None:
        """Note an issue. Its message is the code's own, or that of the named variant."""
        key = variant or (code if code in LANGUAGES[DEFAULT_LANGUAGE].topic("issues") else "unread")
        label = member.label_in(self.language) if member else ""
        shown = {name: _excerpt(text) for name, text in blanks.items()}
        message = say(self.language, "issues", key, field=label, **shown)
        self.issues.append(Issue(code=code, path=path, message=message, suggestions=tuple(suggestions)))


def _excerpt(text: str) -> str:
    """Users' text as part of one short line, with nothing in it that a terminal would obey."""
    line = " ".join(text[: _LONGEST_EXCERPT * 4].split())
    if len(line) > _LONGEST_EXCERPT:
        line = line[: _LONGEST_EXCERPT - 1] + "…"
    return "".join(letter if letter.isprintable() else "\ufffd" for letter in line)
