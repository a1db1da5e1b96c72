"""Where a value's own form says what it is, so that a field which needs a cue may do without one."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import takewhile
from typing import TYPE_CHECKING

from typewriter.catalogue.types import Field, Kind
from typewriter.kinds.beside_cue import REACH, beside_cue, opens_a_code, words_from
from typewriter.languages import CHECK_WORDS, DATE_WORDS, vocabulary
from typewriter.languages.phrases import Phrases
from typewriter.text.token_features import AMOUNTS, GRAMMAR, LINE_BREAK
from typewriter.values.currencies import currency_code
from typewriter.values.identifiers.labels import IDENTIFIER_WORDS, label_before
from typewriter.values.identifiers.postings import SIDES, posted_accounts

if TYPE_CHECKING:
    from typewriter.models.builtin.sentence import Sentence

_BARE = ("<small>", "<digits>")
_SHORTEST_ACCOUNT = 7  # digits
_SHORTEST_TAX_CODE = 9  # characters
_BANK_TO_ACCOUNT, _DEBIT_TO_CREDIT, _LONGEST_ACCOUNT, _PAPER_TO_DATE = 7, 8, 5, 6  # tokens
_LETTERED_CODE = re.compile(r"(?<![\w-])[A-Z]{2,4}(?:-[A-Z]{1,4}){1,2}(?![\w-])")
_STOCK_CODE = re.compile(r"([A-Z]{2,4})\d{2,5}")
_WORDS = vocabulary("openings")


def is_about_another_thing(sentence: "Sentence", start: int, end: int, slot: int) -> bool:
    """Whether the words around a cue give it to something else: "staff no 12", "invoice 88 dated 2 May"."""
    field = sentence.slots.all[slot].field
    if field.kind in (Kind.DATE, Kind.MONEY) and _yields_to_a_rival(sentence, start, end, field.kind):
        return True
    if "own" in field.roles:
        is_a_house = not CHECK_WORDS.listed("streets").isdisjoint(
            sentence.words[end + 1 : end + 2]
        )  # "số 58 đường"
        return is_a_house or _numbers_another_thing(sentence, start, slot)
    if "issued" in field.roles:
        return _dates_another_paper(sentence, start)
    is_an_everyday_word = end - start == 1 and sentence.classes[start] in (*GRAMMAR, "FIRM", "NEGATION")
    if "account" in field.roles and is_an_everyday_word:  # "Có" is a credit only with a debit.
        others = ((first, last, sentence.slots.all[at].field) for first, last, at in sentence.every_cue)
        return not any(
            other is not field and "account" in other.roles and beside_cue(sentence.text, first, last, other)
            for first, last, other in others
        )
    return False


def _yields_to_a_rival(sentence: "Sentence", start: int, end: int, kind: Kind) -> bool:
    """Whether an everyday field's cue has the value: "giao ngày 5/7", or "bot mi gia 410.000"."""
    slots = sentence.slots
    for first, last, other in sentence.every_cue:
        is_near = start - REACH < last <= start if kind is Kind.DATE else end <= first < end + REACH
        is_near |= "total" in slots.all[other].field.roles and last == start - 1  # "total after discount $90"
        if is_near and other not in slots.seldom and slots.all[other].field.kind is kind:
            between = range(min(last, end), max(first, start))
            if not any(sentence.sorts[at] or sentence.clause_ends[at] for at in between):
                return True
    return False


def _numbers_another_thing(sentence: "Sentence", start: int, slot: int) -> bool:
    slots, name = sentence.slots, sentence.classes[start - 1]
    follows_a_noun = (
        start > 0
        and sentence.shapes[start - 1] in ("xx", "x?", "^Xx", "XX")
        and name not in ("DOCUMENT", "DRAFTING", "CONJUNCTION", "FIRM")
        and sentence.tokens[start - 1].unaccented not in slots.title_words
    )
    return follows_a_noun or any(  # "theo đơn hàng số 12"
        first <= start <= last and other != slot and slots.all[other].field.kind is Kind.IDENTIFIER
        for first, last, other in sentence.every_cue
        if sentence.classes[first] != "DOCUMENT"
    )


