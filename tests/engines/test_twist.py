"""With the jokers of Twist, the solver and the referee agree with exhaustive search."""

import json
from collections import Counter
from itertools import islice
from random import Random

import pytest
from hypothesis import Phase, assume, find, given, settings
from hypothesis import strategies as st

import rummisolve as rs
from rummisolve import testing
from rummisolve.core.deadline import NEVER
from rummisolve.engines.ilp.turn_program import program_for
from rummisolve.engines.interface import with_whole_rack
from rummisolve.referee.worth import worth_under
from rummisolve.testing import oracle
from tests.helpers.cases import case_of, load
from tests.helpers.checks import assert_best, assert_ranking, assert_transfers_make
from tests.helpers.strategies import all_tiles, cases, names, with_weights, written

TWIST = rs.Rules.preset("twist")
KINDS = {"jd": "double_jokers", "jc": "color_jokers", "jm": "mirror_jokers"}


def small_rules(*kinds):
    sizes = {"numbers": [5, 4, 7, 3, 13], "colors": [3, 4, 2], "copies": [2, 1, 3], "jokers": [1, 0, 2]}
    drawn = {name: st.sampled_from(values) for name, values in sizes.items()}
    return testing.rules(**drawn, opening=st.integers(0, 20), **{KINDS[kind]: st.integers(1, 3) for kind in kinds})


def with_jokers(*kinds, table=6, rack=4):
    def has_one(case):
        return not set(kinds).isdisjoint([*case.rack, *(tile for tiles in case.table for tile in tiles)])

    return cases(small_rules(*kinds), table, rack).filter(has_one)


ALONE_AND_TOGETHER = pytest.mark.parametrize("kinds", [["jd"], ["jc"], ["jm"], [*KINDS]], ids="+".join)
full_size = cases(st.just(TWIST), most_on_table=40, most_on_rack=10)


@pytest.mark.parametrize("name", ["twist", "twist-edges"])
def test_recorded_positions(name):
    for record in load(name):
        if words := record["expect"].get("error"):
            with pytest.raises(rs.PositionError, match=words[0]):
                case_of(record).ask(rs.solve)
        else:
            move = case_of(record).ask(rs.solve, time_limit=None)
            assert ({"tiles": len(move.played), "points": move.points}, move.optimal) == (record["expect"], True)


@ALONE_AND_TOGETHER
@given(data=st.data())
def test_solve_finds_the_optimum(kinds, data):
    assert_best(*data.draw(with_weights(with_jokers(*kinds), named=("tiles", "points", "out"))))


@ALONE_AND_TOGETHER
@given(data=st.data())
def test_legal_moves_lists_every_choice(kinds, data):
    assert_ranking(data.draw(with_jokers(*kinds)), ("tiles", "points"), None)


@pytest.mark.parametrize("kind", KINDS)
def test_the_strategy_reaches_tables_from_which_such_a_joker_moves(kind):
    def moves_one(case):
        return any(kind in names(meld) for meld in case.ask(rs.solve).broken)

    find(with_jokers(kind), moves_one, settings=settings(max_examples=2000, phases=[Phase.generate]), random=Random(1))


@ALONE_AND_TOGETHER
@given(data=st.data())
def test_a_set_is_valid_and_worth_what_the_oracle_says(kinds, data):
    rules, random = data.draw(small_rules(*kinds)), data.draw(st.randoms(use_true_random=True))
    box = [*all_tiles(rules).elements()]
    for _ in range(10):
        stock = (*random.sample(box, min(len(box), 5)), random.choice(kinds), random.choice(box))
        valid = [laid[1] for laid in oracle.twist_sets(tuple(sorted(stock)), rules)]
        for tiles in *random.sample(valid, min(len(valid), 5)), stock[-random.randint(2, 6) :]:
            tiles = random.choice([tiles, tiles[::-1], tuple(random.sample(tiles, len(tiles)))])
            ways = oracle.ways_to_read(tiles, rules)
            as_written = max([sum(map(oracle.number, way[2])) for way in ways if way[1] == tiles], default=0)
            assert worth_under(rules)(tuple(map(rs.Tile, tiles))) == as_written
            if ways:
                assert rs.Meld(tiles, rules).value == oracle.worth(tiles, rules)
            else:
                with pytest.raises(rs.PositionError, match="is not a valid set"):
                    rs.Meld(tiles, rules)


@ALONE_AND_TOGETHER
@given(data=st.data())
def test_the_referee_agrees_on_every_final_table(kinds, data):
    case, random = data.draw(with_jokers(*kinds)), data.draw(st.randoms(use_true_random=True))
    finals = oracle.final_tables(case.rack, case.table, case.rules)
    for final in random.sample(finals, min(len(finals), 12)):
        if oracle.verdict(case.rack, case.table, final, case.opened, case.rules) is None:
            with pytest.raises(rs.IllegalMoveError):
                case.ask(rs.check_move, final)
        else:
            assert_can_be_followed(move := case.ask(rs.check_move, final))
            assert move.moved == oracle.moved(case.table, written(move.table))


