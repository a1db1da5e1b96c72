"""The ways in which a draft starts and changes. Each gives a new step, and stores nothing of it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from io import BytesIO

from typewriter import Document, Draft, Issue, Typewriter, read_file

from . import host
from .forms import Control, Texts, changes_in, escaped, form_for, values_of
from .store import Step
from .visits import Visit

COLUMN_GAP = re.compile(r"[\t|]| {2,}")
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
    if (
        doc_type
        or "lines" not in draft.payload
        or host.lists_our_items(visit.plain_writer.catalogue, str(draft.doc_type))
    ):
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
    has_a_table = sum(len(COLUMN_GAP.findall(line.strip())) > 1 for line in said.splitlines()) > 1
    if files or has_a_table:
        answer = drafted_again(visit, step, said, files)
    else:
        answer = visit.writer_of(step).revise(step.draft, said, today=date.today())
        if "\n" in said and answer.status == "drafted" and not is_understood(answer):  # It may be a mail.
            pasted = drafted_again(visit, step, said, files)
            answer = pasted if is_understood(pasted) else answer
    # "Now approve it" is answered in the chat, and the draft stays as it was.
    draft = step.draft if answer.status == "declined" else answer
    return replace(step, draft=draft, chat=[*step.chat, turn(said, files, answer)])


def is_understood(answer: Draft) -> bool:
    is_unclear = any(issue.code == "unclear_follow_up" for issue in answer.issues)
    return answer.status == "drafted" and not is_unclear and (answer.check is None or answer.check.kept)


def drafted_again(visit: Visit, step: Step, said: str, files: Sequence[BytesIO]) -> Draft:
    """A quotation or an invoice is read whole, as a first request is. What it leaves unsaid is kept."""
    old = step.draft
    if old.status == "unclassified":  # Its words still count.
        said = f"{old.text}\n{said}".strip()
    new = started(visit, said, files, old.doc_type or "")
    if not old.doc_type or new.status == "declined":
        return new
    had, has = stated_in(old), stated_in(new)
    fields = {control.path: control for control in controls(visit, old).members}
    replaced = [path for path in had if has.get(path, had[path]) != had[path]]
    # Nothing is kept for another party. An edit confirms a value, so a doubted one is not kept either.
    is_for_another = any(fields[path].schema.get("x-kind") == "name" for path in replaced)
    doubted = {"/".join(one.path.split("/")[:2]) for one in old.issues if one.code in DOUBTS - NAME_DOUBTS}
    kept = {} if is_for_another else {at: had[at] for at in had if at not in has and at not in doubted}
    answer = visit.writer_of(step).edit(new, kept) if kept else new
    message = visit.say("I filled in the form from that text.")
    if lost := [fields[path].label for path in had if path in replaced or path not in has | kept]:
        message += " " + visit.say(
            "This replaced what you had in: {fields}. Back undoes it.", fields=", ".join(lost)
        )
    return answer.model_copy(update={"message": message})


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
