from types import SimpleNamespace

import pytest

from typewriter.languages.folding import normalised, unaccented
from typewriter.languages.phrases import WORD, Phrases, exact, longest


def meanings_in(text, exactly=False):
    names = ["hóa đơn", "hóa đơn bán hàng", "bán hàng", "hàng hóa", "tổ"]
    words = [
        SimpleNamespace(unaccented=unaccented(word), normalised=normalised(word))
        for word in WORD.findall(text)
    ]
    found = Phrases((name, name) for name in names).find(words)
    return [one.meaning for one in longest(exact(found) if exactly else found)]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("lập Hoá Đơn mới", ["hóa đơn"]),
        ("hoa don ban hang", ["hóa đơn bán hàng"]),
        ("bán hàng hóa", ["bán hàng", "hàng hóa"]),
        ("hỏa đơn", []),
        ("hóa", []),
    ],
)
def test_marks_may_be_left_off_but_not_be_wrong(text, found):
    assert meanings_in(text) == found


def test_as_spelt_no_mark_may_be_left_off():
    assert (meanings_in("to"), meanings_in("to", exactly=True)) == (["tổ"], [])


def test_bare_text_keeps_its_length_in_any_script():
    assert unaccented("ŐǺ Ж İ Ð") == "oa ж i d"
