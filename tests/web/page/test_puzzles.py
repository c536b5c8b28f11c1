"""Puzzles at the page."""

import json
from datetime import datetime

import pytest
from playwright.sync_api import expect

import rummisolve as rs
from tests.helpers.cases import FORMATS
from tests.helpers.learner import carry_out, fill_in, go_to, move_tile, position_of, practise, set_puzzle, stored
from tests.helpers.player import IS_IN_SIGHT, TANGLED
from tests.helpers.strategies import names


def solution_of(position):
    return rs.solve(position, goals="tiles,unmoved")


def test_a_puzzle_is_solved_by_taps_and_the_live_game_is_left_alone(player):
    live, replies = player.at(*TANGLED).stored, []
    player.page.on("response", lambda reply: "/api/" in reply.url and replies.append(reply.url.rpartition("/")[2]))
    set_puzzle(go_to(player, "Menu", "Practice", "Puzzles"), "medium", 1)
    best = solution_of(position := position_of(player))
    assert position == rs.puzzle("medium", seed=1)
    expect(player.words).to_contain_text("That takes 3 moved table tiles at least")

    move_tile(player, "rack", "r7", 6).tap("Check").wait()
    expect(player.words).to_contain_text("is not a valid set")
    move_tile(player, 4, "r8", 6).reload().tap("Check").wait()
    expect(player.words).to_contain_text("The table is legal, but you still hold")
    assert position_of(player.tap("Take back").wait()) == position

    carry_out(player, best).tap("Check").wait()
    expect(player.reload().words).to_contain_text("Solved! You moved 3 table tiles. No answer moves fewer.")
    assert (player.rack, {"hint", "solve"} & set(replies[replies.index("puzzle") :])) == ([], set())
    assert position_of(player.tap("Next puzzle").wait()) != position
    assert go_to(player, "Menu", "Back to my real game").wait().stored == live
    expect(player.words).to_contain_text("go out")


def test_help_comes_by_degrees(visit):
    player = set_puzzle(practise(visit(), "puzzle"), "hard", 2)
    best = solution_of(position_of(player))
    assert player.texts(".source, .played, #all-steps li") == []
    player.tap("Help").wait()
    marked = player.page.locator("#table .source").evaluate_all("sets => sets.map(set => Number(set.dataset.set))")
    assert (marked, player.texts("#all-steps li")) == (
        sorted({at for step in best.steps for at in step.from_table}),
        [],
    )

    player.double_tap(player.button("First step"))
    player.page.keyboard.press("ArrowRight")
    expect(player.page.locator("#step")).to_contain_text(f"Step 1 of {len(best.steps)}")
    player.tap("Lay it").reload()
    assert len(player.texts("#all-steps li")) == 1
    assert names(best.steps[0].result) in [names(tiles.split()) for tiles in player.table]

    player.tap("Next step", "All steps")
    assert player.page.locator("#table .result").evaluate(IS_IN_SIGHT)
    assert len(player.texts("#all-steps li")) == len(best.steps) > 2
    while player.can_tap("Next step"):
        player.tap("Next step")
    player.tap("Lay it").wait().tap("Check").wait()
    expect(player.words).to_contain_text(f"Solved! You moved {best.moved} table tiles")


def test_the_date_is_the_seed_and_the_next_day_offers_a_new_puzzle(visit):
    player = visit(timezone_id="Pacific/Auckland")
    player.page.clock.set_fixed_time(datetime.fromisoformat("2027-03-04T20:00Z"))
    assert position_of(practise(player, "puzzle")) == rs.puzzle(seed=20270305)
    player.page.clock.set_fixed_time(datetime.fromisoformat("2027-03-05T20:00Z"))
    assert position_of(player.reload()) == rs.puzzle(seed=20270305)
    assert position_of(player.tap("Open it").wait()) == rs.puzzle(seed=20270306)
    assert position_of(player.tap("Undo").wait()) == rs.puzzle(seed=20270305)


def test_a_seed_that_is_no_number_is_refused_and_stays_text(visit):
    player = fill_in(practise(visit(), "puzzle").tap("Choose…"), "Set the puzzle", Date="<b>r7</b>")
    expect(player.sheet.locator(".fault")).to_contain_text("“<b>r7</b>” is no number")


@pytest.mark.parametrize(("kind", "words"), [("puzzle", "Lay your whole rack"), ("round", "Your turn")])
def test_stored_practice_opens_and_a_damaged_one_is_set_aside(visit, kind, words):
    text = (FORMATS / f"page-{kind}-v1.json").read_text()
    player, saved = practise(visit(), kind), json.loads(text)
    store = f"text => localStorage.setItem('rummisolve-{kind}', text)"
    player.page.evaluate(store, text)
    expect(player.reload().words).to_contain_text(words)
    assert player.rack == [tile for tile in saved["game"]["draft"]["rack"] if tile]
    assert player.tap("Undo", "Redo").wait().rack and stored(player, kind) == saved

    saved["game"][kind] = {"id": 7}
    player.page.evaluate(store, json.dumps(saved))
    expect(player.reload().notice).to_contain_text(f"rummisolve-{kind}-unread")
    assert stored(player, f"{kind}-unread") == saved


def test_a_puzzle_is_sent_as_a_link_and_its_title_can_be_typed_back(visit):
    player = set_puzzle(
        practise(visit().at("k1", rules={"wrap": "high"}), "puzzle"), "easy", "2027-01-02", Rules="my own"
    )
    title, position = player.texts(".about")[0], position_of(player)
    assert (title, player.unreadable()) == ("Easy puzzle of 2027-01-02 (wrap high)", [])
    link = player.tap("Send").sheet.get_by_role("textbox").input_value()

    friend = visit(address=link).wait()
    assert (friend.texts(".about"), friend.rack, friend.table) == ([title], player.rack, player.table)
    move_tile(friend, "rack", friend.rack[0], 1).page.goto(link)
    assert len(friend.wait().rack) == len(player.rack) - 1
    friend.page.goto(link[:-9])
    expect(friend.notice).to_contain_text("cut off")
    for typed in title, "2027\u201101\u201102":
        assert position_of(set_puzzle(friend.tap("Another").wait(), "easy", typed)) == position
