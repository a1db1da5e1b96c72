"""The ways in which a draft starts and changes. Nothing here is stored."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from io import BytesIO

from typewriter import Document, Draft, Issue, Typewriter, read_file

from . import host
from .forms import Control, Texts, changes_in, escaped, form_for, row_of, values_of
from .store import Step
from .visits import Visit

COLUMN_GAP = re.compile(r"\|| {2,}")
NAME_DOUBTS = {"ambiguous_match", "no_match"}
DOUBTS = {"uncertain_value", "unplaced", "conflict", "several_documents", "check_failed", *NAME_DOUBTS}


def started(
    visit: Visit,
    said: str,
    files: Sequence[BytesIO] = (),
    doc_type: str = "",
    based_on: Document | None = None,
) -> Draft:
    context = [read_file(file) for file in files]

    def draft_with(writer: Typewriter) -> Draft:
        return writer.draft(
            said,
            context=context,
            doc_type=doc_type or None,
            based_on=based_on,
            locale=visit.user.locale,
            defaults=host.defaults_for(visit.user),
        )

    draft = draft_with(visit.writer(doc_type))
    is_lookup_right = not draft.doc_type or host.lists_our_items(visit.plain_writer.catalogue, draft.doc_type)
    if doc_type or is_lookup_right or "lines" not in draft.payload:
        return draft
    return draft_with(visit.writer(draft.doc_type))  # Its rows should not have been matched with our items.


def edited(visit: Visit, step: Step, form: Texts) -> Step:
    """With the form's changes. They go in as strings: Typewriter alone reads numbers and dates."""
    accepted = accepted_in(form)
    # An accepted suggestion counts as a change even where it confirms what the input already held.
    shown = texts_of(visit, step.draft) | dict.fromkeys(accepted, "")
    posted = controls(visit, step.draft, {**form, **accepted})
    changes = changes_in(posted, shown, removed=form.get("remove", ""))
    return replace(step, draft=visit.writer_of(step).edit(step.draft, changes)) if changes else step


def retyped(visit: Visit, step: Step, doc_type: str) -> Step:
    answer = visit.writer(doc_type, step.one_offs).edit(step.draft, {"/doc_type": doc_type})
    return replace(step, draft=answer, chat=[*step.chat, (visit.type_label(doc_type), answer.message)])


def answered(visit: Visit, step: Step, said: str, files: Sequence[BytesIO]) -> Step:
    """With a message from the chat: a follow-up, or else a text to draft from, attached or pasted."""
    old = step.draft
    if files or sum(map(has_columns, said.splitlines())) > 1:
        request = f"{old.text}\n{said}".strip() if old.status == "unclassified" else said
        answer = laid_over(visit, step, started(visit, request, files, old.doc_type or ""))
    else:
        answer = visit.writer_of(step).revise(old, said, today=date.today())
        if "\n" in said and old.doc_type and answer.status == "drafted":
            # Text copied from a PDF has no columns. It shows by giving more figures, in whole rows.
            new = started(visit, said, (), old.doc_type)
            if figures_taken(new) > figures_taken(answer) and not any(map(row_of, new.missing)):
                answer = laid_over(visit, step, new)
    # "Now approve it" is answered in the chat, and the draft stays as it was.
    draft = old if answer.status == "declined" else answer
    return replace(step, draft=draft, chat=[*step.chat, turn(said, files, answer)])


def has_columns(line: str) -> bool:
    return "\t" in line.strip() or len(COLUMN_GAP.findall(line.strip())) > 1


def figures_taken(draft: Draft) -> int:
    """How many of its values are figures from its latest message."""
    quotes = (source.quote or "" for source in draft.sources.values() if source.origin == "request")
    return sum(any(map(str.isdigit, quote)) for quote in quotes)


