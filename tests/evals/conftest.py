import json
from itertools import cycle

import pytest

from typewriter import Draft, Typewriter
from typewriter.evals import evaluate
from typewriter.models import Classification, Extraction


class InTurn:
    """Gives each draft the next of these (type, payload) answers."""

    def __init__(self, *answers):
        self.answers = cycle(answers)

    def classify(self, task):
        doc_type, self.payload = next(self.answers)
        return Classification(doc_type=doc_type)

    def extract(self, task):
        if isinstance(self.payload, Exception):
            raise self.payload
        return Extraction(payload=self.payload)


@pytest.fixture
def case_file(tmp_path):
    def write(*cases, name="cases.jsonl"):
        lines = [case if isinstance(case, str) else json.dumps(case, ensure_ascii=False) for case in cases]
        (tmp_path / name).write_text("\n".join(lines), "utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def board(case_file):
    """Grades one case against a model that gives these answers, one a repeat."""

    def grade(case, *answers, **options):
        writer = Typewriter(model=InTurn(*answers))
        return evaluate(case_file(case), typewriter=writer, repeats=len(answers), **options)

    return grade


@pytest.fixture
def giving(today):
    """Makes a `Typewriter` whose drafts are exactly these, as if the guards had let anything through."""

    def make(**attributes):
        class Unguarded(Typewriter):
            def draft(self, text, **_):
                usual = {"status": "drafted", "doc_type": "payment_request"}
                return Draft(**usual | attributes, message="", text=text, today=today)

        return Unguarded()

    return make
