"""Tiles are moved in one way, in the live game and in practice."""

import pytest
from playwright.sync_api import expect

from tests.helpers.learner import deal, move_tile, practise, set_puzzle
from tests.helpers.player import IS_IN_SIGHT, LATE


def drag(player, tile, target):
    """The target may appear only once the tile is lifted."""
    x, y = player.middle(tile)
    player.page.mouse.move(x, y)
    player.page.mouse.down()
    player.page.mouse.move(x + 20, y)
    player.page.mouse.move(*player.middle(target))
    player.page.mouse.up()
    return player.wait()


def choose(player, area, *tiles):
    for tile in tiles:
        player.touch(player.tile(area, tile))
    return player


def test_a_move_may_begin_with_a_table_tile(visit):
    player = visit().at("k4 b4", "r4-7 | k9 j k11").tap("Ask…", "Hide hints").wait()
    table = player.table
    drag(player, player.tile(1, "r4"), player.button("Move to a new set"))
    assert player.stored["game"]["table"] == [tiles.split() for tiles in table]
    assert player.tap("Discard").wait().table == table
    choose(player.tap("Undo").wait(), "rack", "k4", "b4").touch(player.tile(3, "r4"))
    expect(player.wait().words).to_contain_text("tap “Check my move”")
    expect(player.tap("Check my move").sheet).to_contain_text("It is legal")
    assert player.tap("I played this").wait().table == ["r5 r6 r7", "k9 j k11", "k4 b4 r4"]


def test_a_correction_is_never_taken_for_a_move(visit):
    player = visit().at("k1", "r4-7 | kbo4")
    drag(player, player.tile(1, "r4"), player.tile(2, "k4"))
    assert not player.button("Check my move").is_visible()
    game = player.tap("Correct the table").wait().stored["game"]
    assert (game["isMyTurn"], game["draft"], player.table) == (True, None, ["r5 r6 r7", "r4 k4 b4 o4"])

    player.at("k1", "r5-7 k4 | bor4")
    drag(player, player.tile(1, "k4"), player.tile(2, "b4"))
    assert (player.stored["game"]["draft"], player.table) == (None, ["r5 r6 r7", "k4 b4 o4 r4"])


def test_several_tiles_go_to_a_new_set_without_a_scroll(player):
    player.at(*LATE).tap("Ask…", "Build my own move").wait()
    choose(player, 5, "k7", "k5", "k6", "k5")
    assert player.button("Move to a new set").evaluate(IS_IN_SIGHT) and player.unreadable() == []
    table = player.tap("Move to a new set").wait().table
    assert (table[4], table[-1], player.tile(len(table), "k7").evaluate(IS_IN_SIGHT)) == ("k4 k5", "k6 k7", True)
    choose(player, len(table), "k6", "k7")
    drag(player, player.tile(len(table), "k7"), player.tile(len(table) - 1, "k13"))
    assert (player.table[-1], sorted(player.table[-2].split())) == ("", ["b13", "k13", "k6", "k7", "o13"])


@pytest.mark.parametrize(
    ("split", "table"),
    [
        (
            lambda player: drag(player, player.tile("rack", "b6"), player.tile(1, "b10")),
            ["b4 b5 b6", "b6 b7 b8 b9 b10"],
        ),
        (lambda player: choose(player, 1, "b7").tap("Move", "Split here"), ["b4 b5 b6", "b7 b8 b9 b10"]),
        (lambda player: drag(player, player.tile(1, "b4"), player.tile(1, "b8")), ["b4 b5 b6 b7", "b8 b9 b10"]),
        (lambda player: drag(player, player.tile(1, "b7"), player.tile(1, "b7")), ["b4 b5 b6 b7 b8 b9 b10"]),
    ],
    ids=["a second copy", "the button", "along the run", "put back"],
)
def test_a_run_is_split_at_one_go(visit, split, table):
    assert split(visit().at("b6", "b4-10")).wait().table == table


def test_the_words_follow_an_opening_and_draw_returns_with_the_tiles(visit):
    player = deal(practise(visit(), "round"), ["beginner"], 6)
    rack = player.rack
    hinted = (
        player.tap("Hint").wait().page.locator("#rack .played").evaluate_all("all => all.map(it => it.dataset.tile)")
    )
    move_tile(player, "rack", hinted[0], 1)
    expect(player.words).to_contain_text("Your opening is worth 0 of 30. Not valid yet: set 1.")
    choose(player, 1, hinted[0]).tap("Move to your rack").wait()
    assert (player.rack, player.table, player.can_tap("Draw")) == (rack, [], True)

    player = visit().at("k10 k11 j r1-3").tap("Ask…", "Build my own move")
    choose(player, "rack", "r1", "r2", "r3").tap("Move to a new set")
    expect(player.wait().words).to_have_text("Your own move. Your opening is worth 6 of 30.")
    choose(player, "rack", "k10", "k11", "j").tap("Move to a new set")
    expect(player.wait().words).to_contain_text("worth 39 of 30. When all is laid")


def test_a_puzzle_says_when_all_is_laid(visit):
    player = set_puzzle(practise(visit(), "puzzle"), "easy", 1).tap("Help").wait().tap("First step")
    if player.button("All steps").is_visible():
        player.tap("All steps")
    while player.can_tap("Next step"):
        player.tap("Next step")
    expect(player.tap("Lay it").wait().words).to_contain_text("All is laid: tap “Check”.")
