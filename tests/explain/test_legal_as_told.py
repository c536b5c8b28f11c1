"""Under any rules, all that a move says of itself agrees, and tells a turn that is legal just as it is told."""

import json
from collections import Counter
from dataclasses import replace
from itertools import compress, islice, product
from random import Random

import pytest
from hypothesis import event, given
from hypothesis import strategies as st

import rummisolve as rs
from rummisolve.testing import oracle
from tests.helpers.checks import assert_transfers_make, true_score
from tests.helpers.serving import request
from tests.helpers.strategies import Case, cases, crowded_cases, full_size_cases, goal_lists, rules_with, written

REPLACE = rs.Rules(joker_rule="replace")
bound = st.sampled_from(["replace", "locked"])
joker_rules = rules_with(
    numbers=st.sampled_from([5, 4, 6]),
    colors=st.sampled_from([4, 3]),
    jokers=st.sampled_from([4, 3, 6]),
    min_set=st.sampled_from([3, 2]),
    opening=st.just(5),
)
bound_cases = st.builds(
    lambda case, rule: case._replace(rules=replace(case.rules, joker_rule=rule)),
    cases(joker_rules, most_on_table=14, most_on_rack=5, opened_share=0.95),
    bound,
)
any_cases = st.booleans().flatmap(
    lambda is_bound: bound_cases if is_bound else cases() | crowded_cases | full_size_cases
)


def moves_in(case, goals, random):
    """As the solver finds them, and as the referee reads them with their sets and tiles in any order."""
    for move in case.ask(rs.solve, goals=goals), *islice(case.ask(rs.legal_moves, goals=goals), 4):
        yield move
        table = [random.sample(tiles, len(tiles)) if random.random() < 0.3 else tiles for tiles in written(move.table)]
        for sets in written(move.table), random.sample(table, len(table)):
            try:
                yield rs.check_move(move.position, sets)
            except rs.IllegalMoveError:
                assert sets != written(move.table)


def meanings(tiles, rules):
    """For each reading of a written set, what its jokers stand for, in their order."""
    found = set()
    for kind, laid, faces in oracle.ways_to_read(tuple(tiles), rules):
        gaps = tuple(face for tile, face in zip(laid, faces, strict=True) if tile == "j")
        found |= (
            {gaps} if kind == "run" else {order for order in product(gaps, repeat=len(gaps)) if {*order} == {*gaps}}
        )
    return found


def releases_needed(data, rules):
    """For each old set with jokers, the ways to read it: the rack tiles that the jokers' new meanings then ask for."""
    shown = {(joker["set"], joker["place"]): joker["stands_for"] for joker in data["jokers"]}
    needed = {}
    for origin, tiles in enumerate(data["position"]["table"]):
        went = sorted((each["source"], each["target"]) for each in data["transfers"] if each["source"])
        targets = [tuple(target) for source, target in went if source[0] == origin and tiles[source[1]] == "j"]
        for order in (targets, targets[::-1]) if targets else ():  # a run may be written falling
            needed.setdefault(origin, []).extend(
                [*compress(zip(faces, (target[0] for target in order), strict=True), freed)]
                for faces in meanings(tiles, rules)
                # A joker may also be replaced, and then stand for the same tile elsewhere.
                for freed in product(*({True, face != shown[at]} for face, at in zip(faces, order, strict=True)))
                if order is targets or tuple(tiles) not in [way[1] for way in oracle.ways_to_read(tuple(tiles), rules)]
            )
    return needed


