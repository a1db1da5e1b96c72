"""`scripts/train`, run on a copy of `training/` that keeps a few lines of each file."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from training.corpus import FOLDER
from typewriter import weights

WRITTEN = {
    "fields.tsv",
    "types.tsv",
    "turns.tsv",
    "plain.tsv",
    "choices.tsv",
    "risks.tsv",
    "words.txt",
    "uses.txt",
    "plain_words.txt",
    "provenance.json",
}
# Runs the command, and lists each file that it opens.
WATCHED = """
import sys
opened = set()
sys.addaudithook(lambda event, arguments: event == "open" and opened.add(str(arguments[0])))
from training.command import main
status = main()
open("opened.txt", "w").write("\\n".join(opened))
sys.exit(status)
"""


def train(root, *arguments, hash_seed=0):
    settings = {
        "PYTHONHASHSEED": str(hash_seed),
        "PYTHONPATH": str(FOLDER.parent),
        "OPENBLAS_NUM_THREADS": "1",
    }
    command = [sys.executable, "-B", "-c", WATCHED, "--into", "out", "--jobs", "1", *arguments]
    return subprocess.run(
        command, cwd=root, env=os.environ | settings, capture_output=True, text=True, check=False
    )


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    root = tmp_path_factory.mktemp("trained")
    shutil.copytree(FOLDER, root / "training", ignore=shutil.ignore_patterns("__pycache__"))
    for path in root.glob("training/*/*.txt"):
        together = 2 if path.parent.name == "figures" else 1  # Those lines come in pairs.
        lines = [line for at, line in enumerate(path.read_text("utf-8").splitlines()) if at % 150 < together]
        path.write_text("\n".join(lines) + "\n", "utf-8")
    (root / "tests").symlink_to(Path(__file__).parents[1])
    shipped = contents(weights.FOLDER)
    run = train(root)
    assert run.returncode == 0, run.stderr
    assert contents(weights.FOLDER) == shipped
    return root


@pytest.fixture
def root(trained, tmp_path):
    return shutil.copytree(trained, tmp_path / "root", symlinks=True)


def test_it_writes_every_file_into_the_folder_given(trained):
    assert {name for name, text in contents(trained / "out").items() if text} == WRITTEN
    assert set(json.loads((trained / "out/provenance.json").read_text())) == {
        "fields",
        "types",
        "turns",
        "plain",
        "choices",
        "risks",
    }


def test_it_opens_no_test_and_no_shipped_weights(trained):
    opened = {(trained / name).resolve() for name in (trained / "opened.txt").read_text().splitlines()}
    assert trained.resolve() / "training/turns/plain.txt" in opened
    assert [path for path in opened if path.is_relative_to(Path(__file__).parents[1].resolve())] == []
    assert opened.isdisjoint((weights.FOLDER / name).resolve() for name in WRITTEN)


def test_the_bytes_depend_on_neither_the_hash_seed_nor_the_processes(trained, root):
    shutil.rmtree(root / "out")
    assert train(root, "--jobs", "2", hash_seed=1).returncode == 0
    assert contents(root / "out") == contents(trained / "out")


def test_the_check_passes_after_changes_that_teach_nothing_new(root):
    edit(root / "training/table.py", "Keep the weights that matter most", "Drop the others")
    edit(root / "training/fields.py", "# Like lengths together", "# Sorted by length")
    edit(
        root / "training/alignment.py",
        "in cue_features(sentence):",
        "in sorted(cue_features(sentence), key=str):",
    )
    before = contents(root / "out")
    run = train(root, "--check", hash_seed=2)
    assert (run.returncode, run.stderr) == (0, "")
    assert contents(root / "out") == before


@pytest.mark.parametrize(
    ("table", "file", "old", "new", "reason"),
    [
        ("turns", "training/turns/plain.txt", "approval ", "question ", "sentences"),
        ("turns", "training/turns.py", "\nBATCH = ", "\nBATCH = 1 + ", "settings"),
        ("types", "training/table.py", "** 0.3", "** 0.4", "code"),
        ("fields", "training/lattice.py", "np.exp(order)", "np.exp2(order)", "code"),
        ("fields", "training/alignment.py", "pasted=example.pasted", "pasted=True", "features"),
        ("turns", "out/turns.tsv", " ", " 1", "not the file that training wrote"),
        ("turns", "out/provenance.json", '"turns"', '"other"', "no record"),
    ],
)
def test_the_check_names_a_stale_table_and_the_command_to_run(root, table, file, old, new, reason):
    edit(root / file, old, new)
    run = train(root, "--check", "--only", table)
    assert run.returncode == 1
    assert run.stderr.startswith(f"{table}.tsv is stale")
    assert reason in run.stderr
    assert f"scripts/train --only {table}" in run.stderr
