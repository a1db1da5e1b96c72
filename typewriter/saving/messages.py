"""The review's own issues, in the user's language."""

from typewriter.languages import say
from typewriter.results import Issue
from typewriter.support.display import visible
from typewriter.values.readings import Suggestion


def issue(
    code: str, path: str, language: str, variant: str = "", /, *suggestions: Suggestion, **blanks: object
) -> Issue:
    """An issue whose message is its code's own, or that of the named variant."""
    message = visible(say(language, "saving", variant or code, **blanks))
    return Issue(code=code, path=path, message=message, suggestions=suggestions)
