"""Weights and "out" as goals."""

import json
import pickle
from collections import Counter

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import rummisolve as rs
from rummisolve.engines.solver import branch_and_bound
from rummisolve.engines.sweep.engine import weight_limits
from rummisolve.questions.arguments import read_goal
from rummisolve.testing import oracle
from tests.helpers.checks import assert_best, assert_ranking, score
from tests.helpers.commands import answer, run
from tests.helpers.strategies import cases, full_size_sweep_rules, names, small_cases, small_sweep_rules, with_weights

SAVING = "out", {"j": -1}, "tiles"
ABOUT_TILES = "tiles", "points", "out"
RACK, TABLE = "r7 r2 k1 j", "r3-6"
POSITION = "--rack", RACK, "--table", TABLE


@given(with_weights(small_cases))
def test_weights_of_either_sign_at_any_rank_give_the_oracles_optimum(asked):
    assert_best(*asked)


@pytest.mark.slow
@given(with_weights(small_cases), st.booleans())
def test_weights_are_exact_where_they_hold_tiles_back(asked, in_full):
    case, goals = asked
    assume(0 < len(case.ask(rs.solve, goals=goals).played) < len(case.ask(rs.solve).played))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(branch_and_bound, "_MOST_NODES", 0 if in_full else 150)
        assert_best(case, goals)


@given(small_cases)
def test_out_beats_a_weight_only_where_the_rack_can_be_emptied(case):
    assume(case.rack and len(case.ask(rs.solve).played) >= len(case.rack) - 1)
    move = assert_best(case, ("out", {case.rack[0]: -1}, "tiles"))
    assert (case.rack[0] in names(move.played)) == (not move.rack)


@given(with_weights(small_cases), st.none() | st.integers(0, 2))
def test_legal_moves_are_ranked_by_weights(asked, max_moved):
    assert_ranking(*asked, max_moved)


@given(with_weights(cases(small_sweep_rules, 8, 5, 0.6), named=ABOUT_TILES))
def test_the_sweep_finds_the_oracles_optimum_and_ranking_under_weights_of_either_sign(asked):
    case, goals = asked
    assume(not weight_limits(goals_in(case, goals), case.rules, Counter(map(rs.Tile, case.rack))))
    choices = {played: score(case, played, 0, 0, goals) for played in oracle.best_by_choice(*case)}
    move, drawing = case.ask(rs.solve, goals=goals, engine="sweep"), score(case, (), 0, 0, goals)
    assert score(case, names(move.played), 0, 0, goals) == max([drawing, *choices.values()])
    assert bool(move) == any(found >= drawing for found in choices.values())
    assert ("drawing scores more" in str(move)) == (bool(choices) and not move)
    listed = [names(move.played) for move in case.ask(rs.legal_moves, goals=goals, engine="sweep")]
    assert (sorted(listed), [choices[played] for played in listed]) == (sorted(choices), sorted(choices.values())[::-1])


@given(
    with_weights(cases(full_size_sweep_rules, 40, 20), named=ABOUT_TILES)
    | st.tuples(cases(full_size_sweep_rules.filter(lambda rules: rules.jokers), 40, 20), st.just(SAVING))
)
def test_the_engines_and_the_arrays_agree_under_weights(asked):
    case, goals = asked
    assume(not weight_limits(goals_in(case, goals), case.rules, Counter(map(rs.Tile, case.rack))))
    move, best = (case.ask(rs.solve, goals=goals, engine=engine) for engine in ("sweep", "ilp"))
    rack, table = (rs.arrays.encode(tiles, case.rules) for tiles in case[:2])
    counts = rs.arrays.best_plays(rack, table, case.opened, rules=case.rules, goals=goals)
    for played in move.played, rs.arrays.decode(counts, case.rules):
        assert move.info.score == best.info.score == score(case, names(played), 0, 0, goals)
        assert bool(played) == bool(best)


def goals_in(case, goals):
    return [read_goal(goal, case.rules) for goal in goals]


