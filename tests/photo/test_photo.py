"""Drawn pictures, read with the weights that ship."""

import json
import pickle
from importlib.resources import files
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageFilter, ImageOps

import rummisolve as rs
from benchmarks.conditions import CONDITIONS
from benchmarks.photos import outcomes
from rummisolve import photo
from rummisolve.photo import headers
from tests.helpers.drawing import MIDGAME, NO_TILES, RACK, TABLE, cut_off, drawn, plain_edition, png_that_claims, saved
from training import scenes
from training.backgrounds import background

SETS = ["j r7 r8 r9", "k6 b6 o6", "b10 b11 b12 j", "o1 o2 o3 o4 o5"]


def rows(source, *rules, **options):
    return str(photo.read(source, *rules, **options)).split(" | ")


def test_a_path_bytes_and_an_image_give_the_same_reading():
    reading = photo.read(TABLE)
    assert reading.rows == tuple(map(tuple, MIDGAME.table))
    assert reading == photo.read(str(TABLE)) == photo.read(TABLE.read_bytes()) == photo.read(Image.open(TABLE))
    assert reading == pickle.loads(pickle.dumps(reading)) and hash(reading)
    assert [seen.tile for seen in reading.tiles] == [tile for row in reading.rows for tile in row]
    assert json.loads(json.dumps(data := reading.to_dict())) == data
    assert (data["rows"][1], data["doubts"], data["size"]) == (["o4", "o5", "o6"], [], [1000, 750])


def test_a_rack_is_read_in_its_order():
    assert [seen.tile for seen in photo.read(RACK, rack=True).tiles] == list(MIDGAME.rack)


@pytest.mark.slow
def test_outlines_lie_on_their_tiles_in_the_pixels_of_a_large_picture():
    table = scenes.table(14, [row.split() for row in SETS], (3200, 2400))
    reading = photo.read(saved(table.picture))
    assert reading.size == (3200, 2400) and len(reading.tiles) == len(table.frames)
    for seen, (centre, right, up) in zip(reading.tiles, table.frames, strict=True):
        top_left, _, bottom_right, _ = seen.outline
        assert np.allclose([top_left, bottom_right], [centre - right + up, centre + right - up], atol=45)


@pytest.mark.slow
@pytest.mark.parametrize("turn", [0, 35, 90, 140, 180, 270])
def test_rows_keep_their_order_at_any_angle(turn):
    assert sorted(rows(drawn(*SETS, turn=turn, tilt=35))) == sorted(SETS)


def test_sets_that_touch_are_told_apart():
    assert rows(drawn("r1 r2 r3 k7 b7 o7 b4 b5 b6", "k1 k2 k3 k4 k5 k6 . r5 r6 r7", "o1 o2 o3 . o4 o5 o6")) == [
        *("r1 r2 r3", "k7 b7 o7", "b4 b5 b6", "k1 k2 k3 k4 k5 k6", "r5 r6 r7", "o1 o2 o3", "o4 o5 o6")
    ]


def test_a_tile_upside_down_keeps_its_number_and_its_place():
    assert rows(drawn("r5 r6^ r7 r8 r9^", "k9^ b9 o9")) == ["r5 r6 r7 r8 r9", "k9 b9 o9"]


def test_a_row_that_is_no_set_is_reported_as_it_lies():
    lines = ["r3 r4 r8", "k7 b7", "o12", "b1 b2 b3 k13"]
    assert rows(drawn(*lines)) == lines


def test_tiles_that_lie_face_down_are_passed_over():
    assert rows(drawn("# # . # . #", "r3 r4 r5", "# . # #")) == ["r3 r4 r5"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "looks",
    [
        {"body": (255, 255, 255), "inks": plain_edition().inks | {"b": (10, 140, 165), "o": (245, 195, 20)}},
        {"sign_height": 0.58, "sign_y": 0.46, "sign_width": 0.85, "six_mark": "line"},
        {"has_bowl": True, "mark": "logo", "has_plain_one": True},
    ],
    ids=["white, with teal and yellow", "numbers that fill the tile", "a hollow and a logo"],
)
def test_other_editions_are_read(looks):
    assert rows(drawn(*SETS, looks=looks)) == SETS


