"""How a reply is read."""

import httpx2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.claude.service import (
    CATALOGUE,
    JOBS,
    ORDER,
    TODAY,
    Service,
    chosen,
    classifying,
    extracting,
    item,
    judging,
    message,
    quoted,
    scored,
)
from typewriter import ModelError
from typewriter.models import Classification, Quote, Verdict
from typewriter.models.protocol import ReviseTask


def extracted(service, *items, doubts=(), **task):
    return service.claude(quoted(*items, doubts=doubts)).extract(extracting(**task))


@pytest.mark.parametrize(
    ("reply", "doc_type", "runner_up", "candidates"),
    [
        (chosen("Event_Order"), "event_order", None, ("event_order",)),
        (chosen("event_order", "room_hire"), "event_order", "room_hire", ("event_order", "room_hire")),
        (chosen("event_order", "event_order"), "event_order", None, ("event_order",)),
        (chosen("", "", ["invented", "ROOM_HIRE", "room_hire"]), None, None, ("room_hire",)),
        (chosen("invented", "room_hire"), None, None, ("room_hire",)),
        ('```json\n{"doc_type": "room_hire"}\n```', "room_hire", None, ("room_hire",)),
    ],
)
def test_a_type_is_one_of_the_catalogues_or_none(service, reply, doc_type, runner_up, candidates):
    expected = Classification(doc_type=doc_type, runner_up=runner_up, candidates=candidates)
    assert service.claude(reply).classify(classifying()) == expected


def test_paths_become_groups_lists_and_several_tables(service):
    paths = (
        "/venue/contact/phone /guests/0 /guests/1 /lines/0/tags/0 /staff/0/shifts/0/hours /in~1out customer"
    )
    answer = extracted(service, *map(item, paths.split(), "abcdefg"))
    assert answer.payload == {
        "venue": {"contact": {"phone": Quote("a")}},
        "guests": [Quote("b"), Quote("c")],
        "lines": [{"tags": [Quote("d")]}],
        "staff": [{"shifts": [{"hours": Quote("e")}]}],
        "in/out": Quote("f"),
        "customer": Quote("g"),
    }


def test_rows_are_sorted_and_closed_up_and_doubts_follow_them(service):
    rows = item("/lines/999999999/item", "c"), item("/lines/10/item", "b"), item("/lines/2/item", "a")
    answer = extracted(service, *rows, doubts=["/lines/10/price", "/lines/5/item", "/approved_by", "/other"])
    assert answer.payload == {"lines": [{"item": Quote(text)} for text in "abc"]}
    assert answer.doubts == ("/lines/1/price", "/lines")


def test_list_entries_without_numbers_are_all_kept(service):
    answer = extracted(service, item("/guests", "b"), item("/guests/1", "a"), item("/guests", "c"))
    assert answer.payload == {"guests": [Quote("a"), Quote("b"), Quote("c")]}


def test_two_answers_for_one_field_leave_it_open_and_doubted(service):
    prices = [item("/lines/0/price", quote) for quote in ("$40", "$45", "$40")]
    answer = extracted(service, *prices, item("/customer", "Q"), item("/customer", "Q"))
    assert answer.payload == {"lines": [{"price": Quote("")}], "customer": Quote("Q")}
    assert answer.doubts == ("/lines/0/price",)


def test_a_cell_without_its_row_is_not_guessed_into_one(service):
    answer = extracted(service, item("/lines/0/item", "chairs"), item("/lines/price", "$40"))
    assert (answer.payload, answer.doubts) == ({"lines": [{"item": Quote("chairs")}]}, ("/lines",))


def test_only_a_choice_or_a_boolean_keeps_a_value_and_only_with_a_quote(service):
    answer = extracted(
        service,
        item("/seating", "round tables", "banquet"),
        item("/catered", "", "true"),
        item("/lines/0/price", "500k", "500000"),
    )
    assert answer.payload == {
        "seating": Quote("round tables", "banquet"),
        "lines": [{"price": Quote("500k")}],
    }


def test_a_quote_names_the_context_text_that_it_is_in(service):
    items = item("/customer", "Q", source="context-1"), item("/venue/city", "Huế", source="context-7")
    answer = extracted(service, *items, context=("One", "Two"))
    assert answer.payload == {"customer": Quote("Q", index=1), "venue": {"city": Quote("Huế")}}


def test_a_number_in_place_of_a_quote_keeps_its_digits(service):
    reply = '{"items": [{"field": "/lines/0/price", "quote": 12345678901234567890.10}]}'
    payload = service.claude(reply).extract(extracting()).payload
    assert payload == {"lines": [{"price": Quote("12345678901234567890.10")}]}


