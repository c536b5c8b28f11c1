"""The sweep against the oracle and the integer program, and how it is loaded."""

import os
import shutil
import subprocess
import sys
from collections import Counter
from itertools import islice
from pathlib import Path

import pytest
from hypothesis import Phase, assume, find, given, settings
from hypothesis import strategies as st

import rummisolve as rs
from rummisolve.testing import oracle
from rummisolve.testing.oracle import score
from tests.helpers.cases import case_of, load
from tests.helpers.commands import POSITION, answer
from tests.helpers.strategies import cases, full_size_sweep_rules, names, small_sweep_rules

goal_lists = st.sampled_from([("tiles", "points"), ("points", "tiles"), ("tiles",), ("points",)])


def allowed_choices(case, asked):
    return [
        played
        for played in oracle.best_by_choice(*case)
        if Counter(asked["play"]) <= Counter(played) <= Counter(case.rack) - Counter(asked["keep"])
    ]


def wishes(case, random):
    roles = [random.choice(["free"] * 2 * len(case.rack) + ["keep", "play"]) for _ in case.rack]
    return {
        role: [name for name, its in zip(case.rack, roles, strict=True) if its == role] for role in ("keep", "play")
    }


@given(cases(small_sweep_rules, most_on_rack=5, opened_share=0.6), goal_lists, st.randoms(use_true_random=True))
def test_the_sweep_finds_the_oracles_optimum(case, goals, random):
    asked = wishes(case, random)
    allowed = allowed_choices(case, asked)
    move = case.ask(rs.solve, engine="sweep", goals=goals, **asked)
    assert (move.optimal, bool(move), move.info.stage) == (True, bool(allowed), "sweep")
    scores = [score(case, played, 0, 0, goals) for played in allowed or [()]]
    assert score(case, names(move.played), 0, 0, goals) == max(scores)


@given(cases(full_size_sweep_rules, most_on_table=50, most_on_rack=45), goal_lists, st.randoms(use_true_random=True))
def test_the_engines_agree_at_full_size(case, goals, random):
    asked = wishes(case, random)
    moves = [case.ask(rs.solve, engine=name, goals=goals, time_limit=None, **asked) for name in ("sweep", "ilp")]
    assert len({score(case, names(move.played), 0, 0, goals) for move in moves}) == 1


@given(cases(small_sweep_rules, most_on_rack=5, opened_share=0.6), goal_lists, st.randoms(use_true_random=True))
def test_the_sweep_lists_the_oracles_choices_best_first(case, goals, random):
    asked = wishes(case, random)
    allowed = allowed_choices(case, asked)
    listed = list(case.ask(rs.legal_moves, engine="sweep", goals=goals, **asked))
    scores = [score(case, names(move.played), 0, 0, goals) for move in listed]
    assert sorted(names(move.played) for move in listed) == sorted(allowed)
    assert scores == sorted(scores, reverse=True)
    assert [move.optimal for move in listed] == [found == scores[0] for found in scores]


@given(cases(full_size_sweep_rules, most_on_table=40, most_on_rack=35), goal_lists)
def test_the_engines_rank_moves_alike_at_full_size(case, goals):
    ranked = (case.ask(rs.legal_moves, engine=name, goals=goals, time_limit=None) for name in ("sweep", "ilp"))
    first, second = ([move.info.score for move in islice(found, 8)] for found in ranked)
    assert first == second


def test_many_runs_may_cross_the_end_of_the_circle_with_four_jokers():
    rack = "r9 k5 b12 b1 b7 k9 r1 o5 o9 k13 r8 r5 o6 k8 k6 k1 k11 r9 o2 b3 k10 b10 o12 b8 r8 o8 k4 k5 r11"
    position = rs.Position(rack, "b4 b5 b6 b7 j b9 | b13 j j j b4 b5", rules=rs.Rules(jokers=4, wrap="around"))
    moves = islice(rs.legal_moves(position, engine="sweep", goals="tiles"), 3)
    assert [len(move.played) for move in moves] == [27, 27, 26]


@given(cases(full_size_sweep_rules, most_on_table=30, most_on_rack=10))
def test_the_engines_agree_on_useful_draws(case):
    assume(case.rules.numbers < 15)
    assert case.ask(rs.useful_draws, engine="sweep") == case.ask(rs.useful_draws)


@pytest.mark.slow
def test_the_properties_hold_with_bounds_checks_on():
    command = [sys.executable, "-m", "pytest", "-k", "oracles or at_full_size", __file__]
    subprocess.run(command, env=os.environ | {"NUMBA_BOUNDSCHECK": "1", "HYPOTHESIS_PROFILE": "full"}, check=True)


def test_recorded_games():
    for record in load("games"):
        move = case_of(record).ask(rs.solve, engine="sweep")
        assert (len(move.played), move.points) == (record["expect"]["tiles"], record["expect"]["points"])


