"""The pipeline from a picture to rows of tiles."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from ..core.deadline import DEFAULT_TIME_LIMIT, Deadline, start_clock
from ..core.errors import RulesError, RummiError, flag
from ..core.rules import CLASSIC, Rules, checked_rules, colors_of, refuse_twist
from ..core.tiles import Tile
from .blur import is_blurred, is_blurred_all_over
from .classes import HIGHEST, INKS
from .doubts import doubts_in
from .faces import Face, read_faces
from .finding import find_spots
from .fitting import CLEAR
from .frames import corners, pyramid
from .ground import Ground
from .inks import compared
from .layout import layout_of
from .pictures import Picture, Source, open_picture
from .presence import real_ones, second_looks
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
        faces, candidates = faces_in(picture.image, deadline)
        if not faces:
            hint = f", which looks blurred: {_ADVICE}" if is_blurred_all_over(picture.image) else ""
            raise RummiError(f"no tiles are in view in {picture.name}{hint}")
        ground = Ground(picture.image, faces, candidates)
        layout = layout_of(faces, ground, rules, is_rack, deadline, elsewhere)
    chosen = [one for row in layout.rows for one in row.tiles]
    if is_blurred(picture.image, faces, sum(one.confidence < CLEAR for one in chosen)):
        raise RummiError(f"{picture.name} is blurred: {_ADVICE}")
    scale = (np.array(picture.size) / picture.image.size).tolist()
    return Reading(
        tiles=tuple(SeenTile(one.tile, round(one.confidence, 4), _outline(one.face, scale)) for one in chosen),
        rows=tuple(tuple(one.tile for one in row.tiles) for row in layout.rows),
        doubts=tuple(doubts_in(layout, ground, rules, is_rack, elsewhere)),
        size=picture.size,
        rack_rows=tuple(range(len(layout.rows)) if is_rack else layout.rack_rows),
    )


def faces_in(image: Image.Image, deadline: Deadline) -> tuple[list[Face], list[Face]]:
    """Return the faces that are accepted as tiles, and all the candidates."""
    spots, levels = find_spots(image, deadline), pyramid(image)
    candidates = read_faces(levels, spots, deadline)
    if again := second_looks(spots, real := real_ones(candidates)):
        real = real_ones(candidates := candidates + read_faces(levels, again, deadline))
    return compared(real), candidates


def _outline(face: Face, scale: list[float]) -> tuple[tuple[float, float], ...]:
    frame = face.frame if face.upright >= 0.5 else face.flipped().frame
    return tuple((round(x, 1), round(y, 1)) for x, y in (corners(frame) * scale).tolist())
