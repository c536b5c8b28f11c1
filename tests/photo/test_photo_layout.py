"""Rows and doubts from made-up faces, so that the networks' certainty can be chosen."""

import numpy as np
import pytest

import rummisolve as rs
from rummisolve.core.deadline import NEVER
from rummisolve.photo.classes import INKS, SIGNS
from rummisolve.photo.doubts import doubts_in
from rummisolve.photo.faces import Face
from rummisolve.photo.finding import Spot
from rummisolve.photo.frames import turned
from rummisolve.photo.ground import Ground
from rummisolve.photo.layout import layout_of
from rummisolve.photo.presence import real_ones, second_looks
from tests.helpers.drawing import NO_TILES


def row(words, y, x=100, sure=0.999, evidence=9, edge=0.5):
    """Tiles that touch, each 40 pixels wide. A tile that is not what it seems is a joker or any number."""
    faces = []
    for place, tile in enumerate(map(rs.Tile, words.split())):
        signs = np.zeros((2, SIGNS))
        signs[0] = (1 - sure) / (SIGNS - 1)
        signs[0, tile.number] = sure
        frame = np.array([(x + 40 * place, y), (20, 0), (0, -28)], dtype=float)
        ink = np.eye(len(INKS))[INKS.index(tile.color)]
        faces.append(Face(frame, evidence, signs, ink, np.full(3, 240.0), 0, edge))
    return faces


def read(faces, rack=False, faint=(), cloth=NO_TILES):
    ground = Ground(cloth, faces, [*faces, *faint])
    layout = layout_of(faces, ground, rs.Rules(), rack, NEVER, ())
    rows = [" ".join(str(chosen.tile) for chosen in found.tiles) for found in layout.rows]
    return rows, [(str(doubt.tile), doubt.code) for doubt in doubts_in(layout, ground, rs.Rules(), rack, ())]


def test_only_a_table_is_corrected_into_sets():
    unsure = row("k8 k9", 100) + row("o8", 100, x=180, sure=0.8)
    assert read(unsure + row("r1 r2 r3", 300))[0][0] == "k8 k9 j"
    scattered = [face for at in range(1, 13) for face in row(f"b{at}", 80 + 80 * (at // 2), x=400 + 200 * (at % 2))]
    assert "k8 k9 o8" in read(unsure + scattered)[0]


def test_a_row_of_which_the_edge_leaves_only_guesses_is_left_out_with_a_doubt():
    rack = row("r4 r7 k6", 200)
    assert read(row("k1 k2", 10, sure=0.4) + rack, rack=True) == (["r4 r7 k6"], [("r4", "cut_off")])
    assert read(row("k1 k2", 10) + rack, rack=True)[0] == ["k1 k2", "r4 r7 k6"]


def test_a_faint_tile_at_the_end_of_a_set_is_a_doubt():
    assert read(row("b9 b10 b11", 200), faint=row("b12", 200, x=220, evidence=1))[1] == [("b11", "covered")]
    assert read(row("b9 b10 b11", 200), faint=row("b12", 400, evidence=1))[1] == []


def test_a_rejected_spot_is_read_again_only_next_to_a_clear_tile():
    faces = row("b9 b10 b11", 200) + row("b12", 205, x=225, evidence=-4) + row("b12", 400, evidence=-4)
    spots = [Spot(face.frame, 0.3) for face in faces]
    assert [spot.frame.tolist() for spot in second_looks(spots, faces[:3])] == [[[222, 200], [20, 0], [0, -28]]]
    assert second_looks(spots, row("b9 b10 b11", 200, evidence=1)) == []


@pytest.mark.parametrize(("edge", "count"), [(0.5, 4), (0.02, 3)])
def test_a_faint_number_needs_an_outline_to_be_a_tile(edge, count):
    assert len(real_ones(row("b9 b10 b11", 200) + row("k5", 400, evidence=3, edge=edge))) == count


def test_a_faint_tile_that_alone_is_in_no_set_is_left_out_with_a_doubt():
    table, faint = row("b9 b10 b11", 200), row("k5", 200, x=400, evidence=1)
    assert read(table + faint) == (["b9 b10 b11"], [("b11", "covered")])
    assert read(table + row("k5", 200, x=220, evidence=1)) == (["b9 b10 b11"], [("b11", "covered")])
    assert read(table + faint, rack=True)[0] == read(table + row("k5", 200, x=400))[0] == ["b9 b10 b11", "k5"]
    assert read(table + faint + row("r1 r2", 400))[0] == ["b9 b10 b11", "k5", "r1 r2"]


@pytest.mark.parametrize(
    ("words", "flipped", "expected"),
    [("r3 r4 r5", 2, "r3 r4 r5"), ("r3 r4 r5", 3, "r5 r4 r3"), ("k3 b3 r3", 2, "r3 b3 k3")],
)
def test_a_run_rises_unless_all_its_tiles_lie_the_other_way_up(words, flipped, expected):
    faces = [face._replace(signs=face.signs[::-1]) if at < flipped else face for at, face in enumerate(row(words, 200))]
    assert read(faces)[0] == [expected]


def test_a_joker_that_is_seen_from_the_side_joins_its_row():
    one, joker, other = row("r11 r1 o11", 200)
    joker = joker._replace(frame=turned(joker.frame, 1), signs=np.roll(joker.signs, -1, axis=1))
    assert read([one, joker, other])[0] == ["r11 j o11"]


def test_a_loosely_laid_set_on_a_coaster_stays_one_set():
    cloth = NO_TILES.copy()
    cloth.paste((40, 90, 160), (50, 40, 290, 160))
    loose = row("k1 k2", 100) + row("k3", 100, x=205)
    rows, doubts = read(loose + row("r3 r4 r5", 400) + row("b3 b4 b5", 500, x=400), cloth=cloth)
    assert (rows[0], doubts) == ("k1 k2 k3", [("k1", "apart")])
