"""`analyse`, the bots that play its first choice, and the review by chances."""

import json
import re
from collections import Counter
from dataclasses import replace
from itertools import count
from statistics import fmean

import numpy as np
import pytest

import rummisolve as rs
from rummisolve import arrays, bots
from rummisolve.core import deadline
from rummisolve.counts.encoding import index_of
from rummisolve.engines.interface import with_whole_rack
from rummisolve.sets.situation import unseen_tiles
from rummisolve.strategies.choices import Terms
from rummisolve.strategies.opponents import hoarder, waiter
from tests.helpers.commands import answer, run
from tests.helpers.serving import request

RACK, TABLE = "r7 r2 k1 k9 b11 b12 b13 j o4", "r3 r4 r5 r6 | k7 b7 o7"
TILES = [*index_of(rs.Rules())]
POSITION, FLAGS = rs.Position(RACK, TABLE), ("--rack", RACK, "--table", TABLE)


def view_with_a_choice(players, opponent=bots.greedy, rules=None, seed=1, is_due=lambda view: True):
    """The first view of seat 0, which holds its tiles, in which it has opened and can lay two tiles but not all."""
    for number in count(seed):
        game = rs.Game(players, seed=number, rules=rules or rs.Rules())
        while not game.over:
            view = game.view()
            if not game.seat and view.opened[0] and is_due(view):
                most = rs.solve(view.position, goals="tiles")
                if len(most.played) > 1 and most.rack:
                    return view
            game.take_turn(opponent if game.seat else bots.expert)
    raise AssertionError


def laid(analysis):
    return [" ".join(map(str, choice.move.played)) for choice in analysis]


def test_the_choices_are_those_that_a_player_would_think_of():
    analysis = rs.analyse(POSITION, moves=["r2 r3 r4 r5 r6 | k7 b7 o7 j"], opponents=[9, 4])
    kinds = {kind: choice.move for choice in analysis for kind in choice.kinds}
    assert not kinds["draw"] and kinds["easy"].moved == 0 and len(kinds["small"].played) == 1
    assert len(kinds["most tiles"].played) == len(rs.solve(POSITION).played)
    assert kinds["most points"].points == rs.solve(POSITION, goals="points").points
    assert kinds["jokers kept"].played == rs.solve(POSITION, keep="j").played
    assert [*map(str, kinds["yours"].played)] == ["r2", "j"]
    assert len(set(laid(analysis))) == len(analysis)
    chances = [choice.win_chance for choice in analysis]
    assert chances == sorted(chances, reverse=True) and all(0 < choice.error < 0.05 for choice in analysis)
    assert json.loads(json.dumps(analysis.to_dict()))["choices"][0] == analysis[0].to_dict()


def test_it_repeats_with_its_seed():
    first, again, other = (rs.analyse(POSITION, opponents=[3, 9], seed=seed) for seed in (1, 1, 2))
    assert first == again != other
    assert abs(first[0].win_chance - other[0].win_chance) < 5 * first[0].error


@pytest.mark.parametrize(
    "rules",
    [
        rs.Rules(),
        rs.Rules(wrap="high"),
        rs.Rules(joker_rule="replace"),
        rs.Rules.preset("sabra", play_on=True, wrap="around"),
        rs.Rules.preset("tournament", draw_from_player=True),
        rs.Rules(min_set=4, numbers=7, rack_size=9, opening=15),
        rs.Rules(colors=5, numbers=6, rack_size=7, opening=10),
    ],
    ids=lambda rules: str(rules.to_dict()),
)
def test_under_any_rules_each_choice_is_legal_and_opens_what_it_says(rules):
    def has_a_joker(view):
        return rules.joker_rule == "free" or any(tile.is_joker for meld in view.table for tile in meld)

    def fitting(table):
        return {tile for tile in unseen_tiles(view.position) if rs.solve([tile], table, opened=True, rules=rules)}

    view = view_with_a_choice(3, rules=rules, is_due=has_a_joker)
    analysis, before = rs.analyse(view), fitting(view.table)
    for choice in analysis:
        assert rs.check_move(view.position, choice.move.table).played == choice.move.played
        assert set(choice.opens) == fitting(choice.move.table) - before
    assert len(analysis) > 1 and bots.master(view).played == analysis[0].move.played
    said = " ".join(analysis.supposes)
    assert ("free jokers" in said) == (rules.joker_rule != "free")
    assert ("rough" in said) == (rules.min_set != 3 or rules.colors > 4)


