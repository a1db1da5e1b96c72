"""How a draft holds its conversation: the latest turn is `text`, and the earlier ones end `context`."""

from dataclasses import replace
from datetime import date

from typewriter.catalogue import Catalogue
from typewriter.drafting.arguments import BadArgument, evidence_from
from typewriter.drafting.messages import message_language
from typewriter.errors import SchemaError
from typewriter.guards.chain import guard
from typewriter.languages import DEFAULT_LANGUAGE
from typewriter.results import Draft, Source
from typewriter.text.evidence import Evidence


def a_draft(given: object, catalogue: Catalogue) -> Draft:
    if not isinstance(given, Draft):
        hint = " Restore it with Draft.from_json." if isinstance(given, str | bytes) else ""
        raise BadArgument(f"The first argument must be a Draft, not {type(given).__name__}.{hint}")
    if given.doc_type is not None:
        evidence = Evidence.of("", (), given.today, None, DEFAULT_LANGUAGE)
        strays = guard(given.payload, catalogue[given.doc_type], evidence, sources={}, changed=()).dropped
        if strays:
            raise SchemaError(
                f"This catalogue's {given.doc_type} has no place for the draft's {strays[0].path!a}."
            )
    return given


def evidence_of(draft: Draft) -> Evidence:
    given = evidence_from(draft.text, context=draft.context, today=draft.today, locale=draft.locale)
    return replace(given, language=message_language(draft))


def next_evidence(draft: Draft, text: str, today: date | None) -> Evidence:
    context = (*draft.context, draft.text)
    return evidence_from(text, context=context, today=today or draft.today, locale=draft.locale)


def one_turn_on(draft: Draft) -> Draft:
    """The draft, with its sources pointing to where its request stands once another turn has come."""
    index = len(draft.context)
    sources = {path: in_context(source, index) for path, source in draft.sources.items()}
    unplaced = tuple(in_context(source, index) for source in draft.unplaced)
    return draft.model_copy(update={"sources": sources, "unplaced": unplaced})


def in_context(source: Source, index: int) -> Source:
    if source.origin != "request":
        return source
    return source.model_copy(update={"origin": "context", "index": index})


def turn_indexes(draft: Draft) -> range:
    """Where the draft's turns stand in the next turn's `context`."""
    return range(max(len(draft.context) + 1 - draft.turn, 0), len(draft.context) + 1)
