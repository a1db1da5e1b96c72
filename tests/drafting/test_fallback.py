"""What follows from the answer check's scores: keeping, redoing, choosing, and saying so."""

import pytest

from typewriter import ModelError, Typewriter, draft
from typewriter.checking.answer_check import Findings
from typewriter.drafting import assessment, settings
from typewriter.models import Classification, Extraction, Verdict
from typewriter.testing import ScriptedModel

TEXT = "Payment request to Orla. Ines, Minh, Lan and Tomas know of it."
# The check has its own tests. Here its verdict follows from the payee, so that each branch is sure to run.
VERDICTS = {
    "Orla": Findings(claims_supported=1, answers_task=0.9),
    "Ines": Findings(claims_supported=0.1, answers_task=0.2, unsupported=("/payee", "/doc_type")),
    "Minh": Findings(claims_supported=1, answers_task=0.1, lacking=("/amount",)),
    "Lan": Findings(claims_supported=0.3, answers_task=1),
    "Tomas": Findings(claims_supported=0.2, answers_task=1),
    None: Findings(claims_supported=1, answers_task=1),
}


@pytest.fixture(autouse=True)
def scored_by_payee(monkeypatch):
    monkeypatch.setattr(assessment, "assess", lambda payload, *_, **__: VERDICTS[payload.get("payee")])


class Paying:
    def __init__(self, payee, doc_type="payment_request", context_cut=False, **more):
        self.name, self.doc_type, self.context_cut, self.tasks = str(payee), doc_type, context_cut, []
        self.payload = {"payee": payee, **more} if payee else {}

    def classify(self, task):
        self.tasks.append(task)
        return Classification(doc_type=self.doc_type)

    def extract(self, task):
        self.tasks.append(task)
        task.spending.input_tokens += 100
        task.spending.output_tokens += 7
        return Extraction(payload=self.payload, context_cut=self.context_cut)


class Broken:
    def classify(self, task):
        raise OSError(f"bad key, for {task.text}")

    extract = judge = classify


class Judging:
    def __init__(self, claims=1, answers=1, **paths):
        self.verdict = Verdict(claims_supported=claims, answers_task=answers, **paths)

    def judge(self, task):
        task.payload.clear()
        return self.verdict


def codes(d):
    return [issue.code for issue in d.issues]


@pytest.mark.parametrize(
    ("payee", "cutoff", "shortfall"),
    [
        ("Orla", 0.3, None),
        ("Lan", 0.3, None),
        ("Lan", 0.31, "facts"),
        ("Ines", 0.3, "facts"),
        ("Ines", 0, None),
        ("Minh", 0.3, "coverage"),
    ],
)
def test_the_lower_score_decides_against_the_cutoff(payee, cutoff, shortfall):
    d = Typewriter(model=Paying(payee), cutoff=cutoff).draft(TEXT)
    assert (d.check.kept, d.check.shortfall, d.redone) == (shortfall is None, shortfall, False)
    assert ("Please" in d.message) == (shortfall is not None)


def test_a_draft_that_is_not_kept_says_where_it_fell_short():
    wrong, thin = (Typewriter(model=Paying(payee)).draft(TEXT) for payee in ("Ines", "Minh"))
    assert [issue.path for issue in wrong.issues] == ["/payee", "/doc_type"]
    assert ("Please check: payee." in wrong.message, "Please compare" in wrong.message) == (True, False)
    assert "something may have been left out (amount)." in thin.message


@pytest.mark.parametrize("text", [TEXT, "Approve it"])
def test_a_kept_or_declined_draft_never_reaches_the_fallback(text):
    fallback = Paying("Lan")
    d = Typewriter(model=Paying("Orla"), fallback=fallback).draft(text)
    assert (fallback.tasks, d.redone, d.check is None) == ([], False, text != TEXT)


@pytest.mark.parametrize(
    ("first", "shortfall", "paths"),
    [
        (Paying("Ines"), "facts", ("/payee", "/doc_type")),
        (Paying("Minh"), "coverage", ("/amount",)),
        (Paying(None), "coverage", ("/payee", "/amount", "/currency")),
        (Paying(None, doc_type=None), "coverage", ("/doc_type",)),
    ],
)
def test_every_task_of_a_redo_names_the_shortfall_and_the_fields(first, shortfall, paths):
    fallback = Paying("Orla")
    d = Typewriter(model=first, fallback=fallback).draft(TEXT)
    assert [(task.redo.shortfall, task.redo.paths) for task in fallback.tasks] == [(shortfall, paths)] * 2
    assert {task.redo for task in first.tasks} == {None}
    assert (d.model, d.payload, d.redone, d.check.kept) == ("Orla", {"payee": "Orla"}, True, True)