def test_with_play_on_the_opening_turn_may_use_the_table():
    position = rs.Position("k10 k11 k12 r7 b1", "r3-6", opened=False, rules=rs.Rules(play_on=True))
    assert "k10 k11 k12 r7" in laid(rs.analyse(position))


@pytest.mark.parametrize(("bot", "hold"), [(bots.master, True), (bots.shark, False)])
@pytest.mark.parametrize(("players", "opponent"), [(2, bots.greedy), (4, hoarder)])
def test_the_bots_play_the_first_choice(bot, hold, players, opponent):
    view = view_with_a_choice(players, opponent, is_due=lambda view: players == 2 or view.pool_size < 5)
    analysis = rs.analyse(view, hold=hold)
    assert bot(view).table == analysis[0].move.table
    assert all(choice.move for choice in analysis) != hold


def test_what_is_certain_has_no_error():
    (out, *others) = rs.analyse(rs.Position("r7 r2", TABLE), opponents=[5])
    assert (out.move.rack, out.win_chance, out.error, out.next_goes_out) == ((), 1, 0, 0) and out.score > 5
    assert others and all(choice.win_chance < 1 for choice in others)
    # The other player holds just r8, which fits once r7 is laid.
    rules = rs.Rules(numbers=8, colors=2, copies=1, jokers=0, palette="kr", rack_size=3)
    position = rs.Position("r7 r1 k8 k1", "r3-6 | k2-4", rules=rules)
    choices = dict(zip(laid(found := rs.analyse(position, pool=0, moves=["r3-7 | k2-4"])), found, strict=True))
    assert choices[""].next_goes_out == 0
    assert (choices["r7"].next_goes_out, choices["r7"].win_chance, choices["r7"].error) == (1, 0, 0)
    assert choices["r7"].score == -10 and rs.Tile("r8") in choices["r7"].opens


def test_the_chance_that_the_next_player_goes_out_counts_the_unseen_tiles():
    position = rs.Position("r7 k1 k13", "r3-6")
    choices = {
        kind: choice
        for choice in rs.analyse(rs.Game.from_position(position, [1, 9], seed=1).view())
        for kind in choice.kinds
    }
    unseen = unseen_tiles(position)
    for choice in choices["draw"], choices["most tiles"]:
        fits = sum(copies for tile, copies in unseen.items() if rs.solve([tile], choice.move.table))
        assert choice.next_goes_out == pytest.approx(fits / unseen.total(), abs=0.03)


def test_a_player_who_lays_all_is_known_to_hold_nothing_that_fits():
    game = rs.Game.from_position(rs.Position("k1 k13 b9", "r3-6"), ["r7 o1"], seed=1, pool="b5")
    game.draw()
    game.play("r3-7")
    assert rs.analyse(game.view(), against="laying")[0].next_goes_out == 0
    position = game.view().position
    assert rs.analyse(position, opponents=[1], against="laying")[0].next_goes_out == 0  # they have just had a turn
    assert rs.analyse(rs.Game.from_position(position, [1], seed=1).view(), against="laying")[0].next_goes_out > 0.03


@pytest.mark.parametrize(
    ("opponent", "style", "words"), [(bots.greedy, "laying", "lays all"), (hoarder, "holding", "holds")]
)
def test_the_history_shows_how_the_others_play(opponent, style, words):
    view = view_with_a_choice(3, opponent, is_due=lambda view: len(view.history) > 40)
    assert f"Each opponent {words}" in rs.analyse(view).supposes[1]
    assert "judge" not in rs.analyse(view, against=style).supposes[1]