def _dates_another_paper(sentence: "Sentence", start: int) -> bool:
    if not start or sentence.classes[start - 1] == "DOCUMENT":
        return False
    slots, lead = sentence.slots, sentence.tokens[start - 1]
    if sentence.sorts[start - 1] in ("<code>", *_BARE):
        return not any(start - 1 in sentence.openings.get(slot, ()) for slot in slots.own_numbers)
    is_numbered = lead.normalised in DATE_WORDS.listed("context.documents")
    return is_numbered and lead.unaccented not in slots.title_words


def by_form(sentence: "Sentence", field: Field, *, is_a_column: bool) -> Iterator[int]:
    """The tokens that need no cue to open a value of this field."""
    for role in field.roles:
        if find := (_COLUMN_FORMS if is_a_column else _FORMS).get((field.kind, role)):
            yield from find(sentence)
    if field.kind is Kind.IDENTIFIER and (side := _side_of(field)):
        accounts = posted_accounts(sentence.text.string)
        posted = (at for at in sentence.figures if sentence.tokens[at].start in accounts)
        yield from (at for at in posted if accounts[sentence.tokens[at].start].side == side)
        yield from (name.start for name in named_accounts(sentence, field))
    elif field.kind is Kind.DATE and not field.roles:
        yield from _dates_of_its_paper(sentence, field)


def is_a_paper(sentence: "Sentence", at: int) -> bool:
    """Whether a token ends the name of some paper, whatever its type: "docket", "công văn"."""
    words = [token.normalised for token in sentence.tokens[max(at - 1, 0) : at + 1]]
    return not _WORDS.listed("papers").isdisjoint((words[-1], " ".join(words)))


@lru_cache(maxsize=512)
def _side_of(field: Field) -> str | None:
    """Whether a field is a ledger's debit or its credit account, by its cues."""
    cues = {cue.lower() for cue in field.cues} if "account" in field.roles else set()
    return next((side for side in SIDES if cues & IDENTIFIER_WORDS.listed(f"postings.{side}")), None)


def named_accounts(sentence: "Sentence", field: Field) -> Iterator[range]:
    """The words that may name a ledger's account, where both sides are given: "Dr rent Cr bank"."""
    if not (side := _side_of(field)):
        return
    words = sentence.words
    leads = [IDENTIFIER_WORDS.listed(f"postings.named_{one}") for one in SIDES]
    stops = IDENTIFIER_WORDS.listed("postings.not_accounts")
    debits, credits = (
        [at for at, word in enumerate(words[:-1]) if word in own and words[at + 1] not in stops]
        for own in leads
    )
    for pair in ((one, other) for one in debits for other in credits if 1 < other - one <= _DEBIT_TO_CREDIT):
        first = pair[SIDES.index(side)] + 1
        first += words[first] in (".", ":")
        name = takewhile(
            lambda word: word.isalpha() and word not in leads[0] | leads[1],
            words[first : first + _LONGEST_ACCOUNT],
        )
        if length := len(list(name)):
            yield range(first, first + length)


def lettered_codes(sentence: "Sentence") -> Iterator[range]:
    """The tokens of each code that has capitals and hyphens but no digit: "TH-L-GR"."""
    string = sentence.text.string
    for code in _LETTERED_CODE.finditer(string) if "-" in sentence.words and not string.isupper() else ():
        if len(tokens := sentence.text.tokens_in(*code.span())) == 2 * code[0].count("-") + 1:
            yield tokens


def _own_numbers(sentence: "Sentence") -> Iterator[int]:
    """A code straight after the type's name, or one that opens with its initials: "PO-2291"."""
    for at in sentence.figures:
        letters = "".join(takewhile(str.isalpha, sentence.tokens[at].unaccented))
        if sentence.sorts[at] == "<code>" and letters in sentence.slots.initials:
            yield at
    for _, end, _ in sentence.text.find_longest(sentence.slots.index.names):
        for at in words_from(sentence.text, end, 1)[:1]:
            is_a_count = sentence.sorts[at] == "<small>" and at == end
            if opens_a_code(sentence.text, at) and not (is_a_count or sentence.sorts[at] in AMOUNTS):
                yield at
    codes = (at for at in sentence.figures if sentence.sorts[at] in ("<code>", *_BARE))
    yield from (at for at in codes if _is_numbered_as_ours(sentence, at))


