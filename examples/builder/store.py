"""Drafts and documents in SQLite, each as the JSON that Typewriter wrote, so no amount becomes a float."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from typewriter import Document, Draft

APPLICATION_ID = int.from_bytes(b"TWBL")  # Marks the file as ours.
# The schema's version is the number of migrations that have run. Add to the end; never change one.
MIGRATIONS = [
    [
        f"PRAGMA application_id = {APPLICATION_ID}",
        "CREATE TABLE threads (id INTEGER PRIMARY KEY, author TEXT NOT NULL)",
        """CREATE TABLE steps (
            id INTEGER PRIMARY KEY,
            thread INTEGER NOT NULL REFERENCES threads,
            draft TEXT NOT NULL,
            chat TEXT NOT NULL
        )""",
        "CREATE INDEX steps_by_thread ON steps (thread)",
        """CREATE TABLE documents (
            id INTEGER PRIMARY KEY,
            thread INTEGER NOT NULL UNIQUE REFERENCES threads,
            author TEXT NOT NULL,
            document TEXT NOT NULL,
            saved_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
            approver TEXT CHECK (approver <> author),
            approved_at TEXT
        )""",
    ],
]


class UnusableDatabase(Exception):
    """The file cannot be opened, is another program's, or is from a later release."""


@dataclass(frozen=True)
class Step:
    """A draft at one moment. It never changes, so Back undoes and two tabs cannot overwrite each other."""

    thread: int  # shared by all the steps towards one document
    author: str
    draft: Draft
    chat: list[tuple[str, str]]  # what was said, and the reply


@dataclass(frozen=True)
class Cell:
    id: int
    thread: int
    author: str
    document: str
    saved_at: str
    approver: str | None
    approved_at: str | None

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

    def start_thread(self, author: str) -> int:
        return int(self._run("INSERT INTO threads (author) VALUES (?) RETURNING id", author)[0]["id"])

    def add_step(self, step: Step) -> int:
        insert = "INSERT INTO steps (thread, draft, chat) VALUES (?, ?, ?) RETURNING id"
        return int(self._run(insert, step.thread, step.draft.to_json(), json.dumps(step.chat))[0]["id"])

    def step(self, step_id: int) -> Step | None:
        for row in self._run(
            "SELECT * FROM steps JOIN threads t ON t.id = thread WHERE steps.id = ?", step_id
        ):
            chat = [(said, reply) for said, reply in json.loads(row["chat"])]
            return Step(row["thread"], row["author"], Draft.from_json(row["draft"]), chat)
        return None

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

    def save(self, step: Step, document: Document) -> Cell:
        """The thread's one document. A second save, such as a double click's, gets the first one back."""
        insert = "INSERT INTO documents (thread, author, document) VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
        self._run(insert, step.thread, step.author, document.to_json())
        return Cell(**self._run("SELECT * FROM documents WHERE thread = ?", step.thread)[0])

    def record(self, record_id: int) -> Cell | None:
        rows = self._run("SELECT * FROM documents WHERE id = ?", record_id)
        return Cell(**rows[0]) if rows else None

    def saved(self) -> list[sqlite3.Row]:
        return self._run(
            """SELECT id, author, saved_at, approver,
                      iif(json_valid(document), json_extract(document, '$.doc_type'), NULL) AS doc_type
               FROM documents ORDER BY id DESC"""
        )

    def approve(self, record_id: int, approver: str) -> None:
        """The first approval stands."""
        self._run(
            """UPDATE documents SET approver = ?, approved_at = CURRENT_TIMESTAMP
               WHERE id = ? AND approver IS NULL""",
            approver,
            record_id,
        )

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
            yield db
