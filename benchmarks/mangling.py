"""Random texts that stay close to real ones, where a reader's branches are."""

import io
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from zipfile import ZipFile

from typewriter.languages import LANGUAGES

_MARKS = [*".,'’ -–−+/:()%$€₫đ#@~<=|_xT\n\t\0"]
_ODD = [*"\u00a0\u200b\u200f\u0301\u0323\u0344\u0f73\ud800²½①٣٫３，％İıſßẞKǅﬁÐ\u1100\u1161\u2126\u212b😀"]
_FIGURES = ["0", "00", "000", "1", "2", "12", "29", "31", "60", "500", "0001", "2026", "9999", "9" * 28]
_MARKUP = [
    *b'< > </ /> & &amp; &#0; <![CDATA[ ]]> <!-- " = , ; -1 1e999 99999999999 . NaN \xff \xc3 \0'.split(),
    b"\n",
    b"",
]
_GAP = re.compile(r"\t| {2,}| ?\| ?|: ")
_GAPS = ("\t", "\t\t", " ", "    ", " | ", ",", ";", ":", "\n")
_WORD = re.compile(rb"<[^<>]*>|[\w.]+|.", re.DOTALL)


def _strings(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, Mapping | list):
        for member in data.values() if isinstance(data, Mapping) else data:
            yield from _strings(member)


def mangled(samples: Sequence[str], topics: Sequence[str], random: Random) -> Iterator[str]:
    """Endless variations on the samples, mixed with the words of these language files."""
    words = [
        word
        for name in topics
        for language in LANGUAGES
        for word in _strings(LANGUAGES[language].topic(name))
    ]
    stocks = (words, words, _MARKS, _ODD, _FIGURES, _FIGURES, samples)
    while True:
        text = random.choice(samples) if random.random() < 0.7 else ""
        for _ in range(random.randint(1, 6)):
            text = _changed(text, random.choice(random.choice(stocks)), random)
        yield unicodedata.normalize("NFD", text) if random.random() < 0.1 else text


def _changed(text: str, piece: str, random: Random) -> str:
    at = random.randint(0, len(text))
    before, after = text[:at], text[at:]
    changes = (
        f"{text} {piece}",
        f"{piece} {text}",
        text + piece,
        before + piece + after,
        before + piece + after[1:],
        f"{before} {piece} {after}",
        before + after[random.randint(1, 8) :],
        before + after[:6] * 3 + after,
        before + after.upper(),
    )
    return random.choice(changes)


def mangled_lines(text: str, others: Sequence[str], random: Random) -> str:
    """A pasted text as a mail program, a scanner or a careless copy might leave it."""
    lines = text.split("\n")
    for _ in range(random.randint(0, 4)):
        at = random.randrange(len(lines) + 1)
        line, rest = "".join(lines[at : at + 1]), lines[at + 1 :]
        cut = random.randint(0, len(line))
        changes = (
            rest,
            [line, line, *rest],
            [*rest, line],
            [line[:cut], line[cut:], *rest],
            [line + "".join(rest[:1]), *rest[1:]],
            [line, *(f"> {one}" for one in rest)],
            [_GAP.sub(random.choice(_GAPS), one) for one in (line, *rest)],
            [line, *random.choice(others).split("\n")[: random.randint(1, 9)], *rest],
            [line],
        )
        lines[at:] = random.choice(changes)
    return random.choice(("\n", "\n", "\n", "\r\n", "\n\n")).join(lines)


def mangled_bytes(data: bytes, random: Random) -> bytes:
    """A file with a few faults. In a zip archive they are mostly inside one member, past its checksum."""
    if data.startswith(b"PK") and random.random() < 0.9:
        with ZipFile(io.BytesIO(data)) as archive, ZipFile(copy := io.BytesIO(), "w") as changed:
            names = archive.namelist()
            chosen = random.choice(
                [*names, *[name for name in names if re.search("sheet|document", name)] * 4]
            )
            for name in names:
                content = archive.read(name)
                changed.writestr(name, mangled_bytes(content, random) if name == chosen else content)
        return copy.getvalue()
    pieces = _WORD.findall(data)
    for _ in range(random.randint(1, 4)):
        at, other = random.randrange(len(pieces) + 1), random.choice(pieces or [b""])
        stock = random.choice(
            (_MARKUP, [other], [other * 50], [random.randbytes(2)], _encoded(_FIGURES + _ODD))
        )
        pieces[at : at + random.choice((0, 1, 1, 1, 3))] = [random.choice(stock)]
    return b"".join(pieces[: random.randrange(len(pieces) + 1)] if random.random() < 0.05 else pieces)


def _encoded(texts: Sequence[str]) -> list[bytes]:
    return [text.encode(errors="surrogatepass") for text in texts]