def _is_numbered_as_ours(sentence: "Sentence", code: int) -> bool:
    """Whether the words before a code make it the document's own: "our ref 12", "letter no. BK/77"."""
    tokens, slots, numbering = sentence.tokens, sentence.slots, _WORDS.listed("numbering")
    at, is_numbered = code - 1, False
    while at >= 0 and (tokens[at].normalised in numbering or sentence.words[at] in (".", ":")):
        if sentence.words[at] == "." and is_numbered:
            break
        is_numbered, at = is_numbered or tokens[at].normalised in numbering, at - 1
    is_a_code = sentence.sorts[code] == "<code>"
    if at < 0 or sentence.words[at] == LINE_BREAK or (sentence.clause_ends[at] and is_a_code):
        return is_numbered and tokens[at + 1].normalised not in _WORDS.listed("references")
    if at and f"{tokens[at - 1].normalised} {tokens[at].normalised}" in _WORDS.listed("numbering_orders"):
        return True
    if tokens[at].normalised in _WORDS.listed("ours"):
        return is_numbered and tokens[at + 1].normalised in _WORDS.listed("references")
    if sentence.sorts[at] or _is_anothers_number(sentence, at, code):
        return False
    is_the_opening = at < REACH and not any(sentence.sorts[:at])
    if not is_numbered and not (is_the_opening and (is_a_code or sentence.sorts[code] == "<digits>")):
        return False
    noun = tokens[at].unaccented
    is_its_name = sentence.classes[at] == "DOCUMENT" or noun in slots.initials or noun in slots.title_words
    if noun in DATE_WORDS.listed("context.documents") and not is_its_name:
        return False
    return is_its_name or is_a_paper(sentence, at) or (is_numbered and is_the_opening and at < 2)


def _is_anothers_number(sentence: "Sentence", noun: int, code: int) -> bool:
    """Whether another field's cue leads to the code, or its paper is only referred to: "per their letter"."""
    slots = sentence.slots
    for first, last, other in sentence.every_cue:
        is_a_rival = other not in slots.own_numbers and slots.all[other].field.kind is Kind.IDENTIFIER
        if sentence.language.drops_diacritics and sentence.words[first:last] == [sentence.words[code - 1]]:
            is_a_rival &= sentence.words[first] not in _WORDS.listed("numbering")  # "số" is no "SO".
        if is_a_rival and first < code and noun < last and sentence.classes[first] != "DOCUMENT":
            return True
    before = range(max(noun - REACH, sentence.text.clause_at(noun).start), noun)
    return any(sentence.tokens[at].normalised in _WORDS.listed("referring") for at in before)


def _issue_dates(sentence: "Sentence") -> Iterator[int]:
    """A date under a bare "Date:", or straight after the document's own name or number."""
    tokens, labels = sentence.tokens, _WORDS.listed("date_labels")
    dates = [at for at in sentence.figures if sentence.sorts[at] == "<date>"]
    own = set(_own_numbers(sentence)) if dates else set()
    for day in dates:
        at, is_labelled = day - 1, tokens[day].normalised.partition(" ")[0] in labels
        while at >= 0 and (
            tokens[at].normalised in labels or sentence.words[at] in _WORDS.listed("date_links")
        ):
            is_labelled, at = is_labelled or tokens[at].normalised in labels, at - 1
        before = at - (at > 0 and sentence.words[at] in (",", "."))
        is_an_order = is_labelled and sentence.classes[day - 1] == "PRONOUN"  # "date it today"
        if before in own or is_an_order or (is_labelled and (at < 0 or _is_dated_plainly(sentence, at))):
            yield day


