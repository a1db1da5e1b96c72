"""Read what is money only because its field is: "65 pounds", "85p", "20 dollars and 50 cents"."""

import re
from decimal import Decimal
from functools import cache
from typing import TYPE_CHECKING

from typewriter.languages import NUMBER_WORDS, any_of
from typewriter.languages.folding import normalised
from typewriter.values.currencies import dollars, is_any_dollar, is_wordlike
from typewriter.values.mention import Form, Mention
from typewriter.values.numbers.extent import amount_at
from typewriter.values.numbers.read import read_number_in, suggestion_for
from typewriter.values.readings import NumberReading

if TYPE_CHECKING:
    from babel import Locale

_FIGURES = re.compile(r"[\d.,()+-]+")
_WORD = re.compile(r"[^\W\d_]+")
_LETTERS_FIRST = re.compile(r"[A-Z]{1,3}(?=[1-9][\d.,]{2})")
_LONGEST = 120


def read_money(text: str, locale: "Locale | None", currency: str | None) -> NumberReading:
    """The amount that a text states, in a document whose currency is `currency`."""
    reading = read_number_in(text, locale, currency)
    if reading.value is None and len(text) <= _LONGEST:
        named = _WORD.sub(
            lambda word: NUMBER_WORDS.meanings("money_names").get(word[0], word[0]), normalised(text).strip()
        )
        if named != normalised(text).strip():
            text, reading = named, read_number_in(named, locale, currency)
        if reading.value is None:
            reading = _in_hundredths(text.strip(), locale, currency) or reading
    is_another = currency and reading.mark not in (None, currency)
    if is_another and currency in dollars() and is_any_dollar(_FIGURES.sub("", text).strip()):
        return reading.model_copy(update={"mark": currency})
    return reading


def as_money(mention: Mention) -> Mention | None:
    """The amount that a code such as "R450" or "TRY4500" is in a field of money. "R22" is none."""
    words = mention.wording
    mark = _LETTERS_FIRST.match(words) if mention.form is Form.CODE else None
    if not (mark and is_wordlike(mark[0]) and amount_at(words, mark.end(), mark.end()).end == len(words)):
        return None
    return mention._replace(form=Form.NUMBER, mark=mark[0])


def currency_implied_by(word: str) -> str | None:
    if word in NUMBER_WORDS.words("code_letters"):  # The "P" of "P520" is no penny.
        return None
    code = NUMBER_WORDS.meanings("money_names").get(normalised(word)) or NUMBER_WORDS.meanings(
        "hundredths"
    ).get(normalised(word))
    return None if code == "any" else code


def _in_hundredths(text: str, locale: "Locale | None", currency: str | None) -> NumberReading | None:
    """The refusal of an amount with cents or pence, which suggests the whole."""
    found = _parts().fullmatch(text)
    if not found or not (found["whole"] or found["name"]):
        return None
    number, mark = Decimal(found["part"]).scaleb(-2), currency_implied_by(found["name"] or "")
    if found["whole"]:
        whole = read_number_in(found["whole"], locale, currency)
        if whole.value is None or not (whole.mark or found["name"]):
            return None
        number, mark = whole.value + number.copy_sign(whole.value), whole.mark or mark
    return NumberReading(reason="magnitude", mark=mark, suggestions=(suggestion_for(number, locale),))


@cache
def _parts() -> re.Pattern[str]:
    links, names = NUMBER_WORDS.pattern("part_links"), any_of(NUMBER_WORDS.meanings("hundredths"))
    return re.compile(
        rf"(?:(?P<whole>.+?)(?:(?: (?:{links}))? |(?<=€)))?"
        rf"(?P<part>[0-9]{{1,4}}(?:\.[0-9]{{1,2}})?)(?: ?(?P<name>{names}))?",
        re.IGNORECASE,
    )
