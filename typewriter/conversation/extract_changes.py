"""Find what a follow-up asks for: from a model that can tell, or by reading it, with any model's help."""

from dataclasses import replace

from typewriter.drafting.calls import Steps
from typewriter.drafting.job import Job
from typewriter.follow_ups.outcome import ParsedFollowUp
from typewriter.follow_ups.outline import Outline
from typewriter.follow_ups.unplaced import changes_from
from typewriter.models.answers import Revision, likely_wrong
from typewriter.models.protocol import Model, Reviser
from typewriter.payload.quote import Unclear

_MOST_CALLS = 8  # for one follow-up


def revision_by(model: Model, job: Job, outline: Outline, parsed: ParsedFollowUp) -> Steps[Revision]:
    if isinstance(model, Reviser):
        asked = (*outline.missing, *(slot.path for slot in outline.slots if slot in outline.asked))
        document = outline.document
        sources = {cell.path: cell.source for cell in document.leaves() if cell.source}
        return (
            yield from job.revise(
                model, outline.doc_type, document.value, sources, tuple(dict.fromkeys(asked))
            )
        )
    parsed = replace(parsed, changes=list(parsed.changes), added=dict(parsed.added))
    unclear, doubted = list(parsed.unclear), list(parsed.doubts)
    for unplaced in parsed.unplaced[:_MOST_CALLS] if parsed.doc_type is None else ():
        # The model is shown the clause alone, so that it cannot bring back what an earlier turn said.
        clause = job.evidence.with_request(parsed.text.excerpt(*unplaced.span))
        answer = yield from replace(job, evidence=clause, cited=()).extract(model, outline.doc_type)
        found = changes_from(answer.payload, likely_wrong(answer), unplaced, outline, parsed)
        parsed.changes += [change for change, _ in found]
        doubted += [change.path for change, is_doubted in found if is_doubted]
        unclear += [unplaced.otherwise] if unplaced.otherwise and not found else []
    unclear += [Unclear("unknown")] if len(parsed.unplaced) > _MOST_CALLS else []
    return Revision(
        changes=tuple(parsed.changes),
        doc_type=parsed.doc_type,
        unclear=tuple(unclear),
        doubts=tuple(doubted),
    )
