"""The layers, and the documents, examples and benchmarks that must keep working."""

import ast
import doctest
import json
import re
import shlex
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

import rummisolve

from .test_cli import run

ROOT = Path(__file__).parent.parent
LAYERS = ["core", "ilp", "advice", "game", "cli"]
DOCUMENTS = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def imports():
    for path in ROOT.glob("rummisolve/*/*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((path, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield path, resolve_name("." * node.level + (node.module or ""), f"rummisolve.{path.parent.name}")


def test_imports_point_downward():
    for path, module in imports():
        package, layer, *_ = [*module.split("."), "cli"]  # the package itself offers everything below the command line
        if package == "rummisolve":
            assert LAYERS.index(layer) <= LAYERS.index(path.parent.name), (path, module)


def test_libraries_stay_in_their_place():
    assert {path.name for path, module in imports() if module.startswith("ortools")} == {"backend.py"}
    assert {path.parent.name for path, module in imports() if module.startswith(("click", "rich"))} == {"cli"}


def test_every_public_name_is_documented():
    manual = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert [name for name in rummisolve.__all__ if f"`{name}" not in manual] == []


def blocks(document, language):
    return re.findall(rf"```{language}\n(.*?)```", document.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("document", DOCUMENTS, ids=lambda path: path.name)
def test_the_examples_in_the_documents_run(document, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    session = doctest.DocTestParser().get_doctest("\n".join(blocks(document, "pycon")), {}, document.name, None, 0)
    assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session).failed
    for block in blocks(document, "console"):
        for command, shown in re.findall(r"^\$ rummisolve (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            printed = run(*shlex.split(command)).output
            assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed
    for target in re.findall(r"\]\(([^)#]+)", document.read_text(encoding="utf-8")):
        assert (document.parent / target).exists()


@pytest.mark.parametrize(
    ("example", "words"),
    [("hint", "Hope for"), ("picture", "Wrote move.svg"), ("referee", "stands for r8"), ("custom_bot", "Totals: (")],
)
def test_the_example_programs_run(example, words, tmp_path):
    command = [sys.executable, ROOT / f"examples/{example}.py"]
    assert words in subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout


def test_the_benchmarks_run(tmp_path):
    subprocess.run([sys.executable, "-m", "benchmarks", "--tiny", "--out", tmp_path], cwd=ROOT, check=True)
    results = json.loads((tmp_path / "results.json").read_text())
    assert all(results[section] for section in ("speed", "cold-start", "large", "questions", "batches", "bots"))
