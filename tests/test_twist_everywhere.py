"""What stands on the engine covers Twist, and the rest refuses it by name."""

import json
from dataclasses import dataclass
from enum import Enum

import pytest

import rummisolve as rs
from rummisolve import arrays, photo, testing
from tests.helpers.cases import ROOT
from tests.helpers.commands import answer, run
from tests.helpers.drawing import TABLE
from tests.helpers.serving import request
from tests.helpers.strategies import names

TWIST = rs.Rules.preset("twist")
POSITION = rs.Position("jd jc jm k9 k9 b7 b8 r2 r5 o13", "r3-5", rules=TWIST)
Kind = Enum("Kind", "DOUBLE_JOKER")


@dataclass
class MirrorJoker:
    id: int
    is_joker: bool = True


@dataclass
class Piece:
    is_joker: bool
    is_double: bool


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("JD jc, Jm j", "jd jc jm j"),
        ("double joker, colour change, Mirror-Joker", "jd jc jm"),
        ("red 2, double, red 5, color changing joker, mirror", "r2 jd r5 jc jm"),
        ("r9, joker double, joker mirror joker", "r9 jd j jm"),
        ([Piece(True, True), Piece(True, False), {"joker": True, "double_clicked": True, "owner": "Mirror"}], "jd j j"),
        ("red 2 jd 5", "r2 jd r5"),
        ("r2-jd-r5", "r2 jd r5"),
        ([{"joker": True, "kind": "double"}, {"type": "colorChange"}, {"joker": "mirror"}], "jd jc jm"),
        ([{"color": "red", "number": 0, "isJoker": True, "isMirror": True}, {"name": "jd"}], "jm jd"),
        ([Kind.DOUBLE_JOKER, MirrorJoker(1), rs.Tile("jc"), {"joker": True, "mirror": False}], "jd jm jc j"),
    ],
)
def test_the_jokers_are_read_as_names_words_and_objects(given, meant):
    assert [*map(str, rs.Position(given, rules=TWIST).rack)] == meant.split()
    with pytest.raises(rs.NotationError, match=r"of Rummikub Twist.*preset twist"):
        rs.Position(given)


def test_letters_of_colours_keep_their_meaning_in_a_game_without_that_joker():
    assert names(rs.Position("jm 7", rules=rs.Rules(colors=6)).rack) == ("j", "m7")


def test_the_steps_and_the_picture_say_what_each_joker_stands_for():
    move = rs.check_move(POSITION, "r3-5 jc b7 b8 | k9 jm k9 | r2 jd r5")
    assert [str(step).partition(". ")[2] for step in move.steps] == [
        "The colour change stands for the number 6.",
        "The mirror joker stands for no tile.",
        "The double joker stands for r3 and r4.",
    ]
    assert [joker["stands_for"] for joker in move.to_dict()["jokers"]] == ["r6", "", "r3 r4"]
    assert all(f">{words}<" in move.to_svg() for words in ("= 6", "= r3 r4", "mirror"))
    assert (move.broken, move.moved) == ((), 0)


@pytest.mark.parametrize(
    ("table", "after", "broken"),
    [
        ("r2-4 | r2-4", "r2-4 jm r4 r3 r2", 0),
        ("k4 b4 o4 | k4 b4 o4", "k4 b4 o4 jm o4 b4 k4", 0),
        ("r2 r3 jm r3 r2", "r1-3 jm r3 r2 r1", 0),
        ("r2 jm r2", "r2 r3 jm r3 r2", 1),
        ("r2 jd r5", "r2-5 jd", 1),
        ("k4 b4 j", "k4 b4 jd | r1 r2 j", 1),
    ],
)
def test_a_set_is_intact_if_its_pieces_lie_together(table, after, broken):
    assert len(rs.check_move(None, table, after, rules=TWIST).broken) == broken


@pytest.mark.parametrize(
    ("tiles", "words"),
    [
        ("r4 jc r6", "must go on in another colour"),
        ("r4 jc b7", "a colour change fills one number"),
        ("r2 jd b5", "keeps its colour"),
        ("r2 jd r6 r7 r9", "a double joker fills two numbers"),
        ("k7 b7 jc", "never in a group"),
        ("k7 b7 o7 jd", "fills two colours"),
        ("o9 jm k9", "sides cannot be made alike"),
        ("r5 jm r5 jm r5", "one mirror at most"),
    ],
)
def test_an_invalid_set_is_explained(tiles, words):
    with pytest.raises(rs.PositionError, match=words):
        rs.Meld(tiles, TWIST)


