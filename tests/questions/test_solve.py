import copy
import inspect
import json
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from itertools import count
from math import inf

import pytest
from ortools.linear_solver import linear_solver_pb2

import rummisolve as rs
from rummisolve.core import deadline
from rummisolve.core.options import SolveOptions
from rummisolve.core.rules import RULE_FIELDS, TWIST_RULES
from rummisolve.engines.ilp import turn_program
from rummisolve.engines.registry import ENGINES
from rummisolve.engines.solver import backend, program, wire
from rummisolve.engines.solver import branch_and_bound as search
from rummisolve.referee import clauses
from tests.helpers.cases import CASES, case_of, load


def sets(move):
    return [str(meld) for meld in move.table]


@pytest.mark.parametrize("goals", ["tiles", "points", "tiles,points,intact"])
def test_sets_left_alone_come_back_as_they_were(goals):
    table = ["o1 k1 b1", "k2 b2 o2", "b3 o3 k3", "r1 r2 r3", "r4 r5 r6", "b5 b6 b7 b8 b9 b10 b11 b12", "j k13 o13"]
    assert sets(rs.solve("k7 k8 k9", table, goals=goals)) == [*table, "k7 k8 k9"]


@pytest.mark.parametrize("goals", ["tiles", "tiles,points,intact"])
def test_a_long_run_is_not_chopped_up(goals):
    run = " ".join(f"r{number}" for number in range(1, 14))
    assert sets(rs.solve(run, goals=goals)) == [run]
    assert sets(rs.solve("r1 r10 r11 r12 r13", "r2-9", goals=goals)) == [run]


def test_goals_are_ranked():
    position = "k1 k2 k3 k13 k12 j", "b5-7"
    assert rs.solve(*position, goals=("points",), keep="k2 k3").points == 55
    assert not rs.solve("o5", "o3-7", goals=("intact", "tiles"))
    assert rs.solve("o5", "o3-7", goals=("tiles", "intact"))


def test_with_play_on_the_initial_meld_may_be_rearranged_on_an_empty_table():
    # Only k8 k9 k10 j is worth 38, but afterwards the joker may go to the ones.
    rack, rules = "k9 k10 k8 j b1 r1", rs.Rules(play_on=True, opening=38)
    move = rs.solve(rack, rules=rules)
    assert not move.rack
    assert rs.check_move(rack, "", move.table, rules=rules).played == move.played
    assert len(rs.solve(rack, rules=rs.Rules(opening=38)).played) == 4


def test_a_tile_that_must_be_played_and_cannot_gives_no_move():
    move = rs.solve("r7 k1", "r3-6", play="k1")
    assert (bool(move), move.optimal, str(move)) == (False, True, "No legal move plays k1.")


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"keep": "k9"}, "k9"),
        ({"play": "r7 r7"}, "r7"),
        ({"keep": "r7", "play": "r7"}, "together"),
        ({"goals": ()}, "at least one"),
        ({"goals": ["speed"]}, "speed"),
        ({"goals": ["tiles", "tiles"]}, "twice"),
        ({"goals": count()}, "not a goal"),
        ({"time_limit": 0}, "time_limit"),
        ({"time_limit": float("nan")}, "time_limit"),
        ({"opened": "no"}, "opened"),
        ({"rules": "xp"}, "preset"),
        ({"max_moved": -1}, "max_moved"),
    ],
)
def test_bad_options_are_named_at_once(options, named):
    for function in rs.solve, rs.legal_moves:
        with pytest.raises(rs.RummiError, match=named):
            function("r7", "r3-6", **options)


@pytest.mark.slow
def test_the_move_does_not_depend_on_order_thread_or_process():
    cases = [case_of(record) for record in load("games")[:80] + load("variants")[::8]]
    expected = [case.ask(rs.solve).to_dict() for case in cases]
    order = random.Random(1).sample(range(len(cases)), len(cases)) * 2
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda at: cases[at].ask(rs.solve).to_dict(), order)) == [expected[at] for at in order]
    command = [sys.executable, "-m", "rummisolve", "batch", "--workers", "1", CASES / "variants.jsonl"]
    lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    assert [{key: json.loads(line)[key] for key in expected[0]} for line in lines[::8]] == expected[80:]


