"""Puzzles, in the library and at the command line."""

import hashlib
import json
from contextlib import suppress
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rummisolve as rs
from rummisolve.core.deadline import Deadline
from rummisolve.engines.ilp import turn_program
from rummisolve.rounds import puzzles
from rummisolve.rounds.plain_play import plain_turn
from rummisolve.testing import oracle
from tests.helpers.commands import answer, run
from tests.helpers.strategies import full_size_rules, names, written

MOVED = {"easy": (1, 2), "medium": (3, 5), "hard": (6, 9), "expert": (10, inf)}
MEDIUM_1 = "puzzle", "--seed", 1
ANSWER = "b4-10 | r7-11 | b12 o12 j"


def check_level(level, position):
    move = rs.solve(position, goals="tiles,unmoved")
    assert (move.rack, move.optimal, position.opened) == ((), True, True)
    assert MOVED[level][0] <= move.moved <= MOVED[level][1]
    assert 0 < len(position.rack) <= 6


@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 20), marks=pytest.mark.slow)], ids=str)
@pytest.mark.parametrize("level", MOVED)
def test_a_puzzle_can_be_laid_whole_and_needs_what_its_level_says(level, seeds):
    found = [rs.puzzle(level, seed=seed) for seed in seeds]
    for position in found:
        check_level(level, position)
    assert len(set(found)) == len(seeds)


@pytest.mark.slow
@given(full_size_rules, st.sampled_from(["easy", "medium"]), st.integers(0, 100))
def test_puzzles_hold_under_any_rules(rules, level, seed):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(puzzles, "_MOST_ROUNDS", 3)
        try:
            position = rs.puzzle(level, seed=seed, rules=rules, time_limit=None)
        except rs.RummiError as error:
            assert "turned up" in str(error) or "rack_size" in str(error)
        else:
            assert position.rules == rules
            check_level(level, position)


def test_the_oracle_agrees_on_the_level_in_a_small_box():
    rules = rs.Rules(numbers=5, colors=3, copies=1, jokers=1, rack_size=5, opening=6)
    for seed in range(3):
        position = rs.puzzle("easy", seed=seed, rules=rules)
        turns = oracle.legal_turns(rack := names(position.rack), written(position.table), True, rules)
        assert min(moved for played, _, moved in turns if played == rack) in (1, 2)


@given(full_size_rules, st.integers(0, 100))
def test_the_plain_player_makes_only_legal_moves(rules, seed):
    with suppress(rs.RulesError):
        game = rs.Game(2, seed=seed, rules=rules)
        while not game.over:
            table = plain_turn(game.view().position, Deadline())
            assert game.play(table) if table else game.draw() or not game.pool


@pytest.mark.slow
def test_a_seed_gives_the_same_puzzle_however_the_solver_breaks_ties(monkeypatch):
    def digest():
        found = [str(rs.puzzle(level, seed=20261230)) for level in MOVED]
        return hashlib.sha256(json.dumps(found).encode()).hexdigest()[:12]

    assert digest() == "aedd1fcbda88"
    usual = turn_program.tie_breaks
    monkeypatch.setattr(turn_program, "tie_breaks", lambda variables: type(usual(variables))())
    assert digest() == "aedd1fcbda88"
    assert rs.puzzle("easy") != rs.puzzle("easy")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"level": "tough"}, "no level 'tough'; choose from easy, medium, hard, expert"),
        ({"level": ["easy"]}, "no level"),
        ({"seed": "today"}, "seed must be"),
        ({"rules": "classic?"}, "rules"),
        ({"rules": rs.Rules(opening=1000), "time_limit": 0.2}, "no medium puzzle turned up under these rules within"),
    ],
)
def test_bad_arguments_are_named(options, words):
    with pytest.raises(rs.RummiError, match=words):
        rs.puzzle(**options)


