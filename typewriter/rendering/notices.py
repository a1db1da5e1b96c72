"""The issues, as the list at the top of a preview."""

from collections.abc import Sequence

from typewriter.formats.pointers import TYPE_PATH
from typewriter.languages import say
from typewriter.payload.cells import cell_at
from typewriter.payload.issues import with_working
from typewriter.results import Issue
from typewriter.saving.review import Review

_MOST_NOTICES = 30  # Each value is still marked where it stands, and `issues` holds them all.


def notices_of(issues: Sequence[Issue], found: Review) -> list[str]:
    notices = list(dict.fromkeys(_notice(issue, found) for issue in issues))
    if len(notices) <= _MOST_NOTICES:
        return notices
    # What concerns the whole document has no cell to be marked in, so it is never among those cut.
    general = {_notice(issue, found) for issue in issues if issue.path in ("", TYPE_PATH)}
    notices.sort(key=lambda notice: notice not in general)
    more = say(
        found.style.language, "preview", "more", count=found.style.number(len(notices) - _MOST_NOTICES)
    )
    return [*notices[:_MOST_NOTICES], more]


def _notice(issue: Issue, found: Review) -> str:
    language, message = found.style.language, issue.message
    if issue.code == "undeclared":  # Not even its name is drawn: a key can say anything.
        return say(language, "preview", "undeclared")
    place = found.doc_type and cell_at(issue.path, found.doc_type, found.payload)
    if place and place.row_number:
        message = say(language, "preview", "notice_in_row", row=place.row_number, message=message)
    if issue.suggestions and issue.code not in ("mismatch", "uncertain_type"):  # Those name theirs already.
        labels = " · ".join(map(with_working, issue.suggestions))
        message += " " + say(language, "preview", "suggested", values=labels)
    return message
