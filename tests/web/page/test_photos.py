"""From a picture to a hint."""

import pytest
from PIL import Image, ImageFilter
from playwright.sync_api import expect

from tests.helpers.drawing import BOTH, NO_TILES, RACK, TABLE, cut_off, drawn, saved
from tests.helpers.player import boxes

OF_TABLE, OF_RACK = "Photo of the table", "Photo of your rack"


def photograph(player, label, picture):
    data = picture if isinstance(picture, bytes) else saved(picture)
    with player.page.expect_file_chooser() as chooser:
        player.tap(label)
    chooser.value.set_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": data})
    expect(player.sheet.locator(".seen-rows, .fault").first).to_be_visible()
    return player


def test_two_photos_give_a_hint(player):
    photograph(player.tap("Enter my rack"), OF_RACK, RACK.read_bytes()).tap("Use this rack")
    photograph(player, OF_TABLE, TABLE.read_bytes())
    assert player.table == []
    player.tap("Use this table", "I have opened")
    expect(player.wait().words).to_contain_text("Play the 6 marked tiles")
    assert (player.table[0], len(player.table), len(player.rack)) == ("b9 j b11 b12", 6, 8)
    assert (player.tap("Undo", "Undo").table, len(player.rack)) == ([], 8)


def test_a_large_picture_is_made_smaller_before_it_is_sent(visit):
    player = visit().at("r1")
    player.page.evaluate("() => { const send = fetch; fetch = (to, how) => (window.sent ??= how.body, send(to, how)) }")
    photograph(player, OF_TABLE, Image.open(TABLE).resize((4000, 3000)))
    assert player.page.evaluate("createImageBitmap(sent).then(({ width }) => width)") == 2000
    expect(player.sheet).to_contain_text("20 tiles in 6 rows")


def test_a_doubt_comes_first_and_is_mended_with_a_tap(player):
    photograph(player.at("r2"), OF_TABLE, cut_off("r3 r4 r5 r6 r7", "k7 b7 o7"))
    expect(player.sheet.locator(".doubt")).to_contain_text("cut off")
    player.button("No tile").scroll_into_view_if_needed()
    before = boxes(player, ".doubt button, .footer button")
    player.double_tap(player.button("No tile"))
    assert boxes(player, ".doubt button, .footer button") == before
    assert player.serious_violations() == []
    assert player.tap("Use this table").wait().table == ["r3 r4 r5 r6", "k7 b7 o7"]
    expect(player.notice).not_to_contain_text("doubt")


def test_a_doubt_that_is_left_is_said(visit):
    player = photograph(visit().at("r2"), OF_TABLE, cut_off("r3 r4 r5 r6 r7", "k7 b7 o7")).tap("Use this table")
    expect(player.notice).to_contain_text("1 doubt unchecked")


def test_any_tile_and_row_can_be_mended_before_anything_changes(visit):
    player = photograph(visit().at("r2"), OF_TABLE, drawn("r3 r4 r8", "k7 b7", "o1 b12 k3", "b1 b2 . . b3 b4"))
    expect(player.sheet.locator(".invalid")).to_have_count(5)
    player.tap("red 8").pick("r5").tap("Add to row 2").pick("o7").tap("Leave out row 3")
    expect(player.sheet.locator(".invalid")).to_have_count(2)
    player.tap("Make sets of the marked rows")
    expect(player.sheet.locator(".invalid")).to_have_count(0)
    assert player.tap("Close").table == []
    with player.page.expect_file_chooser():
        player.tap(OF_TABLE)
    player.tap("Back to the last photo", "Use this table")
    assert player.wait().table == ["r3 r4 r5", "k7 b7 o7", "b1 b2 b3 b4"]


def test_a_new_photo_shows_what_differs_and_sets_keep_their_numbers(visit):
    player = photograph(visit().at("k1", "kbo7 | r3-5 | b1-3"), OF_TABLE, drawn("r3 r4 r5 r6", "k7 b7 o7"))
    names = player.sheet.locator(".differences .name").evaluate_all("all => all.map(name => name.ariaLabel)")
    assert names == ["blue 1", "blue 2", "blue 3", "red 6"]
    expect(player.sheet.locator(".changed")).to_have_count(1)
    assert player.tap("Use this table").wait().table == ["k7 b7 o7", "r3 r4 r5 r6"]
    expect(player.notice).to_contain_text("removed")


