"""Turn a sentence into a draft business document.

Each name is imported when it is first used, so a program that only reads numbers loads no model.
"""

from typing import TYPE_CHECKING

from typewriter.errors import (
    InputTooLarge,
    InvalidJSON,
    ModelError,
    SchemaError,
    TypewriterError,
    UnknownDocType,
    UnknownLocale,
    UnreadableFile,
)
from typewriter.support.lazy import on_first_use

__all__ = [
    "Catalogue",
    "Check",
    "Company",
    "DateReading",
    "Document",
    "Draft",
    "InputTooLarge",
    "InvalidJSON",
    "Issue",
    "Lookup",
    "ModelError",
    "NumberReading",
    "Preview",
    "SaveRefused",
    "SchemaError",
    "Source",
    "Suggestion",
    "Totals",
    "Typewriter",
    "TypewriterError",
    "UnknownDocType",
    "UnknownLocale",
    "UnreadableFile",
    "Usage",
    "adraft",
    "arevise",
    "check_draft",
    "draft",
    "draft_many",
    "edit",
    "preview",
    "read_date",
    "read_file",
    "read_number",
    "revise",
    "validate_for_save",
    "warm_up",
]

if TYPE_CHECKING:
    from typewriter.catalogue import Catalogue
    from typewriter.company import Company
    from typewriter.default import (
        adraft,
        arevise,
        check_draft,
        draft,
        draft_many,
        edit,
        preview,
        revise,
        validate_for_save,
        warm_up,
    )
    from typewriter.documents import Document, SaveRefused
    from typewriter.drafter import Typewriter
    from typewriter.files.reading import read_file
    from typewriter.master_data.lookup import Lookup
    from typewriter.rendering.previewing import Preview
    from typewriter.results import Check, Draft, Issue, Source, Totals, Usage
    from typewriter.values.dates.read import read_date
    from typewriter.values.numbers.read import read_number
    from typewriter.values.readings import DateReading, NumberReading, Suggestion
else:
    __getattr__, __dir__ = on_first_use(
        __name__,
        {
            "typewriter.catalogue": ("Catalogue",),
            "typewriter.company": ("Company",),
            "typewriter.default": (
                "adraft",
                "arevise",
                "check_draft",
                "draft",
                "draft_many",
                "edit",
                "preview",
                "revise",
                "validate_for_save",
                "warm_up",
            ),
            "typewriter.documents": ("Document", "SaveRefused"),
            "typewriter.drafter": ("Typewriter",),
            "typewriter.files.reading": ("read_file",),
            "typewriter.master_data.lookup": ("Lookup",),
            "typewriter.rendering.previewing": ("Preview",),
            "typewriter.results": ("Check", "Draft", "Issue", "Source", "Totals", "Usage"),
            "typewriter.values.dates.read": ("read_date",),
            "typewriter.values.numbers.read": ("read_number",),
            "typewriter.values.readings": ("DateReading", "NumberReading", "Suggestion"),
        },
    )
