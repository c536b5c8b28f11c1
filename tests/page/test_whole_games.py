"""A seeded game is played with real tiles, and the page follows it."""

import pytest
from playwright.sync_api import expect

import rummisolve as rs

from ..strategies import names


def take_the_hint(player, game):
    best = rs.solve(game.view().position)
    if not best:
        expect(player.words).to_contain_text("draw a tile")
        tile, player.taps = game.draw(), 0
        if tile:
            player.tap("I drew")
            player.pick(tile)
            assert player.taps == 2
        return
    steps = player.page.get_by_role("button", name="Next step")
    while steps.is_enabled():
        player.touch(steps)
    stepped_to = sorted(names(tiles.split()) for tiles in player.table)
    player.tap("I played this")
    assert sorted(names(tiles.split()) for tiles in player.wait().table) == stepped_to
    played = game.play(player.table)
    assert (len(played.played), played.points) == (len(best.played), best.points)


def watch_an_opponent(player, game):
    game.take_turn(rs.bots.greedy)
    if played := game.history[-1].played:
        player.taps = 0
        player.tap("They laid")
        player.pick(*played)
        player.tap("Done")
        assert player.taps == len(played) + 2


@pytest.mark.slow
@pytest.mark.parametrize(("size", "players", "seed"), [("phone", 2, 3), ("laptop", 3, 8)])
def test_a_whole_round(visit, size, players, seed):
    game, player = rs.Game(players, seed=seed), visit(size)
    player.tap("Enter my rack")
    player.pick(*game.racks[0])
    player.tap("Done")
    while not game.over:
        (watch_an_opponent if game.seat else take_the_hint)(player.wait(), game)
        if len(game.history) == 12:
            player.page.reload()
        player.wait()
        assert names(player.rack) == names(game.racks[0])
        assert names(" ".join(player.table).split()) == names(tile for meld in game.table for tile in meld)
        expect(player.page.locator(".invalid")).to_have_count(0)
    assert len(game.table) > 8
    assert player.serious_violations() == []

    player.tap("Menu", "Scores", *["Add a player"] * (players - 2))
    for seat in range(1, players):
        player.page.get_by_label(f"Tiles left to player {seat + 1}").focus()
        player.pick(*game.racks[seat])
    player.tap("Score, and begin the next round")
    expect(player.sheet.locator("tfoot td")).to_have_text(list(map(str, game.scores)))
    assert (player.rack, player.table) == ([], [])
