"""What a move says of its search."""

import json
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rummisolve as rs
from rummisolve.core import deadline
from rummisolve.engines.solver import backend, branch_and_bound
from tests.helpers.cases import case_of, load
from tests.helpers.checks import true_score
from tests.helpers.commands import answer, run
from tests.helpers.strategies import full_size_cases, goal_lists, with_weights

asked = with_weights(full_size_cases) | st.tuples(full_size_cases, goal_lists)


def cut_short(patch, relaxations):
    """Time runs out when so many relaxations are solved."""
    solved, now, solve = count(1), [0.0], backend.Relaxation.solve

    def counted(*arguments):
        found = solve(*arguments)
        now[0] += 3600 * (next(solved) >= relaxations)
        return found

    patch.setattr(deadline, "monotonic", lambda: now[0])
    patch.setattr(backend.Relaxation, "solve", counted)


@given(asked, st.integers(1, 6))
def test_the_score_is_the_moves_and_the_bound_is_never_below_the_optimum(asked, relaxations):
    case, goals = asked
    best = case.ask(rs.solve, goals=goals, time_limit=None)
    assert (best.info.score, best.info.bound) == (true_score(case, best, goals), best.info.score[0])
    with pytest.MonkeyPatch.context() as patch:
        cut_short(patch, relaxations)
        move = case.ask(rs.solve, goals=goals)
    assert move.info.score == true_score(case, move, goals)
    assert move.info.score[0] <= best.info.bound <= move.info.bound
    assert ("Not proven best" in str(move)) != move.optimal


@pytest.mark.slow
@pytest.mark.parametrize(
    "goals", ["tiles", "points,tiles", "{r5: -7, k8: 3, j: -2},tiles", "unmoved,tiles", "tiles,unmoved"]
)
def test_the_bound_holds_at_every_node_of_searches_that_branch(goals):
    branching = unproven = 0
    for case in map(case_of, load("games")[::12]):
        best = case.ask(rs.solve, goals=goals)
        branching += best.info.stage == "branching"
        for relaxations in range(1, min(best.info.nodes, 6)):
            with pytest.MonkeyPatch.context() as patch:
                cut_short(patch, relaxations)
                info = (move := case.ask(rs.solve, goals=goals)).info
            unproven += not move.optimal
            assert (info.score[0] <= best.info.score[0] <= info.bound, info.nodes) == (True, relaxations)
    assert branching
    assert unproven


def test_the_full_solvers_bound_counts(monkeypatch):
    solve_in_full = backend.solve_in_full
    monkeypatch.setattr(branch_and_bound, "_MOST_NODES", 0)
    monkeypatch.setattr(backend, "solve_in_full", lambda *given: (solve_in_full(*given)[0], False, 2.0))
    move = rs.solve("r7 r7 r7 b9", "r3-6", goals="tiles", rules=rs.Rules(copies=3))
    assert (move.optimal, move.info) == (False, ((1,), 2, "full_solver", 0))


def test_a_move_cut_short_says_how_far_from_the_best_it_can_be(monkeypatch):
    def stopped_early(*given):
        values, _, bound = solve_in_full(*given)
        return values, False, 1.2 * bound

    position, solve_in_full = rs.Position("r7 r2 r8 r9 r10 r10 r11 k1", "r3-6"), backend.solve_in_full
    monkeypatch.setattr(branch_and_bound, "_MOST_NODES", 0)
    monkeypatch.setattr(backend, "solve_in_full", stopped_early)
    move = rs.solve(position)
    gap = move.info.bound - len(move.played)
    assert 0 < gap < len(position.rack)
    assert f"scores 6 on the goal tiles, and the best move at most {6 + gap}, which is {gap} better" in str(move)
    data = json.loads(json.dumps(move.to_dict()))
    assert (data["info"]["bound"], rs.Move.from_dict(data).info) == (move.info.bound, move.info)
    assert rs.Move.from_dict(data).to_dict() == data
    assert f"which is {gap} better" in run("solve", "-", stdin=str(position)).stdout
    assert answer("solve", "-", "--goals", "tiles,points,intact", stdin=str(position))["info"] == data["info"]
    with pytest.raises(rs.PositionError, match="numbers"):
        rs.Move.from_dict(data | {"info": data["info"] | {"bound": "many"}})


def test_only_an_engines_move_has_info():
    assert rs.check_move("r7", "r3-6", "r3-7").info is None
    assert rs.solve("k1", "r3-6").info == ((0, 0, 1), 0, "reduction", 0)
    assert [move.info[:2] for move in rs.legal_moves("r2 r7", "r3-6", goals="points")] == [
        ((9,), 9),
        ((7,), 9),
        ((2,), 9),
    ]


def test_a_users_own_info_stays_beside_a_proven_move():
    assert answer("batch", "-", "--workers", 1, stdin='{"rack": "r7", "info": "mine"}')["info"] == "mine"
