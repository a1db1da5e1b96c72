"""Link a draft to the host's records. Only a `Typewriter` with lookups imports this."""

from collections.abc import Sequence

from typewriter.catalogue.types import DocType
from typewriter.guards import coverage
from typewriter.master_data.linking import Earlier, Linked, link
from typewriter.master_data.lookup import Lookup
from typewriter.results import Draft
from typewriter.support.tracing import traced
from typewriter.text.evidence import Evidence


@traced("lookup")
def with_records(draft: Draft, doc_type: DocType, lookups: Sequence[Lookup], evidence: Evidence) -> Draft:
    """The draft with each of its names looked up."""
    linked = link(lookups, doc_type, draft.payload, draft.sources, draft.issues, evidence, Earlier())
    return as_linked(draft, doc_type, linked)


def as_linked(draft: Draft, doc_type: DocType, linked: Linked) -> Draft:
    """The draft with what linking made of its payload."""
    values = {"payload": linked.payload, "sources": linked.sources, "issues": tuple(linked.issues)}
    return draft.model_copy(update=values | {"missing": coverage.missing(linked.payload, doc_type)})