def test_the_colours_are_those_of_the_palette():
    picture = drawn("g4 g5 g6", "g9 b9 r9")
    assert rows(picture, rs.Rules(palette="bgor")) == ["g4 g5 g6", "g9 b9 r9"]
    doubts = photo.read(picture).doubts
    assert [doubt.index for doubt in doubts if "looks green" in doubt.message] == [0, 1, 2, 3]


@pytest.mark.slow
@pytest.mark.parametrize("condition", CONDITIONS)
def test_a_whole_box_is_read_under_poor_conditions(condition):
    runs = [
        [f"{color}{number}" for number in numbers] for color in "kbor" * 2 for numbers in (range(1, 7), range(7, 14))
    ]
    found = [outcome for outcome, _ in outcomes(CONDITIONS[condition](scenes.table(14, runs)))]
    assert [outcome for outcome in found if outcome != "doubt"] == ["right"] * 104


def test_a_tile_that_the_frame_cuts_off_is_a_doubt():
    reading = photo.read(cut_off("r3 r4 r5 r6 r7", "k7 b7 o7"))
    assert str(reading) == "r3 r4 r5 r6 r7 | k7 b7 o7"
    assert [(doubt.index, doubt.code) for doubt in reading.doubts] == [(4, "cut_off")]


@pytest.mark.slow
@pytest.mark.parametrize("turn", [0, 90, 180])
@pytest.mark.parametrize("shown", [0.05, 0.2, 0.35, 0.5, 0.65])
def test_a_row_that_goes_on_beyond_the_picture_is_whole_or_in_doubt(shown, turn):
    picture = drawn("r3 r4 r5 r6 r7", "k7 b7 o7")
    right = round(picture.width * (0.85 - 0.7 * (1 - shown) / 5))
    reading = photo.read(picture.crop((0, 0, right, picture.height)).rotate(turn, expand=True))
    assert {str(doubt.tile) for doubt in reading.doubts if "edge" in doubt.message} in ({"r6"}, {"r7"})


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_a_row_whose_numbers_are_all_beyond_the_edge_is_a_doubt(turn):
    picture = drawn("r3 r4 r5 r6", "k7 b7 o7")
    foot = round(photo.read(picture).tiles[0].outline[3][1])
    reading = photo.read(picture.crop((0, foot - 50, *picture.size)).rotate(turn, expand=True))
    assert (str(reading), [doubt.code for doubt in reading.doubts]) == ("k7 b7 o7", ["cut_off"])


def test_a_cover_in_the_colour_of_the_table_is_a_doubt_if_the_foot_of_the_tile_shows():
    picture = drawn("r3 r4 r5 r6 r7", "k7 b7 o7")
    (left, _), _, (right, foot), _ = photo.read(picture).tiles[4].outline
    picture.paste(NO_TILES.getpixel((0, 0)), (round(left), 0, round(right) + 20, round(foot) - 25))
    assert [(doubt.index, doubt.code) for doubt in photo.read(picture).doubts] == [(3, "covered")]


def test_bold_fives_are_read_right_though_they_may_be_sixes():
    reading = photo.read(saved(scenes.table(14, [[*map(str, meld)] for meld in MIDGAME.table], (1000, 750)).picture))
    assert reading.rows == tuple(map(tuple, MIDGAME.table))
    assert {doubt.tile.number for doubt in reading.doubts} <= {5}


def test_a_row_may_be_much_larger_than_the_others():
    picture = drawn("r1 r2 r3 r4 r5 r6 r7", "k1 k2 k3 k4 k5 k6 k7", "b1 b2 b3 b4 b5 b6 b7", size=(1000, 1300))
    picture.paste(drawn("o7 o8 o9", size=(800, 320)), (100, 0))
    assert rows(picture)[0] == "o7 o8 o9"


def test_two_warm_inks_are_not_taken_for_one_without_a_doubt():
    inks = plain_edition().inks | {"r": (235, 105, 25), "o": (245, 190, 20)}
    reading = photo.read(drawn("r1 r7 r9 o5 o10", looks={"inks": inks}), rack=True)
    for index, (seen, right) in enumerate(
        zip(reading.tiles, map(rs.Tile, ["r1", "r7", "r9", "o5", "o10"]), strict=True)
    ):
        assert seen.tile is right or any(doubt.index == index and right in doubt.others for doubt in reading.doubts)


