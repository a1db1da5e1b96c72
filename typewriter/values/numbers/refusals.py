"""Say why a text is not a plain number, and what it may have meant."""

import re
from decimal import Decimal
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from typewriter.languages import NUMBER_WORDS, any_of
from typewriter.languages.folding import normalised
from typewriter.values.currencies import currency_code, is_wordlike
from typewriter.values.numbers.in_words import pieces_of, power_of, spelt_out
from typewriter.values.numbers.separators import FIGURE, MOST_DIGITS, read_figure
from typewriter.values.units import measure_named

if TYPE_CHECKING:
    from babel import Locale

_FIGURE = re.compile(FIGURE)
_WITH_UNIT = re.compile(rf"-?({FIGURE}) ?[-/]? ?[^\W\d_²³¹½¼¾](?:[^\d]|(?<=m)[23])*")
_SPACED_GROUPS = re.compile(r"^[0-9]{1,3}(?: [0-9]{3})+(?![0-9])")
_MARK = re.compile(r"[^\d\s.,()+~-]+\.?")


class Refusal(NamedTuple):
    reason: str
    mark: str | None = None
    likely: tuple[Decimal, ...] = ()


def explain(text: str, locale: "Locale | None") -> Refusal:
    """Why a normalised text is not one figure with only a sign and a mark, and what it may mean."""
    rest, mark = _without_mark(text, locale)
    rest = normalised(rest)
    if percent := next(
        (name for name in NUMBER_WORDS.meanings("percent") if rest.endswith(f" {name}")), None
    ):
        rest, mark = rest.removesuffix(f" {percent}"), "%"
    exact = _hedge().sub("", rest).strip()
    if not _FIGURE.search(rest):
        likely = _values(exact, locale, mark) or _with_a_half(exact, locale)
        is_scaled = likely and any(map(power_of, pieces_of(exact)))
        return Refusal("magnitude" if is_scaled else "not_a_number", mark, likely)
    if len(ends := _range_link().split(exact)) == 2 and all(map(_FIGURE.search, ends)):
        return Refusal("range", mark, _range_ends(ends[0], ends[1], locale, mark))
    if exact != rest:
        return Refusal("approximate", mark, _values(exact, locale, mark))
    closed_up = _SPACED_GROUPS.sub(lambda figure: figure[0].replace(" ", ""), rest)
    if _is_scaled(closed_up):
        return Refusal("magnitude", mark, _values(closed_up, locale, mark))
    if found := _WITH_UNIT.fullmatch(rest):
        is_whole = not NUMBER_WORDS.listed("halves") & set(pieces_of(rest))
        return Refusal(
            "unit",
            mark,
            _values(found[1], locale, mark) if is_whole and rest[0] != "-" else _with_a_half(rest, locale),
        )
    return Refusal("malformed", mark)


def _without_mark(text: str, locale: "Locale | None") -> tuple[str, str | None]:
    marks = set()

    def take(found: re.Match[str]) -> str:
        word = found[0]
        is_a_lead = not found.start() and word in NUMBER_WORDS.words("letter_marks")  # "R15k"
        if power_of(normalised(word)) or (is_wordlike(word) and not is_a_lead):
            return word
        code = "%" if word == "%" else currency_code(word, locale) or currency_code(word.rstrip("."), locale)
        marks.add(code)
        return " " if code else word

    rest = " ".join(_MARK.sub(take, text).split())
    marks.discard(None)
    return rest, marks.pop() if len(marks) == 1 else None


def _is_scaled(text: str) -> bool:
    pieces = pieces_of(text.lstrip("-("))
    return (
        len(pieces) > 1
        and pieces[0][0].isdigit()
        and bool(power_of(pieces[1]) or pieces[1] in NUMBER_WORDS.listed("halves"))
    )


def _values(text: str, locale: "Locale | None", mark: str | None) -> tuple[Decimal, ...]:
    sign = "-" if text.startswith(("-", "(")) else ""
    text = text.strip("-() ").partition("/")[0].strip()
    if _FIGURE.fullmatch(text):
        figure = read_figure(text, locale, mark)
        values = [figure.value] if figure.value is not None else list(figure.alternatives)
    else:
        values = [value for wording in _wordings(text) if (value := spelt_out(wording)) is not None]
    return tuple(Decimal(f"{sign}{value:f}") for value in values if value.adjusted() < MOST_DIGITS)


def _with_a_half(text: str, locale: "Locale | None") -> tuple[Decimal, ...]:
    """How many of its unit "a day and a half" or "2 tấn rưỡi" is."""
    found = _half_after_a_unit().fullmatch(text)
    if not found or power_of(found["unit"]) or measure_named(found["unit"]) == "dozen":
        return ()
    is_one = found["count"] in NUMBER_WORDS.listed("one_of")
    counts = (Decimal(1),) if is_one else _values(found["count"], locale, None)
    return tuple(count + Decimal("0.5") for count in counts if count > 0)


@cache
def _half_after_a_unit() -> re.Pattern[str]:
    return re.compile(rf"(?P<count>.+?)(?: |(?<=\d))(?P<unit>[^\W\d_]+) (?:{NUMBER_WORDS.pattern('halves')})")


def _wordings(text: str) -> list[str]:
    """Both ways to take "1.250 triệu"."""
    first = _FIGURE.match(text)
    figure = read_figure(first[0]) if first else None
    if not (first and figure and figure.alternatives):
        return [text]
    return [text, f"{figure.alternatives[0]:f}0{text[first.end() :]}"]


def _range_ends(low: str, high: str, locale: "Locale | None", mark: str | None) -> tuple[Decimal, ...]:
    low, high = low.strip(), high.strip()
    first = _FIGURE.search(low)
    low = low[first.start() :] if first else low
    scale = pieces_of(high)[-1]
    if _FIGURE.fullmatch(low) and scale in NUMBER_WORDS.meanings("scales"):  # "5-7 triệu"
        low = f"{low} {scale}"
    return _values(low, locale, mark)[:1] + _values(high, locale, mark)[:1]


@cache
def _hedge() -> re.Pattern[str]:
    before = NUMBER_WORDS.pattern("hedges", "bounds")
    after = NUMBER_WORDS.pattern("hedges_after", "hedges_at_the_end")
    return re.compile(rf"^(?:(?:{before})(?![^\W\d]):?|[~≈<>≤≥±]=?)|(?:(?<![^\W\d])\(?(?:{after})\.?\)?|\+)$")


@cache
def _range_link() -> re.Pattern[str]:
    links = NUMBER_WORDS.listed("range_links") | NUMBER_WORDS.listed("range_closers")
    return re.compile(rf"(?<=[\w ]) ?(?:[-~—]|\b(?:{any_of(links)})\b) ?(?=\d)")
