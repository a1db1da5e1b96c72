"""Record what each table was learned from, and tell when that is no longer what training would use."""

import ast
import hashlib
import inspect
import json
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
import scipy

from training.table import Dataset

FILE = "provenance.json"
Record = dict[str, Any]

_DECIMALS = 4  # The last digits of a power may differ between platforms.
_WITHOUT_EFFECT = frozenset({"annotation", "returns", "type_comment", "ctx", "kind"})


def inputs_of(data: Dataset[Any], learn: Callable[..., object]) -> Record:
    """The counts and fingerprints of all that decides a table's weights. They take no learning."""
    return {
        "examples": data.size,
        "features": len(data.features),
        "traits": len(data.traits),
        "examples_sha256": _sha256(_bytes_of(data)),
        "learner_sha256": code_fingerprint(learn),
    }


def record_of(inputs: Record, files: Mapping[str, str]) -> Record:
    """A table's entry in the provenance file, given the text of each file that training writes for it."""
    return {
        "inputs": inputs,
        "files_sha256": _digests(files),
        "versions": {"numpy": np.__version__, "scipy": scipy.__version__},
    }


def read_records(folder: Path) -> dict[str, Record]:
    path = folder / FILE
    return json.loads(path.read_text("utf-8")) if path.exists() else {}


def write_record(folder: Path, name: str, record: Record) -> None:
    text = json.dumps(read_records(folder) | {name: record}, indent=2, sort_keys=True)
    (folder / FILE).write_text(f"{text}\n", "utf-8", newline="\n")


def why_stale(folder: Path, name: str, inputs: Record, files: Mapping[str, str]) -> str | None:
    """Why training would not write the table that is in `folder`. `files` need no learning."""
    record = read_records(folder).get(name)
    if record is None:
        return f"{FILE} has no record of it"
    if record["inputs"]["learner_sha256"] != inputs["learner_sha256"]:
        return "the learner's code or settings have changed"
    if record["inputs"] != inputs or not _digests(files).items() <= record["files_sha256"].items():
        return "its sentences, schemas, word lists or features have changed"
    for file, digest in record["files_sha256"].items():
        path = folder / file
        if not path.exists() or _digests({file: path.read_text("utf-8")})[file] != digest:
            return f"{file} is not the file that training wrote"
    return None


def code_fingerprint(function: Callable[..., object]) -> str:
    """A digest of a function and all that it names in its package, less comments, docstrings and types."""
    definitions: dict[str, str] = {}
    waiting = [(sys.modules[function.__module__], function.__name__)]
    visited = set(waiting)
    while waiting:
        module, name = waiting.pop()
        statements = ast.parse(inspect.getsource(module)).body
        names: set[str] = set()
        if node := next((one for one in statements if name in _defined_by(one)), None):
            definitions[f"{module.__name__}.{name}"] = repr(_outline(node, names))
        elif isinstance(constant := vars(module).get(name), int | float | str):
            definitions[f"{module.__name__}.{name}"] = repr(constant)
        reached = {(module, used) for used in names} | set(_imports_of(name, module, statements))
        waiting += reached - visited
        visited |= reached
    return _sha256(text.encode() for text in sorted(definitions.values()))


def _defined_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
        return [node.id for node in names if isinstance(node.ctx, ast.Store)]
    return []


def _imports_of(
    name: str, module: ModuleType, statements: list[ast.stmt]
) -> Iterator[tuple[ModuleType, str]]:
    """Where a name comes from, if that is another module of the same package."""
    for one in statements:
        if isinstance(one, ast.ImportFrom) and one.module and one.module.startswith(f"{module.__package__}."):
            yield from (
                (sys.modules[one.module], alias.name)
                for alias in one.names
                if name == (alias.asname or alias.name)
            )


def _outline(node: object, names: set[str]) -> object:
    """A syntax tree as nested lists, adding the names in it to `names`. `ast.dump` varies between Pythons."""
    if isinstance(node, list):
        return [_outline(one, names) for one in node if not _is_a_docstring(one)]
    if not isinstance(node, ast.AST):
        return node
    if isinstance(node, ast.Name):
        names.add(node.id)
    fields = sorted(ast.iter_fields(node))
    return [
        type(node).__name__,
        *(
            (field, _outline(value, names))
            for field, value in fields
            if field not in _WITHOUT_EFFECT and value is not None and value != []
        ),
    ]


def _is_a_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _bytes_of(value: object) -> Iterator[bytes]:
    """Nested examples as bytes that are the same on every platform."""
    if isinstance(value, list | tuple):
        yield f"[{len(value)}".encode()
        for part in value:
            yield from _bytes_of(part)
    elif isinstance(value, str):
        yield f"'{len(value)} {value}".encode()
    else:
        numbers = np.asarray(value)
        if numbers.dtype.kind == "f":
            numbers = np.rint(numbers.astype(np.float64) * 10**_DECIMALS)
        yield repr(numbers.shape).encode() + numbers.astype("<i4").tobytes()


def _digests(files: Mapping[str, str]) -> dict[str, str]:
    return {file: hashlib.sha256(text.encode()).hexdigest() for file, text in files.items()}


def _sha256(parts: Iterator[bytes]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
    return digest.hexdigest()
