"""Whether a photo is too blurred to be read."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageOps

from .faces import Face
from .frames import cut_out, pyramid

_SOFT, _VERY_SOFT = 0.27, 0.15  # sharpness
_SAMPLED = 15


def is_blurred(picture: Image.Image, faces: Sequence[Face], unsure: int) -> bool:
    """Return whether many tiles are `unsure`, and their numbers are soft. One or two must be very soft."""
    if unsure <= min(5 + len(faces) / 8, len(faces) / 2):
        return False
    limit = _SOFT if unsure > 2 else _VERY_SOFT
    levels, some = pyramid(picture), faces[:: len(faces) // _SAMPLED + 1]
    return bool(np.median([_sharpness(cut_out(levels, face.frame, 32, 0.9)) for face in some]) < limit)


def is_blurred_all_over(picture: Image.Image) -> bool:
    return _sharpness(ImageOps.fit(picture, (400, 400))) < _VERY_SOFT


def _sharpness(picture: Image.Image) -> float:
    """Return the steepest change between two pixels as a share of the contrast, in the direction where it is least."""
    pixels = np.asarray(picture, float).min(axis=2)
    steps = [pixels[1:] - pixels[:-1], pixels[:, 1:] - pixels[:, :-1]]
    steps += [(pixels[1:, 1:] - pixels[:-1, :-1]) / 2**0.5, (pixels[1:, :-1] - pixels[:-1, 1:]) / 2**0.5]
    contrast = np.ptp(np.percentile(pixels, [1, 99]))
    return float(min(np.percentile(np.abs(step), 99.5) for step in steps) / contrast) if contrast > 20 else 1
