"""The save gate. It trusts nothing that came before it, and refuses with every reason at once."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING

from typewriter.catalogue import Catalogue
from typewriter.catalogue.types import Field
from typewriter.documents import NOT_GIVEN, Document, NotGiven, SaveRefused, TooLargeToSave
from typewriter.drafting.span_facts import issue_facts
from typewriter.formats.pointers import pointer
from typewriter.payload.issues import review_issue
from typewriter.results import Draft, Issue
from typewriter.saving.review import Review, review
from typewriter.support.tracing import Facts, note, span

if TYPE_CHECKING:
    from typewriter.master_data.lookup import Lookup


def admit(
    subject: object,
    catalogue: Catalogue,
    *,
    draft: Draft | None = None,
    doc_type: str | None = None,
    locale: str | None = None,
    today: date | None = None,
    digest: str | NotGiven | None = NOT_GIVEN,
    lookups: Sequence["Lookup"] = (),
) -> Document:
    """The document that a draft or a payload amounts to. Raises `SaveRefused` where there is none."""
    with span("gate") as current:
        found = review(
            subject,
            catalogue,
            doc_type=doc_type,
            locale=locale,
            today=today,
            draft=draft,
            lookups=lookups,
            digest=digest,
        )
        # With no digest nobody is known to have seen a preview, so what it would have asked is refused.
        reasons = [*found.refusals, *(found.unseen if digest is NOT_GIVEN else _unbound(digest, found))]
        if current:
            note(current, _gate_facts(found, reasons))
    if reasons or found.doc_type is None:
        too_large = any(reason.code == "too_large" for reason in reasons)
        raise (TooLargeToSave if too_large else SaveRefused)(reasons)
    return Document(
        doc_type=found.doc_type.id,
        payload=found.written,
        digest=found.digest,
        human_only=tuple(_human_only(found.doc_type.fields, "")),
        caveats=tuple(found.caveats),
        language=found.style.language,
        locale=found.style.locale,
    )


def _gate_facts(found: Review, reasons: Sequence[Issue]) -> Facts:
    return {
        "doc_type": found.doc_type.id if found.doc_type else None,
        "status": "admitted" if found.doc_type and not reasons else "refused",
        **issue_facts(reasons or found.caveats),
    }


def _unbound(digest: object, found: Review) -> list[Issue]:
    if not isinstance(digest, str) or not digest.strip():
        return [review_issue("changed", "", found.style.language, "no_digest")]
    return [] if digest == found.digest else [review_issue("changed", "", found.style.language)]


def _human_only(fields: Mapping[str, Field], path: str) -> Iterator[str]:
    for name, member in fields.items():
        if member.human_only:
            yield path + pointer(name)
        else:
            yield from _human_only(member.fields, path + pointer(name))