def test_laying_at_once_loses_to_those_who_hold():
    holding, laying = (
        rs.analyse(POSITION, opponents=[14], against=style, hold=False) for style in ("holding", "laying")
    )
    assert holding[0].win_chance < 0.15 and laying[0].win_chance > 0.4


def test_a_reason_argues_for_its_move_and_gives_the_other_figure():
    for opponents, pool in ([1, 30], 59), ([30, 30, 27], 3), ([30, 30, 28], 2), ([90], 0):
        analysis = rs.analyse(POSITION, opponents=opponents, pool=pool)
        assert ("Lay " if analysis[0].move else "hold your tiles") in analysis.reason
        wins, other = map(int, re.search(r"(\d+)% of such rounds, against [<>]?(\d+)% for", analysis.reason).groups())
        assert wins == pytest.approx(100 * analysis[0].win_chance, abs=1) and other <= wins
        sizes = ",".join(map(str, opponents))
        advice = answer("solve", *FLAGS, "--bot", "master", "--opponents", sizes)
        assert advice["reason"].startswith(analysis.reason)


def test_the_time_limit_leaves_fewer_samples_or_else_an_error(monkeypatch):
    whole, clock = rs.analyse(POSITION, opponents=[2, 9]), count()
    monkeypatch.setattr(deadline, "monotonic", lambda: next(clock) / 1000)
    hurried = rs.analyse(POSITION, opponents=[2, 9], time_limit=1)
    assert next(clock) < 1100 and "time limit" in hurried.supposes[3] and hurried[0].error > whole[0].error
    with pytest.raises(rs.SolverError, match="not weighed within the time limit"):
        rs.analyse(POSITION, time_limit=0.01)


def test_a_resigned_rack_pays_the_winner_and_cannot_win():
    game = rs.Game.from_position(rs.Position("r7", "r3-6"), [1, 40], seed=1)
    game.resign(2)
    assert rs.analyse(game.view())[0].score > 200


FINISHED = rs.Game.from_position(rs.Position("r7", "r3-6"), seed=1)
WAITING = FINISHED.view(1)
FINISHED.play("r3-7")


