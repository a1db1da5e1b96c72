"""Find a note. Only words that the request itself labels as one are: "Note: call before delivery"."""

from collections.abc import Sequence
from itertools import takewhile

from typewriter.mentions.scan import Token
from typewriter.models.builtin.slots import Slots


def find_note(tokens: Sequence[Token], slots: Slots) -> Sequence[Token]:
    for start, end, _ in slots.note_cues.find(tokens):
        # "Goods issue note: ..." has no note.
        opens_a_clause = start == 0 or not (tokens[start - 1].mention or tokens[start - 1].text[0].isalnum())
        if opens_a_clause and end < len(tokens) and tokens[end].text == ":":
            return list(takewhile(lambda token: token.text not in ("\n", "."), tokens[end + 1 :]))
    return ()
