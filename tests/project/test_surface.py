"""The public names are for ever, so adding one is a decision that shows here."""

import dataclasses
import inspect
import re
import subprocess
import sys
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from types import SimpleNamespace
from typing import get_args

import pytest
from pydantic import BaseModel

import typewriter
from typewriter import results
from typewriter.catalogue.types import DocType
from typewriter.evals.report import CaseResult, Change, FileResult, Score, Tally
from typewriter.models.protocol import Redo, Spending

PUBLIC = {
    "typewriter": """
        draft adraft draft_many revise arevise edit
        check_draft preview validate_for_save read_number read_date read_file warm_up
        Typewriter Catalogue Company Lookup Document Preview SaveRefused
        Draft Issue Source Suggestion Check Usage Totals NumberReading DateReading
        TypewriterError InputTooLarge InvalidJSON ModelError SchemaError UnknownDocType UnknownLocale
        UnreadableFile
    """,
    "typewriter.models": """
        Builtin Claude Model ClassifyTask Classification ExtractTask Extraction Quote Judge JudgeTask Verdict
        Doubt Working
    """,
    "typewriter.testing": "ScriptedModel",
    "typewriter.evals": "evaluate Report CaseFileError",
}
DRAFTING = "*, doc_type=None, locale=None, today=None, context=(), defaults=None, based_on=None"
# These are functions of `typewriter`, and methods of a `Typewriter` too.
METHODS = {
    "draft": f"(text, {DRAFTING})",
    "adraft": f"(text, {DRAFTING})",
    "draft_many": f"(texts, executor=None, {DRAFTING}, pending_chunks=32)",
    "revise": "(draft, text, *, today=None)",
    "arevise": "(draft, text, *, today=None)",
    "edit": "(draft, changes)",
    "check_draft": "(text, payload, doc_type, *, locale=None, today=None, context=())",
    "preview": "(subject, /, *, draft=None, doc_type=None, locale=None, today=None, signed=None, "
    "number=None, dated=None, template=None)",
    "validate_for_save": "(subject, /, *, draft=None, doc_type=None, locale=None, today=None, "
    "digest=NOT_GIVEN)",
    "warm_up": "()",
}
SIGNATURES = METHODS | {
    "read_number": "(text, locale=None)",
    "read_date": "(text, today=None, locale=None)",
    "read_file": "(file)",
    "Typewriter": "(model=None, *, fallback=None, judge=None, catalogue=None, cutoff=0.3, company=None, "
    "lookups=())",
    "Lookup": "(records, *, fields, fills=None)",
    "Company": "(name, *, aliases=(), address=None, tax_code=None)",
    "Catalogue.builtin": "()",
    "Catalogue.load": "(*sources, fields=None)",
    "Catalogue.only": "(ids)",
    "Draft.from_json": "(text)",
    "Document.from_json": "(text)",
    "Document.matches": "(payload)",
    "Builtin": "()",
    "Claude": "(model='claude-haiku-5-5', *, client=None, deadline=60, retries=2, max_tokens=None, "
    "effort=None, last_context_characters=10000, earlier_context_characters=2500, earlier_context_texts=3)",
    "Model.classify": "(task)",
    "Model.extract": "(task)",
    "Judge.judge": "(task)",
    "Classification": "(*, doc_type, candidates=(), runner_up=None, context_cut=False)",
    "Extraction": "(*, payload, doubts=(), context_cut=False, workings=(), reasons=(), other_requests=())",
    "Working": "(path, operation, quotes)",
    "Doubt": "(path, reason, quote, chance=None)",
    "Quote": "(text, value=None, start=None, index=None)",
    "Verdict": "(*, claims_supported, answers_task, unsupported=(), lacking=(), context_cut=False)",
    "ScriptedModel": "(doc_type=None, payload=None, *, workings=(), reasons=(), other_requests=())",
    "evaluate": "(cases, *, typewriter=None, repeats=1, manifest=None, floors=None, baseline=None, "
    "pin_type=False)",
}
TASK = "text context today locale redo spending"
ATTRIBUTES = {
    "Typewriter": f"model fallback judge catalogue cutoff company lookups {' '.join(METHODS)}",
    "Draft": """
        status doc_type payload confidence message decline candidates missing issues sources unplaced check
        text context locale today turn language defaults model redone usage to_json from_json
    """,
    "Company": "name aliases address tax_code",
    "Lookup": "fields fills",
    "Issue": "code path message suggestions",
    "Suggestion": "value label text working",
    "Source": "origin quote start end index",
    "Check": "claims_supported answers_task kept shortfall unsupported lacking",
    "Usage": "calls input_tokens output_tokens seconds",
    "Preview": "payload issues digest totals text html to_json",
    "Totals": "subtotal discount charges tax tax_by_rate total",
    "Document": "doc_type payload digest human_only caveats language locale matches to_json from_json",
    "NumberReading": "value reason mark suggestions to_json",
    "DateReading": "value reason suggestions to_json",
    "DocType": "id label json_schema",
    "ClassifyTask": f"{TASK} catalogue",
    "ExtractTask": f"{TASK} doc_type",
    "JudgeTask": f"{TASK} doc_type payload",
    "Redo": "shortfall paths doc_type",
    "Spending": "input_tokens output_tokens",
    "Report": """
        green overall by_tag by_scorer scope_only mean_accuracy precision recall flaky silently_wrong
        conversations changed_unnamed uncovered_types kept right_and_kept wrong_and_kept redone
        model_failures repeats seconds calls input_tokens output_tokens change cases to_json by_file by_kind
    """,
    "CaseResult": """
        id tags verdict right scorers faults outlived_gaps flaky accuracy kept silently_wrong issues
        text follow_ups changed_unnamed expected payload file silent_errors false_alarm trap
    """,
    "FileResult": "score floors faults",
    "Score": "cases right silent false_alarms",
    "Tally": "passed total rate",
    "Change": "before after fixed broken",
}
# A model is handed these with more on them, which is the library's own and may change.
PARTLY_PUBLIC = {"Lookup", "DocType", "ClassifyTask", "ExtractTask", "JudgeTask", "Spending"}
WORDS = {
    "Status": "drafted empty unclassified declined failed",
    "Decline": "approval execution question",
    "Origin": "request context host person carried",
    "Shortfall": "facts coverage",
}
REFERENCE = Path(__file__).parents[2] / "docs" / "api.md"


