"""What a span says of each result. None of it comes from a user's text."""

from collections.abc import Iterable

from typewriter.results import Check, Draft, Issue
from typewriter.support.tracing import Facts


def draft_facts(draft: Draft) -> Facts:
    return {
        "doc_type": draft.doc_type,
        "status": draft.status,
        "decline": draft.decline,
        "turn": draft.turn,
        "model": draft.model,
        "redone": draft.redone,
        "calls": draft.usage.calls,
        "input_tokens": draft.usage.input_tokens,
        "output_tokens": draft.usage.output_tokens,
        **issue_facts(draft.issues),
        **(check_facts(draft.check) if draft.check else {}),
    }


def check_facts(check: Check) -> Facts:
    return {"kept": check.kept, "shortfall": check.shortfall}


def issue_facts(issues: Iterable[Issue]) -> Facts:
    return {"issue_codes": sorted({issue.code for issue in issues})}
