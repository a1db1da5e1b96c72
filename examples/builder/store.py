"""Drafts and documents in SQLite, each as the JSON that Typewriter wrote, so no amount becomes a float."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from typewriter import Document, Draft

from .migrations import APPLICATION_ID, MIGRATIONS


class UnusableDatabase(Exception):
    """The file cannot be opened, is another program's, or is from a later release."""


@dataclass(frozen=True)
class Step:
    """A draft at one moment. It never changes, so Back undoes and two tabs cannot overwrite each other."""

    thread: int  # shared by all the steps towards one document
    author: str
    draft: Draft
    chat: Sequence[Sequence[str]] = ()  # pairs of what was said and the reply
    confirmed: Sequence[str] = ()  # the doubts that the author answered with "It is right"
    one_offs: Sequence[str] = ()  # names that the author kept as typed, though they are no record's
    unsent: str = ""  # what stood in the chat box


class Summary(NamedTuple):
    """What the list shows of a document, and what a search finds it by."""

    party: str
    total: str | None
    currency: str | None
    words: str


@dataclass(frozen=True)
class Record:
    """A saved document, and what became of it."""

    id: int
    thread: int
    step: int | None  # the one that it was saved from
    author: str
    document: str
    saved_at: str
    state: Literal["waiting", "approved", "rejected", "withdrawn"]
    decided_by: str | None
    decided_at: str | None
    reason: str

    def verified(self) -> Document:
        """Raises `InvalidJSON` where a value has changed since it was saved."""
        return Document.from_json(self.document)


class Store:
    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self._migrate()
        except sqlite3.Error as error:
            raise UnusableDatabase(f"Cannot open {path}: {error}.") from error

    def master_data(self, table: Literal["company", "suppliers", "items"]) -> list[dict[str, Any]]:
        return [dict(row) for row in self._run(f"SELECT * FROM {table}")]

    def start_thread(self, author: str) -> int:
        return int(self._run("INSERT INTO threads (author) VALUES (?) RETURNING id", author)[0]["id"])

    def delete_thread(self, thread: int) -> None:
        """Its steps go with it. The foreign key refuses one that has a document."""
        self._run("DELETE FROM threads WHERE id = ?", thread)

    def add_step(self, step: Step) -> int:
        insert = """INSERT INTO steps (thread, draft, chat, confirmed, one_offs, unsent)
                    VALUES (?, ?, ?, ?, ?, ?) RETURNING id"""
        lists = map(json.dumps, (step.chat, step.confirmed, step.one_offs))
        return int(self._run(insert, step.thread, step.draft.to_json(), *lists, step.unsent)[0]["id"])

    def step(self, step_id: int) -> Step | None:
        select = "SELECT * FROM steps JOIN threads ON threads.id = thread WHERE steps.id = ?"
        for row in self._run(select, step_id):
            chat, confirmed, one_offs = (json.loads(row[name]) for name in ("chat", "confirmed", "one_offs"))
            draft = Draft.from_json(row["draft"])
            return Step(row["thread"], row["author"], draft, chat, confirmed, one_offs, row["unsent"])
        return None

    def step_ids(self, thread: int) -> list[int]:
        """Newest first."""
        return [row["id"] for row in self._run("SELECT id FROM steps WHERE thread = ? ORDER BY -id", thread)]

    def unsaved(self, author: str) -> list[sqlite3.Row]:
        """The last step of each of the author's open threads, newest first."""
        return self._run(
            """SELECT max(steps.id) AS id, json_extract(draft, '$.doc_type') AS doc_type,
                      json_extract(chat, '$[0][0]') AS opening
               FROM steps JOIN threads ON threads.id = thread
               WHERE author = ? AND thread NOT IN (SELECT thread FROM documents)
               GROUP BY thread ORDER BY 1 DESC""",
            author,
        )

    def save(self, step_id: int, step: Step, document: Document, summary: Summary) -> Record:
        """The thread's one document. A second save, such as a double click's, gets the first one back."""
        insert = """INSERT INTO documents (thread, step, author, document, party, total, currency, words)
                    VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"""
        self._run(insert, step.thread, step_id, step.author, document.to_json(), *summary)
        return self._records("thread = ?", step.thread)[0]

    def record(self, record_id: int) -> Record | None:
        return next(iter(self._records("id = ?", record_id)), None)

    def record_of(self, thread: int) -> Record | None:
        return next(iter(self._records("thread = ?", thread)), None)

    def unsummarised(self) -> list[Record]:
        return self._records("step IS NULL")

    def summarise(self, record_id: int, step_id: int, summary: Summary) -> None:
        update = "UPDATE documents SET step = ?, party = ?, total = ?, currency = ?, words = ? WHERE id = ?"
        self._run(update, step_id, *summary, record_id)

    def saved(self, words: Sequence[str], limit: int, offset: int) -> list[sqlite3.Row]:
        """The documents that have each of the words, or it as their number. Those that wait come first."""
        return self._run(
            """SELECT id, author, saved_at, state, party, total, currency,
                      iif(json_valid(document), json_extract(document, '$.doc_type'), NULL) AS doc_type
               FROM documents
               WHERE NOT EXISTS (
                   SELECT 1 FROM json_each(?) WHERE NOT instr(documents.id || ' ' || words, value)
               )
               ORDER BY state <> 'waiting', id DESC LIMIT ? OFFSET ?""",
            json.dumps(words),
            limit,
            offset,
        )

    def approve(self, record_id: int, approver: str) -> None:
        """The first decision stands."""
        update = """UPDATE documents SET approver = ?, approved_at = CURRENT_TIMESTAMP
                    WHERE id = ? AND state = 'waiting'"""
        self._run(update, approver, record_id)

    def close(self, record_id: int, user: str, reason: str) -> None:
        """Withdraw a document, as its author, or reject it. The first decision stands."""
        update = """UPDATE documents SET closed_by = ?, closed_at = CURRENT_TIMESTAMP, reason = ?
                    WHERE id = ? AND state = 'waiting'"""
        self._run(update, user, reason, record_id)

    def _records(self, condition: str, *values: object) -> list[Record]:
        select = f"""SELECT id, thread, step, author, document, saved_at, state, reason,
                            coalesce(approver, closed_by) AS decided_by,
                            coalesce(approved_at, closed_at) AS decided_at
                     FROM documents WHERE {condition}"""
        return [Record(**row) for row in self._run(select, *values)]

    def _migrate(self) -> None:
        with self._transaction() as db:
            db.execute("BEGIN IMMEDIATE")  # All of the migrations or none, and one process at a time.
            (version,) = db.execute("PRAGMA user_version").fetchone()
            (owner,) = db.execute("PRAGMA application_id").fetchone()
            if owner != APPLICATION_ID and (version or db.execute("SELECT 1 FROM sqlite_master").fetchone()):
                raise UnusableDatabase(f"{self._path} is another program's database.")
            if version > len(MIGRATIONS):
                raise UnusableDatabase(f"{self._path} has schema version {version}, from a later release.")
            for number, statements in enumerate(MIGRATIONS[version:], version + 1):
                for statement in statements:
                    db.execute(statement)
                db.execute(f"PRAGMA user_version = {number}")

    def _run(self, statement: str, *values: object) -> list[sqlite3.Row]:
        with self._transaction() as db:
            return db.execute(statement, values).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._path)) as db, db:
            db.row_factory = sqlite3.Row
            db.execute("PRAGMA foreign_keys = ON")  # SQLite starts each connection with them off.
            yield db
