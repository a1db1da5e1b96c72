"""The database's schema. Its version is the number of migrations that have run.

Add to the end, and never change one.
"""

APPLICATION_ID = int.from_bytes(b"TWBL")  # Marks the file as ours.

DRAFTS_AND_DOCUMENTS = [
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
]

DELETING_AND_REJECTING = [
    "ALTER TABLE steps RENAME TO first_steps",
    # With AUTOINCREMENT, a tab left open on a deleted draft never posts to a later one.
    """CREATE TABLE steps (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        thread INTEGER NOT NULL REFERENCES threads ON DELETE CASCADE,
        draft TEXT NOT NULL,
        chat TEXT NOT NULL,
        confirmed TEXT NOT NULL DEFAULT '[]',
        one_offs TEXT NOT NULL DEFAULT '[]',
        unsent TEXT NOT NULL DEFAULT ''
    )""",
    "INSERT INTO steps (id, thread, draft, chat) SELECT id, thread, draft, chat FROM first_steps",
    "DROP TABLE first_steps",
    "CREATE INDEX steps_by_thread ON steps (thread)",
    "ALTER TABLE documents ADD closed_by TEXT CHECK (closed_by IS NULL OR approver IS NULL)",
    "ALTER TABLE documents ADD closed_at TEXT",
    "ALTER TABLE documents ADD reason TEXT NOT NULL DEFAULT ''",
    """ALTER TABLE documents ADD state TEXT AS (CASE
        WHEN approver IS NOT NULL THEN 'approved'
        WHEN closed_by = author THEN 'withdrawn'
        WHEN closed_by IS NOT NULL THEN 'rejected'
        ELSE 'waiting' END)""",
    # These need Typewriter, so `listing.catch_up` fills them for the documents that are there already.
    "ALTER TABLE documents ADD step INTEGER REFERENCES steps",
    "ALTER TABLE documents ADD party TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE documents ADD total TEXT",  # in digits: a REAL would round it
    "ALTER TABLE documents ADD currency TEXT",
    "ALTER TABLE documents ADD words TEXT NOT NULL DEFAULT ''",
]

# Stand-ins for the tables that your application already has.
MASTER_DATA = [
    "CREATE TABLE company (name TEXT NOT NULL, address TEXT, tax_code TEXT)",
    "INSERT INTO company VALUES ('Harlow Joinery Vietnam', '18 Nguyễn Hữu Thọ, Đà Nẵng', NULL)",
    "CREATE TABLE suppliers (code TEXT PRIMARY KEY, name TEXT NOT NULL, address TEXT, account TEXT)",
    """INSERT INTO suppliers VALUES
        ('S-0017', 'Orla Timber', '4 Mill Lane, Leeds', '40118822'),
        ('S-0042', 'Holt Plastics', '27 Dock Road, Hull', '73005519'),
        ('S-0063', 'Kelvaro Hardware Pte. Ltd.', '8 Tuas Link, Singapore', '0721904466'),
        ('S-0064', 'Kelvaro Hardware Sdn. Bhd.', '3 Jalan Kempas, Johor', '514012337790'),
        ('S-0108', 'Công ty Minh Phát', '55 Trần Phú, Đà Nẵng', '0041000778899'),
        ('S-0121', 'Công ty TNHH Gỗ An Lộc', '12 Lê Lợi, Huế', '19034455667788'),
        ('S-0122', 'Công ty Cổ phần Gỗ An Lộc', '90 Hùng Vương, Quy Nhơn', '0051000224466')""",
    "CREATE TABLE items (code TEXT PRIMARY KEY, name TEXT NOT NULL)",
    """INSERT INTO items VALUES
        ('OAK-20', 'Oak strip'),
        ('HNG-50', 'Brass hinge 50mm'),
        ('HNG-75', 'Brass hinge 75mm'),
        ('GLU-05', 'Wood glue'),
        ('MDF-16', 'Ván MDF 16mm'),
        ('MDF-18', 'Ván MDF 18mm')""",
]

MIGRATIONS = [DRAFTS_AND_DOCUMENTS, DELETING_AND_REJECTING, MASTER_DATA]