def _is_dated_plainly(sentence: "Sentence", at: int) -> bool:
    """Whether the token before a "date" leaves it the document's own, as "due" and "invoice 88" do not."""
    token = sentence.tokens[at]
    if sentence.clause_ends[at]:
        is_after_a_code = at > 0 and sentence.sorts[at - 1] in ("<code>", *_BARE)
        return sentence.words[at] == LINE_BREAK or not is_after_a_code
    if sentence.classes[at] == "DOCUMENT" or token.normalised in _WORDS.listed("dating"):
        return True
    return is_a_paper(sentence, at) and not _is_anothers_number(sentence, at, at + 1)


def _dates_of_its_paper(sentence: "Sentence", field: Field) -> Iterator[int]:
    """For an `invoice_date`, the date that follows the invoice's number or amount: "inv 3381 of 10 July"."""
    paper = field.name.rpartition("_")[0]
    if any(slot.field.name == f"{paper}_number" for slot in sentence.slots.all):  # "phiếu TU-88 ngày 28/12"
        dates = (at for at in sentence.figures if sentence.sorts[at] == "<date>")
        yield from (at for at in dates if "<code>" in sentence.sorts[max(at - 2, 0) : at])
    for _, end, slot in sentence.every_cue if paper else ():
        if sentence.slots.all[slot].field.name.startswith(f"{paper}_"):
            near = range(end, min(end + _PAPER_TO_DATE, len(sentence.tokens)))
            in_line = takewhile(lambda at: sentence.words[at] not in (LINE_BREAK, ";"), near)
            yield from [at for at in in_line if sentence.sorts[at] == "<date>"][:1]


def _times(sentence: "Sentence") -> Iterator[int]:
    return (at for at in sentence.figures if sentence.sorts[at] == "<time>")


def _tax_codes(sentence: "Sentence") -> Iterator[int]:
    """A long code under a label of any country's tax numbers: "GSTIN", "ABN", "VAT"."""
    string = sentence.text.string
    for at in (at for at in sentence.figures if sentence.sorts[at] in ("<code>", "<digits>")):
        token = sentence.tokens[at]
        is_long = len(token.text) >= _SHORTEST_TAX_CODE and not token.text.endswith("000")
        if is_long and label_before(string, token.start).role == "tax_code":
            yield at


def _exchange_rates(sentence: "Sentence") -> Iterator[int]:
    """A figure with a separator after "rate" or "USD 500 @", in a text that has a traded currency."""
    tokens, traded = sentence.tokens, _WORDS.words("traded_currencies")
    marks = {at: tokens[at].mention for at in sentence.figures if sentence.sorts[at] == "<money>"}
    sums = {at for at, one in marks.items() if one and currency_code(one.mark or "") in traded}
    is_traded = sums or any(token.text in traded for token in tokens)
    for at in sentence.figures if is_traded else ():
        mention = tokens[at].mention
        if sentence.sorts[at] not in ("<decimal>", "<grouped>") or (mention and mention.per):
            continue
        is_named = not _WORDS.listed("rate_words").isdisjoint(sentence.words[max(at - 2, 0) : at])
        is_applied = at - 2 in sums and sentence.words[at - 1] in _WORDS.listed("rate_links")
        if (is_named or is_applied) and sentence.classes[at + 1 : at + 2] != ["EACH"]:
            yield at


def _item_codes(sentence: "Sentence") -> Iterator[int]:
    """A code that is no size or grade, and no other field's: "HB-100", or a line's opening "VP014"."""
    prefixes = {prefix for prefix, _ in sentence.slots.code_prefixes}
    for at in (at for at in sentence.figures if sentence.sorts[at] == "<code>"):
        letters, hyphen, _ = sentence.tokens[at].text.partition("-")
        plain = _STOCK_CODE.fullmatch(letters) if not hyphen and _opens_a_row(sentence, at) else None
        letters = plain[1] if plain else letters
        if (hyphen or plain) and letters.isalpha() and letters.lower() not in prefixes:
            yield at
    yield from (code.start for code in lettered_codes(sentence))


def _opens_a_row(sentence: "Sentence", at: int) -> bool:
    """Whether a token opens a line, or an item of a numbered list, and words follow it."""
    words = sentence.words
    is_numbered = at > 2 and words[at - 3 : at - 1] == [LINE_BREAK, "<small>"] and words[at - 1] in ".)"
    return (
        at > 0 and (words[at - 1] == LINE_BREAK or is_numbered) and "".join(words[at + 1 : at + 2]).isalpha()
    )


