"""Read a sum that is worked out: a part, a deduction or an addition, a count times a rate, a tax."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from itertools import takewhile
from operator import add, mul

from typewriter.catalogue.cue_index import cue_index
from typewriter.catalogue.types import Kind
from typewriter.guards.ledger.account import MEASURES, Account, Figure, fraction_in
from typewriter.guards.ledger.sizes import size_of
from typewriter.guards.ledger.working import WHOLE, Term
from typewriter.kinds import MONEY
from typewriter.kinds.money import period_of
from typewriter.payload.cells import Cell
from typewriter.values.numbers.price_basis import basis_of
from typewriter.values.units import same_unit

_REACH = 30  # tokens on each side of the figure
_NEAR = 6
_MOST_COUNTS = 3
_LARGEST_COUNT = 100
_NO_NOUNS = ("PREPOSITION", "CONJUNCTION", "COURTESY", "Xx")
_FRACTION = re.compile(r"[1-4]/[2-8]")
_TIMES = ("<date>", "<period>", *MEASURES)


def check_sum(account: Account, cell: Cell, figure: Figure, stated: Term, *, is_first_turn: bool) -> bool:
    """Keep the cell as typed where its figure is part of an expression. Gives whether it is."""
    expression = _Expression(account, cell, figure, is_first_turn=is_first_turn)
    results = expression.read()
    if not expression.tokens or any(result.value == stated.value for result in results):
        return False
    # The model may have taken the wrong one of the amounts: "balance $900 after a credit of $80".
    others = [one.term for one in account.free(Kind.MONEY, dict.fromkeys(expression.tokens)) if one.term]
    account.keep_as_typed(cell, "qualified", expression.tokens, [*results, stated, *others])
    return True


def take_up_a_missed_sum(account: Account) -> Cell | None:
    """The document's amount, now kept as typed, where the model left it empty and the text works one out."""
    cell = main_amount(account.document)
    if (
        cell is None
        or cell.value is not None
        or not (amounts := account.free(Kind.MONEY, range(account.size)))
    ):
        return None
    figure = amounts[0]
    account.places[cell] = range(figure.at, figure.at + 1)
    if figure.term and check_sum(account, cell, figure, figure.term, is_first_turn=True):
        return cell
    del account.places[cell]
    return None


def main_amount(document: Cell) -> Cell | None:
    amounts = (member for member in document.of_kind(Kind.MONEY) if member.draftable and not member.as_typed)
    return next((document.to(member.name) for member in amounts if "main" in member.roles), None)


def guesses(account: Account, figure: Figure, stated: Term) -> Iterator[Term]:
    """What a doubted sum would be if a share or a count nearby bore on it, in words that no rule knows."""
    around = surroundings(account, figure)
    shares = filter(None, (fraction_in(account.senses[at]) for at in around if at in account.senses))
    yield from map(stated.share, dict.fromkeys(shares))
    for count in account.free(Kind.QUANTITY, around):
        if count.term and 1 < count.term.value < _LARGEST_COUNT:
            yield from (count.term * stated, stated / count.term)


def surroundings(account: Account, figure: Figure) -> range:
    """The tokens around a figure, short of the clauses of the amounts that other cells hold."""
    text, at = account.text, figure.at
    start, stop, own = max(at - _REACH, 0), min(at + _REACH, account.size), text.clause_at(at)
    for other in filter(None, map(account.figures.get, range(start, stop))):
        if other is not figure and other.is_held and other.kind is Kind.MONEY:
            clause = range(other.at, other.at + 1) if other.at in own else text.clause_at(other.at)
            start, stop = (
                (max(start, clause.stop), stop) if other.at < at else (start, min(stop, clause.start))
            )
    return range(start, stop)


def tax_words(account: Account, among: range) -> tuple[int, int, bool] | None:
    """Where a tax is named, where the word is that puts it in or out of a figure, and whether it is in."""
    for at in (at for at in among if account.means(at, "tax") and not _is_a_title(account, at)):
        near = sorted([*_beside(account, at, -1), *_beside(account, at, 1)], key=lambda one: abs(one - at))
        if (word := account.find(near, "included", "excluded", "before", "plus")) is not None:
            return at, word, account.means(word, "included") and not account.text.is_negated(word)
    return None


def _is_a_title(account: Account, at: int) -> bool:
    """Whether a word is in the document's own name, as the "VAT" of "VAT invoice" is."""
    return any(
        start <= at < end for start, end, _ in account.text.find_longest(cue_index(account.doc_type).names)
    )


def _beside(account: Account, at: int, step: int) -> list[int]:
    """A few tokens on one side, in the same clause. The stop of "incl." ends none."""
    places = range(at + step, min(max(at + 6 * step, -1), account.size), step)
    return list(
        takewhile(
            lambda one: (
                not account.text.clause_ends[one] or (account.word(one) == "." and one - 1 in account.senses)
            ),
            places,
        )
    )


class _Expression:
    """The arithmetic around one cell's figure. `tokens` are those that it has made use of."""

    def __init__(self, account: Account, cell: Cell, figure: Figure, *, is_first_turn: bool) -> None:
        self._is_first_turn = is_first_turn
        self._account, self._cell, self._figure = account, cell, figure
        self._around = surroundings(account, figure)
        clause = account.text.clause_at(figure.at)
        # In a table, what stands in another clause bears on the total, and not on this row.
        self._own = [at for at in self._around if at in clause] if cell.row else self._around
        self.tokens: list[int] = []

    def read(self) -> list[Term]:
        """What it may come to, the likeliest first. There may be no answer: "$1,200 + VAT"."""
        amounts = sorted([self._figure, *self._account.free(Kind.MONEY, self._own)], key=lambda one: one.at)
        signs = {one: self._sign(one, is_first=one is amounts[0]) for one in amounts}
        bases = [one for one in amounts if not signs[one]]
        if not bases and self._is_first_turn and signs[self._figure] < 0:
            return self._taken_off()
        if not bases or (len(bases) > 1 and self._figure not in bases):
            return []
        base = self._figure if self._figure in bases else bases[0]
        totals = [self._part_of(total, base) for total in self._products(base)]
        signed, rates = list(filter(signs.get, amounts)), self._signed_rates(base)
        for one in sorted([*signed, *rates], key=lambda one: one.at):  # As they are said, from left to right.
            self.tokens += [base.at, one.at]
            if one in rates:
                totals = [total * rates[one] for total in totals]
            else:
                term = self._products(one)[0]
                totals = [total + term if signs[one] > 0 else total - term for total in totals]
        marks = {MONEY.parse(one.mention.wording, self._account.evidence).mark for one in (base, *signed)}
        if len(marks - {None}) > 1:  # Nothing is ever converted.
            return []
        return [total for one in totals if (total := self._with_tax(one, base)).is_worked_out]

    def _taken_off(self) -> list[Term]:
        """What a deduction is, where it stands alone in a field for a sum: "less advance $100"."""
        account, at, stated = self._account, self._figure.at, self._figure.term
        word = account.find(account.before(at, _NEAR), "less")
        if word is None or stated is None or {"main", "total"}.isdisjoint(self._cell.field.roles):
            return []
        follows_a_sum = any(
            one.is_held and one.kind is Kind.MONEY and one.at < at for one in account.figures.values()
        )
        is_the_rest = (  # "total after the discount is $90"
            account.word_class(at - 1) in ("COPULA", ":", "=")
            or account.find(range(word, at), "lot") is not None
            or account.find(account.before(word, 2), "discounted") is not None
        )
        cues = account.text.find(cue_index(account.doc_type).fields)
        is_its_cue = any(member is self._cell.field and start <= word < end for start, end, member in cues)
        if is_the_rest or is_its_cue or not follows_a_sum:
            return []
        self.tokens.append(word)
        return [Term(-stated.value, f"−{stated.text}", is_worked_out=True)] if self._cell.row else []

    def _sign(self, figure: Figure, *, is_first: bool = False) -> int:
        """1 where the words beside a figure add it, and -1 where they take it off."""
        account = self._account
        before = account.before(figure.at, _NEAR)
        # The word may stand before a count: "less 2 returns at $30".
        count = account.figures.get((before[-1] if before else figure.at) - 1)
        if count and count.kind is Kind.QUANTITY:
            before += account.before(count.at, 2)
        word = account.find(before, "less", "plus", "excluded", "included")
        if word is not None and not (is_first and account.means(word, "plus", "excluded")):
            return 0 if account.means(word, "included") else -1 if account.means(word, "less") else 1
        after = account.after(figure.at, 4)
        if is_first or (word := account.find(after, "less_after", "plus")) is None:
            return 0
        leads_on = after[-1] + 1 in account.figures and account.means(word, "plus")
        return 0 if leads_on else 1 if account.means(word, "plus") else -1

    def _products(self, figure: Figure) -> list[Term]:
        """The figure or, where it is a rate, that times every count, and times the likeliest alone."""
        account, stated = self._account, figure.term
        assert stated
        counts = [one for one in account.free(Kind.QUANTITY, self._around) if self._counts(one)]
        if period_of(self._cell.field) or (rate := self._rate_words(figure, counts)) is None:
            return [stated]
        if not counts:
            self.tokens += rate if self._is_a_rate_for_a_sum(figure, rate) else []
            return [stated]
        per = figure.mention.per or basis_of(account.text.string, figure.mention.start, figure.mention.end)
        units = [per] if per else [account.word(at + 1) for at in rate if account.means(at, "each")]

        def remoteness(count: Figure) -> tuple[bool, int]:
            is_of_its_unit = any(
                unit and same_unit(unit, account.word(count.at + 1) or "?") for unit in units
            )
            return not is_of_its_unit, abs(count.at - figure.at)

        counts = sorted(counts, key=remoteness)[:_MOST_COUNTS]
        factors = self._in_units_of(next(filter(None, units), None), counts)
        self.tokens += [*rate, figure.at, *(one.at for one in counts)]
        return [reduce(mul, factors) * stated, factors[0] * stated][: len(factors)]

    def _in_units_of(self, unit: str | None, counts: list[Figure]) -> list[Term]:
        """The counts, with those that measure what the rate does turned into its unit and added up."""
        own = size_of(unit) if unit else None
        alike, others = [], []
        for count, term in ((one, one.term) for one in counts if one.term):
            size = size_of(self._account.word(count.at + 1) or "?")
            if not (own and size and size.dimension == own.dimension):
                others.append(term)
            elif size.size < own.size:
                alike.append(term / Term.of(own.size / size.size))
            else:
                alike.append(term * Term.of(size.size / own.size) if size.size > own.size else term)
        return [reduce(add, alike), *others] if alike else others

    def _is_a_rate_for_a_sum(self, figure: Figure, rate: list[int]) -> bool:
        """Whether the document's sum is given only as a rate. Pay and rent may well be so much a month."""
        account, cell = self._account, self._cell
        words = (account.word(at) for at in (*rate, *account.after(figure.at, 2)))
        if any((size := size_of(word)) and size.dimension == "months" for word in words if word.isalpha()):
            return False
        has_a_unit = any(
            account.word_class(at) in MEASURES or (at > figure.at and account.means(at, "each"))
            for at in rate
        )
        is_the_sum = figure is self._figure and "main" in cell.field.roles and cell.row is None
        return is_the_sum and (has_a_unit or figure.mention.per is not None)

    def _counts(self, figure: Figure) -> bool:
        """Whether a free number counts something, and is no label: "3 nights", and not "room 3"."""
        account, at = self._account, figure.at
        if (
            (figure.term and figure.term.value == 1)
            or at in account.senses
            or account.word_class(at - 1) in ("NUMBERING", "BYSTANDER", "DOCUMENT")
        ):
            return False
        is_a_factor = "TIMES" in (account.word_class(at - 1), account.word_class(at + 1))
        is_a_noun = account.word(at + 1).isalpha() and account.word_class(at + 1) not in _NO_NOUNS
        return is_a_factor or is_a_noun

    def _rate_words(self, figure: Figure, counts: list[Figure]) -> list[int] | None:
        """The tokens that make a rate of the figure, or None where nothing does."""
        account, at = self._account, figure.at
        before, after = account.before(at, 4), account.after(at, 3)
        if account.find([*before[:2], *after], "lot") is not None:
            return None
        if figure.mention.per or account.word(at + 1) == "/":
            return [place for place in (at + 1, at + 2) if place < account.size]
        if (word := account.find([*after[:1], *before], "each")) is not None:
            return [word, *after[1:2]] if word > at and account.word_class(word) != "EACH" else [word]
        if (
            len(after) > 1
            and account.word_class(after[0]) == "ARTICLE"
            and account.word_class(after[1]) in MEASURES
        ):
            return after[:2]
        is_counted = any(one.at in account.text.clause_at(at) for one in counts)
        is_a_factor = account.word_class(at - 1) == "TIMES" or account.word_class(at + 1) == "TIMES"
        is_a_price = account.means(at - 1, "at") and any(0 < at - one.at <= _NEAR + 2 for one in counts)
        return [] if is_counted and (is_a_factor or is_a_price) else None

    def _part_of(self, total: Term, base: Figure) -> Term:
        """The share of the total that is asked for, where the words give one."""
        account = self._account
        for at in self._own:
            fraction = self._fraction_at(at)
            # After the sum, "twice" tells what happened: "it was billed twice".
            if fraction and (fraction < 1 or at < base.at) and self._is_a_share(at, base, in_words=True):
                self.tokens += [at, base.at, account.phrase_end(at) - 1 if at in account.senses else at]
                return total.share(fraction)
        for rate in account.free(Kind.PERCENT, self._own):
            if (
                rate.term
                and not self._sign(rate)
                and not self._is_a_tax(rate)
                and self._is_a_share(rate.at, base)
            ):
                self.tokens += [rate.at, base.at]
                return rate.term * total
        for count in account.free(Kind.QUANTITY, self._own):
            word = account.find([*account.before(count.at, 3), *account.after(count.at, 3)], "split")
            if count.term and word is not None and count.term.value > 1:
                self.tokens += [word, count.at, base.at]
                return total / count.term
        return total

    def _fraction_at(self, at: int) -> Fraction | None:
        account = self._account
        if _FRACTION.fullmatch(typed := account.text.tokens[at].text) and at not in account.holders:
            return Fraction(typed) if Fraction(typed) < 1 else None
        is_an_opening = at in account.senses and account.senses[at] != account.senses.get(at - 1)
        return fraction_in(account.senses[at]) if is_an_opening else None

    def _is_a_share(self, at: int, base: Figure, *, in_words: bool = False) -> bool:
        """Whether a fraction or a percentage is one of the base: "half of the $8,000", "…, pay 30% now"."""
        account = self._account
        end = account.phrase_end(at) if at in account.senses else at + 1
        following = [place for place in range(end, end + 4) if account.word_class(place) != "ARTICLE"]
        is_of = account.means(end, "of")
        if in_words and (following and (account.word_class(following[is_of]) in _TIMES)):
            return False  # "half a day", "the first half of June"
        if at < base.at:
            is_led_on = is_of or account.word_class(end) == "ARTICLE" or end == base.at
            is_near = base.at - at <= 2 * _NEAR
            return is_near and (
                is_led_on or (not in_words and account.find(range(end, base.at), "of") is not None)
            )
        if is_of and account.means(end + 1, "it"):
            return True
        is_last = not account.after(end - 1, 1)
        return account.find(account.before(at, 3), "pay") is not None or (in_words and is_last)

    def _is_a_tax(self, rate: Figure) -> bool:
        account = self._account
        return account.find([*account.before(rate.at, 2), *account.after(rate.at, 1)], "tax") is not None

    def _signed_rates(self, base: Figure) -> dict[Figure, Term]:
        """Each percentage that is put on the base or taken off it, with what that multiplies it by."""
        account, found = self._account, {}
        for rate in account.free(Kind.PERCENT, self._own):
            is_in_it = account.find(account.before(rate.at, 3), "discounted") is not None
            is_placed = rate.at > base.at or (
                account.means(rate.at + 1, "less_after") and base.at - rate.at <= 3
            )
            if (
                rate.term
                and is_placed
                and not (is_in_it or self._is_a_tax(rate))
                and (sign := self._sign(rate))
            ):
                found[rate] = WHOLE + rate.term if sign > 0 else WHOLE - rate.term
        return found

    def _with_tax(self, total: Term, base: Figure) -> Term:
        """The total with its tax put on or taken out, where the figure is not what its field asks for."""
        account, roles = self._account, self._cell.field.roles
        is_taxed_later = "tax" in roles or self._cell.field.needs_cue
        if is_taxed_later or (found := tax_words(account, self._around)) is None:
            return total
        name, word, is_included = found
        beside = (account.figures.get(at) for at in range(name - 2, name + 4))
        figures = [one for one in beside if one and one is not base]
        tax = next((one for one in figures if one.kind is Kind.PERCENT and one.term), None)
        if account.means(word, "less") or account.find(account.before(name, 3), "less") is not None:
            return total
        if is_included != ("pretax" in roles) or "main" not in roles:
            # The figure is what the field asks for, and the words only say so.
            for one in figures:
                one.is_explained = True
            return total
        if tax is None or tax.term is None or tax.term.value < 0:
            self.tokens += [] if any(one.at in self.tokens for one in figures) else [name, word]
            return total
        self.tokens += [name, word, tax.at]
        return total / (WHOLE + tax.term) if is_included else total * (WHOLE + tax.term)