def test_a_clear_copy_too_many_stays_and_is_a_doubt():
    reading = photo.read(drawn("r3 r4 r5", "r5 r6 r7", "k5 b5 r5"))
    assert str(reading) == "r3 r4 r5 | r5 r6 r7 | k5 b5 r5"
    assert [(doubt.index, doubt.code) for doubt in reading.doubts] == [(at, "too_many") for at in (2, 3, 8)]


def test_the_sets_settle_an_ink_between_two_colours():
    looks = {"inks": plain_edition().inks | {"g": (228, 84, 28)}}
    for line, meant in ("r3 g4 r5", "r3 r4 r5"), ("o3 g4 o5", "o3 o4 o5"):
        reading = photo.read(drawn(line, "k7 b7 o7 r7", looks=looks))
        assert (str(reading), [doubt.index for doubt in reading.doubts]) == (f"{meant} | k7 b7 o7 r7", [1])


@pytest.mark.parametrize("seed", range(6))
def test_a_background_has_no_tiles(seed):
    with pytest.raises(rs.RummiError, match="no tiles are in view"):
        photo.read(background(Random(seed), (800, 600)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "mode"),
    [("PNG", "RGBA"), ("PNG", "P"), ("WEBP", "RGB"), ("HEIF", "RGB"), ("JPEG", "CMYK"), ("TIFF", "RGB")],
)
def test_other_formats_are_read(kind, mode):
    picture = drawn(*SETS, size=(600, 450))
    picture = picture.quantize() if mode == "P" else picture.convert(mode)
    if mode == "RGBA":  # what is transparent is not seen, whatever colours it holds
        alpha = Image.new("L", picture.size, 255)
        alpha.paste(0, (0, 0, 600, 145))
        picture.putalpha(alpha)
    assert rows(saved(picture, kind)) == SETS[mode == "RGBA" :]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["JPEG", "HEIF", "AVIF"])
@pytest.mark.parametrize("orientation", [2, 6, 7])
def test_exif_says_which_way_is_up(orientation, kind):
    stored = {2: Image.Transpose.FLIP_LEFT_RIGHT, 6: Image.Transpose.ROTATE_90, 7: Image.Transpose.TRANSVERSE}
    exif = Image.Exif()
    exif[0x0112] = orientation
    reading = photo.read(saved(drawn(*SETS, size=(600, 450)).transpose(stored[orientation]), kind, exif=exif.tobytes()))
    assert (str(reading), reading.size) == (" | ".join(SETS), (600, 450))


BAD = {
    "is empty": lambda: b"",
    "cannot be opened as a picture": lambda: b"rack: r1 r2 r3",
    "cut off or damaged": lambda: TABLE.read_bytes()[:20000],
    "cut off": lambda: saved(drawn("r1 r2 r3", size=(300, 200)), "HEIF")[:-600],
    "cut off or": lambda: saved(Image.open(TABLE), "PNG")[:90000],
    "greyscale": lambda: saved(ImageOps.grayscale(Image.open(TABLE))),
    "in greyscale": lambda: saved(ImageOps.grayscale(Image.open(TABLE)).convert("RGB")),
    "80 megapixels": lambda: png_that_claims(10000, 8001),
    "the limit is 80 megapixels": lambda: png_that_claims(100000, 100000),
    "80 MB": lambda: TABLE.read_bytes().ljust(headers.MOST_BYTES + 1),
    "no tiles": lambda: Image.new("RGB", (1, 1), "red"),
    "no tiles are": lambda: Image.new("RGB", (9000, 2), "red"),
    "a path, bytes or a PIL image": lambda: None,
}


@pytest.mark.parametrize("cause", BAD)
def test_bad_input_is_refused_by_name(cause):
    with pytest.raises(rs.RummiError, match=cause):
        photo.read(BAD[cause]())


@pytest.mark.parametrize(("rules", "cause"), [({"numbers": 14}, "up to the number 13"), ({"palette": "kbow"}, "white")])
def test_rules_with_tiles_that_it_cannot_read_are_refused(rules, cause):
    with pytest.raises(rs.RulesError, match=cause):
        photo.read(TABLE, rs.Rules(**rules))