def _account_numbers(sentence: "Sentence") -> Iterator[int]:
    """Many digits, where the type names a bank: a ledger's accounts are short."""
    codes = (at for at in sentence.figures if sentence.sorts[at] in ("<code>", *_BARE))
    for at in codes if sentence.slots.has_a_bank else ():
        groups = takewhile(lambda token: token.mention, sentence.tokens[at : at + REACH])
        if sum(letter.isdigit() for token in groups for letter in token.text) >= _SHORTEST_ACCOUNT:
            yield at


def _around_accounts(sentence: "Sentence") -> Iterator[int]:
    for at in _account_numbers(sentence):
        yield from range(at - _BANK_TO_ACCOUNT, at + _BANK_TO_ACCOUNT)


def _departments(sentence: "Sentence") -> Iterator[int]:
    return (at for at, name in enumerate(sentence.classes) if name == "TEAM")


def _addresses(sentence: "Sentence") -> Iterator[int]:
    """A house number with its street, or a word such as "Unit", straight after a name or on its own line."""
    streets = CHECK_WORDS.listed("streets")
    numbers = (at for at in sentence.figures if sentence.sorts[at] in (*_BARE, "<code>"))
    houses = [at for at in numbers if not streets.isdisjoint(sentence.words[at + 1 : at + REACH + 2])]
    for at in (*houses, *(start for start, _, _ in sentence.text.find_cues(_address_openers()))):
        follows_a_name = at > 1 and sentence.shapes[at - 2] in ("Xx", "XX", "x?", ".")
        is_set_off = sentence.words[at - 1] in (",", "(", "-") or sentence.classes[at - 1] == "PREPOSITION"
        if sentence.words[at - 1] == LINE_BREAK or (follows_a_name and is_set_off):
            yield at
    for _, at, _ in sentence.text.find_cues(_delivery_words()):  # "giao 52 Nguyễn Trãi"
        if sentence.shapes[at + 1 : at + 3] == ["Xx", "Xx"] and sentence.sorts[at] in (*_BARE, "<code>"):
            yield at


@cache
def _delivery_words() -> Phrases[None]:
    return Phrases((word, None) for word in _WORDS.words("before_a_house"))


@cache
def _address_openers() -> Phrases[None]:
    return Phrases((word, None) for word in _WORDS.words("address_openers"))


def _amounts(sentence: "Sentence") -> Iterator[int]:
    return (at for at in sentence.figures if sentence.sorts[at] in AMOUNTS)


def _row_amounts(sentence: "Sentence") -> Iterator[int]:
    """An amount after "=", or next after the price on its line."""
    words, prices = sentence.words, set(_amounts(sentence))
    for at in sentence.figures:
        near = range(max(at - REACH, 0), at)
        follows_a_price = not prices.isdisjoint(near) and not any(
            words[place] in (LINE_BREAK, ",", ";") or words[place].isalpha() for place in near[-1:]
        )
        if words[at - 1] == "=" or (at in prices and follows_a_price):
            yield at


_Finder = Callable[["Sentence"], Iterator[int]]
_FORMS: dict[tuple[Kind, str], _Finder] = {
    (Kind.IDENTIFIER, "own"): _own_numbers,
    (Kind.IDENTIFIER, "account"): _account_numbers,
    (Kind.IDENTIFIER, "tax_code"): _tax_codes,
    (Kind.DATE, "issued"): _issue_dates,
    (Kind.TIME, "issued"): _times,
    (Kind.QUANTITY, "rate"): _exchange_rates,
    (Kind.NAME, "bank"): _around_accounts,
    (Kind.NAME, "holder"): _around_accounts,
    (Kind.NAME, "department"): _departments,
    (Kind.TEXT, "address"): _addresses,
}
_COLUMN_FORMS: dict[tuple[Kind, str], _Finder] = {
    (Kind.IDENTIFIER, "reference"): _item_codes,
    (Kind.MONEY, "price"): _amounts,
    (Kind.MONEY, "main"): _row_amounts,
}