def test_the_search_ends_without_a_time_limit():
    with pytest.raises(rs.RummiError, match="no expert puzzle turned up under these rules in 2,000 rounds"):
        rs.puzzle("expert", rules=rs.Rules(numbers=3, colors=2, copies=1, jokers=0, rack_size=3), time_limit=None)


def test_the_command_prints_a_position_and_the_seed_that_repeats_it():
    first = answer("puzzle", "--level", "easy", "--rules", "xp")
    assert rs.Position.from_dict(first) == rs.puzzle("easy", seed=first["puzzle"]["seed"], rules=rs.Rules.preset("xp"))
    assert answer("puzzle", "--seed", "2026-12-30")["puzzle"]["seed"] == 20261230


def test_what_the_commands_print_reads_back_as_the_position():
    position = rs.puzzle(seed=1)
    for command in (
        *(
            (*MEDIUM_1, *more)
            for more in ([], ["--hint", 3], ["--changed", ANSWER], ["--after", str(position.table[0])])
        ),
        ("odds", "-", "--within", 2),
        ("draws", "-"),
        ("check", "-", "--changed", "b4-10"),
    ):
        printed = run(*command, stdin=str(position)).stdout
        assert answer("solve", "-", stdin=printed)["position"] == position.to_dict()


@pytest.mark.parametrize(
    ("changed", "status", "words"),
    [
        (ANSWER, 0, "Solved! You moved 3 table tiles, and no answer moves fewer."),
        (f"{ANSWER} | kor5 | bok8 | kro13", 0, "Solved! You moved 3"),
        ("b4-6 | b7-10 | r7-11 | b12 o12 j", 0, "Solved! You moved 4 table tiles, and it can be done with 3."),
        ("b4-10", 1, "Not solved: the table is legal, but you still hold b12 o12 r7."),
        ("r7 r9 r10 r11", 1, "Illegal: r7 r9 r10 r11 is not a valid set"),
    ],
)
def test_an_attempt_is_refereed_without_giving_the_answer_away(changed, status, words):
    result, data = run(*MEDIUM_1, "--changed", changed), answer(*MEDIUM_1, "--changed", changed)
    assert (result.exit_code, data["attempt"]["solved"]) == (status, not status)
    assert words in result.output.splitlines()[-1]
    assert data.keys() == {*rs.puzzle(seed=1).to_dict(), "puzzle", "attempt"}


def test_help_comes_by_degrees():
    hints = [answer(*MEDIUM_1, "--hint", degree)["hint"] for degree in (1, 2, 3)]
    assert [(hint["sets"], len(hint["steps"])) for hint in hints] == [([0, 2, 3, 5, 8], count) for count in (0, 1, 3)]
    assert [run(*MEDIUM_1, "--hint", degree).output.count("to make") for degree in (1, 2, 3)] == [0, 1, 3]
    table = run(*MEDIUM_1, "--hint", 3).output.partition("Table after: ")[2].splitlines()[0]
    assert run(*MEDIUM_1, "--after", table).exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--level", "tough"], "'easy', 'medium'"),
        (["--changed", ANSWER], "give the --seed"),
        (["--seed", 1, "--changed", ANSWER, "--after", ANSWER], "not both"),
        (["--seed", "2026-13-45"], "nor a date"),
        (["--hint", 4], "1<=x<=3"),
        (["--opening", 1000, "--time-limit", 0.1], "no medium puzzle turned up"),
    ],
)
def test_the_command_names_bad_input(arguments, words):
    result = run("puzzle", *arguments)
    assert (result.exit_code, words in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("level", "rack"), [("easy", "r5 r8"), ("medium", "k1 b1 b3"), ("hard", "k1 k5 o7"), ("expert", "k6 b13 o6 o12 r1")]
)
def test_a_seed_keeps_its_puzzle(level, rack):
    assert f"rack: {rack}\n" in str(rs.puzzle(level, seed=20270104))


def test_the_expert_puzzle_of_5_january_2027_is_solved_within_the_limit():
    assert answer("puzzle", "--level", "expert", "--seed", "2027-01-05")["puzzle"]["moved"] >= 10
