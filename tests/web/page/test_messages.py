"""Every message can be read where the player is looking, and is true for as long as it is shown."""

from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.helpers.drawing import drawn
from tests.helpers.learner import move_tile, practise, set_puzzle
from tests.helpers.player import IS_IN_SIGHT, LATE, boxes
from tests.web.page.test_photos import OF_TABLE, photograph


def told(player, words):
    expect(player.sheet.get_by_role("alert")).to_contain_text(words)
    assert player.unreadable() == []


def test_a_long_refusal_in_practice_can_be_read(player):
    set_puzzle(practise(player, "puzzle"), "medium", 1)
    for tile, number in ("b4", 2), ("r7", 1), ("o12", 3):
        move_tile(player, "rack", tile, number)
    expect(player.tap("Check").wait().words).to_contain_text("is not a valid set")
    assert player.unreadable() == []


def test_refusals_on_a_sheet_are_in_view(player):
    player.at(*LATE).tap("Menu", "Scores", "Score this round").double_tap(player.sheet.locator('[data-pick="r7"]'))
    told(player, "A double tap counts once")
    player.tap("Close", "Menu", "Rules")
    for color in "black", "blue", "orange", "red":
        player.sheet.get_by_label(color, exact=color != "orange").uncheck()
    told(player.tap("Use these rules"), "Tick at least two")
    photograph(player.tap("Close"), OF_TABLE, drawn("r3 r4 r8", "k7 b7", "o1 o2 o3", "k1 k2 k3"))
    told(player.tap("Make sets of the marked rows"), "These tiles make no set")


def test_no_notice_covers_the_first_set(visit):
    player = visit()
    player.page.clock.set_fixed_time(datetime.fromisoformat("2027-03-04T12:00Z"))
    before = boxes(practise(player, "puzzle"), "#table .tile")
    player.page.clock.set_fixed_time(datetime.fromisoformat("2027-03-05T12:00Z"))
    expect(player.reload().notice).to_contain_text("Today has a new puzzle")
    assert (boxes(player, "#table .tile"), player.unreadable()) == (before, [])

    player = visit().at(*LATE, **{f"a_long_key_of_my_own_{number}": 1 for number in range(3)}, opened=True)
    expect(player.notice).to_contain_text("Left out")
    assert player.page.locator("#table .set").first.evaluate(IS_IN_SIGHT) and player.unreadable() == []


@pytest.mark.parametrize("colors", [5, 8])
def test_the_picker_has_room_for_every_colour(visit, colors):
    keys = visit().at("k1", rules={"colors": colors}).tap("Rack").page.locator("[data-pick]")
    assert keys.evaluate_all(f"all => all.map({IS_IN_SIGHT})") == [True] * (13 * colors + 1)


def test_a_failed_request_is_no_illegal_move_and_is_forgotten_once_the_server_is_back(visit):
    player = photograph(visit().at("k1 r6", "r3-5"), OF_TABLE, drawn("r3 r4 r5 r6"))
    player.page.route("**/api/*", lambda route: route.abort())
    told(player.tap("Use it as my move"), "The server is away")
    expect(player.sheet).not_to_contain_text("legal")
    player.page.unroute("**/api/*")
    told(player, "The server is back")

    practise(player, "puzzle").page.route("**/api/*", lambda route: route.abort())
    expect(player.tap("Help").words).to_contain_text("The server is away")
    player.page.unroute("**/api/*")
    expect(player.page.locator("#game")).not_to_contain_text("away")


@pytest.mark.parametrize(
    ("racks", "words", "marked"),
    [
        (["", "r5 x9", "7"], "The rack of “Player 2”: ", [1]),
        (["", "7", "5 7 99"], "The rack of “Player 3”: no tile counts 99", [2]),
        (["", "7", ""], "(the rack of “Me” and the rack of “Player 3”)", [0, 2]),
        (["", "r5 r5", "r5"], "(see the rack of “Player 2” and the rack of “Player 3”)", [1, 2]),
    ],
)
def test_a_score_error_says_whose_field_is_wrong(visit, racks, words, marked):
    player = visit().at("k1").tap("Menu", "Scores", "Players", "Add a player", "Back to the scores", "Score this round")
    for field, rack in zip(fields := player.sheet.locator("input").all(), racks, strict=True):
        field.fill(rack)
    told(player.tap("Score, and begin the next round"), words)
    assert [at for at, field in enumerate(fields) if field.get_attribute("aria-invalid")] == marked


@pytest.mark.parametrize("lost", [1, 4, 30])
def test_a_link_that_is_cut_off_is_called_so(visit, lost):
    player = visit().at("k1")
    player.page.goto(player.link_to("r1 r2", "b1-3")[:-lost])
    expect(player.notice).to_contain_text("cut off")
    assert player.rack == ["k1"]
