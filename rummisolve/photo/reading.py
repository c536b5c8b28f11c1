"""The pipeline from a picture to rows of tiles."""

from collections.abc import Sequence
from itertools import compress, islice

import numpy as np
from PIL import Image

from ..core.deadline import DEFAULT_TIME_LIMIT, Deadline, start_clock
from ..core.errors import RulesError, RummiError, flag
from ..core.rules import CLASSIC, Rules, checked_rules, colors_of, refuse_twist
from ..core.tiles import Tile
from ..sets.readings import readings_of
from .blur import is_blurred, is_blurred_all_over
from .classes import HIGHEST, INKS
from .doubts import Chosen, doubts_in
from .faces import Face, read_faces
from .finding import find_spots
from .fitting import CLEAR, Chances, best_rows
from .frames import corners
from .ground import Ground
from .inks import compared
from .lines import Line, is_upside_down, lines_of
from .pictures import Picture, Source, open_picture
from .presence import real_ones
from .racks import rack_among
from .results import Reading, SeenTile

_ADVICE = "hold the camera still, let it focus, and take the photo again"


def read(
    source: Source, rules: Rules = CLASSIC, *, rack: bool = False, time_limit: float | None = DEFAULT_TIME_LIMIT
) -> Reading:
    """Return the tiles in a photo, whose `source` is a path, bytes or a PIL image.

    Where a tile is in doubt, the reading is the likeliest one that makes valid sets under the `rules`. With `rack`, the
    rows need not be sets. Raises `RummiError` if the photo cannot be read, is blurred or shows no tile, and
    `SolverError` if `time_limit` is reached.
    """
    rules, rack, deadline = checked_rules(rules), flag("rack", rack), start_clock(time_limit)
    return read_picture(open_picture(source), rules, rack, deadline)


def read_picture(
    picture: Picture, rules: Rules, is_rack: bool, deadline: Deadline, elsewhere: Sequence[Tile] = ()
) -> Reading:
    """Read a picture. `elsewhere` holds tiles known to be outside it, which count towards the limit on copies."""
    refuse_twist(rules, "the reading of photos")
    if rules.numbers > HIGHEST:
        raise RulesError(f"photos are read up to the number {HIGHEST}, and these rules go up to {rules.numbers}")
    for color in set(colors_of(rules)) - set(INKS):
        raise RulesError(f"{color} tiles cannot be read from a photo, and these rules have them")
    with deadline.or_error(f"{picture.name} was not read"):
        if not (faces := faces_in(picture.image, deadline)):
            hint = f", which looks blurred: {_ADVICE}" if is_blurred_all_over(picture.image) else ""
            raise RummiError(f"no tiles are in view in {picture.name}{hint}")
        ground, lines = Ground(picture.image, faces), lines_of(faces)
        rows = _rows_of(lines, [is_rack] * len(lines), rules, deadline, elsewhere)
        found = _rack_in(rows, rules, ground)
        if found and not is_rack:  # those tiles need not form sets after all
            are_on_rack = [all(_place(face) in found for face in line.faces) for line in lines]
            rows = _rows_of(lines, are_on_rack, rules, deadline, elsewhere)
    on_rack = [index for index, row in enumerate(rows) if _place(row[0].face) in found]
    on_table = [at for at in range(len(rows)) if at not in on_rack and (found or not is_rack)]
    sets = [
        at for at in on_table if _is_set(rows[at], rules) or len(rows[at]) == rules.min_set - 1
    ]  # or all but one tile
    doubts = tuple(doubts_in(rows, ground, rules, elsewhere, sets, is_rack))
    if is_blurred(picture.image, faces, sum(chosen.confidence < CLEAR for row in rows for chosen in row)):
        raise RummiError(f"{picture.name} is blurred: {_ADVICE}")
    scale = np.array(picture.size) / picture.image.size
    tiles = [
        SeenTile(chosen.tile, round(chosen.confidence, 4), _outline(chosen.face, scale.tolist()))
        for row in rows
        for chosen in row
    ]
    names = tuple(tuple(chosen.tile for chosen in row) for row in rows)
    return Reading(tuple(tiles), names, doubts, picture.size, tuple(range(len(rows)) if is_rack else on_rack))


def faces_in(image: Image.Image, deadline: Deadline) -> list[Face]:
    return compared(real_ones(read_faces(image, find_spots(image, deadline), deadline)))


def _rows_of(
    lines: Sequence[Line], are_on_rack: Sequence[bool], rules: Rules, deadline: Deadline, elsewhere: Sequence[Tile]
) -> list[list[Chosen]]:
    up = np.sum(
        [(face.upright - 0.5) * face.frame[2] for line in compress(lines, are_on_rack) for face in line.faces], axis=0
    )
    chances = [
        Chances(line.chances(rules, up if is_on_rack else None), line.gaps, is_on_rack)
        for line, is_on_rack in zip(lines, are_on_rack, strict=True)
    ]
    rows = []
    for line, own, found in zip(lines, chances, best_rows(chances, rules, deadline, elsewhere), strict=True):
        waiting = zip(line.faces, own.tiles, strict=True)
        for tiles in found:
            row = [
                Chosen(face, odds, tile) for tile, (face, odds) in zip(tiles, islice(waiting, len(tiles)), strict=True)
            ]
            is_turned = is_upside_down([chosen.face for chosen in row])
            rows.append([chosen._replace(face=chosen.face.flipped()) for chosen in row[::-1]] if is_turned else row)
    return _from_the_top(rows)


def _rack_in(rows: Sequence[Sequence[Chosen]], rules: Rules, ground: Ground) -> set[bytes]:
    """Return the places of the tiles that stand on a rack."""
    faces = [[chosen.face for chosen in row] for row in rows]
    indices = rack_among(faces, [_is_set(row, rules) for row in rows], ground)
    return {_place(face) for index in indices for face in faces[index]}


def _place(face: Face) -> bytes:
    return bytes(face.frame[0])


def _is_set(row: Sequence[Chosen], rules: Rules) -> bool:
    return bool(readings_of(tuple(chosen.tile for chosen in row), rules))


def _from_the_top(rows: list[list[Chosen]]) -> list[list[Chosen]]:
    """Sort the rows in reading order: top to bottom, and left to right at about the same height."""
    middles = [np.mean([chosen.face.frame[0] for chosen in row], axis=0).tolist() for row in rows]
    height = np.median([np.hypot(*chosen.face.frame[2]) for row in rows for chosen in row])
    band, keys = -np.inf, {}
    for index in sorted(range(len(rows)), key=lambda index: middles[index][1]):
        band = middles[index][1] if middles[index][1] > band + height else band
        keys[index] = band, middles[index][0]
    return [rows[index] for index in sorted(keys, key=keys.__getitem__)]


def _outline(face: Face, scale: list[float]) -> tuple[tuple[float, float], ...]:
    frame = face.frame if face.upright >= 0.5 else face.flipped().frame
    return tuple((round(x, 1), round(y, 1)) for x, y in (corners(frame) * scale).tolist())
