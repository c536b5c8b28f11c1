import subprocess
import sys

import pytest

import rummisolve as rs


@pytest.mark.parametrize(
    ("rack", "table", "after", "rules", "message"),
    [
        ("r7", "r3-6", "r4-7", {}, "r3 was on the table and must stay"),
        ("r7", "r3-6", "r2-7", {}, "r2 was played but it is not on the rack"),
        ("r7", "r3-6", "r3-5 | r6 r7", {}, "r6 r7 is not a valid set: a set needs at least 3"),
        ("r8", "r3-6", "r3-6 r8", {}, "does not form valid sets"),
        ("r7", "r1-6", "r1-3 | r4-6", {}, "rearranged, but no tile was played"),
        ("r1", "r11-13", [["r11", "r12", "r13", "r1"]], {}, "does not go on from 13 to 1"),
        (
            "k1 k2",
            "r5 j r7 | kbor6",
            "r5-7 | kbo6 | k1 k2 j",
            {"joker_rule": "replace"},
            "the joker in r5 j r7 stands for r6, which was not played from the rack",
        ),
        (
            "r6 k1 k2 b1 b2",
            "r5 j r7 | r4 r5 j | kbor6",
            "r5-7 | r4-6 | kbo6 | k1 k2 j | b1 b2 j",
            {"joker_rule": "replace"},
            "releases only one joker",
        ),
        ("r5", "r3 r4 r5 j r7", "r3-5 | r5 j r7", {"joker_rule": "locked"}, "r3 r4 r5 j r7 is locked"),
    ],
)
def test_the_broken_rule_is_named(rack, table, after, rules, message):
    with pytest.raises(rs.IllegalMoveError, match=message):
        rs.check_move(rack, table, after, rules=rs.Rules(**rules))


@pytest.mark.parametrize(
    ("rack", "after", "play_on", "message"),
    [
        ("kbr9", "r1-3 | kbr9", False, "worth 27 points, and an opening needs 30"),
        ("k9 k10 j", "r1-3 | j k9 k10", False, "worth 27 points"),
        ("kbr10 r4", "r1-4 | kbr10", False, "may not be touched .* r1 r2 r3 changed"),
        ("kbr9 r4", "r1-4 | kbr9", True, "hold no initial meld"),
    ],
)
def test_a_bad_opening_is_named(rack, after, play_on, message):
    with pytest.raises(rs.IllegalMoveError, match=message):
        rs.check_move(rack, "r1-3", after, opened=False, rules=rs.Rules(play_on=play_on))


def test_an_unchanged_table_is_a_draw():
    move = rs.check_move("r7", "r3-6 | kbo7", "o7 k7 b7 | r3-6")
    assert (bool(move), move.steps, move.table) == (False, (), move.position.table)


def test_a_new_table_may_be_loose_tiles():
    assert len(rs.check_move("kbr10", "r7-9", "r7 k10 r8 b10 r9 r10", opened=False).played) == 3


def test_two_short_sets_joined_count_before_one_long_one():
    move = rs.check_move("k1 b1", "r1-6 | r1-3 | r4-6", "r1-6 | r2-6 | kbr1")
    assert len(move.broken) == 1


def test_many_identical_jokers_are_refused_without_trying_every_order():
    rules = rs.Rules(copies=20, jokers=20, joker_rule="replace")
    table, after = ["r5 j r7"] * 12 + ["kbor6"], ["r5 j r7"] * 11 + ["r5-7", "kbo6", "k1 k2 j"]
    with pytest.raises(rs.IllegalMoveError, match="stands for r6"):
        rs.check_move("k1 k2", table, after, rules=rules)


def test_the_referee_loads_no_solver():
    program = (
        "import sys, rummisolve; print(rummisolve.check_move('r7', 'r3-6', 'r3-7'));"
        "assert not {'ortools', 'click', 'rich', 'numpy'} & set(sys.modules)"
    )
    assert b"Add r7" in subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout
