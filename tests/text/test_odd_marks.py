"""Combining marks where no language puts them."""

import pytest

from typewriter.languages.folding import composed
from typewriter.text.text import Text


@pytest.mark.parametrize("mark", ["\u0301", "\u0344"])
def test_a_mark_on_the_last_digit_does_not_shorten_a_number_in_decomposed_text(mark):
    text = f"gia\u0301 500{mark} nhe\u0301"
    assert [text[found.start : found.end] for found in Text(text).mentions] == ["500"]


def test_a_pile_of_marks_is_left_unsorted_and_the_words_around_it_are_composed():
    pile = "\u0301\u0323" * 100
    assert composed(f"gia\u0301 x{pile} nhe\u0301") == f"giá x{pile} nhé"


def test_composing_twice_keeps_the_length_that_offsets_rest_on():
    for height in range(60):
        once = composed("a" + "\u0301\u0323" * height)
        assert len(composed(once)) == len(once)
