"""When the fallback model is asked, what it is told, and whose draft wins."""

from typewriter.formats.pointers import TYPE_PATH
from typewriter.models.protocol import Redo
from typewriter.results import Draft


def reason_to_redo(draft: Draft) -> Redo | None:
    check = draft.check
    if check is None:
        return Redo(shortfall="coverage", paths=(TYPE_PATH,))
    if check.shortfall == "facts":
        return Redo(shortfall="facts", paths=check.unsupported, doc_type=draft.doc_type)
    if check.shortfall or draft.status == "empty":
        return Redo(shortfall="coverage", paths=check.lacking or draft.missing, doc_type=draft.doc_type)
    # Another reading may mend an expression. Only a person can choose between two stated values.
    if paths := tuple(issue.path for issue in draft.issues if issue.code == "qualified"):
        return Redo(shortfall="facts", paths=paths, doc_type=draft.doc_type)
    return None


def better(first: Draft, second: Draft) -> Draft:
    """The one that scores higher; the first, on a tie."""
    return max(first, second, key=_standing)


def _standing(draft: Draft) -> tuple[bool, float]:
    if draft.check is None:
        return False, 0
    # An empty draft claims nothing, and so can score full marks. One that is filled and kept beats it.
    filled_and_kept = draft.status == "drafted" and draft.check.kept
    return filled_and_kept, min(draft.check.claims_supported, draft.check.answers_task)