@pytest.mark.parametrize(("rack", "played"), [(RACK, ("r2", "r7")), ("r7 j", ("j", "r7")), ("k1 j", ())])
def test_the_sweep_saves_a_joker_unless_it_goes_out(rack, played):
    move = rs.solve(rack, TABLE, goals=SAVING, engine="sweep")
    counts = rs.arrays.best_plays(rs.arrays.encode(rack), rs.arrays.encode(TABLE), goals=SAVING)
    assert (names(move.played), names(rs.arrays.decode(counts)), move.info.stage) == (played, played, "sweep")


def test_the_sweep_names_the_weights_that_it_cannot_prove():
    with pytest.raises(rs.RummiError, match="weights this large"):
        rs.solve(RACK, TABLE, goals=[{"r7": 1000}] * 5, engine="sweep")
    move = rs.solve("r7 j", "k7 b7 o7", goals=("tiles", {"j": -1}), engine="sweep")
    assert (move.info.stage, move.info.score) == ("sweep", (1, 0))


def test_drawing_is_among_the_moves_compared():
    move = rs.solve("r7", TABLE, goals=[{"r7": -1}])
    assert (bool(move), "drawing scores more" in str(move)) == (False, True)
    assert "drawing is better" in run("model", "--rack", "k1 j", "--table", TABLE, "--save-jokers").stdout
    assert rs.solve("r7", TABLE, goals=[{"r7": -1}], play="r7").info.score == (-1,)
    assert rs.solve("r7", TABLE, goals=[{"r7": 0}])
    assert answer("solve", "--rack", "k3 b3 o9", "--table", TABLE, "--goals", "out")["played"] == ["k3", "b3"]
    assert "drawing is better" in run("solve", "--rack", "r7", "--table", TABLE, "--goals", "r7=-1", "--top", 2).stdout


def test_a_kept_tile_rules_going_out_out():
    assert rs.solve("r7 j r2", TABLE, goals=SAVING, keep="r2").info.score == (0, 0, 1)


@pytest.mark.parametrize(
    "goals",
    [
        "out, {j: -1, r2: -3}, tiles",
        ["out", {"j": "-1", "r2": "-3.0"}, "tiles"],
        "OUT j=-1,r2=-3 tiles",
        "out red 2=-3; joker: -1; tiles",
        '["out", {"joker": -1, "red 2": -3}, "tiles"]',
        "('out', {'*': \u22121 R2: -3}, 'tiles')",
        ["out", {rs.Tile("j"): np.int64(-1), "r1-2": -3.0}, "tiles"],
    ],
)
def test_weights_may_be_written_in_many_ways(goals):
    assert rs.solve(RACK, TABLE, goals=goals).played == (rs.Tile("r7"),)


def test_weights_alone_need_no_sequence():
    assert rs.solve(RACK, TABLE, goals={"r2": 1, "r7": -1, "j": -1}).played == (rs.Tile("r2"),)


@pytest.mark.parametrize(
    ("goals", "words"),
    [
        ([{"r1": 1.5}], "weight of 'r1' must be a whole number from -1000 to 1000, not 1.5"),
        ([{"r1": 1001}], "not 1001"),
        ([{"r1": True}], "not True"),
        ([{"r1": float("nan")}], "not nan"),
        ("{r1: 0.5}", "not '0.5'"),
        ([{"r14": 1}], "'r14' is for no tile of the game"),
        ([{"g1": 1}], "'g1' is for no tile of the game"),
        ([{"": 1}], "no tile of the game"),
        ([{"sheep": 1}], "'sheep' is for no tile of the game"),
        ([{7: 1}], "weights are for tiles"),
        ([{"tiles": 1}], "goals are ranked"),
        ([{"r1": 1, "red 1": 2}], "r1 is given twice"),
        ("r1=1 r1=2", "'r1' is given twice"),
        ("{r1: 1, r2}", "'r2' has no weight"),
        ("{r1: 1", "is not a goal"),
        ("tiles, r1", "'r1' is not a goal"),
        ([{}] * 17, "at most 16"),
    ],
)
def test_a_bad_weight_is_named(goals, words):
    with pytest.raises(rs.RummiError, match=words):
        rs.solve(RACK, TABLE, goals=goals)