@pytest.mark.parametrize(
    ("given", "options", "words"),
    [
        (POSITION, {"moves": [TABLE, "r3 r4 r5 r6 k1 | k7 b7 o7"]}, "your move 2 is illegal: .*not a valid set"),
        (POSITION, {"moves": [rs.solve("k1-3", "o1-3")]}, "your move 1 is illegal"),
        (POSITION, {"moves": ["b11 b12 b13"]}, "the whole table after it"),
        (POSITION, {"moves": count()}, "at most 20 moves"),
        (POSITION, {"moves": 3}, "moves must be a sequence"),
        (POSITION, {"opponents": [9, 4], "pool": 5}, "hold 18 tiles, but 90 are unseen"),
        (POSITION, {"opponents": [0]}, "rack size"),
        (POSITION, {"opponents": 3}, "opponents must be"),
        (POSITION, {"against": "greedy"}, '"laying", "holding" or None'),
        (POSITION, {"hold": "no"}, "hold must be"),
        (POSITION, {"seed": 1.5}, "seed must be"),
        (rs.Position("", TABLE), {}, "the round is over"),
        (FINISHED.view(), {}, "the round is over"),
        (WAITING, {}, "the turn of seat 0"),
        (WAITING, {"pool": 3}, "its own rack sizes"),
        (FINISHED, {}, "takes a View"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_named(given, options, words):
    with pytest.raises(rs.RummiError, match=words):
        rs.analyse(given, **options)


def test_the_command_and_the_route_give_the_same_analysis(link):
    own = "r2 r3 r4 r5 r6 | k7 b7 o7 j"
    expected = rs.analyse(POSITION, moves=[own], opponents=[9, 4], against="laying", hold=False, seed=3).to_dict()
    flags = "--move", own, "--opponents", "9,4", "--against", "laying", "--no-hold", "--seed", 3
    assert answer("analyse", *FLAGS, *flags) == expected
    body = {"moves": [own], "opponents": [9, 4], "against": "laying", "hold": False, "seed": 3}
    served = request(link, "/api/analyse", {"rack": RACK, "table": TABLE} | body)[1]
    assert all(choice["move"].pop("summary") for choice in served["choices"]) and served == expected
    assert (
        rs.analyse(
            POSITION,
            moves=[row["move"] for row in expected["choices"] if "yours" in row["kinds"]],
            opponents=[9, 4],
            against="laying",
            hold=False,
            seed=3,
        ).to_dict()
        == expected
    )
    assert "Nothing can be played within your holds" in run("analyse", *FLAGS, "--play", "k1").output
    shown = run("analyse", *FLAGS, "--lay", "r7 r2", "--no-hold").output
    assert re.search(r"\d+% +\d+% #+ .* lay r2 r7 \(.*yours\)", shown) and "Table after:" in shown
    assert "no legal move lays exactly k1" in run("analyse", *FLAGS, "--lay", "k1").stderr


@pytest.mark.parametrize("hold", [True, False])
def test_holds_and_limits_bind_every_play(link, hold):
    wishes = {"keep": "j r2", "play": "b11", "max_moved": 0, "opponents": [2, 9], "hold": hold}
    choices = request(link, "/api/analyse", {"rack": f"{RACK} b8 b9", "table": TABLE} | wishes)[1]["choices"]
    plays = [choice["move"] for choice in choices if choice["move"]["played"]]
    assert len(plays) > 1
    assert all("b11" in move["played"] and not {"j", "r2"} & {*move["played"]} and not move["moved"] for move in plays)


def test_the_small_play_has_the_tile_that_must_be_played(link):
    choices = request(link, "/api/analyse", {"rack": RACK, "table": TABLE, "play": "b11"})[1]["choices"]
    assert [choice["move"]["played"] for choice in choices if "small" in choice["kinds"]] == [["b11", "b12", "b13"]]


def test_no_play_is_said_to_keep_a_joker_that_must_be_played(link):
    choices = request(link, "/api/analyse", {"rack": RACK, "table": TABLE, "play": "j"})[1]["choices"]
    assert {kind for choice in choices for kind in choice["kinds"]} == {"draw", "most tiles", "most points", "small"}


def test_the_players_own_draw_is_marked_as_theirs():
    assert "  draw (yours)\n" in str(rs.analyse(POSITION, moves=[None], hold=False))


def test_a_review_by_chances_counts_every_tile_of_a_penalty():
    def reviewed(tiles):
        game = rs.Game.from_position(rs.Position("k1 b5", TABLE), [3], seed=1)
        game.penalize(tiles)
        return rs.review(game, by="chances", hold=False)[0]

    one, whole_pool = reviewed(1), reviewed(200)
    assert (one.cost, one.missed) == (0, None) and abs(whole_pool.win_chance - one.win_chance) > 0.2


def test_a_review_by_chances_blames_only_what_lies_beyond_the_error(link, tmp_path):
    game = rs.Game.from_position(rs.Position("r7 r2", "r3-6 | k1-3"), ["k4 k5 o9"], pool="b13 k6", seed=1)
    game.draw()
    game.take_turn(bots.greedy)
    game.take_turn(bots.master)
    worst, fine = rs.review(game, by="chances", seat=0)
    assert (worst.turn, worst.missed, worst.best.rack) == (0, "win", ())
    assert worst.cost == pytest.approx(1 - worst.win_chance) and worst.cost > 2 * worst.error
    assert (fine.turn, fine.missed, fine.cost) == (2, None, 0)
    assert replace(worst, cost=1.9 * worst.error).missed is None
    game.save(path := tmp_path / "game.json")
    served = request(link, "/api/review", {"game": game.to_dict(), "seat": 0, "by": "chances"})[1]["turns"]
    for turns in served, answer("review", path, "--by", "chances", "--seat", 0):
        assert [(turn["cost"], turn["missed"]) for turn in turns] == [(worst.cost, "win"), (0, None)]
    assert "less than by playing r2 r7" in run("review", path, "--by", "chances").output
    assert "cost" not in rs.review(game)[0].to_dict()


@pytest.mark.slow
def test_the_masters_own_round_has_no_mistake():
    game = rs.Game(4, seed=1)
    game.play_out([bots.master, *[hoarder] * 3])
    assert Counter(turn.missed for turn in rs.review(game, seat=0))["tiles"] > 3
    assert {(turn.missed, turn.cost) for turn in rs.review(game, seat=0, by="chances")} == {(None, 0)}


@pytest.mark.slow
def test_the_quoted_chance_comes_true():
    view = view_with_a_choice(4, is_due=lambda view: view.pool_size > 30)
    view = rs.Game.from_position(view.position, view.rack_sizes[1:], seed=1).view()
    games = [view.sample(seed) for seed in range(150)]
    for game in games:
        game.play_out([bots.master, *[lambda seen: rs.solve(seen.position, engine="sweep")] * 3])
    won = fmean(game.winner == 0 for game in games)
    assert rs.analyse(view, against="laying")[0].win_chance == pytest.approx(won, abs=0.1)


def test_a_rack_that_goes_out_only_with_a_free_joker_is_still_held():
    position = rs.Position("k1 k2 r7", "r3-6 | b5 j b7 | b6 k6 o6 r6", rules=rs.Rules(joker_rule="replace"))
    assert rs.solve(position).rack and not rs.solve(position.rack, position.table).rack
    assert not rs.analyse(position)[0].move


def test_being_allowed_to_hold_does_not_hide_the_best_small_play():
    game = rs.Game(3, seed=12)
    game.play_out(["expert", "greedy", "expert"])
    view = game.at(71).view()
    assert rs.analyse(view)[0].win_chance > rs.analyse(view, hold=False)[0].win_chance - 0.04


def racks_dealt(view, seat=1, against="laying"):
    from rummisolve.strategies.lookahead.search import searching

    with searching(view, with_whole_rack(view.position), Terms(0, True, against), deadline.Deadline()) as search:
        return [Counter(map(str, arrays.decode(world.tiles[seat]))) for world in search.futures._guesses]


def test_a_player_who_lays_all_holds_nothing_that_fitted_earlier_alone_or_as_a_pair():
    game = rs.Game.from_position(rs.Position("k1 k13 b9 k5 o5", "r3-6 j"), ["b1 o9 o11 o12 o13"], pool="o2 k3")
    game.draw()
    game.play("r3-6 j | o11-13")
    game.play("r3-6 | o11-13 | k5 o5 j")
    game.draw()
    racks = racks_dealt(game.view())
    assert {rack.total() for rack in racks} == {3} and len({*map(str, racks)}) > 400
    for rack in racks:  # all but the tile just drawn were held while the joker was free
        kept = ([*(rack - Counter([drawn])).elements()] for drawn in rack)
        assert any(not rs.solve(tiles, "r3-6 j | o11-13", engine="sweep") for tiles in kept)


def test_a_player_who_lays_all_could_not_have_laid_more_than_they_did():
    game = rs.Game.from_position(rs.Position("k1 k13 b9", "r3-6"), ["k2 k3 k4 b1 o9 r12"], pool="o2", opened=True)
    game.draw()
    game.play("r3-6 | k2-4")
    for rack in racks_dealt(game.view()):
        assert len(rs.solve([*rack.elements(), "k2", "k3", "k4"], "r3-6", engine="sweep").played) == 3


def test_a_player_who_lays_all_need_not_have_laid_the_most_points():
    game = rs.Game.from_position(rs.Position("k1 k13 b9", "k5 b5 j"), ["r1 r2 o12 o13 o5"], pool="o2", opened=True)
    game.draw()
    game.play("k5 b5 o5 | r1 r2 j")
    after = game.view().table
    pairs = [[*rack.elements()] for rack in racks_dealt(game.view())]
    assert any(rs.solve([*pair, "o5"], "k5 b5 j", engine="sweep").points > 8 for pair in pairs)
    assert not any(rs.solve(pair, after, engine="sweep") for pair in pairs)


def test_a_player_who_holds_could_not_open_sooner_than_they_did():
    rack = "k1 k2 k5 k9 b2 b4 b7 b11 o1 o6 o8 r3 r12 r13"
    game = rs.Game.from_position(rs.Position("k1 k13 b9", "r3-6"), [rack], pool="o2 r11 o3 o4", opened=False)
    for _ in range(3):
        game.draw()
    game.play("r3-6 | r11-13")
    racks = racks_dealt(game.view(), against="holding")
    assert {rack.total() for rack in racks} == {12} and len({*map(str, racks)}) > 400
    assert not any(rs.solve([*rack.elements()], opened=False, engine="sweep") for rack in racks)


def test_the_figures_suppose_the_likeliest_way_of_holding_and_name_it():
    from rummisolve.strategies.lookahead.habits import HOLDER, WAITER
    from rummisolve.strategies.lookahead.search import searching

    early = view_with_a_choice(3, hoarder, is_due=lambda view: view.pool_size < 30)
    late = view_with_a_choice(
        3, waiter, is_due=lambda view: [turn.action for turn in view.history[-2:]] == ["pass"] * 2
    )
    for view, habit, words in (early, HOLDER, "until the pool is empty"), (late, WAITER, "until a turn after"):
        assert f"Each opponent holds tiles back {words}" in rs.analyse(view).supposes[1]
        with searching(view, with_whole_rack(view.position), Terms(0, True), deadline.Deadline()) as search:
            search.measure([search.plans.most])
            habits = np.array([world.state["habits"][1] for world in search.futures._worlds])
            assert np.mean(habits == habit) < 0.85 and np.average(habits == habit, 0, search.futures.weights()) > 0.95


def test_the_racks_are_dealt_in_full_even_if_the_history_belies_the_style():
    view = view_with_a_choice(2, hoarder, is_due=lambda view: view.pool_size < 12)
    unseen = Counter(map(str, unseen_tiles(view.position).elements()))
    assert all(rack.total() == view.rack_sizes[1] and rack <= unseen for rack in racks_dealt(view))


def test_a_later_search_is_worth_more_the_closer_the_other_is_to_going_out():
    from rummisolve.strategies.lookahead.playouts import _edge
    from rummisolve.strategies.lookahead.state import copy_of, replay

    def edge(theirs, laid):
        *_, (state, _) = replay(rs.Game.from_position(POSITION, [theirs], seed=1).view())
        return _edge(copy_of(state, for_python=True), laid)

    assert edge(1, laid=2) > edge(3, laid=2) > edge(12, laid=2) > 0
    assert edge(1, laid=0) == edge(1, laid=len(POSITION.rack)) == 0


def test_the_figures_count_each_world_by_its_weight():
    from rummisolve.strategies.lookahead.futures import Ending
    from rummisolve.strategies.lookahead.search import _figures

    endings = [Ending(1, 40, 0, 0, 0), Ending(0, -20, 1, 0, 0)] * 200
    even, uneven = (_figures(endings, np.array([weight, 1] * 200)) for weight in (1, 3))
    assert (even.win_chance, uneven.score, uneven.next_goes_out) == (0.5, 25, 0.25)
    assert uneven.win_chance == pytest.approx(0.75, abs=0.002) and uneven.error == pytest.approx(0.0242, abs=0.0002)


def test_a_few_rounds_do_not_make_it_certain_that_the_next_player_goes_out():
    from rummisolve.strategies.lookahead.futures import Ending
    from rummisolve.strategies.lookahead.search import _figures

    assert _figures([Ending(0, -20, 1, 0, 0)] * 3, np.ones(3)).next_goes_out == 0.75
