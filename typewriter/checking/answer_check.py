"""Score a payload twice: is what it says backed by the evidence, and does it say all that it should?"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from typewriter.catalogue import Catalogue
from typewriter.catalogue.types import DocType
from typewriter.checking.annotated_text import AnnotatedText, annotate
from typewriter.checking.doc_type import wrong_type
from typewriter.checking.e_invoices import misplaced_elements
from typewriter.checking.invention import retractions, second_thoughts, trace
from typewriter.checking.leftovers import Leftovers, spare_figures, spare_words, vacancies
from typewriter.checking.objections import DOUBTFUL, SLIGHT, WEAK, Objection, at_risk, tally
from typewriter.checking.roles import contradictions
from typewriter.checking.rows import muddled_rows
from typewriter.formats.pointers import TYPE_PATH
from typewriter.guards.cross_checks import mismatches
from typewriter.models.answers import Verdict
from typewriter.payload.cells import Cell
from typewriter.payload.quote import Doubt
from typewriter.results import Source
from typewriter.support.tracing import traced
from typewriter.text.evidence import Evidence


@dataclass(frozen=True, slots=True, kw_only=True)
class Findings(Verdict):
    objections: tuple[Objection, ...] = ()


@traced("check")
def assess(
    payload: Mapping[str, Any],
    doc_type: DocType,
    evidence: Evidence,
    catalogue: Catalogue,
    *,
    sources: Mapping[str, Source] | None = None,
    pinned: bool = False,
    doubts: Iterable[str] = (),
    risks: Iterable[Doubt] = (),
) -> Findings:
    """The two scores of a payload, with the paths that lowered each.

    With `sources`, the payload has passed the guards. `doubts` are the paths that a model or the ledger
    doubts outright, and `risks` the model's doubts that have a chance.
    """
    untraced: list[Objection] = []
    if sources is None:
        guarded, untraced = trace(payload, doc_type, evidence)
        payload, sources, doubts = guarded.payload, guarded.sources, [*doubts, *guarded.doubted]
    document = Cell.document(doc_type, payload, sources)
    leaves = list(chain.from_iterable(document.leaves_by_record()))
    texts = annotate(evidence, doc_type, leaves)
    unsupported = [
        *untraced,
        *(() if pinned else wrong_type(texts[0], doc_type, catalogue)),
        *retractions(texts),
        *second_thoughts(texts[0]),
        *contradictions(texts),
        *misplaced_elements(leaves, doc_type, evidence),
        *chain.from_iterable(map(muddled_rows, texts)),
        # People do state totals that are off, and the save gate tells them so.
        *(Objection(issue.path, WEAK) for issue in mismatches(payload, doc_type)[:1]),
    ]
    lacking = list(_leftovers(texts, document))
    if any(text.layout or text.e_invoices for text in evidence.texts):
        from typewriter.checking.pasted import unread  # A sentence alone does without it.

        lacking += unread(document, leaves, evidence)
    filled = {TYPE_PATH, *(cell.path for cell in leaves)}
    for path in doubts:
        (unsupported if path in filled else lacking).append(Objection(path, DOUBTFUL))
    for doubt in risks:
        if (cell := document.at(doubt.path)) and (objection := at_risk(doubt, cell)).weight >= SLIGHT:
            (unsupported if doubt.path in filled else lacking).append(objection)

    claims_supported, unsupported_paths = tally(unsupported)
    answers_task, lacking_paths = tally(lacking)
    if claims_supported <= 1 - DOUBTFUL:
        # A wrong value leaves the right one over, and that is the same fault, not a worse one.
        answers_task = max(answers_task, min(claims_supported + 0.05, 1 - DOUBTFUL))
    return Findings(
        claims_supported=claims_supported,
        answers_task=answers_task,
        unsupported=unsupported_paths,
        lacking=lacking_paths,
        objections=(*unsupported, *lacking),
    )


def _leftovers(texts: Sequence[AnnotatedText], document: Cell) -> Iterator[Objection]:
    room, payload = list(vacancies(document)), document.value
    for annotated in texts:
        is_background = annotated.index is not None and not annotated.values and bool(payload)
        left = Leftovers(annotated, room, is_background=is_background)
        for objection in (*spare_figures(left), *spare_words(left)):
            # Any sign of a fact is enough against a payload that has none.
            yield objection if payload else objection._replace(weight=max(objection.weight, DOUBTFUL))
