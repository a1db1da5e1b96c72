import pickle

import pytest

from typewriter import Typewriter
from typewriter.text import text as text_module
from typewriter.text.text import Text


def stretches(text, runs):
    return [text.string[text.tokens[run[0]].start : text.tokens[run[-1]].end] for run in runs if run]


@pytest.mark.parametrize(
    ("string", "clauses"),
    [
        ("Pay Orla 1,500.50, today; thanks", ["Pay Orla 1,500.50", "today", "thanks"]),
        ("Pay Mr. Oh. Then file it", ["Pay Mr. Oh", "Then file it"]),
        ("invoice no. 12 (late), cash", ["invoice no. 12 (late)", "cash"]),
        ("giấy A4 | 20 ram\nbút bi\t5 hộp", ["giấy A4", "20 ram", "bút bi", "5 hộp"]),
        ("see orla.example for the list", ["see orla.example for the list"]),
    ],
)
def test_a_clause_ends_at_a_mark_that_is_inside_no_word_or_number(string, clauses):
    text = Text(string)
    assert stretches(text, text.clauses) == clauses


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_lines_are_the_same_with_either_line_end(end):
    text = Text(f"Order{end}5 pens{end}2 inks")
    assert stretches(text, text.lines) == ["Order", "5 pens", "2 inks"]


@pytest.mark.parametrize(
    ("string", "names"),
    [
        ("Post it to Post Haste", ["Post Haste"]),
        ("Pay Ana Holt. Then I will call", ["Ana Holt"]),
        ("Chi cho anh Lê Văn Tám, tiền xăng", ["Lê Văn Tám"]),
        ("Thanks, Please hurry", []),
    ],
)
def test_a_name_is_capitalised_where_no_sentence_opens(string, names):
    text = Text(string)
    assert stretches(text, text.names) == names


@pytest.mark.parametrize(
    ("string", "word", "is_negated"),
    [
        ("no deposit", "deposit", True),
        ("don’t add a deposit", "deposit", True),
        ("không cần cọc", "cọc", True),
        ("khong can coc", "coc", True),
        ("not urgent, deposit 30%", "deposit", False),
        ("not that we ever pay a deposit", "deposit", False),
        ("order no. 12 deposit", "deposit", False),
        ("from No Limits Gym deposit", "Gym", False),
    ],
)
def test_a_negation_governs_the_next_few_words_of_its_clause(string, word, is_negated):
    text = Text(string)
    assert text.is_negated([token.text for token in text.tokens].index(word)) is is_negated


def test_an_excerpt_and_a_blanked_text_keep_their_offsets():
    text = Text("Pay $90 and then $95")
    excerpt, blanked = text.excerpt(8, 20), text.blanked([(4, 7)])
    assert [excerpt.offset + one.start for one in excerpt.mentions] == [17]
    assert [(one.wording, one.start) for one in blanked.mentions] == [("$95", 17)]


def test_a_pickle_holds_the_string_and_not_the_analysis():
    text = Text("Pay Ana Holt $90")
    size = len(pickle.dumps(text))
    assert len(text.mentions) == len(text.names) == 1
    assert len(pickle.dumps(text)) == size
    assert pickle.loads(pickle.dumps(text)).mentions == text.mentions


def test_all_the_stages_of_a_draft_share_one_scan(monkeypatch):
    request, scanned, tokenize = "Payment request to Orla Timber for $90, due 3 May", [], text_module.tokenize
    monkeypatch.setattr(text_module, "tokenize", lambda string: scanned.append(string) or tokenize(string))
    writer = Typewriter()
    assert writer.draft(request).check.kept
    assert scanned.count(request) == 1
    writer.draft(request)
    assert scanned.count(request) == 2  # Nothing of a request outlives it.
