"""A `Model` in LP and MPS files, and at the command line."""

import json
import subprocess
import sys

import pytest

import rummisolve as rs
from rummisolve.core.rules import is_twist
from tests.helpers.cases import RACK, TABLE, case_of, load
from tests.helpers.commands import answer, run

_READER = """
import highspy, json, sys
for path in sys.stdin.read().splitlines():
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("mip_rel_gap", 0.0)
    assert highs.readModel(path) != highspy.HighsStatus.kError
    highs.run()
    status = highs.modelStatusToString(highs.getModelStatus())
    print(json.dumps(round(highs.getObjectiveValue()) if status == "Optimal" else status))
"""


def optima_in_highs(models, folder):
    """In a process of its own, so that nothing of OR-Tools' build of HiGHS is used."""
    paths = [folder / f"{at}.{suffix}" for at in range(len(models)) for suffix in ("lp", "MPS")]
    for at, path in enumerate(paths):
        models[at // 2].write(path)
    listed = "\n".join(map(str, paths))
    read = subprocess.run([sys.executable, "-c", _READER], input=listed, capture_output=True, text=True)
    assert read.returncode == 0, read.stderr
    found = list(map(json.loads, read.stdout.splitlines()))
    assert found[::2] == found[1::2]
    return found[::2]


@pytest.mark.parametrize("stride", [40, pytest.param(1, marks=pytest.mark.slow)])
def test_highs_finds_the_recorded_optima_in_the_files(stride, tmp_path):
    records = load("games")[::stride]
    models = [case_of(record).ask(rs.Model) for record in records]
    assert optima_in_highs(models, tmp_path) == [record["expect"]["tiles"] or "Infeasible" for record in records]


@pytest.mark.slow
def test_highs_finds_the_optimum_of_ranked_goals_under_other_rules(tmp_path):
    models, expected = [], []
    for record in [*load("witnesses"), {"rack": "", "table": TABLE, "opened": True}]:
        case = case_of(record)
        goals = "{k2: -1000, b1: 999},points,tiles" + ("" if is_twist(case.rules) else ",intact")
        models.append(case.ask(rs.Model, goals=goals))
        optimum = answer("model", "-", "--goals", goals, stdin=str(rs.Position(*case)))["optimum"]
        expected.append("Infeasible" if optimum is None else optimum)
    assert optima_in_highs(models, tmp_path) == expected


def test_a_program_with_nothing_to_gain_can_be_written(tmp_path):
    models = [rs.Model(RACK, TABLE, goals="out", keep="o1"), rs.Model(RACK, TABLE, goals=[{}])]
    assert optima_in_highs(models, tmp_path) == [0, 0]


def test_no_name_or_bound_changes_the_program_in_a_file(tmp_path):
    words = [
        "COST",
        "RHS",
        "x[0]",
        "x_0_",
        "max",
        "a\nb",
        "a b",
        "1",
        "e5",
        "inf",
        "free",
        "End",
        "Constant",
        "Obj",
        "",
    ]
    words += ["same", "same", "MARKER", "BOUND", "é", "x" * 300, "play_k4", "balance_r4", "st", "a_rhs", "a", "Ranges"]
    model = rs.Model(RACK, TABLE)
    model.program.name, total = "two\nlines", sum(model.played.values()) + 5
    for at, name in enumerate(words):
        variable = model.program.new_var(float("-inf"), 100, at % 2 == 0, name)
        model.program.add_linear_constraint(variable, -2 - at, -1 - at, name)
        total += variable
    model.maximize(total)
    best = 8 - sum(range(len(words) + 1))
    assert (optima_in_highs([model], tmp_path), model.solve(solver="scip").info.score) == ([best], (best,))
    assert variable.name == "Ranges"
    model.program.add_linear_constraint(variable, -1, -2, "crossed")
    with pytest.raises(rs.RummiError, match="crossed"):
        model.write(tmp_path / "turn.mps")


def test_the_command_prints_and_writes_the_program(tmp_path):
    (path := tmp_path / "turn.lp").write_text(f"rack: {RACK}\ntable: {TABLE}\nkeep: r8")
    result = run("model", path, "--output", tmp_path / "out.mps", "--solver", "scip")
    assert f"{rs.Model(RACK, TABLE, keep='r8')}\n\nRelaxation: 2\nOptimum: 2\n\nPlay k4 b4" in result.stdout
    assert "balance_r4" in (tmp_path / "out.mps").read_text()
    assert "Optimum: infeasible" in run("model", path, "--not-opened").stdout
    assert answer("model", "--rack", "r8 j k1", "--table", TABLE, "--save-jokers")["move"]["played"] == ["r8"]
    for flags, words in (["-o", path], "would overwrite"), (["-o", "a.txt"], ".lp or"), (["--solver", "x"], "solver"):
        result = run("model", path, *flags)
        assert (result.exit_code, words in result.stderr, result.stdout) == (2, True, "")
    assert "max_moved" in run("model", "-", stdin="rack: r7\nmax_moved: 1").stderr
