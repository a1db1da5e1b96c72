import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import typewriter
from typewriter.languages import LANGUAGES

PACKAGE = Path(typewriter.__file__).parent

DRAFT_IN_A_THIRD_LANGUAGE = """
from typewriter import draft
from typewriter.languages import LANGUAGES, say
from typewriter.text.text import Text

assert list(LANGUAGES) == ["en", "id", "vi"]
assert Text("tanpa deposit").is_negated(1)
assert say("id", "issues", "wrong_shape", field="x") == say("en", "issues", "wrong_shape", field="x")
print(draft("Payment request to Ana Holt for $90, maaf, $95").payload["amount"])
"""


def test_a_language_is_added_as_a_folder(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "typewriter")
    shutil.copytree(PACKAGE.parent / "schemas", tmp_path / "schemas")
    folder = tmp_path / "typewriter/languages/id"
    folder.mkdir()
    (folder / "language.toml").write_text('date_label = "{day} {month} {year}"')
    (folder / "negations.toml").write_text('absences = ["tanpa"]')
    (folder / "corrections.toml").write_text('markers = ["maaf"]')
    done = subprocess.run(
        [sys.executable, "-c", DRAFT_IN_A_THIRD_LANGUAGE],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.stdout, done.stderr) == ("95\n", "")


def test_no_module_tests_for_a_language_by_its_code():
    named = [
        f"{path.relative_to(PACKAGE)}:{node.lineno}"
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant) and node.value in LANGUAGES.keys() - {"en"}
    ]
    assert named == []
