"""Stored data opens in later releases, and a file that is not ours is left as it is."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from examples.builder import migrations, store
from examples.builder.store import Store, UnusableDatabase


def run(database, script):
    with closing(sqlite3.connect(database)) as db:
        db.executescript(script)


@pytest.fixture
def first_release(database):
    run(database, Path(__file__).with_name("version-1.sql").read_text("utf-8"))


def test_a_database_from_the_first_release_opens(builder_with, first_release):
    builder = builder_with()
    approved = builder.open("/documents/1")
    assert all(text in approved.preview for text in ("Orla Timber", "S-0017", "21,300,000", "Dale Ortiz"))
    assert approved.chat[0].startswith("Purchase order to Orla Timber")
    assert "21,300,000 VND" in builder.open("/?q=hinges").html
    builder.switch_to("mai")
    assert builder.open("/documents/1").preview == approved.preview
    builder.open("/drafts/3").press("accept:/amount", "500000").press("save")
    assert builder.payloads()[1]["amount"] == 500_000


def test_the_migrations_keep_every_row(builder_with, database, first_release):
    selects = [
        "SELECT id, author FROM threads",
        "SELECT id, thread, draft, chat FROM steps",
        "SELECT id, thread, author, document, saved_at, approver, approved_at FROM documents",
    ]
    with closing(sqlite3.connect(database)) as db:
        before = [db.execute(select).fetchall() for select in selects]
    builder = builder_with()
    assert list(map(builder.sql, selects)) == before
    assert builder.sql("SELECT step, state, party FROM documents") == [(2, "approved", "Orla Timber")]
    assert builder.sql("PRAGMA foreign_key_check") == []


def test_a_first_releases_document_keeps_its_drafts_language(builder_with, database, first_release):
    run(database, "UPDATE documents SET thread = 2, author = 'mai'")
    assert '<html lang="vi">' in builder_with().open("/documents/1").preview


def test_an_altered_document_does_not_stop_the_migration(builder_with, database, first_release):
    run(database, "UPDATE documents SET document = 'torn'")
    builder = builder_with()
    assert "Unreadable" in builder.open("/").html
    assert builder.open("/documents/1").status == 422


def test_foreign_keys_are_enforced(builder, saved):
    with pytest.raises(sqlite3.IntegrityError):
        Store(builder.database).delete_thread(1)


def test_a_later_release_runs_only_the_migrations_that_are_new(builder, saved, monkeypatch):
    version = len(store.MIGRATIONS)
    monkeypatch.setattr(store, "MIGRATIONS", [*store.MIGRATIONS, ["CREATE TABLE comments (text)"]])
    for _ in range(2):
        assert Store(builder.database).record(1).verified().doc_type == "purchase_order"
    assert builder.sql("PRAGMA user_version") == [(version + 1,)]
    assert builder.sql("SELECT * FROM comments") == []


def test_a_migration_that_fails_changes_nothing(database, monkeypatch):
    Store(database)
    before = database.read_bytes()
    monkeypatch.setattr(store, "MIGRATIONS", [*store.MIGRATIONS, ["DROP TABLE documents", "nonsense"]])
    with pytest.raises(UnusableDatabase, match="syntax error"):
        Store(database)
    assert database.read_bytes() == before


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (
            f"PRAGMA application_id = {migrations.APPLICATION_ID}; PRAGMA user_version = 99",
            "schema version 99",
        ),
        ("CREATE TABLE recipes (name)", "another program's"),
        ("CREATE TABLE recipes (name); PRAGMA user_version = 1", "another program's"),
    ],
)
def test_a_database_that_it_cannot_read_is_refused_untouched(database, script, cause):
    run(database, script)
    before = database.read_bytes()
    with pytest.raises(UnusableDatabase, match=cause):
        Store(database)
    assert database.read_bytes() == before


def test_a_file_that_is_no_database_is_refused_untouched(database):
    database.write_text("Notes")
    with pytest.raises(UnusableDatabase, match="not a database"):
        Store(database)
    assert database.read_text() == "Notes"


def test_the_database_itself_refuses_an_author_as_approver(builder, saved):
    with pytest.raises(sqlite3.IntegrityError):
        Store(builder.database).approve(1, "mina")
