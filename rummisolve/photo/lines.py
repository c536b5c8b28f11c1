"""Chain neighbouring tiles into *lines*. A line may hold several sets; `fitting.py` splits it into rows."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import numpy as np

from ..core.rules import Rules
from ..core.tiles import Tile
from .faces import Face
from .frames import Floats, holds_any, size_of, turned, within

_FLIPPED = 0.02  # the share of tiles that lie upside down in their row
_FADING = 0.75  # how much less a tile says for each place that it is farther away, since a line may hold several sets
_ON_A_RACK = 4  # the log-odds that a line stands the same way up as its rack
_RISING = 1.2  # the vote of a run's order, where a tile has 0.5
# In widths of a tile.
_WIDEST_GAP = 0.9
_LOOSEST_ROW = 0.25


class Line(NamedTuple):
    faces: list[Face]  # from one end to the other, each with its right side towards the next
    gaps: list[float]  # between neighbours, relative to the line's usual gap

    def chances(self, rules: Rules, up: Floats | None = None) -> list[dict[Tile, float]]:
        """Return the probabilities for each tile. The rest of the line says which way up it is, to tell 6 from 9.

        So does `up`, the direction in which the tiles of a rack stand.
        """
        upright = _FLIPPED + (1 - 2 * _FLIPPED) * np.array([face.upright for face in self.faces])
        places = np.arange(len(upright))
        leanings = (_FADING ** np.abs(places - places[:, None]) - np.eye(len(places))) @ np.log(upright / (1 - upright))
        if up is not None:
            leanings += _ON_A_RACK * np.sign([face.frame[2] @ up for face in self.faces])
        priors = (1 / (1 + np.exp(-leanings))).clip(_FLIPPED, 1 - _FLIPPED)
        return [face.chances(rules, prior) for face, prior in zip(self.faces, priors.tolist(), strict=True)]


def lines_of(faces: Sequence[Face]) -> list[Line]:
    faces = [_towards_a_neighbour(face, faces) if face.is_joker else face for face in faces]
    neighbours: list[dict[bool, int]] = [{} for _ in faces]  # keyed by whether the neighbour is on the right
    line_of = list(range(len(faces)))
    for _, one, other in sorted(pairs_of(faces)):
        sides = [bool(within(faces[a].frame, faces[b].frame[0])[0] > 0) for a, b in ((one, other), (other, one))]
        if sides[0] not in neighbours[one] and sides[1] not in neighbours[other] and line_of[one] != line_of[other]:
            neighbours[one][sides[0]], neighbours[other][sides[1]] = other, one
            line_of = [line_of[one] if line == line_of[other] else line for line in line_of]
    ends = {line_of[index]: index for index, beside in enumerate(neighbours) if len(beside) < 2}
    return [_line(_walk(faces, neighbours, end)) for end in ends.values()]


def _towards_a_neighbour(joker: Face, faces: Sequence[Face]) -> Face:
    """An emblem such as a sun looks the same from the side, so a joker's frame may be a quarter turn off."""
    near = [face for face in faces if face is not joker and holds_any(joker.frame, face.frame[:1], 4)]
    ways = joker, joker._replace(frame=turned(joker.frame, 1))
    return next((way for way in ways if any(one == 0 for _, one, _ in pairs_of([way, *near]))), joker)


def pairs_of(faces: Sequence[Face]) -> list[tuple[float, int, int]]:
    """Return (distance, index, index) for each pair of faces that could be neighbours."""
    centres = np.array([complex(*found.frame[0]) for found in faces])
    sizes = np.array([size_of(found.frame) for found in faces])
    are_near, are_alike = np.abs(centres - centres[:, None]) < 2.6 * sizes[:, None], sizes > 0.65 * sizes[:, None]
    pairs = []
    for one, other in np.argwhere(np.triu(are_near & are_alike & are_alike.T, 1)).tolist():
        a, b = faces[one].frame, faces[other].frame
        gap, offset = _apart(a, b)
        if -0.45 < gap < _WIDEST_GAP and offset < 0.38 and _are_parallel(a, b):
            pairs.append((gap + offset, one, other))
    return pairs


def _are_parallel(one: Floats, other: Floats) -> bool:
    sideways, upward = np.abs(within(one, one[0] + other[2]))
    return bool(sideways < 0.8 * upward)


def _apart(one: Floats, other: Floats) -> tuple[float, float]:
    """Return the gap between two tiles, in tile widths, and their vertical offset, in tile heights."""
    along, across = (np.abs(within(one, other[0])) + np.abs(within(other, one[0]))) / 4
    return float(along - 1), float(across)


def _walk(faces: Sequence[Face], neighbours: list[dict[bool, int]], end: int) -> list[Face]:
    """Return the faces of a line from `end` onwards, each flipped if necessary to run from left to right."""
    walked, before, index = [], None, end
    while True:
        ahead = [(side, other) for side, other in neighbours[index].items() if other != before]
        is_turned = not ahead[0][0] if ahead else True in neighbours[index]
        walked.append(faces[index].flipped() if is_turned else faces[index])
        if not ahead:
            return walked
        before, index = index, ahead[0][1]


def _line(faces: list[Face]) -> Line:
    gaps = [_apart(one.frame, other.frame) for one, other in pairwise(faces)]
    usual = min(median([gap for gap, _ in gaps] or [0]), _LOOSEST_ROW)
    # A vertical offset separates two sets just as a gap does.
    return Line(faces, [gap - usual + max(offset - 0.15, 0) for gap, offset in gaps])


def is_upside_down(faces: Sequence[Face], rises: int = 0) -> bool:
    """Return whether most of these tiles are upside down. If they disagree, a run that `rises` (1 or -1) decides."""
    return sum(found.upright - 0.5 for found in faces) + _RISING * rises < 0