def test_a_round_is_played_saved_scored_and_reviewed():
    game = rs.Game(3, seed=2, rules=TWIST)
    while not game.over:
        game.take_turn(rs.bots.expert if game.seat else rs.bots.greedy)
    assert {"jc", "jm"} <= {str(tile) for meld in game.table for tile in meld}
    assert rs.Game.from_dict(json.loads(json.dumps(game.to_dict()))) == game
    assert [turn for turn in rs.review(game) if turn.seat == 0 and turn.missed] == []
    assert rs.score_round(["jd jm r5", ""], TWIST) == (-65, 65)


def test_the_command_line_and_the_routes(link):
    tiles = "--rules", "twist", "--table", "r3-5 | k2 jm k2", "--rack", "jc b7 jd o1"
    assert answer("solve", *tiles)["played"] == ["b7", "jd", "jc"]
    assert answer("solve", *tiles, "--save-jokers")["played"] == []
    assert "Proven best for the goals: tiles, points." in run("solve", *tiles).stdout
    for command in ["why", "o1"], ["draws"], ["odds"], ["model"], ["check", "--changed", "r3-5 jc b7"]:
        assert run(*command, *tiles).exit_code in (0, 1), command
    for route in "solve", "hint", "legal-moves", "draws":
        assert request(link, f"/api/{route}", POSITION.to_dict())[0] == 200
    assert request(link, "/api/score", {"racks": ["5 jd", ""], "rules": "twist"})[1]["scores"] == [-35, 35]
    laid = {"table": [["r3", "r4", "r5"]], "tiles": ["b7", "jc"], "rules": "twist", "keep_faults": True}
    assert request(link, "/api/arrange", laid)[1] == {"table": [["r3", "r4", "r5", "jc", "b7"]], "leftover": []}


def test_what_the_command_line_prints_reads_back():
    printed = run(
        "solve", ROOT / "examples/twist.txt", "--rack", "jd jm r9", "--double-jokers", 3, "--mirror-jokers", 3
    )
    assert run("solve", "-", stdin=printed.stdout).stdout.splitlines()[:9] == printed.stdout.splitlines()[:9]


def test_simulate_has_bots_that_play_twist():
    assert (
        answer(
            "simulate",
            "--rules",
            "twist",
            "--rack-size",
            3,
            "--numbers",
            4,
            "--opening",
            0,
            "--rounds",
            2,
            "--workers",
            1,
        )["rounds"]
        == 2
    )


def test_a_constraint_on_a_classic_set_of_the_model_cannot_be_got_round():
    model = rs.Model("r3-5 jm", opened=True, rules=TWIST)
    model.add(model.sets["r3 r4 r5"] == 0)
    assert not model.solve()
    with pytest.raises(KeyError, match="Twist"):
        model.sets["r3 jm r3"]


def test_a_solver_can_be_checked_under_twist():
    testing.check_solver(rs.solve, rules=TWIST, examples=10)


REFUSALS = {
    "the goal intact": lambda: rs.solve(POSITION, goals="tiles,intact"),
    "the goal unmoved": lambda: rs.Model(POSITION, goals="unmoved"),
    "max_moved": lambda: rs.legal_moves(POSITION, max_moved=1),
    "sweep.*double_jokers": lambda: rs.solve(POSITION, engine="sweep"),
    "arrays": lambda: arrays.best_plays([0] * 53, rules=TWIST),
    "array": lambda: arrays.encode("r1", TWIST),
    "double_jokers": lambda: arrays.Rounds(1, 2, rules=TWIST),
    "proofs": lambda: rs.prove(rs.solve(POSITION)),
    "photos": lambda: photo.read(TABLE, TWIST),
    "puzzles": lambda: rs.puzzle(rules=TWIST),
    "analysis": lambda: rs.analyse(POSITION, opponents=[9]),
    "master": lambda: rs.bots.master(rs.Game(2, seed=1, rules=TWIST).view()),
    "casual": lambda: rs.bots.casual(POSITION),
    "joker_rule": lambda: rs.Rules.preset("twist", joker_rule="replace"),
    "wrap": lambda: rs.Rules(mirror_jokers=1, wrap="high"),
    "min_set": lambda: rs.Rules(color_jokers=1, min_set=4),
}


@pytest.mark.parametrize("name", REFUSALS)
def test_what_does_not_cover_twist_says_so(name):
    with pytest.raises(rs.RummiError, match=name) as caught:
        REFUSALS[name]()
    assert "Twist" in str(caught.value)


def test_the_verifier_refuses_a_proof_about_twist():
    data = rs.prove(rs.solve("r6", "r3-5")).to_dict()
    data["position"]["rules"] = TWIST.to_dict()
    with pytest.raises(ValueError, match="_jokers"):
        rs.verify(data)
