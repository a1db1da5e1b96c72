"""The pipeline with models of a user's own, however they answer."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from typewriter import Catalogue, ModelError, Typewriter
from typewriter.models import Builtin, Classification, Extraction
from typewriter.testing import ScriptedModel

TEXT = "Order from Orla Timber: 12 hinges and 30 bolts"
ORDER = Classification(doc_type="purchase_order")
FIELDS = {"supplier": "Orla Timber", "lines": [{"description": "hinges"}, {"description": "bolts"}]}
FILLED = Extraction(payload=FIELDS)


class Fixed:
    def __init__(self, classification=ORDER, extraction=FILLED):
        self.classification, self.extraction, self.tasks = classification, extraction, []

    def classify(self, task):
        self.tasks.append(task)
        return self.classification

    def extract(self, task):
        self.tasks.append(task)
        if isinstance(self.extraction, Exception):
            raise self.extraction
        return self.extraction


def drafted(**answers):
    return Typewriter(model=Fixed(**answers)).draft(TEXT)


def paths_of(d, code):
    return [issue.path for issue in d.issues if issue.code == code]


def test_a_model_is_told_all_the_evidence_and_the_draft_records_it(today):
    model = Fixed()
    d = Typewriter(model=model).draft(TEXT, context=["earlier"], locale="en-GB", today=today)
    for told in (*model.tasks, d):
        assert (told.text, told.context, told.locale, told.today) == (TEXT, ("earlier",), "en_GB", today)
    assert (d.model, d.usage.calls, len(model.tasks)) == ("fixed", 2, 2)


def test_a_pinned_type_is_not_classified():
    model = ScriptedModel(doc_type="quotation", payload=FIELDS)
    d = Typewriter(model=model).draft(TEXT, doc_type="purchase_order")
    assert (d.doc_type, d.model, model.calls) == ("purchase_order", "scripted", 1)


def test_only_the_given_catalogue_is_used():
    narrow = Catalogue.builtin().only(["quotation"])
    assert Typewriter(model=Fixed(), catalogue=narrow).draft(TEXT).status == "unclassified"
    assert Typewriter(model=Fixed(), catalogue=narrow.only([])).draft(TEXT).status == "unclassified"


@pytest.mark.parametrize("doc_type", ["treasure_map", "", None, 7, ["purchase_order"]])
def test_an_unknown_type_is_a_miss_with_only_real_candidates(doc_type):
    candidates = ("quotation", "treasure_map", "quotation", None, "sales_order")
    d = drafted(classification=Classification(doc_type=doc_type, candidates=candidates))
    assert (d.status, d.doc_type, d.candidates) == ("unclassified", None, ("quotation", "sales_order"))


@pytest.mark.parametrize(
    "answers", [{"classification": "purchase_order"}, {"extraction": FIELDS}, {"extraction": None}]
)
def test_an_answer_of_the_wrong_class_is_a_model_error(answers):
    with pytest.raises(ModelError, match=r"must return a typewriter\.models\."):
        drafted(**answers)


@pytest.mark.parametrize("payload", [None, "Orla Timber", ["Orla Timber"], 7])
def test_a_payload_that_is_no_mapping_gives_an_empty_draft(payload):
    d = drafted(extraction=Extraction(payload=payload, doubts=("/lines/0/unit",)))
    assert (d.status, d.payload) == ("empty", {})


def test_a_model_that_raises_gives_a_model_error_without_its_words():
    failure = RuntimeError(f"bad key, for the prompt {TEXT}")
    with pytest.raises(ModelError, match="RuntimeError in extract") as raised:
        drafted(extraction=failure)
    assert "Orla" not in str(raised.value)
    assert raised.value.__cause__ is failure


def test_a_close_runner_up_is_an_issue_at_the_type():
    d = drafted(classification=Classification(doc_type="purchase_order", runner_up="quotation"))
    assert paths_of(d, "uncertain_type") == ["/doc_type"]
    assert d.issues[0].suggestions[0].value == "quotation"
    assert "quotation" in d.message


@pytest.mark.parametrize("runner_up", ["treasure_map", "purchase_order", ["quotation"]])
def test_a_runner_up_that_is_no_other_type_is_ignored(runner_up):
    d = drafted(classification=Classification(doc_type="purchase_order", runner_up=runner_up))
    assert (d.status, paths_of(d, "uncertain_type")) == ("drafted", [])


def test_each_doubt_about_a_real_field_is_one_issue():
    real = ("/supplier", "/total", "/lines/1/description")
    unreal = ("/supplier", "/colour", "/lines/9/unit", "/lines/x/unit", "/approved_by", "", "total", None)
    d = drafted(extraction=Extraction(payload=FIELDS, doubts=real + unreal))
    assert paths_of(d, "uncertain_value") == list(real)
    assert "Please check: supplier" in d.message


def test_a_doubt_never_lands_on_another_row_when_one_was_dropped():
    rows = [{"description": "unicorns"}, *FIELDS["lines"]]
    d = drafted(extraction=Extraction(payload={"lines": rows}, doubts=("/lines/1/description",)))
    assert d.payload["lines"] == FIELDS["lines"]
    assert paths_of(d, "uncertain_value") == ["/lines"]


@pytest.mark.parametrize("model", [None, ScriptedModel(doc_type="purchase_order", payload=FIELDS)])
def test_a_typewriter_pickles_and_serves_many_threads(model, today):
    writer = pickle.loads(pickle.dumps(Typewriter(model=model)))
    texts = [f"Purchase order to Orla Timber for {count} hinges" for count in range(2, 22)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda text: writer.draft(text, today=today), texts))
    assert together == [writer.draft(text, today=today) for text in texts]


def test_a_task_that_a_wrapper_rewrote_is_read_by_its_new_text(today):
    class Rewriting(Builtin):
        def extract(self, task):
            return super().extract(replace(task, text=task.text.replace("$90", "   ")))

    drafted = Typewriter(model=Rewriting()).draft("Payment request to Ana Holt for $90", today=today)
    assert drafted.payload == {"payee": "Ana Holt"}