@pytest.mark.parametrize("lying", ["o8 o9 jm o9 o8", "o9 o8 jm o8 o9", "jd r5 r6 r7", "r5 r6 r7 jd"])
def test_a_set_that_is_written_out_of_order_may_lie_in_any_order_through_an_opening(lying):
    mixed = "jm o9 o8 o9 o8" if "jm" in lying else "r6 jd r5 r7"
    for before, after in (mixed, lying), (lying, mixed):
        move = rs.check_move("k10-12 b1", before, f"k10-12 | {after}", opened=False, rules=TWIST)
        assert (move.moved, move.table[1]) == (0, move.position.table[0])
        assert rs.Move.from_dict(move.to_dict()).table == move.table


def test_a_set_that_is_written_in_order_may_not_be_turned_inside_out_in_an_opening():
    with pytest.raises(rs.IllegalMoveError, match="o8 o9 jm o9 o8 changed"):
        rs.check_move("k10-12", "o8 o9 jm o9 o8", "k10-12 | o9 o8 jm o8 o9", opened=False, rules=TWIST)


def assert_can_be_followed(move):
    lying, rack = [Counter(meld) for meld in move.position.table], Counter(move.position.rack)
    for step in move.steps:
        for stock, taken in (rack, step.from_rack), *((lying[at], tiles) for at, tiles in step.from_table.items()):
            assert Counter(taken) <= stock
            stock.subtract(taken)
        assert sum(map(Counter, step.from_table.values()), Counter(step.from_rack)) == Counter(step.result)
    sets = [*(names(tiles.elements()) for tiles in lying if +tiles), *(names(step.result) for step in move.steps)]
    assert (sorted(sets), +rack) == (sorted(map(names, move.table)), Counter(move.rack))
    assert_transfers_make(move)
    assert rs.Move.from_dict(json.loads(json.dumps(move.to_dict()))) == move
    after = move.apply([*map(str, move.position.rack)], [str(meld).split() for meld in move.position.table])[1]
    assert sorted(names(tiles) for tiles in after if tiles) == sorted(sets)
    assert len(move.broken) <= (Counter(move.position.table) - Counter(move.table)).total() and move.to_svg()


@given(full_size)
def test_the_steps_replay_and_no_set_changes_for_nothing(case):
    assert_can_be_followed(move := case.ask(rs.solve, time_limit=None))
    for step in move.steps:
        taken = [names(move.position.table[at]) for at in step.from_table]
        assert step.from_rack or taken != [names(step.result)]


@given(with_jokers(*KINDS, table=14, rack=6))
def test_the_model_has_no_reductions_and_agrees(case):
    goals = "tiles", "points"
    assert case.ask(rs.Model, goals=goals).solve().info.score == case.ask(rs.solve, goals=goals).info.score


@given(with_jokers(*KINDS, table=5, rack=3))
def test_the_other_questions_agree_with_the_oracle(case):
    choices = oracle.best_by_choice(*case)
    for tile in set(case.rack):
        reason = rs.why_not(tile, *case[:2], opened=case.opened, rules=case.rules)
        assert (reason.code == "playable") == any(tile in played for played in choices)
    unseen = all_tiles(case.rules) - Counter(case.rack) - Counter(sum(case.table, ()))
    assume(unseen)
    gains, out = {str(draw.tile): draw.gain for draw in case.ask(rs.useful_draws)}, 0
    for tile in unseen:
        most = len(rs.solve([*case.rack, tile], case.table, opened=case.opened, rules=case.rules).played)
        assert gains.get(tile, 0) == most - max(map(len, choices), default=0)
        out += unseen[tile] * (most > len(case.rack) or names(case.rack) in choices)
    assert case.ask(rs.odds).chances == pytest.approx([out / unseen.total()])


def test_keep_play_and_loose_tiles():
    position = rs.Position("jd r7 k1 jm", "r4-6 | k1 b1 o1 r1", rules=TWIST)
    assert names(rs.solve(position, keep="jd").played) == ("jm", "k1", "r7")
    assert names(rs.solve(position, goals=[{"jd": -1, "jm": -1}, "tiles"], play="jm").played) == ("jm", "k1", "r7")
    assert sorted(map(len, rs.arrange("r2 r5 jd k9 jm k9 o1 b3 jc", rules=TWIST))) == [3, 3, 3]


def test_without_such_a_joker_at_hand_the_program_is_the_classic_one():
    classic, twist = (
        program_for(with_whole_rack(rs.Position("j r7 k4", "r3-6", rules=rules), "tiles"), NEVER).program
        for rules in (rs.Rules(), TWIST)
    )
    assert (twist.ranges, twist.rows) == (classic.ranges, classic.rows)


@pytest.mark.parametrize(
    ("rack", "table", "moved"),
    [
        ("jd", "r1-3 | k5 b5 o5 r5 | b6 jm b6", 0),
        ("jd", "r4-13", 0),
        ("jc b7 b8", "r3-5 | k1-3", 0),
        ("b7 b7", "k1-3 | b6 jm b6", 0),
        ("k4 b4", "r1 jd r4 r5 | r4 r5 jc b7 | o1-3", 1),
    ],
)
def test_the_table_is_tidied(rack, table, moved):
    move = rs.solve(rack, table, rules=TWIST)
    assert (move.rack, move.moved) == ((), moved)
    assert [len(found.played) for found in islice(rs.legal_moves(rack, table, rules=TWIST), 1)] == [len(move.played)]


def test_a_set_in_any_order_is_read_whatever_the_box_holds():
    assert rs.Meld("jm jd o5 jd k5", rs.Rules.preset("twist", double_jokers=1)).value == 30
