"""The builder as code to copy and a command to run."""

import ast
import re
import socket
import sys
from pathlib import Path

import pytest

import typewriter
from examples.builder import words
from examples.builder.__main__ import main

SOURCES = sorted((Path(__file__).parents[2] / "examples/builder").glob("*.py"))


def test_it_imports_only_public_names():
    nodes = [node for file in SOURCES for node in ast.walk(ast.parse(file.read_text("utf-8")))]
    imported = {
        f"{getattr(node, 'module', None) or ''}.{alias.name}".lstrip(".")
        for node in nodes
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }
    used = {name for name in imported if name.startswith("typewriter")}
    assert used
    assert used <= {f"typewriter.{name}" for name in typewriter.__all__}


def test_a_port_in_use_is_named(database, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        monkeypatch.setattr(sys, "argv", ["run", "--port", port, "--database", str(database)])
        with pytest.raises(SystemExit, match=f"Cannot use port {port}"):
            main()


def test_a_database_that_cannot_be_made_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["run", "--port", "0", "--database", str(tmp_path / "absent/x.db")])
    with pytest.raises(SystemExit, match=r"Cannot open .*x\.db"):
        main()


def test_each_of_its_own_words_is_translated():
    folder = SOURCES[0].parent
    code = "".join(file.read_text("utf-8") for file in [*SOURCES, *folder.glob("templates/*")])
    calls = r"""(?:\b_\(|say\((?:language, )?|HTTPException\(\d+, |= 404, )\s*(["'])(.+?)\1"""
    said = {english for _, english in re.findall(calls, code)} | set(words.STATES.values())
    assert said == set(words.TRANSLATIONS["vi"])
    for english, vietnamese in words.TRANSLATIONS["vi"].items():
        assert re.findall(r"{\w+}", english) == re.findall(r"{\w+}", vietnamese)
