"""The routes for a round against bots, and the review that follows it."""

import json
import sys

import pytest

import rummisolve as rs
from rummisolve.strategies import lookahead
from rummisolve.web import limits
from tests.helpers.commands import answer, run
from tests.helpers.games import longest_save
from tests.helpers.serving import request

GAME = rs.Game(2, seed=6).to_dict()


@pytest.fixture(scope="module")
def finished():
    game = rs.Game(2, seed=6)
    game.play_out(["expert", "beginner"])
    return game


def test_a_round_goes_on_from_what_the_client_keeps(link):
    reply = request(link, "/api/deal", {"bots": ["club", "simple"], "seed": 6, "rules": "xp"})[1]
    game = rs.Game(3, seed=6, rules=rs.Rules.preset("xp"))
    for _ in range(15):
        assert (reply["game"], reply["view"]) == (game.to_dict(), game.view(0).to_dict())
        best = rs.solve(game.view().position)
        action = {"bot": "greedy"} if game.seat else {"new_table": best.to_dict()["table"]} if best else {}
        reply = request(link, "/api/turn", {"game": reply["game"], **action})[1]
        game.play(reply["view"]["table"]) if best else game.draw()
        assert len(game.history[-1].played) == len(best.played)
    earlier = game.at(3)
    earlier.draw()
    assert game.table and request(link, "/api/turn", {"game": reply["game"], "at": 3})[1]["game"] == earlier.to_dict()


@pytest.mark.parametrize(
    ("route", "body", "words"),
    [
        ("turn", {"game": GAME, "bot": "os:getcwd"}, "there is no bot 'os:getcwd'"),
        ("turn", {"game": GAME, "bot": "club", "new_table": []}, "only one of"),
        ("turn", {"game": GAME, "new_table": ["r1 r2", "k1 k2"]}, "not a valid set"),
        ("turn", {"game": GAME, "new_table": []}, "draw instead"),
        ("turn", {"game": GAME, "from_seat": 1}, "draw_from_player"),
        ("turn", {"game": GAME, "at": 1}, "from 0 to 0"),
        ("turn", {"game": GAME, "rules": "xp"}, "its own rules"),
        ("turn", {"game": GAME, "opening": 21}, "its own rules"),
        ("turn", {"game": GAME | {"pool": []}}, "damaged"),
        ("review", {"game": GAME, "seat": 2}, "from 0 to 1"),
        ("review", {"game": GAME, "by": "luck"}, '"tiles" or "chances"'),
        ("review", {"game": GAME, "hold": False}, "only have a meaning in a review by chances"),
        ("deal", {"bots": []}, "number of bots"),
        ("deal", {"bots": ["os:getcwd"]}, "there is no bot 'os:getcwd'"),
        ("deal", {"bots": ["club"], "numbers": 45, "jokers": 1}, "361 tiles, and this server plays rounds of at most"),
        ("puzzle", {"level": "tough"}, "no level 'tough'"),
        ("puzzle", {"opening": 1000, "time_limit": 0.1}, "no medium puzzle turned up"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_requests_are_named(link, route, body, words):
    status, reply = request(link, f"/api/{route}", body)
    assert (status, words in reply["error"]) == (400, True), reply


def test_a_bot_that_lacks_its_extra_is_refused_at_the_deal(link, monkeypatch):
    monkeypatch.setitem(sys.modules, f"{lookahead.__name__}.search", None)
    assert "rummisolve[fast]" in request(link, "/api/deal", {"bots": ["casual", "master"]})[1]["error"]


def test_the_longest_round_that_is_dealt_can_be_sent_back(link):
    tiles = limits.MOST_TILES_IN_A_ROUND
    size = longest_save(tiles, 7 * tiles)  # each tile is drawn and played, with five passes between plays
    game = request(link, "/api/deal", {"bots": ["simple"], "numbers": 45, "jokers": 0})[1]["game"]
    for route in "turn", "review":
        assert request(link, f"/api/{route}", json.dumps({"game": game}).ljust(size + 1000).encode())[0] == 200
        status, reply = request(link, f"/api/{route}", b"x", **{"content-length": str((1 << 20) + 1)})
        assert (status, "1 MB" in reply["error"]) == (413, True)


def test_a_review_that_runs_out_of_time_says_which_turns_are_unknown(link, finished):
    status, reply = request(link, "/api/review", {"game": finished.to_dict(), "time_limit": 1e-6})
    assert (status, [turn["missed"] for turn in reply["turns"]]) == (200, ["unknown"] * len(finished.history))


def test_a_review_of_one_seat(link, finished, tmp_path):
    finished.save(path := tmp_path / "game.json")
    own = [(turn.turn, turn.missed) for turn in rs.review(finished) if turn.seat == 0]
    missed = [entry for entry in own if entry[1]]
    assert 0 < len(missed) < len(own)
    assert [(turn.turn, turn.missed) for turn in rs.review(finished, seat=0)] == own
    served = request(link, "/api/review", {"game": json.loads(path.read_text()), "seat": 0})[1]["turns"]
    for turns, expected in (
        (served, own),
        (answer("review", path, "--seat", 0), own),
        (answer("review", path, "--seat", 0, "--missed"), missed),
    ):
        assert [(turn["turn"], turn["missed"]) for turn in turns] == expected
    assert run("review", path, "--seat", 0, "--missed").output.count("could have played") == len(missed)
    assert "seat must be a whole number from 0 to 1" in run("review", path, "--seat", 2).stderr


def test_a_review_says_when_nothing_was_missed(tmp_path):
    game = rs.Game(2, seed=1)
    game.play_out(["greedy", "greedy"])
    game.save(tmp_path / "game.json")
    assert run("review", tmp_path / "game.json", "--missed").output.endswith("\nNothing was missed.\n")
