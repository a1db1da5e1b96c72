"""After a warm-up no import is left for a fork to catch half-way."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.claude.service import Service, chosen
from typewriter import Catalogue, Lookup, Typewriter
from typewriter.testing import ScriptedModel

WORK = """
import asyncio, contextlib, sys, typewriter
from benchmarks.measuring import ROOT, cases
typewriter.warm_up()
loaded = set(sys.modules)
for case in (case for name in ("desk", "pasted", "traps", "conversations-1") for case in cases(name)[::4]):
    made = typewriter.draft(case["text"], context=case.get("context", ()), locale=case.get("locale"))
    for text in case.get("follow_ups", ()):
        made = typewriter.revise(made, text)
    with contextlib.suppress(typewriter.SaveRefused):
        typewriter.preview(typewriter.validate_for_save(made, digest=typewriter.preview(made).digest))
asyncio.run(typewriter.adraft("Payment request, IBAN GB82 WEST 1234 5698 7654 32, MST 0100109106"))
print(sorted(set(sys.modules) - loaded))
"""
FORK = """
import os, signal, threading, typewriter
from benchmarks.sample_files import WRITERS, named
def work():
    typewriter.read_file(named("sample.pdf", pdf))
    return typewriter.draft("Payment request to Orla for $5").payload["amount"]
pdf = WRITERS["pdf"](50)
typewriter.warm_up()
threading.Thread(target=lambda: [work() for _ in range(10)]).start()
for _ in range(5):
    if not os.fork():
        signal.alarm(60)
        os._exit(int(work()))
    print(os.waitstatus_to_exitcode(os.wait()[1]), end="")
"""


def printed_by(code):
    return subprocess.check_output([sys.executable, "-c", code], text=True, cwd=Path(__file__).parents[2])


def test_nothing_is_imported_after_it():
    assert printed_by(WORK) == "[]\n"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="There is no fork here.")
def test_a_child_that_is_forked_beside_a_working_thread_drafts():
    assert printed_by(FORK) == "55555"


def test_it_asks_no_model_and_no_lookup_of_the_hosts():
    service, model, asked = Service(), ScriptedModel(), []
    lookup = Lookup(asked.append, fields=["/payee", "/supplier", "/customer"])
    catalogue = Catalogue.builtin().only(["payment_request"])
    Typewriter(model, fallback=service.claude(chosen()), lookups=[lookup], catalogue=catalogue).warm_up()
    assert (model.calls, service.requests, asked) == (0, [], [])


def test_a_type_needs_no_examples_for_it():
    own = Catalogue.load({"room_hire": {"type": "object", "properties": {"room": {"type": "string"}}}})
    writer = Typewriter(catalogue=own)
    before = writer.draft("Room hire, room: Atlas")
    writer.warm_up()
    assert writer.draft("Room hire, room: Atlas") == before
