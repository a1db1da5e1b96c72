"""The `Typewriter`: a catalogue and some models, with a method for all that needs them."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, Any

from typewriter.catalogue import Catalogue
from typewriter.company import Company
from typewriter.documents import NOT_GIVEN, Document, NotGiven, SaveRefused
from typewriter.drafting.arguments import evidence_from, requests_from
from typewriter.drafting.assessment import check_of_payload
from typewriter.drafting.batch import failed
from typewriter.drafting.calls import Steps, arun, name_of, run
from typewriter.drafting.job import Job
from typewriter.drafting.pipeline import draft_steps
from typewriter.drafting.settings import setup_from
from typewriter.drafting.span_facts import check_facts, draft_facts, issue_facts
from typewriter.models.builtin.model import Builtin
from typewriter.models.protocol import Judge, Model
from typewriter.payload.numerals import read_draft, written_draft
from typewriter.results import Check, Draft
from typewriter.support.tracing import traced

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from typewriter.master_data.lookup import Lookup
    from typewriter.rendering.previewing import Preview


class Typewriter:
    """Drafts, checks, previews and admits documents. It keeps no state, so threads can share it.

    Args:
        model: Answers first. By default `Builtin`, in process, unless TYPEWRITER_MODEL says otherwise.
        fallback: Redoes a draft that has no type, is empty, or scores under the cutoff.
        judge: A second opinion in the answer check. It can only lower a score.
        catalogue: The document types. By default, the shipped ones.
        cutoff: A draft is kept where both of the check's scores reach this.
        company: Your own firm. It is the letterhead, and is never drafted as the other party.
        lookups: Your own records, which typed names are matched with. No model is shown them.
    """

    def __init__(
        self,
        model: Model | None = None,
        *,
        fallback: Model | None = None,
        judge: Judge | None = None,
        catalogue: Catalogue | None = None,
        cutoff: float = 0.3,
        company: Company | None = None,
        lookups: Iterable["Lookup"] = (),
    ) -> None:
        self._setup = setup_from(model, fallback, judge, catalogue, cutoff, company, lookups)

    @property
    def model(self) -> Model:
        return self._setup.model

    @property
    def fallback(self) -> Model | None:
        return self._setup.fallback

    @property
    def judge(self) -> Judge | None:
        return self._setup.judge

    @property
    def catalogue(self) -> Catalogue:
        return self._setup.catalogue

    @property
    def cutoff(self) -> float:
        return self._setup.cutoff

    @property
    def company(self) -> Company | None:
        return self._setup.company

    @property
    def lookups(self) -> tuple["Lookup", ...]:
        return self._setup.lookups

    @traced("draft", draft_facts)
    def draft(
        self,
        text: str,
        *,
        doc_type: str | None = None,
        locale: str | None = None,
        today: date | None = None,
        context: Iterable[str] = (),
        defaults: Mapping[str, object] | None = None,
        based_on: Document | None = None,
    ) -> Draft:
        """Turn a request into a draft. Any string within the limits gives one: see its `status`.

        Args:
            text: The request, in English or Vietnamese.
            doc_type: The type's id, where you already know it.
            locale: How the writer spells numbers and dates, such as "vi_VN".
            today: The day that "tomorrow" and dates without a year count from. By default, this machine's.
            context: Earlier texts that may hold facts, oldest first. The request outranks them.
            defaults: Your own values, by field name, for those that the request leaves unstated.
            based_on: A saved document to start from. The request then says what differs, or another type.

        Raises:
            InputTooLarge, UnknownLocale, UnknownDocType: For an argument that cannot be used.
            ModelError: Where the first model gave no usable answer.
        """
        job = self._job(text, doc_type, locale, today, context)
        return run(_written(_opening(job, defaults, based_on), self.catalogue))

    @traced("draft", draft_facts)
    async def adraft(
        self,
        text: str,
        *,
        doc_type: str | None = None,
        locale: str | None = None,
        today: date | None = None,
        context: Iterable[str] = (),
        defaults: Mapping[str, object] | None = None,
        based_on: Document | None = None,
    ) -> Draft:
        """`draft`, for asyncio. The event loop stays free while it works."""
        from asyncio import to_thread

        job = await to_thread(self._job, text, doc_type, locale, today, context)
        return await arun(_written(_opening(job, defaults, based_on), self.catalogue))

    def draft_many(
        self,
        texts: Iterable[str],
        executor: "Executor | None" = None,
        *,
        doc_type: str | None = None,
        locale: str | None = None,
        today: date | None = None,
        context: Iterable[str] = (),
        defaults: Mapping[str, object] | None = None,
        based_on: Document | None = None,
        pending_chunks: int = 32,
    ) -> Iterator[Draft]:
        """A draft for each request, in their order. One that cannot be drafted has the status "failed".

        `texts` is read as the drafts are taken. The executor, which stays yours to shut down, holds up to
        `pending_chunks` chunks of at most 32 requests. The other arguments are `draft`'s, for every request.
        """
        from typewriter.drafting.batch import in_order

        if pending_chunks < 1:
            raise ValueError(f"pending_chunks must be at least 1, not {pending_chunks}.")
        # Checked now, so that a bad argument raises once and does not fail every request.
        shared = self._job("", doc_type, locale, today, context).evidence
        if based_on is not None:
            from typewriter.conversation.based_on import saved_values

            saved_values(based_on, self.catalogue, shared)
        work = partial(
            draft_or_failure,
            self,
            doc_type=doc_type,
            locale=locale,
            today=shared.today,
            context=shared.context_strings,
            defaults=None if defaults is None else _checked(defaults),
            based_on=based_on,
        )
        return in_order(work, requests_from(texts), executor, pending_chunks)

    @traced("revise", draft_facts)
    def revise(self, draft: Draft, text: str, *, today: date | None = None) -> Draft:
        """A new draft with what a follow-up names changed, and nothing else. Its message says what that was.

        Args:
            draft: The conversation so far.
            text: The follow-up, in English or Vietnamese.
            today: The day of the follow-up, if that is no longer the draft's.

        Raises:
            InputTooLarge: Where the follow-up, or the conversation, is past a limit.
            ModelError: Where the first model gave no usable answer.
        """
        from typewriter.conversation.revise import revise_steps

        return run(_written(revise_steps(self._setup, self._read(draft), text, today), self.catalogue))

    @traced("revise", draft_facts)
    async def arevise(self, draft: Draft, text: str, *, today: date | None = None) -> Draft:
        """`revise`, for asyncio. The event loop stays free while it works."""
        from typewriter.conversation.revise import revise_steps

        return await arun(_written(revise_steps(self._setup, self._read(draft), text, today), self.catalogue))

    @traced("edit", draft_facts)
    def edit(self, draft: Draft, changes: Mapping[str, object]) -> Draft:
        """A new draft with a person's changes, each under its JSON Pointer into `draft`.

        None clears a field or removes a row, "/lines/-" adds a row, and "/doc_type" changes the type.

        Raises:
            TypewriterError: For a path that is undeclared or human-only, or a value of the wrong shape.
        """
        from typewriter.conversation.edit import edit_steps

        return run(_written(edit_steps(self._setup, self._read(draft), changes), self.catalogue))

    @traced("check_draft", check_facts)
    def check_draft(
        self,
        text: str,
        payload: Mapping[str, object],
        doc_type: str,
        *,
        locale: str | None = None,
        today: date | None = None,
        context: Iterable[str] = (),
    ) -> Check:
        """The answer check on any payload: does the evidence back it, and did every stated fact arrive?"""
        job = self._job(text, None, locale, today, context)
        return run(check_of_payload(job, self.catalogue[doc_type], payload))

    @traced("preview", lambda shown: issue_facts(shown.issues))
    def preview(
        self,
        subject: Draft | Document | Mapping[str, object],
        /,
        *,
        draft: Draft | None = None,
        doc_type: str | None = None,
        locale: str | None = None,
        today: date | None = None,
        signed: Mapping[str, object] | None = None,
        number: str | int | None = None,
        dated: date | None = None,
        template: str | None = None,
    ) -> "Preview":
        """Show a draft, a payload of `doc_type` or a saved document. It shows every fault, and refuses none.

        With `draft`, the payload is a form that was filled from it. The type, locale and day are then the
        draft's, and each value that the person left alone keeps its source and its doubts.

        A saved document is drawn as it is issued, and only it takes these:

        Args:
            signed: The values of its human-only fields.
            number: The number that your application gave it.
            dated: Its date, where it states none.
            template: The text of your own Jinja template, for `.html`.
        """
        from typewriter.rendering.previewing import preview_of  # Drafting does without its templates.

        return preview_of(
            subject,
            self.catalogue,
            self.company,
            draft=draft,
            doc_type=doc_type,
            locale=locale,
            today=today,
            signed=signed,
            number=number,
            dated=dated,
            template=template,
            lookups=self.lookups,
        )

    def validate_for_save(
        self,
        subject: Draft | Mapping[str, object],
        /,
        *,
        draft: Draft | None = None,
        doc_type: str | None = None,
        locale: str | None = None,
        today: date | None = None,
        digest: str | NotGiven | None = NOT_GIVEN,
    ) -> Document:
        """The document that a draft, or a payload of `doc_type`, may be saved as.

        With the `digest` of the preview that a person saw, anything but those very values is refused, and
        open doubts are kept in the document's `caveats`. Without one, they are refused. `draft` is as in
        `preview`.

        Raises:
            SaveRefused: With every reason in its `issues`.
        """
        from typewriter.saving.gate import admit

        return admit(
            subject,
            self.catalogue,
            draft=draft,
            doc_type=doc_type,
            locale=locale,
            today=today,
            digest=digest,
            lookups=self.lookups,
        )

    @traced("warm_up")
    def warm_up(self) -> None:
        """Load now what first calls would load. Call it before starting threads in a process that forks.

        It drafts a few of the catalogue's examples with `Builtin`, and asks no other model and no lookup.
        """
        from typewriter.drafting.warming import import_everything, samples

        import_everything(self._setup)
        writer = Typewriter(Builtin(), catalogue=self.catalogue, company=self.company)
        for type_id, text, locale in samples(self.catalogue):
            writer.draft(text, locale=locale)
            made = writer.revise(writer.draft("", doc_type=type_id, context=[text], locale=locale), text)
            with suppress(SaveRefused):
                writer.preview(writer.validate_for_save(made, digest=writer.preview(made).digest))

    def __repr__(self) -> str:
        roles = {"model": self.model, "fallback": self.fallback, "judge": self.judge}
        models = ", ".join(f"{role} {name_of(model)!r}" for role, model in roles.items() if model is not None)
        return f"<Typewriter with {models} and {self.catalogue!r}>"

    def _read(self, draft: Draft) -> Draft:
        return read_draft(draft, self.catalogue) if isinstance(draft, Draft) else draft

    def _job(
        self, text: str, doc_type: str | None, locale: str | None, today: date | None, context: Iterable[str]
    ) -> Job:
        evidence = evidence_from(text, context=context, today=today, locale=locale)
        return Job(self._setup, evidence, None if doc_type is None else self.catalogue[doc_type])


def _written(steps: Steps[Draft], catalogue: Catalogue) -> Steps[Draft]:
    return written_draft((yield from steps), catalogue)


def _opening(job: Job, defaults: Mapping[str, object] | None, based_on: Document | None) -> Steps[Draft]:
    if based_on is not None:
        from typewriter.conversation.based_on import draft_based_on

        return draft_based_on(job, based_on, _checked({} if defaults is None else defaults))
    if defaults is None:
        return draft_steps(job)
    from typewriter.conversation.host_values import draft_with_defaults  # A plain draft does without it.

    return draft_with_defaults(job, _checked(defaults))


def _checked(defaults: Mapping[str, object]) -> dict[str, Any]:
    from typewriter.conversation.host_values import defaults_from

    return defaults_from(defaults)


def draft_or_failure(writer: Typewriter, text: str, *, today: date, **options: Any) -> Draft:
    try:
        return writer.draft(text, today=today, **options)
    except Exception as error:
        return failed(text, error, today, options.get("locale"))


def with_company(writer: Typewriter, company: Company) -> Typewriter:
    """A copy of a `Typewriter` that drafts for another firm."""
    other = copy(writer)
    other._setup = writer._setup._replace(company=company)
    return other
