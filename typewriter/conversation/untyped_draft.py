"""A follow-up to a draft that has no type yet: it names one, or starts afresh."""

from dataclasses import replace
from typing import NamedTuple

from typewriter.conversation.change_type import with_type
from typewriter.conversation.host_values import draft_with_defaults
from typewriter.conversation.turns import turn_indexes
from typewriter.drafting.calls import Steps
from typewriter.drafting.job import Job
from typewriter.follow_ups.outcome import ParsedFollowUp
from typewriter.follow_ups.requested_type import type_picked
from typewriter.follow_ups.tag_phrases import pieces_of
from typewriter.results import Draft
from typewriter.scope.gate import decline_of

_LONGEST_PICK, _LONGEST_BARE_ANSWER = 60, 2  # tokens


class Start(NamedTuple):
    draft: Draft
    is_whole: bool  # whether the follow-up needs no more reading


def redrafted(job: Job, draft: Draft, parsed: ParsedFollowUp) -> Steps[Draft | None]:
    """A blank draft drafted anew from the follow-up, where that makes more of it than the parser did."""
    given, doc_type = job.evidence, job.setup.catalogue[str(draft.doc_type)]
    alone = given.with_request(given.request, turn_indexes(draft).start)
    fresh = yield from draft_with_defaults(replace(job, evidence=alone, pinned=doc_type), draft.defaults)
    stated = sum(source.origin == "request" for source in fresh.sources.values())
    return fresh if stated > len(parsed.changes) else None


def is_a_first_request(draft: Draft, parsed: ParsedFollowUp) -> bool:
    """Whether a blank draft is given a figure in a sentence, which is more than a bare answer."""
    is_blank = all(source.origin == "host" for source in draft.sources.values())
    said = parsed.text
    is_a_sentence = len(said.tokens) > _LONGEST_BARE_ANSWER and bool(said.mentions)
    return is_blank and is_a_sentence and parsed.doc_type is None and not parsed.enquires


def started(job: Job, draft: Draft) -> Steps[Start]:
    given, catalogue = job.evidence, job.setup.catalogue
    turns = turn_indexes(draft)
    is_short = len(given.request.tokens) <= _LONGEST_PICK
    pieces = pieces_of(given.request, given.language, None, catalogue) if is_short else []
    picked = type_picked(pieces, draft.candidates, catalogue)
    facts = sum(piece.mention is not None or (piece.is_free and piece.is_capitalised) for piece in pieces)
    earlier_facts = sum(len(given.context[at].mentions) for at in turns)
    stands_alone = not is_short or (facts > 1 and (draft.status != "unclassified" or not earlier_facts))
    stands_alone |= draft.decline == "question" and not earlier_facts and facts > 0  # after "hello"
    if picked and not stands_alone and not decline_of(given.request, catalogue, pinned=True):
        typed = yield from with_type(job, draft, catalogue[picked], job.setup.model)
        says_more = any(piece.types for piece in pieces) and any(one.is_free or one.mention for one in pieces)
        return Start(typed if says_more else job.finish(typed), is_whole=not says_more)
    # A turn that was declined or misunderstood lends no facts to a request that has its own.
    alone = replace(job, evidence=given.with_request(given.request, turns.start))
    fresh = yield from draft_with_defaults(alone, draft.defaults)
    if fresh.doc_type and not stands_alone:
        return Start(
            (yield from with_type(job, draft, catalogue[fresh.doc_type], job.setup.model)), is_whole=False
        )
    # The decline of "draft it and post it" has offered just the draft.
    if draft.decline and fresh.status == "unclassified" and any(piece.means("draft") for piece in pieces):
        earlier = given.with_request(given.context[-1], len(given.context) - 1)
        answer = yield from replace(job, evidence=earlier).classify(job.setup.model)
        if answer.doc_type is not None and answer.doc_type in catalogue:
            typed = yield from with_type(job, draft, catalogue[answer.doc_type], job.setup.model)
            return Start(job.finish(typed), is_whole=True)
    if fresh.status in ("unclassified", "declined") and draft.candidates and not stands_alone:
        fresh = job.finish(fresh.model_copy(update={"candidates": draft.candidates}))
    return Start(fresh, is_whole=True)
