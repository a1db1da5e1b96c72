"""The issues that the guards and the review raise, in the user's language."""

from collections.abc import Iterable
from decimal import Decimal

from typewriter.catalogue.types import Field
from typewriter.languages import DEFAULT_LANGUAGE, LANGUAGES, say
from typewriter.payload.cells import Cell
from typewriter.results import Issue
from typewriter.support.display import visible
from typewriter.values.numbers.separators import MOST_DIGITS
from typewriter.values.readings import Suggestion

_LONGEST_EXCERPT = 60


def guard_issue(
    language: str,
    code: str,
    path: str,
    member: Field | None = None,
    suggestions: Iterable[Suggestion] = (),
    variant: str | None = None,
    **blanks: str,
) -> Issue:
    """An issue whose message is its code's own, or that of the named variant."""
    key = variant or (code if code in LANGUAGES[DEFAULT_LANGUAGE].topic("issues") else "unread")
    shown = {name: _excerpt(text) for name, text in blanks.items()}
    message = say(language, "issues", key, field=member.label_in(language) if member else "", **shown)
    return Issue(code=code, path=path, message=message, suggestions=readable(suggestions))


def flag(
    cell: Cell,
    language: str,
    code: str,
    suggestions: Iterable[Suggestion] = (),
    variant: str | None = None,
    **blanks: str,
) -> None:
    """Give a cell an issue, and mark its value as not read."""
    cell.add_issue(guard_issue(language, code, cell.path, cell.field, suggestions, variant, **blanks))
    cell.is_unread = True


def readable(suggestions: Iterable[Suggestion]) -> tuple[Suggestion, ...]:
    """The suggestions, less any worked-out number that has too many digits to be read back."""
    return tuple(
        one
        for one in suggestions
        if not isinstance(one.value, Decimal) or sum(map(str.isdigit, f"{one.value:f}")) <= MOST_DIGITS
    )


def _excerpt(text: str) -> str:
    """Users' text as part of one short line, with nothing in it that a terminal would obey."""
    line = " ".join(text[: _LONGEST_EXCERPT * 4].split())
    if len(line) > _LONGEST_EXCERPT:
        line = line[: _LONGEST_EXCERPT - 1] + "…"
    return "".join(letter if letter.isprintable() else "\ufffd" for letter in line)


def review_issue(
    code: str, path: str, language: str, variant: str = "", /, *suggestions: Suggestion, **blanks: object
) -> Issue:
    """An issue whose message is its code's own, or that of the named variant."""
    message = visible(say(language, "saving", variant or code, **blanks))
    return Issue(code=code, path=path, message=message, suggestions=readable(suggestions))


def with_working(suggestion: Suggestion) -> str:
    """A suggestion's label, with how it was worked out: "4,000 ($8,000 ÷ 2)"."""
    return f"{suggestion.label} ({suggestion.working})" if suggestion.working else suggestion.label