@pytest.mark.parametrize(
    ("rack", "table", "played"),
    [("j", "kbor7", 0), ("r7", "kbo7 j", 0), ("j r7", "kbo7 j", 2), ("j", "r1-13", 1), ("j j r1", "", 3)],
)
def test_a_spare_joker_needs_a_place(rack, table, played):
    moves = [rs.solve(rack, table, opened=True, engine=name) for name in ("sweep", "ilp")]
    assert len(moves[0].played) == len(moves[1].played) == played


@pytest.mark.parametrize(
    ("rack", "table", "high", "around"),
    [
        ("r1", "r11-13", 1, 1),
        ("r1 r2", "r11-13", 1, 2),
        ("r13", "r1-3", 0, 1),
        ("r12 r13", "r1-4", 2, 2),
        ("r12 r13 r2", "kbor1", 2, 3),
        ("r13 r2", "kbor1", 0, 2),
        ("r1", "r1-13", 1, 1),  # fourteen tiles, so the run has to split
        ("j", "r12 r13 r1", 1, 1),
        ("r13 r13 r1 r1 r12 j", "", 6, 6),
    ],
)
def test_runs_cross_from_the_highest_number_to_the_lowest(rack, table, high, around):
    for wrap, played in ("high", high), ("around", around):
        moves = [
            rs.solve(rack, table, opened=True, rules=rs.Rules(wrap=wrap), engine=name) for name in ("sweep", "ilp")
        ]
        assert [len(move.played) for move in moves] == [played] * 2
        assert moves[0].info.stage == "sweep"


@pytest.mark.parametrize("wrap", ["high", "around"])
def test_the_positions_of_the_properties_need_wrapping(wrap):
    def needs_it(case):
        if case.rules.wrap != wrap:
            return False
        move = case.ask(rs.solve, engine="sweep")
        return any(meld.faces[0].number > meld.faces[-1].number for meld in {*move.table} - {*move.position.table})

    for drawn in cases(small_sweep_rules, most_on_rack=5), cases(full_size_sweep_rules, 50, 45):
        assert needs_it(find(drawn, needs_it, settings=settings(max_examples=100, phases=[Phase.generate])))


def test_sets_left_alone_come_back_as_they_were():
    table = ["o1 k1 b1", "k2 b2 o2", "b3 o3 k3", "r1 r2 r3", "r4 r5 r6", "j k13 o13"]
    assert list(map(str, rs.solve("k7 k8 k9", table, engine="sweep").table)) == [*table, "k7 k8 k9"]


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"goals": ("tiles", "points", "intact")}, "intact"),
        ({"goals": "unmoved"}, "unmoved"),
        ({"max_moved": 3}, "max_moved"),
        ({"rules": rs.Rules(4, wrap="high")}, "wrap"),
        ({"rules": rs.Rules(min_set=2)}, "min_set"),
        ({"rules": rs.Rules(colors=5)}, "colors"),
        ({"rules": rs.Rules(copies=6)}, "copies"),
        ({"rules": rs.Rules(joker_rule="locked")}, "joker_rule"),
        ({"rules": rs.Rules(play_on=True), "opened": False}, "play_on"),
    ],
)
def test_what_it_does_not_cover_is_named(options, named):
    with pytest.raises(rs.RummiError, match=named):
        rs.solve("r4", "r1 j r3", engine="sweep", **options)
    with pytest.raises(rs.RummiError, match=named):
        rs.legal_moves("r4", "r1 j r3", engine="sweep", **options)


def test_what_takes_too_long_goes_to_the_integer_program(monkeypatch):
    from rummisolve.engines.sweep import kernel, moves, questions, ranking

    for module, function in (moves, "best_sets"), (questions, "best_play"), (ranking, "best_play"):
        monkeypatch.setattr(module, function, lambda *arguments: arguments[-1].fill(0) or kernel.GAVE_UP)
    assert [len(move.played) for move in rs.legal_moves("r7 r8 r3", "r4-6", engine="sweep")] == [3, 2, 2, 1, 1]
    move = rs.solve("r7 k1", "r4-6", engine="sweep")
    assert (len(move.played), move.optimal, move.info.stage) == (1, True, "relaxation")
    assert rs.useful_draws("r8", "r3-6", engine="sweep") == rs.useful_draws("r8", "r3-6")


def test_the_engine_reaches_batches_and_commands():
    (move,) = rs.solve_many([{"rack": "r7", "table": "r4-6"}], workers=2, engine="sweep")
    assert move.info.stage == "sweep"
    assert answer("solve", *POSITION, "--engine", "sweep")["played"] == ["r2", "r7", "j"]
    assert answer("draws", *POSITION, "--engine", "sweep") == answer("draws", *POSITION)
    assert "min_set" in answer("batch", "-", "--engine", "sweep", "--min-set", 4, stdin='{"rack": "r1"}')["error"]
    listed = answer("solve", *POSITION, "--engine", "sweep", "--top", 2)
    assert [move["played"] for move in listed] == [["r2", "r7", "j"], ["r7", "j"]]


