"""Builtin has learned from the examples, so they guard against regressions and measure nothing."""

import pytest

from typewriter import Catalogue, draft

EXAMPLES = [
    pytest.param(doc_type.id, text, id=f"{doc_type.id}-{at}")
    for doc_type in Catalogue.builtin().values()
    for at, text in enumerate(doc_type.examples)
]


@pytest.mark.parametrize(("type_id", "text"), EXAMPLES)
def test_an_example_drafts_as_its_own_type(type_id, text, today):
    made = draft(text, today=today)
    assert (made.status, made.doc_type) == ("drafted", type_id)
