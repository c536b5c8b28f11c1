import json
from dataclasses import fields
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import rummisolve as rs

from ..serving import running_server

FORMATS = Path(__file__).parent.parent / "formats"
RACK, TABLE = "k4 b4 r9 o13", "r4-7 | kbo9"


@pytest.mark.slow
@pytest.mark.parametrize(("size", "scheme"), [("phone", "light"), ("laptop", "dark")])
def test_every_screen_passes_axe(visit, size, scheme):
    player = visit(size, color_scheme=scheme)
    screens = [
        [],
        ["Show an example"],
        ["Next step"],
        ["They laid"],
        ["Done", "Ask…", "The next-best moves"],
        ["Close", "Ask…", "Which draws help?"],
        ["Close", "Menu", "Rules"],
        ["Close", "Menu", "Scores"],
        ["Close", "Type"],
        ["Close", "red 13"],
        ["Move to a new set"],
    ]
    for taps in screens:
        player.tap(*taps)
        expect(player.wait().sheet).not_to_contain_text("Thinking")
        assert player.serious_violations() == [], taps


def test_a_whole_set_takes_three_taps(visit):
    player = visit().at("k1")
    player.taps = 0
    player.tap("Whole set")
    player.pick("r5")
    player.tap("red 5, red 6, red 7, red 8")
    assert player.taps == 3
    player.pick("b9")
    player.tap("black 9, blue 9, red 9")
    assert player.wait().table == ["r5 r6 r7 r8", "k9 b9 r9"]
    expect(player.page.locator('[data-pick="r5"]')).to_have_accessible_name("red 5, 1 left")


def test_laid_tiles_arrange_themselves_and_what_does_not_fit_is_marked(visit):
    player = visit().at("k1", TABLE)
    player.tap("They laid")
    player.pick("k4")
    expect(player.page.locator(".invalid")).to_contain_text("at least 3 tiles")
    player.pick("b4")
    assert player.wait().table == ["r5 r6 r7", "k9 b9 o9", "k4 b4 r4"]
    player.tap("Undo", "Undo")
    assert player.wait().table == ["r4 r5 r6 r7", "k9 b9 o9"]
    player.tap("Redo")
    assert player.wait().table[-1] == "k4"


def test_tiles_move_by_tapping_dragging_and_keyboard(visit):
    player = visit("laptop").at(RACK, TABLE)
    player.touch(player.tile("table", "r4"))
    player.tap("Move to a new set")
    player.wait().tile("rack", "k4").drag_to(player.tile("table", "r4"))
    player.wait().page.locator("#rack .tile").first.focus()
    for key in "ArrowRight", "Home", "Enter":
        player.page.keyboard.press(key)
    player.page.locator("#table button").first.focus()
    for key in "End", "ArrowLeft", "Enter":
        player.page.keyboard.press(key)
    assert (sorted(player.wait().table[2].split()), player.rack) == (["b4", "k4", "r4"], ["o13", "r9"])
    player.page.keyboard.press("Control+z")
    assert "b4" in player.wait().rack


def test_wishes_and_questions(visit):
    player = visit().at(RACK, TABLE)
    expect(player.words).to_contain_text("3 tiles, 17 points). It moves 1 table tile")
    player.tap("Ask…", "An easier move")
    expect(player.words).to_contain_text("1 tile, 9 points")
    player.tap("Lift the limit of 0 moved", "red 9, to play", "Hold")
    expect(player.words).to_contain_text("2 tiles, 8 points")
    player.tap("orange 13", "Must play")
    expect(player.words).to_contain_text("No legal move plays")
    player.tap("Clear hold and must", "orange 13", "Why not?")
    expect(player.sheet).to_contain_text("fits in no set")
    player.tap("Close", "Ask…", "The next-best moves")
    player.touch(player.sheet.locator(".option").nth(1))
    expect(player.words).to_contain_text("2 tiles, 8 points")
    player.tap("Ask…", "Lay now, or hold?")
    player.sheet.get_by_label("Tiles on the other racks").fill("20")
    player.tap("Ask the master")
    expect(player.sheet).to_contain_text("hold your tiles and draw", timeout=120_000)


