"""The least work, and why not."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rummisolve as rs
from rummisolve.engines.ilp import engine as ilp
from rummisolve.matching.pairing import count_moved
from rummisolve.questions import hints
from rummisolve.testing.oracle import moved
from tests.helpers.cases import load
from tests.helpers.commands import POSITION, answer, run
from tests.helpers.serving import request
from tests.helpers.strategies import names

CROWDED = "--table", "k9-11|kbo3|kbr6|k4-8|r7-9", "--rack", "k1 k3 k5 k10 b4 b8 b10 b13 o9 o11 o11 r3 r7"


def test_the_command_moves_the_fewest_tiles_and_says_so():
    assert answer("solve", *CROWDED)["moved"] == 1
    assert "It moves 1 table tile." in run("solve", *CROWDED).stdout
    assert answer("solve", *CROWDED, "--max-moved", 0)["moved"] == 0


def test_a_set_may_be_intact_in_one_new_set_and_paired_with_another():
    move = rs.solve("kb4 ko5 bo6 kb9", "r4-6 | r2-9", goals="tiles,intact,unmoved")
    assert (len(move.played), len(move.broken), move.moved) == (8, 1, 3)


@given(st.lists(st.integers(1, 11), min_size=1, max_size=6), st.lists(st.integers(1, 11), min_size=1, max_size=6))
def test_the_pairing_is_the_best_of_all(old_starts, new_starts):
    old, new = ([rs.Meld(f"r{n}-{min(n + 2 + n % 3, 13)}") for n in starts] for starts in (old_starts, new_starts))
    assert count_moved(old, new) == moved(*([names(meld) for meld in table] for table in (old, new)))


@pytest.mark.parametrize(
    ("tiles", "position", "code", "words"),
    [
        ("r7", ("r7", "r3-6"), "playable", "r7 can be played."),
        ("k7", ("kbo7 r1",), "opening", "Your best opening with k7 is worth 21 of 30. No single draw"),
        ("r7", ("r7 kbo7", "r3-6", False), "opening", "worth 28 of 30"),
        ("r7", ("r7 kbo10", "r3-6", False), "opening", "r7 needs tiles from the table"),
        ("k1", ("k1", "r3-6"), "no_set", "No single draw would let you play it."),
        (
            "r9",
            ("r8 r9", "k1-3 | kbr7"),
            "strands",
            "r9 fits in r7 r8 r9, with r7 from set 2, but that would strand k7 b7. No other way strands fewer. "
            "Drawing o7, r7, r10 or a joker would let you play it.",
        ),
        ("k1 k2", ("k1 k2", "r5-7 j", True, rs.Rules(joker_rule="replace")), "joker_rule", "Drawing k3, r8 or a joker"),
        ("k1", ("k1 k2", "r5-7 j", False, rs.Rules(play_on=True, joker_rule="replace")), "opening", "holds no set"),
    ],
)
def test_why_not_in_words(tiles, position, code, words):
    reason = rs.why_not(tiles, rs.Position(*position))
    assert (reason.code, words in str(reason)) == (code, True), str(reason)


@pytest.mark.parametrize(("tiles", "words"), [("", "at least one"), ("k9", "rack has none")])
def test_why_not_asks_about_rack_tiles(tiles, words):
    with pytest.raises(rs.PositionError, match=words):
        rs.why_not(tiles, "r7", "r3-6")


def test_the_why_command(tmp_path):
    (file := tmp_path / "position.txt").write_text("rack: r8 r9\ntable: kbr7")
    assert answer("why", "r9", file) == answer("why", "red", "9", "--rack", "r8 r9", "--table", "kbr7")
    assert Counter(answer("why", "r9", file)["stranded"]) == Counter(["k7", "b7"])
    assert "1. Add" in run("why", "r7", *POSITION).stdout


def test_advice_to_draw_gives_the_shortfall():
    assert "Your best opening is worth 21 of 30." in run("solve", "--rack", "kbo7 r1").stdout
    assert answer("solve", "--rack", "kbo7 r1")["shortfall"] == 9


def test_a_tie_break_that_runs_out_of_time_leaves_the_move_proven(monkeypatch):
    monkeypatch.setattr(hints, "_SHARE_OF_THE_LIMIT", 0)
    assert "Proven best for the goals: tiles, points." in run("solve", *CROWDED).stdout


def test_a_hint_solves_its_other_goals_once(monkeypatch):
    asked, solve = [], ilp._solve
    monkeypatch.setattr(ilp, "_solve", lambda request, *more: asked.append(request.goals) or solve(request, *more))
    assert "points, unmoved." in run("solve", "--rack", "k4 b4", "--table", "r4-7").stdout
    assert asked == [("tiles", "points"), ("tiles", "points", "unmoved")]


@pytest.mark.parametrize("record", load("slow-hints")[:12:3])
def test_a_hint_moves_the_fewest_tiles_even_if_that_breaks_more_sets(record, link):
    position = rs.Position(record["rack"], record["table"])
    fewest = rs.solve(position, goals="tiles,points,unmoved")
    assert (len(fewest.played), fewest.points) == (record["expect"]["tiles"], record["expect"]["points"])
    hinted = request(link, "/api/hint", position.to_dict())[1]
    assert hinted["moved"] == answer("solve", "-", stdin=str(position))["moved"] == fewest.moved
    assert request(link, "/api/check", position.to_dict() | {"new_table": hinted["table"]})[1]["is_best"]


def test_every_kind_of_hint_ranks_moved_tiles_above_intact_sets(link):
    position = rs.Position("r7", "r1 r2 j | k6 b6 o6 | r3-5")
    intact, fewest = (rs.solve(position, goals=f"tiles,{goals}") for goals in ("intact,unmoved", "unmoved"))
    assert (intact.moved > fewest.moved, fewest.rack) == (True, ())
    asked, tile = position.to_dict(), str(position.rack[0])
    found = [
        answer("solve", "-", stdin=str(position)),
        answer("solve", "-", "--top", 1, stdin=str(position))[0],
        answer("why", tile, "-", stdin=str(position))["move"],
        request(link, "/api/check", asked | {"new_table": asked["table"]})[1]["best"],
        *(request(link, "/api/advice", asked | {"bot": bot})[1] for bot in ("greedy", "expert", "master")),
    ]
    assert {move["moved"] for move in found} == {fewest.moved}
    assert answer("solve", "-", "--goals", "tiles,intact", stdin=str(position))["moved"] == intact.moved


def test_a_joker_that_only_seems_to_stay_is_counted_as_moved(monkeypatch):
    tries, solve = [], ilp._solve
    monkeypatch.setattr(ilp, "_solve", lambda *given, **more: tries.append(more) or solve(*given, **more))
    move = rs.solve("o13", "k5 b5 j | k6-8 | b2-4 | o9-11", goals="tiles,unmoved")
    assert (move.moved, move.info.score, move.optimal) == (3, (1, 9), True)
    assert not rs.solve(move.position, max_moved=2)
    assert {"lets_jokers_stray": False} in tries


@pytest.mark.slow
def test_a_round_between_beginners_is_reviewed_with_the_easiest_moves(link):
    game = rs.Game(2, seed=8)
    while not game.over:
        game.take_turn(rs.bots.beginner)
    status, reply = request(link, "/api/review", {"game": game.to_dict()})[:2]
    turns = rs.review(game)
    assert (status, [turn["missed"] for turn in reply["turns"]]) == (200, [turn.missed for turn in turns])
    for turn in turns:
        assert turn.best.moved == rs.solve(turn.best.position, goals="tiles,points,unmoved").moved
