"""Whether a row may go on: beyond the edge of the picture, or under something that covers a tile."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..dicts import DoubtCode
from .faces import Face
from .frames import Floats, corners, holds_any, next_in_row, size_of
from .ground import Ground, are_alike, patch, tone

_NEXT = {side: patch((1.45 * side, 2.75 * side), (-0.7, 0.7)) for side in (-1, 1)}  # where another tile would lie
_RIMS = {side: [patch((1.6 * side, 2.6 * side), (y, y), 3) for y in (-0.85, 0.85)] for side in (-1, 1)}  # of that tile
_ALONG = [patch((-0.6, 0.6), (1.4 * way, 2.2 * way), 3) for way in (-1, 1)]
_BEYOND = [patch((1.45 * side, 2.75 * side), (-0.7, 0.7), 3) for side in (-1, 1)]
_TOUCHING = np.array([[1], [1.5], [2.25]])  # scales a frame to reach the centres of tiles that touch its top or foot
_COMPARED = 16  # the nearest tiles show what the ground is usually like


class End(NamedTuple):
    face: Face
    side: int  # -1 for left, 1 for right
    is_in_row: bool
    is_of_a_set: bool  # on the table; any other row is suspect already, or has a rack beside it


def is_cut_off(face: Face, ground: Ground) -> bool:
    return not ground.is_in_view(corners(face.frame * [[1], [0.9], [0.9]])).all()


def hidden_beyond(end: End, faces: Sequence[Face], ground: Ground) -> DoubtCode | None:
    """Return what may hide a tile beside this end of a row."""
    face, side, is_in_row, is_of_a_set = end
    centre, right, _ = face.frame
    if is_in_row and not ground.is_in_view(centre + 1.6 * side * right[None]).all():
        return "cut_off"
    beside = ground.near([face], _NEXT[side])
    is_like_a_tile = are_alike(beside, body := tone(face.body[None]), 0.8)[:, 0]
    next_one = face._replace(frame=next_in_row(face.frame, side))
    if is_cut_off(next_one, ground) and (is_like_a_tile.mean() > 0.25 if len(beside) else is_in_row):
        return "cut_off"
    if is_of_a_set and holds_any(next_one.frame, ground.faint, 0.7):
        return "covered"
    # A hand or a card also lies around the tile that it covers, so the ground is sampled farther away.
    centres = np.array([other.frame[0] for other in faces])
    distances = np.hypot(*(centres - centre - 2 * side * right).T)
    others = [faces[at] for at in np.argsort(distances)[(distances <= 2 * size_of(face.frame)).sum() :][:_COMPARED]]
    if len(usual := ground.near(others, *_ALONG, *_BEYOND)) < 20:
        return None

    def is_rare(among: Floats, slack: float, share: float) -> NDArray[np.bool_]:
        return np.asarray(are_alike(beside, among, slack).sum(axis=1) <= share * len(among))

    # Light changes gradually across a table, but a cover has an edge, and so differs from what is right next to it.
    above, below = (is_rare(ground.near([face], part), 0.5, 0.1) for part in _ALONG)
    # Where rows touch, as on a stepped rack, a slight difference is only the next step.
    is_flat = not holds_any(face.frame * _TOUCHING, centres[(centres != centre).any(axis=1)])
    is_foreign = (is_rare(usual, 1.6, 0.03) & (above | below)) | (is_rare(usual, 0.5, 0.06) & above & below & is_flat)
    is_covered = is_foreign.sum() > 0.6 * len(_NEXT[side]) and is_of_a_set
    shows_a_tile = (is_like_a_tile & is_rare(usual, 1, 0.03) & (above | below)).sum() > 0.2 * len(_NEXT[side])
    shows_a_rim = are_alike(usual, body, 1.3).mean() < 0.03 and any(
        ground.is_like(rim @ face.frame, body, 0.8).all() for rim in _RIMS[side]
    )
    return "covered" if is_covered or shows_a_tile or shows_a_rim else None
