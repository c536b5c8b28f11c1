"""For each constraint of the model and each clause of the referee, a case that goes wrong without it."""

from collections import Counter

import pytest

import rummisolve as rs
from rummisolve.core.deadline import NEVER
from rummisolve.engines.ilp import constraints, turn_program
from rummisolve.engines.interface import SolveRequest
from rummisolve.engines.solver.program import Objective
from rummisolve.referee import clauses
from rummisolve.values import judging
from tests.helpers.cases import case_of, load
from tests.helpers.checks import assert_ranking

WITNESSES = {record["constraint"]: record for record in load("witnesses")}
ILLEGAL_TURNS = {
    "every_set_is_valid": ("r8", "r3-6", [["r3-6"], ["r8"]], True, {}),
    "table_tiles_stay": ("r7", "r3-6", "r4-7", True, {}),
    "played_tiles_come_from_the_rack": ("r7", "r3-6", "r2-6", True, {}),
    "a_rearrangement_plays_a_tile": ("r7", "r1-6", "r1-3 | r4-6", True, {}),
    "the_initial_meld_leaves_the_table_alone": ("kbo10 r4", "r1-3", "r1-4 | kbo10", False, {}),
    "the_initial_meld_is_worth_enough": ("kbo9", "", "kbo9", False, {}),
    "with_play_on_the_tiles_include_an_initial_meld": ("r4", "r1-3", "r1-4", False, {"play_on": True}),
    "a_joker_keeps_its_face_until_replaced": ("k1 k2", "r5-7 j", "r5-7 | k1 k2 j", True, {"joker_rule": "replace"}),
    "a_locked_set_stays_together": ("r5", "r3-5 j r7", "r3-5 | r5 j r7", True, {"joker_rule": "locked"}),
}


REAL_TILES = constraints.successors_have_the_real_tiles_that_they_count
ONE_REMNANT = constraints.an_old_set_has_one_remnant


def test_no_real_tile_is_counted_by_two_successors():
    """No small position is known in which this changes the optimum, so the test asks the program for the fault."""
    position = rs.Position("j j j", "r1-3 | r4-6", rules=rs.Rules(jokers=3))
    built = turn_program.program_for(SolveRequest(position, ("intact", "unmoved"), {}, Counter(position.rack)), NEVER)
    claims = Objective({successor.real[rs.Tile("r5")]: 1 for successor in built.variables.successors}, 2)
    assert claims.at(built.search([claims]).best({}).values) == 1
    del built.program.rows[REAL_TILES.__name__]
    assert claims.at(built.search([claims]).best({}).values) == 2


def test_an_old_set_is_counted_once_when_a_twist_table_is_tidied():
    """Tidying changes no score, so the test asks the program for the fault."""
    position = rs.Position("r1-3 jd", "r1-3", rules=rs.Rules.preset("twist"))
    built = turn_program.program_for(SolveRequest(position, ("unmoved",), {}, Counter(position.rack)), NEVER)
    assert built.score(built.search().best({}).values) == (2,)
    del built.program.rows[ONE_REMNANT.__name__]
    assert built.score(built.search().best({}).values) == (4,)


@pytest.mark.parametrize("rule", [r for r in constraints.CONSTRAINTS if r not in (REAL_TILES, ONE_REMNANT)])
def test_a_constraint_matters(rule, monkeypatch):
    record = WITNESSES[rule.__name__]
    case = case_of(record | {"rack": tuple(record["rack"]), "table": tuple(map(tuple, record["table"]))})
    asked = {"goals": record["goals"], "max_moved": record["max_moved"]}
    assert_ranking(case, **asked)
    others = [other for other in constraints.CONSTRAINTS if other is not rule]
    monkeypatch.setattr(turn_program, "CONSTRAINTS", others)
    with pytest.raises((AssertionError, ValueError, RuntimeError)):
        assert_ranking(case, **asked)


@pytest.mark.parametrize("clause", clauses.CLAUSES)
def test_a_clause_matters(clause, monkeypatch):
    *turn, opened, rules = ILLEGAL_TURNS[clause.__name__]
    with pytest.raises(rs.IllegalMoveError):
        rs.check_move(*turn, opened=opened, rules=rs.Rules(**rules))
    monkeypatch.setattr(clauses, "CLAUSES", [other for other in clauses.CLAUSES if other is not clause])
    monkeypatch.setattr(judging, "legal_as_shown", lambda before, after, *_: after)  # it takes the turn to be legal
    assert rs.check_move(*turn, opened=opened, rules=rs.Rules(**rules)).optimal is False
