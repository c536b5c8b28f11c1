"""Rows of which the edge of the picture leaves too little for the networks to find."""

from collections.abc import Iterator, Sequence

import numpy as np

from .faces import Face
from .frames import Floats, size_of
from .ground import Ground, are_alike, patch, tone

_AROUND = patch((-3, 3), (-2.5, 2.5), 4)
_SLACKS = 0.8, 0.4  # the more the table is like the tiles, the better a sliver has to match them
# In sizes of a tile.
_STEP, _SHORTEST = 0.2, 0.8  # along the edge
_DEPTHS = np.linspace(0.1, 1.5, 12)  # from the edge


def slivers(faces: Sequence[Face], ground: Ground) -> Iterator[Floats]:
    """Yield points at the edge where something has the tiles' colour, and ends within a tile's height."""
    size = float(np.median([size_of(face.frame) for face in faces]))
    body = tone(np.median([face.body for face in faces], axis=0)[None])
    around = np.concatenate([_AROUND @ face.frame for face in faces])
    usual = ground.at(around[((around > size) & (around < np.subtract(ground.size, size))).all(axis=1)])
    slack = next((slack for slack in _SLACKS if are_alike(usual, body, 1.25 * slack).sum() < 0.05 * len(usual)), 0)
    width, height = ground.size
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)])
    for start, stop in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        along = (stop - start) / (length := np.hypot(*(stop - start)))
        points = start + np.arange(_STEP * size, length, _STEP * size)[:, None] * along
        inward = size * np.array([-along[1], along[0]])
        inside = (points + _DEPTHS[:, None, None] * inward).reshape(-1, 2)
        like, fairly = (ground.is_like(inside, body, times * slack).reshape(len(_DEPTHS), -1) for times in (1, 2))
        is_sliver = like[0] & ~fairly[-1] & (like[:-1] & ~fairly[1:]).any(axis=0)  # glare fades, but a tile ends
        count = round(_SHORTEST / _STEP)
        yield from (points[at] for at in np.flatnonzero(is_sliver) if is_sliver[at : at + count + 2].sum() >= count)