@pytest.fixture(scope="module")
def surface():
    """Every exported name, and the classes that are reached only through one."""
    exported = {
        name: getattr(import_module(package), name) for package in PUBLIC for name in PUBLIC[package].split()
    }
    reached = {
        one.__name__: one for one in (DocType, Redo, Spending, CaseResult, FileResult, Score, Tally, Change)
    }
    return SimpleNamespace(**exported, **reached)


def signature_of(function):
    """Without `self` and the annotations, whose spelling differs between Pythons."""
    parameters = inspect.signature(function).parameters.values()
    plain = [one.replace(annotation=one.empty) for one in parameters if one.name != "self"]
    return str(inspect.Signature(plain))


def attributes_of(holder):
    names = set(dir(holder))
    if issubclass(holder, BaseModel):
        names = names - set(dir(BaseModel)) | set(holder.model_fields)
    elif dataclasses.is_dataclass(holder):
        names |= {field.name for field in dataclasses.fields(holder)}
    return {name for name in names if not name.startswith("_")}


@pytest.mark.parametrize("package", PUBLIC)
def test_exactly_these_names_are_exported(package):
    module = import_module(package)
    assert sorted(module.__all__) == sorted(PUBLIC[package].split())
    assert all(callable(getattr(module, name)) for name in module.__all__)
    assert set(module.__all__) <= set(dir(module))


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_signature_is_as_promised(name, surface):
    assert signature_of(attrgetter(name)(surface)) == SIGNATURES[name]


@pytest.mark.parametrize("name", METHODS)
def test_a_method_is_called_as_its_function_is(name):
    method, function = getattr(typewriter.Typewriter, name), getattr(typewriter, name)
    assert signature_of(method) == METHODS[name]
    is_async = name in ("adraft", "arevise")
    assert inspect.iscoroutinefunction(method) == inspect.iscoroutinefunction(function) == is_async


@pytest.mark.parametrize("name", ATTRIBUTES)
def test_a_class_has_the_promised_attributes(name, surface):
    promised, found = set(ATTRIBUTES[name].split()), attributes_of(getattr(surface, name))
    assert promised <= found if name in PARTLY_PUBLIC else promised == found


@pytest.mark.parametrize("name", WORDS)
def test_the_words_that_hosts_branch_on(name):
    assert set(get_args(getattr(results, name))) == set(WORDS[name].split())


def test_every_exported_name_is_pinned_or_is_one_of_our_errors(surface):
    pinned = {name.partition(".")[0] for name in (*SIGNATURES, *ATTRIBUTES)}
    others = [value for name, value in vars(surface).items() if name not in pinned]
    assert others
    assert all(inspect.isclass(one) and issubclass(one, typewriter.TypewriterError) for one in others)


def test_the_reference_lists_exactly_the_pinned_surface(surface):
    rows = re.findall(r"(?m)^\| `([\w.]+)(\(.*?\))?` \| (.*) \|$", REFERENCE.read_text("utf-8"))
    assert {name.partition(".")[0] for name, _, _ in rows} == set(vars(surface))
    assert {name: signature for name, signature, _ in rows if signature} == SIGNATURES
    listed = {name: set(re.findall(r"`\.(\w+)", said)) for name, _, said in rows if name in ATTRIBUTES}
    promised = {name: set(names.split()) for name, names in ATTRIBUTES.items()}
    promised["Typewriter"] -= set(METHODS)  # They have rows of their own.
    assert listed == promised


def test_no_module_shares_its_name_with_a_public_function():
    beside_the_names = {path.stem for path in Path(typewriter.__file__).parent.iterdir()}
    assert not beside_the_names & set(typewriter.__all__)


@pytest.mark.parametrize(
    ("code", "unneeded"),
    [
        ("import typewriter", {"pydantic", "babel", "regex"}),
        (
            "import typewriter; typewriter.draft('Quotation for Orla')",
            {"anthropic", "rich", "typer", "numpy", "jinja2", "pypdfium2", "openpyxl", "lxml", "mcp"},
        ),
    ],
)
def test_nothing_is_imported_before_it_is_needed(code, unneeded):
    printed = subprocess.check_output(
        [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"], text=True
    )
    assert not unneeded & set(printed.split())