def laid_over(visit: Visit, step: Step, new: Draft) -> Draft:
    """The draft of a quotation or an invoice, with what it leaves unsaid kept from the draft so far."""
    old = step.draft
    if not old.doc_type or new.status == "declined":
        return new
    if new.status != "drafted":
        return old.model_copy(update={"message": visit.say("I found nothing in it, and changed nothing.")})
    had, has = stated_in(old), stated_in(new)
    fields = {control.path: control for control in controls(visit, old).members}
    differing = {path for path, value in values_of(old.payload).items() if has.get(path, value) != value}
    # Nothing is kept for another party, or in another currency.
    is_for_another = any(fields[path].schema.get("x-kind") in ("name", "currency") for path in differing)
    unsaid = set() if is_for_another else had.keys() - has.keys() - doubted_in(old)
    kept = {path: had[path] for path in had if path in unsaid}
    message = visit.say("I filled in the form from that text.")
    if lost := ", ".join(fields[path].label for path in had if had[path] != (has | kept).get(path)):
        message += " " + visit.say("This replaced what you had in: {fields}. Back undoes it.", fields=lost)
    answer = visit.writer_of(step).edit(new, kept) if kept else new
    return answer.model_copy(update={"message": message})


def doubted_in(draft: Draft) -> set[str]:
    """The fields and tables that an edit would confirm unseen. A name is asked about again in any case."""
    paths = [one.path for one in draft.issues if one.code in DOUBTS - NAME_DOUBTS]
    paths += draft.check.unsupported if draft.check and not draft.check.kept else ()
    return {"/".join(path.split("/")[:2]) for path in paths}


def stated_in(draft: Draft) -> dict[str, object]:
    """Its fields and tables by path, without those that we filled in."""
    ours = {path for path, source in draft.sources.items() if source.origin == "host"}
    return {path: value for name, value in draft.payload.items() if (path := f"/{escaped(name)}") not in ours}


def turn(said: str, files: Sequence[BytesIO], answer: Draft) -> tuple[str, str]:
    """What the chat shows: the message with its files' names, and the reply with any unread page."""
    names = [f"[{file.name}]" for file in files]
    lines = "\n".join(answer.context if files else ()).splitlines()
    unread = [line for line in lines if line.startswith("[Not read")]
    return "\n".join([said, *names]).strip(), "\n".join([answer.message, *unread])


def confirmed(visit: Visit, step: Step, doubts: Sequence[Issue]) -> Step:
    """Without these doubts, since the author says that the values are right. The approver is told of each."""
    values, draft = values_of(step.draft.payload), step.draft
    names = [str(values[one.path]) for one in doubts if one.code in NAME_DOUBTS and one.path in values]
    step = replace(step, one_offs=list(dict.fromkeys([*step.one_offs, *names])))
    # To set a value to itself confirms it. A doubt about a table or the whole has no one value to set.
    same = {one.path: values[one.path] for one in doubts if one.path in values}
    draft = draft.model_copy(update={"issues": tuple(one for one in draft.issues if one not in doubts)})
    if any(one.code == "check_failed" for one in doubts):
        draft = draft.model_copy(update={"check": None})
    draft = visit.writer_of(step).edit(draft, same)
    return replace(step, draft=draft, confirmed=[*step.confirmed, *map(visit.with_row, doubts)])


def confirmable(visit: Visit, step: Step, issues: Sequence[Issue]) -> list[Issue]:
    """The doubts that an author's word would settle. An account that differs from its record is not one."""
    if not (doubts := [one for one in issues if one.code in DOUBTS]):
        return []
    trial = confirmed(visit, step, doubts)
    left = visit.writer_of(trial).preview(trial.draft).issues
    standing = {one.path for one in left if one in doubts or one not in issues}
    return [one for one in doubts if one.path not in standing]


def controls(visit: Visit, draft: Draft, typed: Texts | None = None, new_row: str = "") -> Control:
    """The draft's form, with what was typed over it. Figures are grouped as the draft's locale reads them."""
    schema = visit.plain_writer.catalogue[draft.doc_type].json_schema if draft.doc_type else {}
    values = {**values_of(draft.payload), **(typed or {})}
    return form_for(schema, values, visit.user.language, draft.locale or visit.user.locale, new_row)


def texts_of(visit: Visit, draft: Draft) -> dict[str, str]:
    return {control.path: control.text for control in controls(visit, draft).walk() if control.text}


def accepted_in(form: Texts) -> dict[str, str]:
    """A suggestion's button is named "accept:" and its field's path."""
    return {name.removeprefix("accept:"): text for name, text in form.items() if name.startswith("accept:")}


def changed_in(visit: Visit, draft: Draft, form: Texts) -> dict[str, str]:
    """What was posted, without the inputs that still hold what the page put there."""
    shown = texts_of(visit, draft)
    return {name: text for name, text in form.items() if name[:1] != "/" or text != shown.get(name, "")}
