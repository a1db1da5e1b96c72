"""`Text`: a request, a follow-up or a context text, with all that is known of it before any type is chosen.

>>> text = Text("Pay Ana Holt $90, sorry, $95")
>>> text.language, [mention.wording for mention in text.mentions], text.classes[-3:]
('en', ['$90', '$95'], ['COURTESY', ',', '<money>'])
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Sequence
from itertools import chain, compress, count, pairwise
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from typewriter.languages import LANGUAGES
from typewriter.languages.names import is_in_a_name
from typewriter.languages.phrases import Found, Meaning, Phrases, exact, longest
from typewriter.languages.punctuation import MARKS, Break, break_at
from typewriter.support.lazy import cached
from typewriter.text.amount_labels import AmountLabel, find_amount_labels
from typewriter.text.corrections import Corrections
from typewriter.text.e_invoices import EInvoices
from typewriter.text.language import language_of
from typewriter.text.negations import find_negations, governing
from typewriter.text.search import QuoteIndex
from typewriter.text.token_features import classes_of, shapes_of, word_of
from typewriter.text.tokens import BlockScanner, Token, tokenize
from typewriter.values.mention import Form, Mention, Span
from typewriter.values.numbers.price_basis import basis_of_all
from typewriter.values.numbers.scales import stated_scale

if TYPE_CHECKING:
    from typewriter.text.layout import Layout
    from typewriter.text.layout.lines import Line
    from typewriter.text.layout.messages import Message
    from typewriter.text.layout.page import Page

_START, _END = attrgetter("start"), attrgetter("end")
_PADDING = re.compile(r"\r+(?= )")
_MAY_BE_A_NOTICE = re.compile(r"\d[.,]\d\d.{0,200}\d:\d\d|\d:\d\d.{0,200}\d[.,]\d\d|[ :][-+] ?\d+[.,]\d\d")


class Text:
    """A text that is analysed once. Each attribute is worked out when a stage first asks for it.

    `start` and `end` of a token or a mention are offsets into `string`. Every other position counts tokens.
    A new analysis is one more attribute here, made by a module of this package.
    """

    def __init__(
        self, string: str, index: int | None = None, *, offset: int = 0, is_short: bool = True
    ) -> None:
        self.string = string
        self.given = string  # as it came, before its layout was made plain
        self.layout: Layout | None = None  # None for a text that is only sentences
        self.index = index  # which `context` text it is; None for the request
        self.offset = offset  # where it starts in that text, if it is an excerpt
        self.is_short = is_short  # a long one is scanned only where a value stands
        self._matches: dict[Phrases[Any], list[Found[Any]]] = {}
        self._excerpts: dict[tuple[int, int], Text] = {}
        self._prose: dict[Message, Text] = {}
        self._pages: dict[Message, Page] = {}

    @classmethod
    def laid_out(cls, given: str, index: int | None = None, *, is_short: bool = True) -> "Text":
        """A text as a person typed or pasted it. Its `string` is the one that `Layout` makes plain."""
        plain = cls(given, index, is_short=is_short)
        is_a_sentence = index is None and "\n" not in given and not _MAY_BE_A_NOTICE.search(given)
        if is_a_sentence or ("</" in given and plain.e_invoices.all):
            return plain
        from typewriter.text.layout import Layout  # One line of a request does without it.

        layout = Layout(given, is_request=index is None)
        text = cls(layout.string, index, is_short=is_short)
        text.given, text.layout = given, None if layout.is_plain else layout
        return text

    @cached
    def own_words(self) -> "Text":
        """What a request's writer says, with spaces for a signature and for all that was pasted."""
        if self.e_invoices:  # A declaration or an envelope may stand around them.
            return self.blanked([(self.string.index("<"), self.string.rindex(">") + 1)])
        own = self.layout and self.layout.own
        return self.only(own.prose, 0, len(self.string)) if own else self

    def prose_of(self, message: "Message") -> "Text":
        """The sentences of one of its messages, as a text of their own."""
        if message not in self._prose:
            lines = [line for line in message.prose if line.text]
            self._prose[message] = self.only(lines, *((lines[0].start, lines[-1].end) if lines else (0, 0)))
        return self._prose[message]

    def page_of(self, message: "Message") -> "Page":
        """What the labels, columns and tables of one of its messages say."""
        from typewriter.text.layout.page import Page

        if message not in self._pages:
            self._pages[message] = Page(self, message)
        return self._pages[message]

    def only(self, lines: Sequence["Line"], start: int, end: int) -> "Text":
        """A stretch of it with nothing but these lines, each on its own line unless it was wrapped."""
        pieces, position = [], start
        for line in (line for line in lines if line.text):
            between = self.string[position : line.start]
            kept = (
                between
                if between.isspace() and position > start
                else "\n"[: position > start and bool(between)]
            )
            pieces += [kept.ljust(len(between)), self.string[line.start : line.end]]
            position = line.end
        return Text("".join(pieces).ljust(end - start), self.index, offset=self.offset + start)

    @cached
    def tokens(self) -> Sequence[Token]:
        """Its words, marks and line breaks. A whole number, date or code is one token."""
        return tokenize(self.string)

    @cached
    def mentions(self) -> list[Mention]:
        """Its numbers, dates, times and codes, in order and never overlapping."""
        return [token.mention for token in self.tokens if token.mention]

    @cached
    def language(self) -> str:
        return language_of(self.tokens)

    @cached
    def may_lack_diacritics(self) -> bool:
        """Whether it is in a language that has them, and its lower-case words are typed without."""
        is_marked = any(
            token.normalised != token.unaccented and token.text.islower() and not token.mention
            for token in self.tokens
        )
        return LANGUAGES[self.language].drops_diacritics and not is_marked

    @cached
    def words(self) -> list[str]:
        """Each token's normalised word, or for a mention its sort, such as "<money>"."""
        return list(map(word_of, self.tokens))

    @cached
    def shapes(self) -> list[str]:
        """Each token's capitalisation, such as "Xx"."""
        return shapes_of(self)

    @cached
    def classes(self) -> list[str]:
        """Each token's class in `classes.toml`, such as "UNIT", or failing that its shape."""
        return classes_of(self)

    @cached
    def lines(self) -> list[range]:
        """The tokens of each line, without its line break."""
        return _between([at for at, token in enumerate(self.tokens) if token.text == "\n"], len(self.tokens))

    @cached
    def breaks(self) -> list[Break]:
        """The break that each token makes."""
        return [
            break_at(self.string, token.start) if token.text in MARKS else Break.NONE for token in self.tokens
        ]

    @cached
    def clause_ends(self) -> list[bool]:
        """Whether each token ends a clause."""
        return [found >= Break.COLUMN for found in self.breaks]

    @cached
    def clauses(self) -> list[range]:
        """The tokens of each clause, without the mark that ends it."""
        return _between(list(compress(count(), self.clause_ends)), len(self.tokens))

    @cached
    def names(self) -> list[range]:
        """The tokens of each run of capitalised words, less the first word of a sentence."""
        inside = (
            not token.mention and token.text.istitle() and is_in_a_name(self.string, token.start, token.end)
            for token in self.tokens
        )
        outside = [at for at, is_inside in enumerate(inside) if not is_inside]
        return list(filter(None, _between(outside, len(self.tokens))))

    @cached
    def in_names(self) -> frozenset[int]:
        """The tokens that are part of a name."""
        return frozenset(chain.from_iterable(self.names))

    @cached
    def negations(self) -> list[Span]:
        """Where in the string each "not" or "không" stands. This seldom needs tokens."""
        return find_negations(self.string, lambda: self.language)

    def negation_of(self, start: int, gap: int = 2) -> Span | None:
        """The negation that governs the word at an offset, with at most `gap` words between them."""
        return governing(self.negations, self.string, start, gap)

    def is_negated(self, at: int, gap: int = 2) -> bool:
        """Whether a negation governs a token."""
        return bool(self.negations) and self.negation_of(self.tokens[at].start, gap) is not None

    def clause_at(self, at: int) -> range:
        """The clause that a token is in, or ends."""
        return self.clauses[bisect_right(self.clauses, at, key=_START) - 1]

    @cached
    def corrections(self) -> Corrections:
        """What it takes back, and what it puts in its place."""
        return Corrections(self)

    @cached
    def amount_labels(self) -> dict[int, set[AmountLabel]]:
        """By token: what the words beside a figure call it, such as a deposit."""
        return find_amount_labels(self)

    @cached
    def scale(self) -> str | None:
        """The scale that it announces for its amounts, as in "amounts in thousands"."""
        return stated_scale(self.string)

    @cached
    def price_basis(self) -> str | None:
        """The measure that a heading says all its prices are per."""
        return basis_of_all(self.string)

    @cached
    def e_invoices(self) -> EInvoices:
        """The structured e-invoices that it holds as XML. This needs no tokens."""
        return EInvoices(self.string)

    @cached
    def quotes(self) -> QuoteIndex:
        """Where any given words or digits stand in it. This needs no tokens, so it suits a long text."""
        return QuoteIndex(self.string)

    def find(self, phrases: Phrases[Meaning]) -> list[Found[Meaning]]:
        """Every match of the phrases. The stages share the list, so none may change it."""
        if phrases not in self._matches:
            self._matches[phrases] = phrases.find(self.tokens)
        return self._matches[phrases]

    def find_longest(self, phrases: Phrases[Meaning]) -> list[Found[Meaning]]:
        """The matches that lie inside no longer one."""
        return longest(self.find(phrases))

    def find_cues(
        self, phrases: Phrases[Meaning], among: Container[Meaning] | None = None
    ) -> list[Found[Meaning]]:
        """The longest matches, less look-alikes: the "re" of "we're", or an English "to" for "tổ"."""
        found = self.find(phrases)
        if among is not None:
            found = [one for one in found if one.meaning in among]
        if not LANGUAGES[self.language].drops_diacritics:
            found = exact(found)
        return [one for one in longest(found) if self.words[one.start - 1] != "'" or not one.start]

    def mentions_in(self, start: int, end: int) -> list[Mention]:
        """The mentions that a stretch of the string touches. Of a very long stretch, those near its ends."""
        if not self.is_short:
            return self._blocks.mentions_in(start, end)
        first = bisect_right(self.mentions, start, key=_END)
        return self.mentions[first : bisect_left(self.mentions, end, key=_START)]

    def spans_of(self, form: Form) -> list[Span]:
        """Where each mention of one form stands. A long text gives none: it is never scanned whole."""
        return [(one.start, one.end) for one in (self.mentions if self.is_short else ()) if one.form is form]

    def tokens_in(self, start: int, end: int) -> range:
        """The positions of the tokens that a stretch of the string touches."""
        return range(bisect_right(self.tokens, start, key=_END), bisect_left(self.tokens, end, key=_START))

    def typed(self, start: int, end: int) -> str:
        """A stretch of the string, without what pads a wrapped line's end."""
        words = self.string[start:end]
        return _PADDING.sub("", words) if "\r " in words else words

    def excerpt(self, start: int, end: int) -> "Text":
        """A stretch of it, as a text of its own."""
        if (start, end) == (0, len(self.string)):
            return self
        if (start, end) not in self._excerpts:
            self._excerpts[start, end] = Text(self.string[start:end], self.index, offset=self.offset + start)
        return self._excerpts[start, end]

    def with_tokens(self, tokens: Sequence[Token]) -> "Text":
        """The same string, read as if it had only these of its tokens."""
        if len(tokens) == len(self.tokens):
            return self
        part = Text(self.string, self.index, offset=self.offset)
        part.tokens = tokens
        return part

    def blanked(self, spans: Iterable[Span]) -> "Text":
        """The text with spaces for these stretches, so that every offset stays as it was."""
        letters = list(self.given)
        for start, end in spans:
            letters[start:end] = " " * (end - start)
        given = "".join(letters)
        if given == self.given:
            return self
        is_as_given = self.layout is None and self.string == self.given
        return (
            Text(given, self.index, offset=self.offset) if is_as_given else Text.laid_out(given, self.index)
        )

    @cached
    def _blocks(self) -> BlockScanner:
        return BlockScanner(self.string)

    def __getstate__(self) -> dict[str, object]:
        """A copy or a pickle leaves the analysis behind."""
        bare = Text(self.string, self.index, offset=self.offset, is_short=self.is_short)
        return vars(bare) | {"given": self.given, "layout": self.layout}


def _between(cuts: list[int], size: int) -> list[range]:
    """The runs of positions that these positions part."""
    return [range(before + 1, end) for before, end in pairwise([-1, *cuts, size])]
