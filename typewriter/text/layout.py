"""Find the parts of a mail that are not its writer's message: what it quotes, and its signature."""

from typing import TYPE_CHECKING

from typewriter.languages import vocabulary

if TYPE_CHECKING:
    from typewriter.text.text import Text

_LONGEST_SIGNATURE = 6  # lines
_LONGEST_NAME = 5  # tokens


def quoted_from(text: "Text") -> int | None:
    """The token at which an earlier mail is first quoted, below words of the text's own."""
    openings = vocabulary("common").listed("quoted_mail")
    for line in filter(None, text.lines[1:]):
        words = [word for word in text.words[line.start : line.stop] if word.isalpha()]
        if (
            text.words[line.start] == ">"
            or " ".join(words[-2:]) in openings
            or (words and words[-1] in openings)
        ):
            return line.start
    return None


def signed_from(text: "Text") -> int | None:
    """The token at which a signature starts: a name on its own line, after a farewell or a blank line."""
    lines = text.lines
    for number in range(max(len(lines) - _LONGEST_SIGNATURE, 1), len(lines)):
        line, above = lines[number], lines[number - 1]
        is_set_off = not above or (
            len(above) <= _LONGEST_NAME
            and (text.classes[above.start] in ("FAREWELL", "COURTESY") or not lines[number - 2])
        )
        opening = line[:2]
        is_a_name = len(opening) == 2 and all(
            text.tokens[at].text.istitle() and not text.tokens[at].mention for at in opening
        )
        has_sums = "<money>" in text.words[line.start :]
        if is_set_off and is_a_name and not has_sums and ":" not in text.words[line.start : line.stop]:
            return line.start
    return None