def test_a_photo_can_be_the_players_own_move(visit):
    player = photograph(visit().at("k1 r6", "r3-5"), OF_TABLE, drawn("r3 r4 r5 r6")).tap("Use it as my move")
    expect(player.sheet).to_be_hidden()
    assert (player.wait().table, player.rack, player.can_tap("My turn")) == (["r3 r4 r5 r6"], ["k1"], True)


def test_a_photo_of_an_illegal_move_is_refused(visit):
    player = visit().at("k8 k9 k10", "r3-5").tap("I have opened")
    photograph(player, OF_TABLE, drawn("r3 r4 r5", "k8 k9 k10")).tap("Use it as my move")
    expect(player.sheet.locator(".fault")).to_contain_text("27")
    assert (player.table, player.rack) == (["r3 r4 r5"], ["k8", "k9", "k10"])


def test_a_picture_that_the_browser_cannot_open_is_read_by_the_server(visit):
    player = photograph(visit().at("r2"), OF_TABLE, saved(drawn("r3 r4 r5", size=(600, 450)), "HEIF"))
    assert player.tap("Use this table").wait().table == ["r3 r4 r5"]


@pytest.mark.parametrize(
    ("cause", "data"),
    [
        ("No tiles", saved(NO_TILES)),
        ("cannot be opened as a picture", b"hello"),
        ("cut off", TABLE.read_bytes()[:30000]),
        ("blurred", saved(Image.open(TABLE).filter(ImageFilter.GaussianBlur(9)))),
    ],
    ids=["no tiles", "text", "half a file", "blurred"],
)
def test_a_bad_picture_is_named_and_changes_nothing(visit, cause, data):
    player = photograph(visit().at("r2", "r3-5"), OF_TABLE, data)
    expect(player.sheet.locator(".fault")).to_contain_text(cause)
    assert player.tap("Close").table == ["r3 r4 r5"]


def test_without_the_extra_the_button_says_how_to_install_it(visit, monkeypatch):
    monkeypatch.setattr("rummisolve.web.routes.find_spec", lambda name: None)
    player = visit().at("r2").tap(OF_TABLE)
    expect(player.sheet).to_contain_text('pip install "rummisolve[photo]"')


def test_one_photo_gives_the_table_and_the_rack(player):
    photograph(player.tap("Close"), OF_TABLE, BOTH.read_bytes())
    assert player.serious_violations() == []
    player.tap("Use table and rack", "Yes, I have")
    expect(player.wait().words).to_contain_text("Play the 6 marked tiles")
    assert (len(player.table), len(player.rack)) == (6, 8)


def test_a_rack_in_view_replaces_the_pages_only_if_asked(visit):
    player = photograph(visit().at("r2"), OF_TABLE, BOTH.read_bytes()).tap("Use this table").wait()
    assert (len(player.table), player.rack) == (6, ["r2"])
    photograph(player, OF_TABLE, drawn("r3 r4 r5", "k1 b9")).tap("Row 2 is on my rack")
    player.touch(player.sheet.locator(".rack-offer"))
    assert (player.tap("Use table and rack").wait().rack, player.table[0]) == (["k1", "b9"], "r3 r4 r5")


def test_a_photo_is_turned_where_bitmaps_are_not_and_corrections_need_no_canvas(visit):
    player, exif = visit().at("r2"), Image.Exif()
    exif[0x0112] = 2  # mirrored, which cannot be read unless it is undone
    sideways = saved(drawn("r3 r4 r5").transpose(Image.Transpose.FLIP_LEFT_RIGHT), exif=exif.tobytes())
    player.page.evaluate("""() => {
      const [draw, create] = [CanvasRenderingContext2D.prototype.drawImage, document.createElement];
      CanvasRenderingContext2D.prototype.drawImage = function (source, ...where) {
        if (source instanceof ImageBitmap) this.setTransform(-1, 0, 0, 1, this.canvas.width, 0);
        draw.call(this, source, ...where);
      };
      window.canvases = [];
      document.createElement = (tag, it = create.call(document, tag)) => (tag == "canvas" && canvases.push(it), it);
    }""")
    photograph(player, OF_TABLE, sideways).touch(player.sheet.locator("polygon").last)
    player.pick("r6").tap("red 6").pick("r5")
    assert player.page.evaluate("canvases.map(({ width }) => width)") == [0]
    assert player.tap("Use this table").wait().table == ["r3 r4 r5"]
