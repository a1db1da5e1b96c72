"""When the scripts install, shown in a copy of them whose venv holds a stand-in for Python."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="The scripts need a POSIX shell.")

STAND_IN = """#!/bin/sh
case "$*" in
    "-m pip install"*) echo "pip talks"; echo >>installs; [ ! -e offline ] ;;
    -c*) ;;
    *) echo "$(pwd -P): $*" ;;
esac
"""


@pytest.fixture
def clone(tmp_path):
    clone = tmp_path / "a clone"
    shutil.copytree(Path(__file__).parents[2] / "scripts", clone / "scripts")
    for name in ("pyproject.toml", "constraints.txt", "installs"):
        (clone / name).touch()
    python = clone / ".venv/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text(STAND_IN)
    python.chmod(0o755)
    return clone


def call(clone, script, *arguments):
    command = [clone / "scripts" / script, *arguments]
    return subprocess.run(command, cwd=clone.parent, capture_output=True, text=True, check=False)


def installs(clone):
    return (clone / "installs").read_text().count("\n")


def test_run_stays_in_the_callers_folder_and_prints_only_the_commands_output(clone):
    assert call(clone, "run", "--json").stdout == f"{clone.parent.resolve()}: -P -m typewriter --json\n"


@pytest.mark.parametrize("changed", ["pyproject.toml", "constraints.txt"])
def test_each_extra_is_installed_once_until_a_requirement_changes(clone, changed):
    for script in ("test", "run", "test", "run"):
        assert call(clone, script).returncode == 0
    assert installs(clone) == 1
    (clone / changed).write_text("# changed")
    for script in ("run", "test", "run", "test"):
        call(clone, script)
    assert installs(clone) == 3


def test_a_failed_install_says_why_and_is_tried_again(clone):
    (clone / "offline").touch()
    failed = call(clone, "run")
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "pip talks" in failed.stderr
    (clone / "offline").unlink()
    assert call(clone, "run").returncode == 0
    assert installs(clone) == 2


@pytest.mark.skipif(shutil.which("git") is None, reason="It needs git.")
def test_a_checkout_with_autocrlf_keeps_the_line_ends(clone):
    shutil.copy(Path(__file__).parents[2] / ".gitattributes", clone)
    script = (clone / "scripts/run").read_bytes()
    for command in ("init", "add scripts .gitattributes", "checkout-index --all --prefix=out/"):
        git = ["git", "-c", "core.autocrlf=true", *command.split()]
        subprocess.run(git, cwd=clone, env={"PATH": os.environ["PATH"]}, capture_output=True, check=True)
    assert (clone / "out/scripts/run").read_bytes() == script