def test_a_move_cut_short_is_legal_and_flagged(monkeypatch):
    """The clock ticks once each time it is read, so the solve is cut short at the same place on any machine."""
    case, clock = case_of(load("large")[2]), count()
    monkeypatch.setattr(deadline, "monotonic", lambda: next(clock) * 100.0)
    monkeypatch.setattr(deadline, "_GRACE", inf)
    best = case.ask(rs.solve, time_limit=1e9)
    needed = next(clock)
    moves = [case.ask(rs.solve, time_limit=ticks * 100 + 99) for ticks in range(needed - 1, 0, -(needed // 20))]
    moves.append(case.ask(rs.solve, time_limit=99))
    assert best.optimal
    assert any(move and not move.optimal for move in moves)
    assert not moves[-1]
    for move in moves:
        assert case.ask(rs.check_move, move.table).played == move.played
        assert not move.optimal or move == best
        assert move.to_dict().get("cut_short", False) != move.optimal
        assert "draw" not in str(move) + move.to_svg()


def test_an_answer_that_the_full_solver_has_not_proven_is_not_optimal(monkeypatch):
    def stopped_early(solver, deadline):
        solver.Solve()
        return backend.Solver.FEASIBLE

    monkeypatch.setattr(search, "_MOST_NODES", 0)
    monkeypatch.setattr(backend, "solve_interruptibly", stopped_early)
    move = rs.solve("r7 r2 k1 j", "r3-6 | kbo7")
    assert (len(move.played), move.optimal) == (3, False)


def test_a_refused_setting_is_an_error(monkeypatch):
    monkeypatch.setattr(backend, "_GLOP_SETTINGS", "no_such_setting:true")
    for ask in rs.solve, rs.useful_draws:
        with pytest.raises(rs.SolverError, match="settings"):
            ask("r7", "r3-6")


def test_the_best_move_so_far_survives_the_time_limit(monkeypatch):
    def out_of_time_for_intact(self, bounds, above):
        if self.objective.ceiling == len(case.table):
            self.deadline = deadline.Deadline(0)
        return maximise(self, bounds, above)

    maximise = search.BranchAndBound.maximise
    monkeypatch.setattr(search.BranchAndBound, "maximise", out_of_time_for_intact)
    case = case_of(load("large")[2])
    move = case.ask(rs.solve)
    assert (len(move.played), move.optimal) == (30, False)


def test_answers_without_a_flag_raise_at_the_time_limit():
    for ask in rs.useful_draws, lambda *position, **limit: next(rs.legal_moves(*position, **limit)):
        with pytest.raises(rs.SolverError, match="time limit"):
            ask("r7", "r3-6", time_limit=1e-9)
    with pytest.raises(rs.SolverError, match="time limit"):
        rs.arrange("r3-6", time_limit=1e-9)


def test_the_full_solver_takes_over_from_a_failed_relaxation(monkeypatch):
    monkeypatch.setattr(backend, "_GLOP_SETTINGS", "max_number_of_iterations:0 use_preprocessing:false")
    move = rs.solve("r7 r2 k1 j", "r3-6 | kbo7")
    assert (len(move.played), move.optimal, move.info.stage) == (3, True, "full_solver")


def test_the_relaxation_copes_with_wide_weighted_sums(monkeypatch):
    def watched(self, bounds, deadline):
        try:
            return solve(self, bounds, deadline)
        except program.GaveUpError as error:
            failures.append(error)
            raise

    solve, failures = backend.Relaxation.solve, []
    monkeypatch.setattr(backend.Relaxation, "solve", watched)
    game = rs.Game(3, seed=1, rules=rs.Rules(numbers=130, jokers=4, rack_size=140))
    for _ in range(12):
        game.take_turn(rs.bots.expert)
    assert failures == []


def test_a_solver_failure_is_never_no_move(monkeypatch):
    monkeypatch.setattr(backend, "_GLOP_SETTINGS", "max_number_of_iterations:0 use_preprocessing:false")
    for status in backend.Solver.ABNORMAL, backend.Solver.NOT_SOLVED:
        monkeypatch.setattr(backend, "solve_interruptibly", lambda *_, status=status: status)
        with pytest.raises(rs.SolverError, match="CP-SAT"):
            rs.solve("r7 r2 k1 j", "r3-6 | kbo7")


def test_the_referee_stops_a_wrong_answer(monkeypatch):
    monkeypatch.setattr(turn_program, "decode", lambda *solution: ((rs.Meld("r4-7"),), {}, ()))
    with pytest.raises(rs.SolverError, match="r3 was on the table"):
        rs.solve("r7", "r3-6")


@pytest.mark.parametrize("size", [128, 129, 1 << 14, 20_000])
def test_the_bytes_are_what_protobuf_would_write(size):
    problem = program.Program(cap=9)
    columns = problem.add_columns(size, 2)
    problem.rows = {"first": [(dict.fromkeys(columns, -3), -inf, 4, ())], "second": [({}, 1, 1, ())]}
    expected = linear_solver_pb2.MPModelRequest(
        solver_type=2, solver_time_limit_seconds=1.5, solver_specific_parameters="x"
    )
    expected.model.maximize = True
    for column in columns:
        expected.model.variable.add(lower_bound=0, upper_bound=2, objective_coefficient=column == 100, is_integer=True)
    expected.model.constraint.add(lower_bound=-inf, upper_bound=4, var_index=columns, coefficient=[-3] * size)
    expected.model.constraint.add(lower_bound=1, upper_bound=1)
    written = wire.request_bytes(wire.model_bytes(problem, {100: 1}, True, deadline.NEVER), 2, "x", 1.5)
    assert linear_solver_pb2.MPModelRequest.FromString(written) == expected


@pytest.mark.parametrize("joker_rule", ["replace", "locked"])
@pytest.mark.parametrize("line", [2, 7])
def test_bound_jokers_on_large_tile_sets(joker_rule, line):
    record = load("large")[line]
    case = case_of(record | {"rules": record["rules"] | {"joker_rule": joker_rule}})
    move = case.ask(rs.solve, goals="tiles", time_limit=None)
    assert len(case.ask(rs.check_move, move.table).played) == record["expect"]["tiles"]


def test_a_rule_or_goal_is_uncovered_until_an_engine_lists_it(monkeypatch):
    assert sorted(ENGINES["ilp"].rules) == sorted(clauses.KNOWN_RULES) == sorted(RULE_FIELDS)
    assert sorted(ENGINES["sweep"].rules) == sorted(RULE_FIELDS.keys() - TWIST_RULES)  # which the sweep refuses
    for name, engine in ENGINES.items():
        before = replace(engine, goals=("tiles",), rules=tuple(set(engine.rules) - {"opening"}))
        monkeypatch.setitem(ENGINES, name, before)
        for options, named in ({"rules": rs.Rules(opening=21)}, "opening=21"), ({"goals": "points"}, "goal points"):
            with pytest.raises(rs.RummiError, match=named):
                rs.solve("kbo7", engine=name, **options)


@pytest.mark.parametrize(
    "ask",
    [
        lambda rules: rs.arrange("kbo7", rules=rules),
        lambda rules: rs.odds("kb7", rules=rules),
        lambda rules: rs.puzzle("easy", seed=1, rules=rules),
        lambda rules: rs.Position("r1", "k7 b7 o7 r3 r4 r5", rules=rules),
        lambda rules: rs.check_move("r3-5", "kbo7", "k7 b7 o7 r3 r4 r5", rules=rules),
        lambda rules: rs.why_not("r1", "r1", rules=rules),
        lambda rules: rs.useful_draws("r1", rules=rules),
        lambda rules: rs.legal_moves("r1", rules=rules),
        lambda rules: rs.Model("r1", rules=rules),
    ],
)
def test_no_question_is_answered_under_a_rule_that_no_engine_lists(ask, monkeypatch):
    for engine in ENGINES.values():
        monkeypatch.setitem(vars(engine), "rules", tuple(set(engine.rules) - {"opening"}))
    with pytest.raises(rs.RummiError, match="does not cover opening=21"):
        ask(rs.Rules(opening=21))


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_a_copy_of_a_default_means_what_the_default_does(duplicate):
    defaults = {name: duplicate(found.default) for name, found in inspect.signature(rs.solve).parameters.items()}
    position = rs.Position("r7", "r3-6", rules=rs.Rules.preset("xp"))
    assert rs.solve(**defaults | {"rack": position, "engine": "sweep"}) == rs.solve(position)
    assert duplicate(options := SolveOptions("points,tiles", keep="j", max_moved=2)) == options
    assert replace(duplicate(rs.Rules(colors=5)), colors=6) == rs.Rules(colors=6, palette="kborgm")
    assert rs.Rules(**asdict(rs.Rules()) | {"colors": 5}).palette == "kborg"


def test_a_limit_that_stands_in_the_way_is_named():
    move = rs.solve("k4 b4", "r4-7", play="k4", max_moved=0)
    assert str(move) == "No legal move plays k4 and moves at most 0 table tiles."
