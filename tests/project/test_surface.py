"""The public names are for ever, so adding one is a decision that shows here."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import typewriter

PUBLIC = {
    "typewriter": """
        draft adraft draft_many revise arevise edit
        check_draft preview validate_for_save read_number read_date
        Typewriter Catalogue Document Preview SaveRefused
        Draft Issue Source Suggestion Check Usage NumberReading DateReading
        TypewriterError InputTooLarge InvalidJSON ModelError SchemaError UnknownDocType UnknownLocale
    """,
    "typewriter.models": """
        Builtin Claude Model ClassifyTask Classification ExtractTask Extraction Quote Judge JudgeTask Verdict
    """,
    "typewriter.testing": "ScriptedModel",
    "typewriter.evals": "evaluate Report CaseFileError",
}


@pytest.mark.parametrize("package", PUBLIC)
def test_exactly_these_names_are_exported(package):
    module = import_module(package)
    assert sorted(module.__all__) == sorted(PUBLIC[package].split())
    assert all(callable(getattr(module, name)) for name in module.__all__)
    assert set(module.__all__) <= set(dir(module))


def test_no_module_shares_its_name_with_a_public_function():
    beside_the_names = {path.stem for path in Path(typewriter.__file__).parent.iterdir()}
    assert not beside_the_names & set(typewriter.__all__)


@pytest.mark.parametrize(
    ("code", "unneeded"),
    [
        ("import typewriter", {"pydantic", "babel", "regex"}),
        (
            "import typewriter; typewriter.draft('Quotation for Orla')",
            {"anthropic", "rich", "typer", "numpy", "jinja2"},
        ),
    ],
)
def test_nothing_is_imported_before_it_is_needed(code, unneeded):
    printed = subprocess.check_output(
        [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"], text=True
    )
    assert not unneeded & set(printed.split())
