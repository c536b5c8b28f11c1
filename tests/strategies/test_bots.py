import re
from collections import Counter
from dataclasses import replace

import pytest

import rummisolve as rs
from rummisolve import arrays, bots
from rummisolve.strategies.opponents import hoarder, stonewall
from rummisolve.strategies.registry import BOTS
from tests.helpers.commands import POSITION, answer


def wins(entrants, rounds):
    return rs.tournament(entrants, rounds=rounds, seed=5, workers=1).summary[0]["wins"]


def test_every_bot_is_registered_and_gives_advice():
    assert sorted(BOTS) == bots.__all__
    for name in BOTS:
        advice = answer("solve", *POSITION[:3], "r7 r2", "--bot", name)
        assert (advice["played"], advice["reason"][-1]) == (["r2", "r7"], ".")


@pytest.mark.parametrize(("bot", "sees"), [(bots.beginner, 1), (bots.casual, 2), (bots.club, 4)])
def test_each_level_lays_what_it_sees(bot, sees):
    game, moved = rs.Game(3, seed=3), set()
    while not game.over:
        move = bot(game.view())
        assert len(move.played) >= len(bots.simple(game.view()).played) or bots.simple(game.view()).moved > sees
        moved.add(move.moved)
        game.take_turn(lambda view, move=move: move)
    assert 0 < max(moved) <= sees


@pytest.mark.parametrize(
    ("rack", "table", "moves"),
    [
        ("k4 b4", "r4-7", 1),
        ("k4 b4 k6 b6", "r1-4 | o3-6", 2),
        ("k4 b4 k6 b6 k8 b8", "r1-4 | o3-6 | r5-8", 3),
        ("k4 b4 k6 b6 k8 b8 k10 b10", "r1-4 | o3-6 | r5-8 | o7-10", 4),
        ("k4 b4 k6 b6 k8 b8 k10 b10 k12 b12", "r1-4 | o3-6 | r5-8 | o7-10 | r9-12", 5),
    ],
)
def test_each_level_sees_so_far_and_no_further(rack, table, moves):
    view = rs.Game.from_position(rs.Position(rack, table), seed=1).view()
    goes_out = [not bot(view).rack for bot in (bots.beginner, bots.casual, bots.club, bots.greedy)]
    assert goes_out == [moves <= 1, moves <= 2, moves <= 4, True]


@pytest.mark.slow
def test_expert_beats_greedy():
    assert wins([bots.expert, bots.greedy], 20) >= 17


@pytest.mark.slow
@pytest.mark.parametrize("opponent", [hoarder, stonewall])
def test_master_beats_those_who_hold(opponent):
    assert wins([bots.master, opponent], 20) >= 15


def test_master_guesses_the_hidden_tiles_from_its_view_alone(monkeypatch):
    from rummisolve.strategies.lookahead.futures import Futures

    game = rs.Game(4, seed=2)
    while len(game.pool) > 3:
        game.take_turn(hoarder)
    other = game.to_dict()
    hidden, beside = other["racks"][(game.seat + 1) % 4], other["racks"][(game.seat + 2) % 4]
    hidden[0], beside[-1] = beside[-1], hidden[0]
    other = rs.Game.from_dict(other)
    assert other.racks != game.racks

    def guesses(view):
        seen.clear()
        return rs.analyse(view), bots.master(view), list(seen)

    def watched(self):
        for world in guess(self):
            seen.append(world.tiles[:4].tolist())
            yield world

    seen, guess = [], Futures._guess_worlds
    monkeypatch.setattr(Futures, "_guess_worlds", watched)
    analysis, move, worlds = guesses(game.view())
    assert (analysis, move, worlds) == guesses(other.view())
    assert len(worlds) > 100
    assert [arrays.encode(rack).tolist() for rack in game.racks] not in worlds
    assert guesses(replace(game.view(), seed=1))[2] != worlds


def test_in_the_endgame_master_never_lets_the_other_out_while_it_can_still_win():
    safe_plays = 0
    for seed in range(8):
        game = rs.Game(seed=seed)
        while not game.over:
            is_endgame = not game.pool and game.seat == 0
            game.take_turn(stonewall if game.seat else bots.master)
            if is_endgame and game.history[-1].played and not game.over:
                assert rs.solve(game.view().position, engine="sweep").rack
                safe_plays += 1
    assert safe_plays > 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (6, rs.Rules.preset("xp")),
        (3, rs.Rules.preset("sabra", wrap="high")),
        (2, rs.Rules(play_on=True, draw_from_player=True)),
        (5, rs.Rules(numbers=7, rack_size=3, opening=0, jokers=0)),
    ],
)
def test_master_plays_legally_under_any_rules(players, rules):
    game = rs.Game(players, seed=1, rules=rules)
    game.play_out([bots.master, *[bots.greedy] * (players - 2), bots.master])
    assert Counter(turn.action for turn in game.history if turn.seat == 0)["play"]


def test_master_says_why():
    assert "hold your tiles and draw" in answer("solve", *POSITION, "--bot", "master")["reason"]
    near_the_end = answer("solve", *POSITION, "--bot", "master", "--opponents", "1,30", "--pool", 64)
    assert re.search(r"An opponent is down to 1 tile\. .* about \d+% of such rounds", near_the_end["reason"])
    last_draw = answer("solve", *POSITION, "--bot", "master", "--pool", 1)
    assert "The pool has 1 tile left" in last_draw["reason"]
