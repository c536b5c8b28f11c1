"""The *ground*: what is in view around the tiles. Colours are logarithms, so that a shadow shifts them all alike."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from .faces import Face
from .frames import Floats, corners, size_of

_SAMPLES = 12  # across a tile
_MARGIN = 1.3  # the size of a tile with its side and its shadow, relative to its face
_BRIGHTNESS, _TINT = 0.27, 0.12  # the largest differences at which two colours count as alike


def patch(across: tuple[float, float], upward: tuple[float, float], count: int = 6) -> Floats:
    """Return a grid of points that `@ frame` places in the picture. A tile spans -1 to 1 each way."""
    return np.array([(1, x, y) for x in np.linspace(*across, count) for y in np.linspace(*upward, count)])


def tone(colors: Floats) -> Floats:
    """Convert red, green and blue to brightness, redness and blueness."""
    tones: Floats = np.log(colors + 25) @ [[0, 1, 0], [1, -1, -1], [0, 0, 1]]
    return tones


def are_alike(some: Floats, others: Floats, slack: float = 1) -> NDArray[np.bool_]:
    """Compare each of `some` tones with each of the `others`."""
    bright, red, blue = (np.abs(some[:, at, None] - others[:, at]) for at in range(3))
    return np.asarray((bright < slack * _BRIGHTNESS) & (np.maximum(red, blue) < slack * _TINT))


class Ground:
    def __init__(self, picture: Image.Image, faces: Sequence[Face], candidates: Sequence[Face]) -> None:
        self.size, self._step = picture.size, max(int(min(size_of(face.frame) for face in faces) / _SAMPLES), 1)
        small = picture.reduce(self._step)
        pen = ImageDraw.Draw(taken := Image.new("1", small.size))
        for face in faces:
            pen.polygon((corners(face.frame * [[1], [_MARGIN], [_MARGIN]]) / self._step).ravel().tolist(), 1)
        self._pixels, self._taken = np.asarray(small), np.asarray(taken)
        # Where something looks more like a tile than not, and yet was not accepted as one.
        likely = np.reshape([face.frame[0] for face in candidates if face.evidence > 0], (-1, 2))
        self.faint = likely[self._are_free(likely)]

    def is_in_view(self, points: Floats) -> NDArray[np.bool_]:
        return np.asarray(((points >= 0) & (points < self.size)).all(axis=1))

    def at(self, points: Floats) -> Floats:
        """Return the tones at those of the points that are in view and on no tile."""
        return tone(self._pixels[self._cells(points[self._are_free(points)])].astype(float))

    def is_like(self, points: Floats, color: Floats, slack: float) -> NDArray[np.bool_]:
        """Return whether each point is in view, on no tile, and of about this one tone."""
        found = self._are_free(points)
        found[found] = are_alike(self.at(points[found]), color, slack)[:, 0]
        return found

    def near(self, faces: Sequence[Face], *patches: Floats) -> Floats:
        """Return the tones in these patches of each face."""
        frames = np.reshape([face.frame for face in faces], (-1, 3, 2))
        return self.at((np.concatenate(patches) @ frames).reshape(-1, 2))

    def _are_free(self, points: Floats) -> NDArray[np.bool_]:
        found = self.is_in_view(points)
        found[found] = ~self._taken[self._cells(points[found])]
        return found

    def _cells(self, points: Floats) -> tuple[NDArray[np.int_], ...]:
        return tuple((points // self._step).astype(int).T[::-1])