def assert_legal_as_told(move):
    data, rules = move.to_dict(), move.position.rules
    assert_transfers_make(move)
    for meld in move.table:
        ways = oracle.ways_to_read(tuple(str(meld).split()), rules)
        assert {*map(str, meld.faces)} in [{*faces} for _, _, faces in ways]
    if rules.joker_rule == "free" or not move:
        return
    needed = releases_needed(data, rules)
    homes = {
        origin: {each["target"][0] for each in data["transfers"] if (each["source"] or [None])[0] == origin}
        for origin in needed
    }

    def is_legal(choice):
        if Counter(face for freed in choice for face, _ in freed) - Counter(data["played"]):
            return False
        for origin, freed in zip(needed, choice, strict=True) if rules.joker_rule == "locked" else ():
            jokers = data["position"]["table"][origin].count("j")
            leaving = {home for _, home in freed}
            if len(homes[origin] - leaving) > 1 and len(freed) < jokers:
                return False
        return True

    assert any(map(is_legal, product(*needed.values()))), data
    # No step uses a joker anew before the tile that releases it is played.
    played = Counter()
    for step in data["steps"]:
        played += Counter(step["from_rack"]) + Counter(
            part.split()[0] for part in step["text"].split("First play ")[1:]
        )
        for origin in needed.keys() & set(map(int, step["from_table"])):
            built = {at for at, tiles in enumerate(data["table"]) if tiles == step["result"]}
            if len(built) == 1:
                assert any(
                    Counter(face for face, home in freed if home in built) <= played for freed in needed[origin]
                ), data


@given(any_cases, goal_lists, st.randoms(use_true_random=True))
def test_a_move_is_legal_as_told_has_its_own_score_and_comes_back_from_json(case, goals, random):
    for move in moves_in(case, goals, random):
        assert_legal_as_told(move)
        if case.rules.joker_rule != "free" and any(map(all, releases_needed(move.to_dict(), case.rules).values())):
            event("a bound joker takes another meaning")
        assert move.info is None or move.info.score == true_score(case, move, goals)
        assert not move.optimal or move.info.bound == move.info.score[0]
        back = rs.Move.from_dict(json.loads(json.dumps(move.to_dict())))
        assert (back, [meld.faces for meld in back.table]) == (move, [meld.faces for meld in move.table])
        assert back.to_dict() == move.to_dict()


@pytest.mark.parametrize(
    ("table", "after", "rules"),
    [
        ("b4 b3 b2 b1 | b3 b4 b1 b2", "b3 b4 b1 b2 | b1-4 | o1-3", rs.Rules(numbers=4, wrap="around")),
        ("j b3 b2 | j b2 b3", "j b2 b3 | b2 b3 j | o1-3", rs.Rules()),
    ],
)
def test_a_run_written_falling_is_left_alone_before_and_after_json(table, after, rules):
    move = rs.check_move("o1 o2 o3", table, after, rules=rules)
    assert {source[0]: target[0] for _, source, target in move.transfers if source} == {0: 1, 1: 0}
    assert rs.Move.from_dict(move.to_dict()).to_dict() == move.to_dict()


def test_two_jokers_that_have_to_swap_are_told_to():
    solved = rs.solve("o4 o6", "k5 b5 j | r1 r2 r3 r4 j", rules=REPLACE)
    for move in solved, rs.check_move(solved.position, "k5 b5 j | r1-4 | o4 j o6"):
        assert_legal_as_told(move)
        went = {
            source: str(move.table[at].faces[place]) for tile, source, (at, place) in move.transfers if tile.is_joker
        }
        assert went == {(0, 2): "o5", (1, 4): "r5"}
        assert "released" not in str(move)


def test_a_locked_set_moves_as_one_though_its_twin_could_take_its_place():
    move = rs.check_move(
        "r4 k1", "r5 r6 j | r5-7 | k2-4", "r4 r5 r6 r7 | r5 r6 j | k1-4", rules=rs.Rules.preset("sabra")
    )
    assert {target[0] for _, source, target in move.transfers if source and source[0] == 0} == {1}


def test_a_joker_is_used_only_after_the_tile_that_releases_it():
    move = rs.check_move("r8 k8 b8 k1 k2", "r5 r6 r7 j", "k1 k2 j | r5-7 | kbr8", rules=REPLACE)
    assert [str(step.result) for step in move.steps] == ["k8 b8 r8", "k1 k2 j"]
    assert str(move.steps[1]).startswith("The r8 from your rack releases the joker of set 1. Take the joker")
    move = rs.check_move("r8 k8 b4 o4", "r5 r6 r7 j | b1 b2 b3 j", "r5-7 | b1-3 | k8 r8 j | b4 o4 j", rules=REPLACE)
    assert_legal_as_told(move)