@pytest.mark.parametrize(
    ("first", "second", "winner"),
    [
        (Paying("Ines"), Paying("Tomas"), "Tomas"),
        (Paying("Tomas"), Paying("Ines"), "Tomas"),
        (Paying("Ines"), Paying("Minh"), "Ines"),
        (Paying("Ines"), Paying("Orla", doc_type=None), "Ines"),
        (Paying(None), Paying("Ines"), "None"),
        (Paying(None, doc_type=None), Paying("Orla", doc_type=None), "None"),
    ],
)
def test_the_better_draft_wins_and_the_first_on_a_tie(first, second, winner):
    d = Typewriter(model=first, fallback=second).draft(TEXT)
    assert (d.model, d.redone) == (winner, True)


def test_the_fallbacks_answer_passes_through_the_same_guards():
    fallback = Paying("Orla", amount="9,000", approved_by="Ines")
    d = Typewriter(model=Paying("Ines"), fallback=fallback).draft(TEXT)
    assert (d.payload, sorted(codes(d))) == ({"payee": "Orla"}, ["human_only", "ungrounded"])


def test_usage_covers_both_drafts_which_share_one_budget():
    first, second = Paying("Ines"), Paying("Minh")
    d = Typewriter(model=first, fallback=second).draft(TEXT, doc_type="payment_request")
    assert (d.usage.calls, d.usage.input_tokens, d.usage.output_tokens) == (2, 200, 14)
    assert first.tasks[0].spending is second.tasks[0].spending


def test_a_redo_is_told_where_in_the_context_the_first_draft_found_values():
    fallback = Paying("Orla")
    writer = Typewriter(model=Paying("Ines", purpose="oak strip"), fallback=fallback)
    writer.draft(TEXT, context=["Hello", "For oak strip"])
    assert fallback.tasks[-1].cited == ((1, 4, 13),)


@pytest.mark.parametrize(
    "fallback",
    [Broken(), ScriptedModel("purchase_order", {"lines": [{"description": "Orla"}] * 2_001})],
    ids=["raises", "answers with too many rows"],
)
@pytest.mark.parametrize("first", [Paying("Ines"), Paying(None, doc_type=None)])
def test_a_fallback_that_fails_leaves_the_first_draft_and_says_so(first, fallback):
    alone, d = Typewriter(model=first).draft(TEXT), Typewriter(model=first, fallback=fallback).draft(TEXT)
    assert (d.status, d.payload, d.model, codes(d)) == (
        alone.status,
        alone.payload,
        alone.model,
        [*codes(alone), "model_failed"],
    )
    assert d.message == f"{alone.message} A second opinion was asked for and did not come."
    assert "bad key" not in d.to_json()


def test_a_cut_in_the_context_is_told_once_whichever_draft_wins():
    d = Typewriter(model=Paying("Ines"), fallback=Paying("Minh", context_cut=True)).draft(TEXT)
    assert (d.model, codes(d)) == ("Ines", ["uncertain_value", "uncertain_type", "context_cut"])
    assert "saw only part" in d.message


def test_a_judge_lowers_a_score_never_raises_one_and_cannot_touch_the_payload():
    writer = Typewriter(model=Paying("Orla"), judge=Judging(claims=0.1, unsupported=("/payee", "/x", 7)))
    d = writer.draft(TEXT)
    assert (d.check.claims_supported, d.check.answers_task, d.check.kept) == (0.1, 0.9, False)
    assert (d.check.unsupported, d.payload, d.usage.calls) == (("/payee",), {"payee": "Orla"}, 3)
    assert writer.check_draft(TEXT, d.payload, doc_type="payment_request") == d.check


@pytest.mark.parametrize("judge", [Broken(), Judging(float("nan")), Judging(-1), Judging(1, "high")])
def test_a_judge_that_fails_is_an_issue_on_a_draft_and_an_error_from_check_draft(judge):
    writer = Typewriter(model=Paying("Orla"), judge=judge)
    d = writer.draft(TEXT)
    assert (d.check.kept, codes(d)) == (True, ["model_failed"])
    with pytest.raises(ModelError):
        writer.check_draft(TEXT, d.payload, doc_type="payment_request")


@pytest.mark.parametrize(
    ("setting", "asked"), [("", False), ("builtin", False), ("auto", True), (" Claude ", True)]
)
def test_nothing_goes_to_claude_unless_the_setting_asks(monkeypatch, setting, asked):
    claude = Paying("Orla")
    monkeypatch.setattr(settings, "_claude", lambda: claude)
    monkeypatch.setenv("TYPEWRITER_MODEL", setting)
    Typewriter(model=Paying(None)).draft("That thing for Orla")
    assert not claude.tasks
    d = draft("That thing for Orla")
    assert (bool(claude.tasks), d.redone) == (asked, setting == "auto")


def test_an_unknown_setting_is_named(monkeypatch):
    monkeypatch.setenv("TYPEWRITER_MODEL", "gpt")
    with pytest.raises(ValueError, match="TYPEWRITER_MODEL must be builtin, auto or claude, not 'gpt'"):
        draft(TEXT)


@pytest.mark.parametrize("cutoff", [-0.1, 30, float("nan")])
def test_a_cutoff_outside_the_scores_range_is_refused(cutoff):
    with pytest.raises(ValueError, match="cutoff must be from 0 to 1"):
        Typewriter(cutoff=cutoff)