def test_a_move_of_ones_own_with_the_hint_hidden(visit):
    player = visit().at(RACK, TABLE)
    player.tap("Ask…", "Hide hints")
    expect(player.words).to_contain_text("hidden")
    player.tap("Ask…", "Build my own move", "orange 13", "Move to set 2", "Check my move")
    expect(player.sheet).to_contain_text("not a valid set")
    player.tap("Close", "Undo", "red 9", "Move to set 2", "Check my move")
    expect(player.sheet).to_contain_text("The best move")
    player.tap("I played this")
    assert player.wait().rack == ["k4", "b4", "o13"]


def test_rules_and_colours_lose_no_tile(visit):
    player = visit().at(RACK, TABLE)
    player.tap("Menu", "Rules")
    player.sheet.get_by_label("Edition").select_option("xp")
    player.sheet.get_by_label("black").uncheck()
    player.sheet.get_by_label("green").check()
    assert player.sheet.locator("[name]").count() == len(fields(rs.Rules)) - len(["colors", "palette"])
    player.tap("Use these rules")
    expect(player.page.locator("#rack")).to_contain_text("the game has no")
    player.tap("Rack")
    expect(player.page.locator('[data-pick="g1"]')).to_have_accessible_name("green 1, 3 left")
    assert "k4" in player.rack


def test_typing_links_and_files(visit, tmp_path):
    player = visit("laptop").at("k1")
    player.tap("Type")
    player.page.get_by_label("Tiles", exact=True).fill("<b>x</b> 7")
    player.tap("Add to my rack")
    expect(player.sheet.get_by_role("alert")).to_contain_text("'<b>x<' is not a tile")
    player.page.get_by_label("Tiles", exact=True).fill("rood 3-4-5 | kbo7")
    player.tap("Add to the table")
    expect(player.page.locator("#table .set")).to_have_count(2)

    player.tap("Menu", "Link")
    friend = visit(address=player.sheet.get_by_role("textbox").input_value())
    expect(friend.page.locator("#table .set")).to_have_count(2)
    player.tap("Close", "Menu")
    with player.page.expect_download() as download:
        player.tap("Export a file")
    assert rs.Position(Path(download.value.path()).read_text()) == rs.Position("k1", "r3-5 | kbo7", False)

    (tmp_path / "position.txt").write_text("rack: r6\ntable: r3-5", encoding="utf-16")
    player.tap("Menu")
    with player.page.expect_file_chooser() as chooser:
        player.tap("Import a file")
    chooser.value.set_files(tmp_path / "position.txt")
    expect(player.words).to_contain_text("go out")


def test_an_old_answer_never_overwrites_a_newer_one(visit):
    player, held = visit().at("k1", TABLE), []
    player.page.route("**/api/hint", lambda route: route.continue_() if held else held.append(route))
    with player.page.expect_request("**/api/hint"):
        player.tap("I drew")
        player.pick("r8")
    player.tap("I drew")
    player.pick("r3")
    expect(player.words).to_contain_text("2 tiles")
    with player.page.expect_event("requestfinished"):
        held[0].continue_()
    player.tap("Next step", "Previous step")
    expect(player.words).to_contain_text("2 tiles")


def test_the_game_outlasts_the_tab_and_the_server(visit):
    with running_server() as server:
        player = visit(address=server.link).at("k1", TABLE)
    player.tap("They laid")
    player.pick("r8")
    expect(player.notice).to_contain_text("server is away")
    with running_server(port=urlsplit(server.link).port):
        expect(player.notice).to_be_empty()
        assert player.wait().table[0] == "r4 r5 r6 r7 r8"
        player.page.close()
        player.page = player.context.new_page()
        player.page.goto(server.link)
        player.sheet = player.page.locator("#sheet")
        player.tap("Undo")
        assert player.wait().table[0] == "r4 r5 r6 r7"


def test_the_link_with_a_key_opens_the_page_and_survives_a_reload(visit):
    with running_server("127.0.0.1") as server:
        player = visit(address=server.link)
        player.tap("Show an example")
        player.page.reload()
        expect(player.words).to_contain_text("Play")
        assert "key" not in player.page.url


def test_a_stored_game_opens_and_a_newer_one_is_set_aside(visit):
    player, stored = visit(), (FORMATS / "page-v1.json").read_text()
    newer = json.dumps(json.loads(stored) | {"version": 2})
    for text, rack in (stored, ["k4", "b4", "o13", "r9"]), (newer, []):
        player.page.evaluate("text => localStorage.setItem('rummisolve', text)", text)
        player.page.reload()
        assert player.wait().rack == rack
    expect(player.notice).to_contain_text("newer")
    assert player.page.evaluate("localStorage.getItem('rummisolve-unread')") == newer
