"""The documents, examples and benchmarks that must keep working."""

import doctest
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import rummisolve
from benchmarks.__main__ import SECTIONS
from rummisolve.engines.ilp.constraints import CONSTRAINTS

from .test_cli import run

ROOT = Path(__file__).parent.parent
DOCUMENTS = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_every_public_name_is_documented():
    manual = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert [name for name in rummisolve.__all__ if f"`{name}" not in manual] == []


def test_every_constraint_is_in_the_manual():
    manual = (ROOT / "docs/model.md").read_text(encoding="utf-8")
    assert [rule for rules in CONSTRAINTS.values() for rule in rules if f"`{rule.__name__}`" not in manual] == []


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
    [
        ("hint", "Hope for"),
        ("picture", "Wrote move.svg"),
        ("referee", "stands for r8"),
        ("custom_bot", r"Totals: \("),
        ("tournament", r"moody +-?\d+\.\d +-?\d"),
        ("learning", r"it wins (6[5-9]|[7-9]\d)%"),
        ("opening_chance 200000", r"With two jokers: (49|50)\..*\nWithout jokers: 3[45]\."),
        ("opening_chance 200000 --dask", r"With two jokers: (49|50)\..*\nWithout jokers: 3[45]\."),
    ],
)
def test_the_example_programs_run(example, words, tmp_path):
    name, *arguments = example.split()
    command = [sys.executable, ROOT / f"examples/{name}.py", *arguments]
    assert re.search(words, subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout)


def test_the_benchmarks_run(tmp_path):
    subprocess.run([sys.executable, "-m", "benchmarks", "--tiny", "--out", tmp_path], cwd=ROOT, check=True)
    results = json.loads((tmp_path / "results.json").read_text())
    assert all(results[section] for section in SECTIONS)
