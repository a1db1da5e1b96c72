import itertools
import multiprocessing
import os
import pickle
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from typewriter import Catalogue, Typewriter, UnknownDocType, UnknownLocale, draft, draft_many
from typewriter.models import Claude
from typewriter.testing import ScriptedModel

TEXTS = [f"Payment request to Orla Timber for {amount} USD" for amount in range(100, 200)]
MEMO = {"type": "object", "properties": {"fee": {"type": "number"}}}


@pytest.fixture(scope="module")
def processes():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.fixture
def threads():
    with ThreadPoolExecutor(4) as pool:
        yield pool


@pytest.fixture
def dask():
    if not os.environ.get("TYPEWRITER_TEST_DASK"):
        pytest.skip("Install distributed and set TYPEWRITER_TEST_DASK=1 to draft on a local Dask cluster.")
    from distributed import Client

    options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}
    with Client(n_workers=2, threads_per_worker=1, **options) as client:
        yield client.get_executor()


@pytest.fixture(params=[None, "threads", "processes", "dask"])
def executor(request):
    return request.param and request.getfixturevalue(request.param)


def test_the_drafts_are_those_of_draft_in_input_order(executor, today):
    options = {"today": today, "locale": "en-GB"}
    drafts = draft_many(iter(TEXTS), executor=executor, context=iter(["earlier"]), **options)
    assert list(drafts) == [draft(text, context=["earlier"], **options) for text in TEXTS]


def test_one_failure_is_a_draft_that_says_why_and_the_rest_go_on(executor):
    drafts = list(draft_many([TEXTS[0], "x" * 50_001, None, TEXTS[1]], executor=executor))
    assert [d.status for d in drafts] == ["drafted", "failed", "failed", "drafted"]
    assert [d.issues[0].code for d in drafts[1:3]] == ["too_large", "bad_input"]
    assert (len(drafts[1].text), "50,000" in drafts[1].message) == (50_001, True)


def test_a_users_model_and_catalogue_reach_the_workers(executor):
    writer = Typewriter(model=ScriptedModel("memo", {"fee": "90"}), catalogue=Catalogue.load({"memo": MEMO}))
    assert [d.payload for d in writer.draft_many(["A memo, fee 90"] * 40, executor)] == [{"fee": 90}] * 40


def test_an_endless_stream_is_read_only_a_bounded_way_ahead(threads):
    counter = itertools.count()
    drafts = draft_many(("Approve it" for _ in counter), threads, pending_chunks=4)
    assert len(list(itertools.islice(drafts, 300))) == 300
    drafts.close()
    assert next(counter) <= 300 + 4 * 32


def test_a_few_requests_are_spread_over_the_workers(threads):
    together = threading.Barrier(4, timeout=60)

    class Waiting(ScriptedModel):
        def classify(self, task):
            together.wait()
            return super().classify(task)

    assert {d.status for d in Typewriter(model=Waiting()).draft_many(TEXTS[:4], threads)} == {"unclassified"}


def test_nothing_is_lost_where_the_stream_itself_breaks(executor):
    def stream():
        yield from TEXTS[:5]
        raise OSError("gone")

    drafts = draft_many(stream(), executor)
    assert [d.text for d in itertools.islice(drafts, 5)] == TEXTS[:5]
    with pytest.raises(OSError, match="gone"):
        next(drafts)


@pytest.mark.parametrize(
    ("texts", "options", "error"),
    [
        (TEXTS, {"doc_type": "treasure_map"}, UnknownDocType),
        (TEXTS, {"locale": "xx_QQ"}, UnknownLocale),
        (TEXTS, {"pending_chunks": 0}, ValueError),
        ("one request", {}, TypeError),
    ],
)
def test_an_argument_that_would_fail_every_request_raises_at_once(texts, options, error):
    with pytest.raises(error):
        draft_many(texts, **options)


def test_a_typewriter_with_claude_and_the_module_level_functions_pickle():
    writer = pickle.loads(pickle.dumps(Typewriter(fallback=Claude(), judge=Claude(), cutoff=0.5)))
    assert (type(writer.fallback), type(writer.judge), writer.cutoff) == (Claude, Claude, 0.5)
    assert pickle.loads(pickle.dumps(draft)) is draft