NAMES = ["lines", "staff", "shifts", "hours", "tags", "guests", "venue", "city", "signatures", "seating"]
STEPS = st.sampled_from([*NAMES, "0", "1", "²", "-1", "", "~"])
PATHS = st.lists(STEPS, max_size=6).map("/".join)


@given(st.lists(st.builds(item, PATHS, st.sampled_from("ab"))), st.lists(PATHS))
def test_no_list_of_paths_loses_a_well_placed_quote(items, doubts):
    answer = extracted(Service(), *items, item("/customer", "Q"), doubts=doubts)
    assert answer.payload["customer"] == Quote("Q")


def test_the_judges_two_answers_stay_apart(service):
    reply = scored(0.05, 0.9, ["/doc_type", "lines/0/price", "/invented"], ["/staff", "/approved_by"])
    assert service.claude(reply).judge(judging()) == Verdict(
        claims_supported=0.05,
        answers_task=0.9,
        unsupported=("/doc_type", "/lines/0/price"),
        lacking=("/staff",),
    )


@pytest.mark.parametrize("score", [1.01, -0.1, 90, "high", None, True, float("nan"), float("inf")])
def test_a_score_that_is_not_from_0_to_1_is_malformed(service, score):
    with pytest.raises(ModelError, match="malformed"):
        service.claude(scored(score)).judge(judging())


@pytest.mark.parametrize("job", JOBS)
@pytest.mark.parametrize(
    ("stop_reason", "said"),
    [
        ("max_tokens", "cut off"),
        ("model_context_window_exceeded", "cut off"),
        ("refusal", "refused"),
        ("schema_enforcement_failed", "shape"),
        *((reason, "before its answer was complete") for reason in ("pause_turn", "tool_use", "new", None)),
    ],
)
def test_an_unfinished_reply_is_no_answer_even_if_it_parses(service, job, stop_reason, said):
    make, answer = JOBS[job]
    task = make()
    with pytest.raises(ModelError, match=f"Asked to {job}.*{said}"):
        getattr(service.claude(message(answer, stop_reason=stop_reason)), job)(task)
    assert (len(service.requests), task.spending.output_tokens) == (1, 5)


@pytest.mark.parametrize("job", JOBS)
@pytest.mark.parametrize(
    "reply",
    [
        *("", "Sure!", "[]", "{}", "null", '{"items": [{"field": "/cust', '{"items": [], "items": []}'),
        '{"items": [{"field": "/customer"}], "doc_type": ["room_hire"], "claims_supported": 1}',
        'It is {"doc_type": "room_hire", "items": []}',
        pytest.param("[" * 100_000, id="deep"),
        message("", content=[None, 3, {"type": "text"}], usage={"input_tokens": "many"}),
        httpx2.Response(200, html="<h1>Sign in</h1>"),
        httpx2.Response(200, json={}),
        httpx2.Response(200, json=[1]),
        httpx2.Response(200, content=b'{"id":', headers={"content-type": "application/json"}),
    ],
)
def test_a_malformed_reply_is_no_answer(service, job, reply):
    with pytest.raises(ModelError, match=r"malformed|not a message|not JSON"):
        getattr(service.claude(reply), job)(JOBS[job][0]())
    assert len(service.requests) == 1


def test_an_answer_split_over_blocks_is_joined(service):
    content = [{"type": "text", "text": '{"doc_type": "room'}, {"type": "text", "text": '_hire"}'}]
    assert service.claude(message("", content=content)).classify(classifying()).doc_type == "room_hire"


def test_tokens_add_up_over_a_draft_cached_ones_included(service):
    cached = {"input_tokens": 7, "cache_creation_input_tokens": 20, "cache_read_input_tokens": 300}
    claude = service.claude(message(chosen(), usage={**cached, "output_tokens": 4}), quoted())
    task = classifying()
    claude.classify(task)
    claude.extract(extracting(spending=task.spending))
    assert (task.spending.input_tokens, task.spending.output_tokens) == (337, 9)


def test_a_follow_ups_listed_words_may_come_in_any_case(service):
    items = [
        {"action": "Set", **item("/customer", "Orla", source="Context-0")},
        {"action": "CLEAR", **item("/seating", "no seating")},
    ]
    task = ReviseTask(
        text="no seating", context=("Orla",), today=TODAY, catalogue=CATALOGUE, doc_type=ORDER, payload={}
    )
    revision = service.claude({"doc_type": "Room_Hire", "items": items, "unclear": []}).revise(task)
    assert [change.clears for change in revision.changes] == [False, True]
    assert (revision.doc_type, revision.changes[0].quote.index) == ("room_hire", 0)
