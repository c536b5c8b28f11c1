"""The solver and the referee agree with exhaustive search, under any rules."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rummisolve as rs
from rummisolve.ilp import search

from . import oracle
from .strategies import all_tiles, cases, goal_lists, names, written


def score(case, played, intact, goals):
    points = sum(case.rules.joker_penalty if name == "j" else oracle.number(name) for name in played)
    return tuple({"tiles": len(played), "points": points, "intact": intact}[goal] for goal in goals)


def score_of(case, move, goals):
    return score(case, names(move.played), len(case.table) - len(move.broken), goals)


def assert_best(case, goals):
    choices = oracle.best_by_choice(*case)
    scores = [score(case, played, intact, goals) for played, intact in choices.items()]
    drawing = score(case, (), len(case.table), goals)
    move = case.ask(rs.solve, goals=goals)
    assert move.optimal
    assert score_of(case, move, goals) == max([*scores, drawing])
    assert bool(move) == any(found >= drawing for found in scores)
    assert not move or names(move.played) in choices


@given(cases(), st.just(("tiles", "points", "intact")) | goal_lists)
def test_solve_finds_the_optimum(case, goals):
    assert_best(case, goals)


@given(cases(), goal_lists)
def test_the_full_solver_and_goal_by_goal_solving_find_the_optimum(case, goals):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "_WIDEST_SUM", 0)
        patch.setattr(search, "_MOST_NODES", 0)
        assert_best(case, goals)


@given(cases(), st.data())
def test_keep_and_play_restrict_the_choice(case, data):
    roles = [data.draw(st.sampled_from(["free", "keep", "play"])) for _ in case.rack]
    keep, play = ([name for name, role in zip(case.rack, roles) if role == wanted] for wanted in ("keep", "play"))
    allowed = [
        played
        for played in oracle.best_by_choice(*case)
        if Counter(play) <= Counter(played) <= Counter(case.rack) - Counter(keep)
    ]
    move = case.ask(rs.solve, keep=keep, play=play)
    assert len(move.played) == max(map(len, allowed), default=0)
    assert not move or names(move.played) in allowed


@given(cases(), st.just(("tiles", "points", "intact")) | goal_lists)
def test_legal_moves_lists_each_choice_once_and_best_first(case, goals):
    choices = oracle.best_by_choice(*case)
    moves = list(case.ask(rs.legal_moves, goals=goals))
    assert sorted(names(move.played) for move in moves) == sorted(choices)
    expected = sorted((score(case, played, intact, goals) for played, intact in choices.items()), reverse=True)
    assert [score_of(case, move, goals) for move in moves] == expected
    assert [move.optimal for move in moves] == [found == expected[0] for found in expected]


@given(cases(most_on_table=5, most_on_rack=3))
def test_useful_draws_are_those_that_gain(case):
    def most(rack):
        return max(map(len, oracle.best_by_choice(rack, *case[1:])), default=0)

    unseen = all_tiles(case.rules) - Counter(case.rack) - Counter(name for tiles in case.table for name in tiles)
    gains = {name: most((*case.rack, name)) - most(case.rack) for name in unseen}
    draws = case.ask(rs.useful_draws)
    assert sorted((str(draw.tile), draw.unseen, draw.gain) for draw in draws) == sorted(
        (name, unseen[name], gain) for name, gain in gains.items() if gain
    )
    assert [draw.gain for draw in draws] == sorted((draw.gain for draw in draws), reverse=True)
    assert [draw.chance for draw in draws] == [draw.unseen / unseen.total() for draw in draws]


def assert_same_verdict(case, final):
    intact = oracle.verdict(case.rack, case.table, final, case.opened, case.rules)
    if intact is None:
        with pytest.raises(rs.IllegalMoveError):
            case.ask(rs.check_move, final)
    else:
        assert len(case.ask(rs.check_move, final).broken) == len(case.table) - intact


@given(cases(), st.randoms(use_true_random=True))
def test_the_referee_accepts_exactly_the_legal_tables(case, random):
    finals = oracle.final_tables(case.rack, case.table, case.rules)
    for final in random.sample(finals, min(len(finals), 40)):
        assert_same_verdict(case, final)
        assert_same_verdict(case, tuple(tuple(random.sample(tiles, len(tiles))) for tiles in final))


@given(cases())
def test_the_referee_judges_a_move_with_a_tile_dropped_or_swapped(case):
    move = case.ask(rs.solve)
    final = written(move.table)
    for index, tiles in enumerate(final if len(move.played) > 1 else ()):
        for place in range(len(tiles)):
            for instead in (), ("j",), ("k1",):
                altered = tiles[:place] + instead + tiles[place + 1 :]
                assert_same_verdict(case, (*final[:index], altered, *final[index + 1 :]))


@given(cases(most_on_table=0, most_on_rack=9))
def test_arrange_leaves_the_fewest_tiles_over(case):
    most = max(map(len, oracle.best_by_choice(case.rack, (), True, case.rules)), default=0)
    if most == len(case.rack):
        assert names(tile for meld in rs.arrange(case.rack, rules=case.rules) for tile in meld) == names(case.rack)
    else:
        with pytest.raises(rs.PositionError) as caught:
            rs.arrange(case.rack, rules=case.rules)
        assert len(caught.value.leftover) == len(case.rack) - most