def test_a_game_without_jokers_has_no_weight_for_one_but_can_save_them():
    with pytest.raises(rs.RummiError, match="'j' is for no tile"):
        rs.solve("r7", TABLE, rules=rs.Rules(jokers=0), goals=SAVING)
    assert answer("solve", "--rack", "r7", "--table", TABLE, "--jokers", 0, "--save-jokers")["played"] == ["r7"]


def test_weights_reach_batches_and_arrays():
    lines = [{"rack": RACK, "table": TABLE}, {"rack": RACK, "table": TABLE, "goals": [{"r7": -1}, "tiles"]}]
    moves = list(rs.solve_many([*lines, rs.Position(RACK, TABLE)], goals=SAVING, workers=2))
    assert [names(move.played) for move in moves] == [("r2", "r7"), ("j", "r2"), ("r2", "r7")]
    assert pickle.loads(pickle.dumps(moves[0])).info == moves[0].info
    printed = run("batch", "-", "--save-jokers", "--workers", 1, stdin="\n".join(map(json.dumps, lines))).stdout
    assert [json.loads(line)["played"] for line in printed.splitlines()] == [["r2", "r7"], ["r2"]]
    rack, table = rs.arrays.encode("r7 j"), rs.arrays.encode("k7 b7 o7")
    for goals, played in (SAVING, "r7"), (("tiles", {"j": 5}), "j"), (("tiles", {"j": -5}), "r7"):
        assert names(rs.arrays.decode(rs.arrays.best_plays(rack, table, goals=goals))) == (played,)


@pytest.mark.parametrize(
    "text",
    [
        f"rack: {RACK}\ntable: {TABLE}\ngoals: out, {{j: -1}}, tiles",
        f'goals: ["out", {{"j": -1}}, "tiles"]\nrack: {RACK}\ntable: {TABLE}',
        f"Goals: out, *=-1, tiles  # keep it\nrack: {RACK}\ntable: {TABLE}",
        "letters: x=red\nrack: x7 x2 k1 j\ntable: x3-6\ngoals: {x2: 1,\n  x7: 1, j: -1}",
        f"rack: {RACK}\ntable: {TABLE}\ngoals:\n  - out\n  - j: -1\n  - tiles\nscore: 12",
        f"goals: r7=5\n  r2=1\n  j=-1\nrack: {RACK}\ntable: {TABLE}",
        json.dumps({"rack": RACK, "table": TABLE, "goals": SAVING}, indent=1),
    ],
)
def test_a_position_file_may_have_weights(text):
    assert answer("solve", "-", stdin=text)["played"] == ["r2", "r7"]


@pytest.mark.parametrize(
    "text",
    [
        f"rack: {RACK}\ntable: {TABLE}\nweights: j=-1",
        f"rack: {RACK}\ntable: {TABLE}\nsave jokers: yes",
        json.dumps({"rack": RACK, "table": TABLE, "weights": {"j": -1}}),
        json.dumps({"rack": RACK, "table": TABLE, "goals": "tiles", "weights": {"j": -1}}),
        json.dumps({"rack": RACK, "table": TABLE, "save_jokers": True}),
    ],
)
def test_weights_in_the_wrong_place_are_not_passed_over(text):
    result = run("solve", "-", stdin=text)
    assert (result.exit_code, "did you mean 'goals'" in result.stderr) == (2, True)


def test_save_jokers_keeps_them_unless_the_player_goes_out():
    assert "goals: out, {j: -1}, tiles, points, unmoved." in run("solve", *POSITION, "--save-jokers").stdout
    assert answer("solve", *POSITION, "--save-jokers")["played"] == ["r2", "r7"]
    assert answer("solve", "--rack", "r7 j", "--table", TABLE, "--save-jokers", "--goals", "out")["rack"] == []
    assert answer("check", *POSITION, "--after", "r2-7", "--save-jokers")["is_best"]
    assert not answer("check", *POSITION, "--after", "r2-7 j", "--save-jokers")["is_best"]
    assert "--save-jokers" in run("solve", *POSITION, "--save-jokers", "--bot", "greedy").stderr
