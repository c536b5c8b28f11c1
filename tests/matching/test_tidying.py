"""A move changes nothing on the table for no reason."""

from collections import Counter

import pytest
from hypothesis import assume, given

import rummisolve as rs
from tests.helpers.cases import case_of, load
from tests.helpers.strategies import full_size_cases, goal_lists


def assert_cannot_be_left_out(steps, move):
    old, undone = move.position.table, list(move.table)
    touched = sorted({at for step in steps for at in step.from_table})
    rests = [Counter(old[at]) - Counter(t for step in steps for t in step.from_table.get(at, ())) for at in touched]
    for made in [*(Counter(step.result) for step in steps), *filter(None, rests)]:
        undone.remove(next(meld for meld in undone if Counter(meld) == made))
    undone += [old[at] for at in touched]
    with pytest.raises(rs.IllegalMoveError) as caught:
        rs.check_move(move.position, undone)
    assert {violation.code for violation in caught.value.violations} == {"joker_rule"}


def swapped_jokers(move):
    """A bound joker may have to leave its set for another to take its place, which `moved` does not count."""
    old, steps, joker = move.position.table, move.steps, rs.Tile("j")
    in_kept_sets = sum(
        min(old[step._base].count(joker), step.result.count(joker)) - step.from_table[step._base].count(joker)
        for step in steps
        if step._base is not None
    )
    # A set that is wholly taken apart may be paired with a new one for the sake of such a joker alone.
    taken = Counter(at for step in steps for at, tiles in step.from_table.items() if at != step._base for _ in tiles)
    gone = sorted((old[at].count(joker) for at in taken if taken[at] == len(old[at])), reverse=True)
    new = sorted((step.result.count(joker) for step in steps if step._base is None), reverse=True)
    return in_kept_sets + sum(map(min, gone, new))


def assert_one_story_without_idle_steps(move):
    rules = move.position.rules
    moving = [
        tile for step in move.steps for at, tiles in step.from_table.items() if at != step._base for tile in tiles
    ]
    assert len(moving) == move.moved + (0 if rules.joker_rule == "free" else swapped_jokers(move))
    assert move.to_svg().count(">\u2192<") == 2 * len(moving) + bool(move)

    # Every step takes a rack tile, or shares an old set with a step that is needed, or else the referee insists on it:
    # under "replace" a joker may have to take over the face of another, so that the other is free to go.
    needed, waiting = set(), list(move.steps)
    while found := [step for step in waiting if step.from_rack or needed & step.from_table.keys()]:
        needed.update(at for step in found for at in step.from_table)
        waiting = [step for step in waiting if step not in found]
    if waiting:
        assert rules.joker_rule == "replace"
        assert_cannot_be_left_out(waiting, move)


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"goals": "tiles"}, {"engine": "sweep"}])
def test_recorded_games_have_no_idle_step(options):
    for record in load("games"):
        assert_one_story_without_idle_steps(case_of(record).ask(rs.solve, **options))


@given(full_size_cases, goal_lists)
def test_no_step_is_idle_under_any_rules(case, goals):
    move = case._replace(opened=True).ask(rs.solve, goals=goals)
    assume(move.moved)
    assert_one_story_without_idle_steps(move)


def test_a_trade_that_tidying_itself_leaves_is_undone():
    table = [
        "r2 r3 r4 r5",
        "j j w4",
        "k9 b9 r9",
        "k5 o5 m5",
        "k3 o3 g3",
        "b6 r6 g6 m6",
        "k4 r4 g4",
        "m7 m8",
        "g6 m6 w6",
        "b4 m4",
        "k3 g3 m3",
    ]
    assert_one_story_without_idle_steps(
        rs.solve("o4", table, rules=rs.Rules(**{"numbers": 9, "colors": 7, "min_set": 2}), goals="tiles")
    )


@pytest.mark.parametrize("record", load("tidying"))
def test_positions_that_are_hard_to_tidy(record):
    assert_one_story_without_idle_steps(case_of(record).ask(rs.solve, goals=record["goals"]))


def test_a_set_is_not_paired_by_a_bound_joker_that_is_not_its_own():
    rules = rs.Rules(numbers=6, colors=6, copies=3, jokers=3, min_set=2, joker_rule="replace", wrap="around")
    before, after = "j r6 g6 j | o3 j m3 | k3 b3 g3", "j r6 g6 | j o1 | k3 b3 g3 o3 j | m3 m4"
    assert_one_story_without_idle_steps(rs.check_move("m4 o1", before, after, rules=rules))


def test_a_locked_joker_leaves_with_its_whole_set_while_another_makes_a_new_one():
    rules, before = rs.Rules(joker_rule="locked"), "j r4 r5 | j o2 r2 | r1 r2 r3 | r6-9 | k3 b3 o3"
    move = rs.check_move("b2 k4 o4 r10", before, "r1 r2 j r4-10 | o2 r2 b2 | j k4 o4 | k3 b3 o3 r3", rules=rules)
    assert swapped_jokers(move) == 1
    assert_one_story_without_idle_steps(move)