USES = """
from rummisolve.engines.sweep import compiling, uses
(first,) = compiling._LINKED
print(len(first.stats.cache_hits), len(first.signatures))
"""


def python(program, **settings):
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, **settings)


def test_a_plain_solve_loads_no_extra():
    loaded = python("import sys, rummisolve; rummisolve.solve('r7', 'r3-6').steps; print(*sys.modules)").stdout.split()
    assert "ortools" in loaded
    assert not {"numba", "fastapi", "pettingzoo", "distributed", "pandas", "onnxruntime", "PIL", "loky"} & set(loaded)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("missing", "use", "extra"),
    [
        ("numba", "rs.solve('r7', engine='sweep')", "fast"),
        ("numba", "rs.arrays.best_plays(rs.arrays.deal(1))", "fast"),
        ("numba", "rs.bots.master(rs.Game().view())", "fast"),
        ("pettingzoo", "rs.env", "rl"),
        ("onnxruntime", "rs.photo", "photo"),
        ("PIL", "from rummisolve.cli.main import main; main(['photo', 'table.jpg'])", "photo"),
        ("PIL", "from rummisolve.cli.main import main; main(['solve', '--rack-photo', 'rack.jpg'])", "photo"),
        ("pillow_heif", "rs.photo.read(bytes([0, 0, 0, 12]) + b'ftypheic')", "photo"),
        ("uvicorn", "from rummisolve.cli.main import main; main(['serve'])", "web"),
    ],
)
def test_a_missing_extra_is_named_with_its_command(missing, use, extra):
    failure = python(f"import sys; sys.modules[{missing!r}] = None; import rummisolve as rs; {use}")
    assert f'pip install "rummisolve[{extra}]"' in failure.stderr.splitlines()[-1]


@pytest.mark.slow
def test_the_sweep_works_where_no_folder_for_its_cache_can_be_written(tmp_path):
    package = shutil.copytree(Path(rs.__file__).parent, tmp_path / "rummisolve", ignore=lambda *_: ["__pycache__"])
    (package / "engines/sweep/__pycache__").touch()  # a file in the folder's place stops even root
    nowhere = str(package / "py.typed")
    places = {"HOME": nowhere, "XDG_CACHE_HOME": nowhere, "TMPDIR": str(tmp_path), "NUMBA_CACHE_DIR": ""}
    assert python(USES, cwd=tmp_path, env=os.environ | places).stdout == "0 1\n"


def test_an_extra_that_fails_to_load_says_why(tmp_path):
    (tmp_path / "numba.py").write_text("raise ImportError('Numba needs NumPy 2.2 or less')")
    failure = python("import rummisolve as rs; rs.solve('r7', engine='sweep')", cwd=tmp_path)
    assert "Numba needs NumPy 2.2 or less" in failure.stderr.splitlines()[-1]


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="it needs a terminal")
def test_compiling_is_announced_once_and_on_a_terminal_only(tmp_path):
    def said_on_a_terminal():
        screen, terminal = os.openpty()
        subprocess.run([sys.executable, "-c", program], stderr=terminal, env=places, check=True)
        os.write(terminal, b"end")
        with os.fdopen(screen, "rb", 0) as shown, os.fdopen(terminal):
            return shown.read(1000).decode()

    program, places = "import rummisolve.engines.sweep.kernel", os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "a")}
    assert [said_on_a_terminal().count("compiling the sweep") for _ in range(2)] == [1, 0]
    assert python(USES, env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "b")}).stderr == ""


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["nbi", "nbc"])
def test_a_cache_is_used_unless_it_is_damaged(tmp_path, ending):
    places = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    assert [python(USES, env=places).stdout for _ in range(2)] == ["0 1\n", "1 1\n"]
    (damaged,) = tmp_path.rglob(f"*.{ending}")
    damaged.write_bytes(b"")
    assert python(USES, env=places).stdout == "0 1\n"


@pytest.mark.slow
def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    disk_full = "import os\ndef fail(*paths): raise OSError(28, 'No space left on device')\nos.replace = fail\n"
    assert python(disk_full + USES, env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}).stdout == "0 1\n"


@pytest.mark.slow
def test_workers_can_start_while_another_thread_loads_the_sweep():
    program = """
import sys, threading, time, rummisolve as rs
loading = threading.Event()
def slow_down(event, about):
    if event == "import" and about[0].endswith("sweep.kernel") and not loading.is_set():
        loading.set()
        time.sleep(1)
sys.addaudithook(slow_down)
threading.Thread(target=rs.solve, args=["r7"], kwargs={"engine": "sweep"}).start()
loading.wait()
print(*map(bool, rs.solve_many([{"rack": "kbo10"}] * 2, workers=2, engine="sweep")))
"""
    assert python(program, timeout=200).stdout == "True True\n"


def test_help_needs_no_extra():
    program = "import sys; sys.modules['pettingzoo'] = sys.modules['numba'] = None; import rummisolve; help(rummisolve)"
    assert "why_not" in python(program).stdout