@pytest.mark.parametrize("goals", ["intact", "unmoved,intact", "tiles,points,intact"])
def test_before_the_opening_the_whole_table_stays_and_counts(goals):
    scores = {"tiles": 3, "points": 33, "intact": 2, "unmoved": 6}
    expected = tuple(scores[goal] for goal in goals.split(","))
    position = rs.Position("r10 r11 r12", "k1-3 | b1-3", opened=False)
    for move in rs.solve(position, goals=goals), rs.Model(position, goals=goals).solve():
        assert move.info[:2] == (expected, expected[0])


def test_an_opening_shows_an_old_group_as_a_group():
    move = rs.check_move("k10-12", "j r5 j", "r5 j j | k10-12", opened=False)
    assert not move.table[0].is_run


def test_a_set_is_not_intact_under_a_reading_that_would_be_illegal():
    move = rs.solve("b3", "k2 j | j o1 r1", rules=replace(REPLACE, min_set=2))
    assert (move.info.score, len(move.broken), len(rs.check_move(move.position, written(move.table)).broken)) == (
        (1, 3, 0),
        2,
        2,
    )


def test_a_stored_move_breaks_the_same_one_of_two_sets_that_could_be_called_intact():
    move = rs.solve("b4 b6 o8 k8", "b4 b5 j | b5 j b7 b8 b9", rules=rs.Rules.preset("sabra"))
    assert rs.Move.from_dict(move.to_dict()).to_dict() == move.to_dict()


@pytest.mark.parametrize("left", ["r5 r6 j", "r5 j r6"])
def test_a_stored_move_says_which_sets_lie_out_of_order(left):
    move = rs.check_move("k1-3", "r5 j r6", f"{left} | k1-3")
    assert (str((back := rs.Move.from_dict(move.to_dict())).table[0]), back) == (left, move)
    with pytest.raises(rs.PositionError, match="unordered"):
        rs.Move.from_dict(move.to_dict() | {"unordered": [{"set": 1, "tiles": ["r5", "j", "r6"]}]})


@pytest.mark.parametrize("keep_faults", [False, True])
@pytest.mark.parametrize(("tiles", "leftover"), [(["k1", "k2"], ["k1", "k2"]), (["k1", "k2", "r8"], [])])
def test_arranging_keeps_to_the_joker_rule(tiles, leftover, keep_faults, link):
    asked = {"table": [["r5", "r6", "r7", "j"]], "rules": "sabra"}
    found = request(link, "/api/arrange", asked | {"tiles": tiles, "keep_faults": keep_faults})[1]
    assert found["leftover"] == leftover
    assert request(link, "/api/check", asked | {"rack": tiles, "new_table": found["table"]})[1]["legal"]


def test_a_stored_move_keeps_its_steps_where_a_locked_set_could_stay_in_two_places():
    rules = rs.Rules(numbers=4, jokers=4, min_set=2, joker_rule="locked")
    move = rs.solve("k2 b1 o4", "k2 j r2 | b3 o3 | b3 j k3 | j j", rules=rules, goals="tiles")
    assert rs.Move.from_dict(move.to_dict()).to_dict() == move.to_dict()


def test_of_equal_pairings_the_steps_follow_the_one_that_leaves_a_bound_joker_in_place():
    rules = rs.Rules(min_set=2, joker_rule="replace")
    move = rs.check_move(
        "b13 k11 k6 b6 o10", "k13 j | j o6 | k12 o12", "k11-13 | j b13 | kbo6 | o10 j o12", rules=rules
    )
    moving = [tiles for step in move.steps for at, tiles in step.from_table.items() if at != step.to_dict()["base"]]
    assert sum(map(len, moving)) == move.moved


def test_a_replaced_joker_may_stand_for_the_same_tile_elsewhere():
    rules = rs.Rules(numbers=5, colors=3, jokers=4, min_set=2, joker_rule="locked", wrap="high")
    case = Case(("o4",), (("j", "j"), ("j", "o1"), ("o1", "o2", "o3", "o4", "o5")), True, rules)
    for move in moves_in(case, ("points",), Random(0)):
        assert_legal_as_told(move)
