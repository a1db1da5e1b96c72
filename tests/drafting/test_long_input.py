"""What bounds the work on a text at the limits. `scripts/bench hostile` times it."""

from typewriter import draft
from typewriter.text.text import Text

OPENING = "Purchase order to Orla Timber:\n"


def test_a_request_too_dense_to_read_whole_keeps_what_came_first_and_says_that_it_is_unsure():
    made = draft(f"{OPENING}4 oak planks at $40\n{'()' * 9_000}\n7 pine beams at $15")
    assert [line["description"] for line in made.payload["lines"]] == ["oak planks"]
    assert "/lines" in made.check.lacking


def test_a_flood_of_figures_leaves_the_facts_before_it():
    made = draft(f"{OPENING}{'1 ' * 1_000}", doc_type="purchase_order")
    assert made.payload["supplier"] == "Orla Timber"


def test_a_long_quote_is_found_in_a_text_that_only_repeats_itself():
    assert Text("," * 20_000).quotes.find("," * 10_000)[0] == (0, 10_000)