def test_reading_keeps_the_time_limit():
    with pytest.raises(rs.SolverError, match="not read within the time limit"):
        photo.read(TABLE, time_limit=1e-6)


def test_the_weights_are_small_and_carry_their_credit():
    shipped = {path.name: path.read_bytes() for path in files("rummisolve.photo").joinpath("weights").iterdir()}
    assert sum(map(len, shipped.values())) <= 3_000_000
    assert b"CC BY 4.0" in shipped["CREDIT.txt"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 9))
def test_a_stepped_rack_is_read_alone_and_beside_a_table(seed):
    held, sets = (
        ["r6", "r9", "o6", "o9", "o12", "k1", "k10", "b3", "b13", "j", "r11", "b8"],
        [row.split() for row in SETS],
    )
    assert sorted(map(str, photo.read(scenes.rack(seed, held).picture, rack=True).rack)) == sorted(held)
    both = photo.read(scenes.rack(seed, held, (1600, 1200), sets).picture)
    assert sorted(map(str, both.rack)) == sorted(held)
    assert sorted(sorted(map(str, row)) for row in both.table) == sorted(map(sorted, sets))


def test_a_rack_that_holds_only_sets_is_told_by_what_it_stands_on():
    picture = scenes.rack(4, ["k1", "k2", "k3", "b9", "o9", "r9"], (1000, 1000), [["r3", "r4", "r5"]]).picture
    assert [[*map(str, row)] for row in photo.read(picture).table] == [["r3", "r4", "r5"]]
    assert [str(doubt.tile) for doubt in photo.read(picture, rack=True).doubts if doubt.code == "apart"] == ["r3"]


def test_a_row_settles_which_way_is_up():
    centred = {"sign_height": 0.55, "sign_y": 0.5, "sign_width": 0.85}
    for turn in 0, 180:
        assert rows(drawn("r4 r7 k6 b9 o6 r9", looks=centred, turn=turn), rack=True) == ["r4 r7 k6 b9 o6 r9"]


def test_a_burnt_orange_is_told_from_the_red_beside_it():
    inks = plain_edition().inks | {"r": (150, 15, 35), "o": (175, 62, 25)}
    reading = photo.read(drawn("r1 o7 r9 o5 o10 r12", looks={"inks": inks}), rack=True)
    assert (str(reading), reading.doubts) == ("r1 o7 r9 o5 o10 r12", ())


@pytest.mark.parametrize("color", [(224, 172, 140), (250, 250, 250), (20, 20, 20)], ids=["hand", "paper", "phone"])
@pytest.mark.parametrize("box", [(0.712, 0, 1, 0.5), (0.7, 0.2, 0.9, 0.38)], ids=["all of it", "its number"])
def test_a_covered_tile_at_the_end_of_a_row_is_a_doubt(color, box):
    picture = drawn("r3 r4 r5 r6 r7", "k7 b7 o7")
    picture.paste(color, tuple(round(share * side) for share, side in zip(box, picture.size * 2, strict=True)))
    reading = photo.read(picture)
    assert str(reading) == "r3 r4 r5 r6 | k7 b7 o7"
    assert [(doubt.index, doubt.code) for doubt in reading.doubts] == [(3, "covered")]


@pytest.mark.parametrize(
    "blur", [ImageFilter.GaussianBlur(9), ImageFilter.GaussianBlur(20), ImageFilter.BoxBlur((18, 0))]
)
def test_a_blurred_photo_gets_one_piece_of_advice(blur):
    with pytest.raises(rs.RummiError, match="blurred: hold the camera still"):
        photo.read(Image.open(TABLE).filter(blur))


def test_a_set_on_a_coaster_stays_on_the_table_and_is_a_doubt():
    cloth = NO_TILES.copy()
    cloth.paste((40, 90, 160), (280, 40, 520, 190))
    reading = photo.read(drawn("k1 k2 k3", ".", ".", "r3 r4 r5", "o3 o4 o5", "b3 b4 b5", cloth=cloth))
    assert (len(reading.table), reading.rack) == (4, ())
    assert [str(doubt.tile) for doubt in reading.doubts if doubt.code == "apart"] == ["k1"]
