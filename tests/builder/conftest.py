import sqlite3
from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from examples.builder import host
from examples.builder.app import create_app
from tests.builder.pages import Page
from typewriter import Document, Draft, Typewriter
from typewriter.testing import ScriptedModel

ORIGIN = "http://127.0.0.1"
ORDER = "Purchase order to Orla Timber for 500 metres of oak strip at 42k and 20 wood glue at 15,000"
ORDER_QUOTES = {
    "supplier": "Orla Timber",
    "lines": [
        {"description": "oak strip", "quantity": "500", "unit": "metres", "unit_price": "42k"},
        {"description": "wood glue", "quantity": "20", "unit_price": "15,000"},
    ],
}


class Builder:
    """The application, in process, with one person's cookies."""

    def __init__(self, database, writer):
        self.database = database
        self.client = TestClient(create_app(database, writer), base_url=ORIGIN, headers={"Origin": ORIGIN})

    def open(self, path):
        return Page(self.client, self.client.get(path))

    def post(self, path, form, files=None):
        return Page(self.client, self.client.post(path, data=form, files=files))

    def start(self, message="", doc_type="", files=None):
        return self.post("/drafts", {"message": message, "doc_type": doc_type}, files)

    def switch_to(self, user):
        return self.post("/user", {"user": user})

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.database)) as db, db:
            return db.execute(statement, values).fetchall()

    def last_draft(self):
        return Draft.from_json(self.sql("SELECT draft FROM steps ORDER BY id")[-1][0])

    def documents(self):
        return [Document.from_json(text) for (text,) in self.sql("SELECT document FROM documents")]

    def payloads(self):
        return [document.payload for document in self.documents()]


@pytest.fixture(scope="session")
def catalogue():
    return host.catalogue()


@pytest.fixture
def database(tmp_path):
    return tmp_path / "builder.sqlite3"


@pytest.fixture
def builder_with(database, catalogue):
    return lambda **options: Builder(database, Typewriter(**{"catalogue": catalogue, **options}))


@pytest.fixture
def builder(builder_with):
    return builder_with()


@pytest.fixture
def order(builder_with):
    """The page of a two-row order whose first price is still "42k", whatever the built-in model learns."""
    return builder_with(model=ScriptedModel(doc_type="purchase_order", payload=ORDER_QUOTES)).start(ORDER)


@pytest.fixture
def ready(order):
    return order.press("accept:/lines/0/unit_price", "42000")


@pytest.fixture
def saved(ready):
    return ready.press("save")
