"""Tell by rule that a table's prices have their tax in them."""

from collections.abc import Iterator, Sequence

from typewriter.catalogue.types import Kind
from typewriter.guards.ledger.account import senses_of
from typewriter.languages import vocabulary
from typewriter.models.builtin.beam import UNSURE, Tag
from typewriter.models.builtin.sentence import Sentence
from typewriter.text.token_features import GRAMMAR
from typewriter.values.mention import Span

_REACH = 5  # tokens
_LINKS = ("<percent>", "ARTICLE", "COPULA", "PREPOSITION", ".")


def tax_included(slot: int, tags: Sequence[Tag], sentence: Sentence) -> Tag | None:
    """The words that say so. It is unsure where they stand with only some rows, or with an early one."""
    slots, text = sentence.slots.all, sentence.text
    sums = [tag for tag in tags if slots[tag.slot].field.kind is Kind.MONEY]
    prices = [tag.start for tag in sums if "price" in slots[tag.slot].field.roles]
    cued = [(start, end) for owner, start, end in sentence.choices if owner == slot]
    said = []
    for start, end in [*cued, *_spelt_out(sentence)]:
        near = [tag for tag in sums if tag.start in text.clause_at(start)]
        subject = min(near, key=lambda tag: (tag.start > start, abs(tag.start - start)), default=None)
        is_of_prices = subject is None or not {"total", "charge"}.intersection(
            slots[subject.slot].field.roles
        )
        if is_of_prices and not text.is_negated(start) and not _asks_to_add(sentence, start):
            said.append((start, end))
    if not said:
        return None
    is_for_all = len(prices) < 2 or max(said)[0] > prices[-1] or min(said)[0] < prices[0]
    return Tag(*said[0], slot, 1.0 if is_for_all else UNSURE)


def _spelt_out(sentence: Sentence) -> Iterator[Span]:
    """Each word for "included" with a tax's name, where a rate or a link parts them: "incl. 10% VAT"."""
    senses, size = senses_of(sentence.text), len(sentence.words)
    included = {at for at, own in senses.items() if "included" in own}
    for tax in (at for at, own in senses.items() if "tax" in own) if included else ():
        for step in (-1, 1):
            onward = range(tax + step, min(max(tax + _REACH * step, -1), size), step)
            at = next((at for at in onward if at in included or not _is_a_link(sentence, at, included)), None)
            if at is None or at not in included:
                continue
            edge = at
            while edge + step in included:
                edge += step
            # After the tax, it may only bring in a list or a sum: "VAT 8% including 5 desks".
            if step < 0 or not (
                {*sentence.words[edge + 1 : edge + 2]} & {":", "<small>", "<money>", "<grouped>"}
            ):
                yield min(tax, edge), max(tax, edge) + 1


def _is_a_link(sentence: Sentence, at: int, included: set[int]) -> bool:
    return sentence.classes[at] in _LINKS and (sentence.words[at] != "." or at - 1 in included)


def _asks_to_add(sentence: Sentence, at: int) -> bool:
    has_no_subject = at == sentence.text.clause_at(at).start or sentence.classes[at - 1] in (
        *GRAMMAR,
        "COURTESY",
    )
    return has_no_subject and sentence.words[at] in vocabulary("terms").listed("requests")
