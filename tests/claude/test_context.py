"""How much of `context` leaves the machine, and which part."""

import re

import pytest

from tests.claude.service import JOBS, extracting, judging, quoted, scored


def filler(characters):
    return ("Lorem ipsum dolor sit amet.\n" * characters)[:characters]


def sent(service):
    found = re.findall(r"<context-(\d+) (\w+)>\n(.*?)\n</context-\1 \2>", service.turn, re.DOTALL)
    return {int(index): text for index, _, text in found}


def size(text):
    return len(re.sub(r"\n?\[…\]\n?", "", text))


@pytest.mark.parametrize("job", JOBS)
@pytest.mark.parametrize(
    ("sizes", "is_cut"),
    [
        ((), False),
        ((2_500, 2_500, 2_500, 10_000), False),
        ((10_001,), True),
        ((2_501, 9), True),
        ((9,) * 5, True),
    ],
)
def test_a_cut_is_reported_exactly_when_there_is_one(service, job, sizes, is_cut):
    task, answer = JOBS[job]
    context = tuple(map(filler, sizes))
    assert getattr(service.claude(answer), job)(task(context=context)).context_cut is is_cut
    assert ("left out" in service.turn) is is_cut
    assert (tuple(sent(service).values()) != context) is is_cut


def test_the_last_text_and_three_earlier_ones_are_sent_within_their_limits(service):
    service.claude(quoted()).extract(extracting(context=(filler(30_000),) * 6))
    sizes = {index: size(text) for index, text in sent(service).items()}
    assert list(sizes) == [2, 3, 4, 5]
    assert all(2_400 < sizes[index] <= 2_500 for index in (2, 3, 4))
    assert 9_900 < sizes[5] <= 10_000


def test_the_limits_can_be_set(service):
    limits = {"last_context_characters": 600, "earlier_context_characters": 100, "earlier_context_texts": 1}
    service.claude(quoted(), **limits).extract(extracting(context=(filler(900),) * 3))
    assert {index: size(text) // 50 for index, text in sent(service).items()} == {1: 1, 2: 11}


def test_limits_of_zero_send_no_context(service):
    claude = service.claude(quoted(), last_context_characters=0, earlier_context_texts=0)
    assert claude.extract(extracting(context=("Private", "Private too"))).context_cut
    assert "Private" not in service.turn


def test_blank_texts_take_no_place(service):
    answer = service.claude(quoted()).extract(extracting(context=("One", "", "", " ", filler(9_000), "\n")))
    assert (list(sent(service)), answer.context_cut) == ([0, 4], False)


def test_a_cut_keeps_the_passages_with_the_requests_terms(service):
    fact = "Quillon Freight will come to the east gate.\n"
    service.claude(quoted()).extract(extracting(context=(filler(28_000) + fact + filler(28_000),)))
    assert fact in sent(service)[0]
    assert "\n[…]" in sent(service)[0]


def test_cited_passages_outrank_everything(service):
    rival = "Quillon Freight wants 12 chairs.\n" * 200
    early = rival + "Odile Farrant\nand daughters\n" + rival
    cited = (0, len(rival), len(rival) + len("Odile Farrant\nand daughters"))
    quiet = filler(2_800) + "Odile Farrant\nand daughters\n"
    claude = service.claude(quoted())
    claude.extract(extracting(context=(early, "Last"), cited=(cited,)))
    assert "Odile Farrant\nand daughters" in sent(service)[0]
    claude.extract(extracting(context=(quiet, *[rival] * 8), cited=((0, 2_800, 2_813),)))
    assert list(sent(service)) == [0, 6, 7, 8]


def test_an_early_text_on_the_requests_subject_outranks_later_small_talk(service):
    context = ("Công ty Hoà Phát cần 5 bàn", *["Cảm ơn anh"] * 20)
    service.claude(quoted()).extract(extracting("don hang cho hoa phat", context=context))
    assert list(sent(service)) == [0, 18, 19, 20]


def test_the_judge_is_shown_where_the_drafts_values_stand(service):
    context = (filler(28_000) + "Ask Odile Farrant.\n" + filler(28_000), *["Thanks"] * 6)
    service.claude(scored()).judge(judging(context=context, payload={"customer": "Odile Farrant"}))
    assert "Ask Odile Farrant." in sent(service)[0]
