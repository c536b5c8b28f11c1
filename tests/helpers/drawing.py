"""Drawn pictures for the tests. `python -m tests.helpers.drawing` renews those in examples/."""

import io
import struct
import zlib
from random import Random

import pillow_heif
from PIL import Image

import rummisolve as rs
from tests.helpers.cases import ROOT
from training import scenes
from training.editions import Edition
from training.layouts import Laid

pillow_heif.register_heif_opener()  # to write it

EXAMPLES = ROOT / "examples"
TABLE, RACK, BOTH = (EXAMPLES / f"{name}.jpg" for name in ("table", "rack", "position"))
NO_TILES = Image.new("RGB", (800, 600), (120, 80, 40))
MIDGAME = rs.Position((EXAMPLES / "midgame.txt").read_text(encoding="utf-8"))


def plain_edition(**looks):
    edition = Edition(Random(1))
    inks = {"k": (25, 25, 25), "b": (20, 80, 190), "o": (240, 150, 20), "r": (205, 25, 35), "g": (20, 135, 60)}
    plain = {
        "aspect": 1.4,
        "body": (250, 243, 222),
        "inks": edition.inks | inks,
        "stroke": 1,
        "stretch": 1,
        "spacing": 4,
    }
    sign = {"sign_height": 0.32, "sign_y": 0.3, "sign_width": 0.75, "six_mark": None, "has_plain_one": False}
    vars(edition).update(plain | sign | {"mark": "none", "has_bowl": False, "has_rim": False} | looks)
    return edition


def drawn(*lines, size=(1000, 750), looks=(), **view):
    """Lines of tiles that touch. "." is a gap, "#" lies face down, and a tile that ends in "^" upside down."""
    laid = [
        Laid(None if word == "#" else word.rstrip("^"), complex(1.03 * x, 2.1 * y), 3.14 * word.endswith("^"))
        for y, line in enumerate(lines)
        for x, word in enumerate(line.split())
        if word != "."
    ]
    return scenes.photograph(
        Random(2), plain_edition(**dict(looks)), laid, size, **{"zoom": 0.7, "cloth": NO_TILES} | view
    ).picture


def saved(picture, kind="JPEG", **settings):
    picture.save(stream := io.BytesIO(), kind, **settings)
    return stream.getvalue()


def cut_off(*lines):
    """The edge of the picture goes through the last tile of the longest line."""
    picture, count = drawn(*lines), max(len(line.split()) for line in lines)
    return picture.crop((0, 0, round(picture.width * (0.85 - 0.7 * 0.18 / count)), picture.height))


def png_that_claims(width, height):
    header = b"IHDR" + struct.pack(">II5B", width, height, 8, 2, 0, 0, 0)
    return (real := saved(NO_TILES, "PNG"))[:12] + header + struct.pack(">I", zlib.crc32(header)) + real[33:]


if __name__ == "__main__":
    sets, rack = [[*map(str, meld)] for meld in MIDGAME.table], [*map(str, MIDGAME.rack)]
    scenes.table(21, sets, (1000, 750)).picture.save(TABLE)
    scenes.rack(47, rack, (800, 600)).picture.save(RACK)
    scenes.rack(4, rack, (1000, 1000), sets).picture.save(BOTH)
