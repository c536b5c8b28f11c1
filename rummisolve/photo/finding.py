"""Find *spots*, the places where tiles may lie. The finder knows few tile sizes, so it runs at several scales."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from ..core.deadline import Deadline
from . import networks
from .classes import LARGEST, SMALLEST, STRIDE
from .frames import OUTSIDE, Floats, decode, pyramid, size_of
from .networks import Network

_AREA = 1024 * 768  # of the finest level
_MARGIN = 16  # for tiles that the edge of the picture cuts off
_FAINTEST = 0.2
_MOST = 400
_AROUND = np.mgrid[-1:2, -1:2][::-1] + 0.5  # the centres of a cell and its neighbours, as x and y


class Spot(NamedTuple):
    frame: Floats  # either end may be up
    strength: float


def find_spots(picture: Image.Image, deadline: Deadline) -> list[Spot]:
    """Return the spots, strongest first."""
    scale = min((_AREA / picture.width / picture.height) ** 0.5, 2, 2000 / max(picture.size))
    size = max(round(picture.width * scale), 1), max(round(picture.height * scale), 1)
    finest = picture.resize(size, Image.Resampling.BILINEAR)
    gain = 235 / max(float(np.percentile(np.asarray(finest)[::8, ::8].max(axis=2), 99.7)), 60)
    spots = []
    for level, image in enumerate(pyramid(finest.point(lambda value: value * gain) if gain > 1 else finest)):
        deadline.remaining()
        spots += [
            Spot(frame * 2**level * picture.size / size, strength) for frame, strength in peaks(image, networks.finder)
        ]
    return _merged(sorted(spots, key=lambda spot: -spot.strength)[: 2 * _MOST])[:_MOST]


def peaks(image: Image.Image, finder: Network) -> list[Spot]:
    width, height = (-(-(side + 2 * _MARGIN) // 16) * 16 for side in image.size)
    padded = Image.new("RGB", (width, height), OUTSIDE)
    padded.paste(image, (_MARGIN, _MARGIN))
    cells = finder(np.asarray(padded)[None])[0][0]
    heat = 1 / (1 + np.exp(-cells[0].clip(-30)))
    spots = []
    for row, column in np.argwhere(heat[1:-1, 1:-1] > _FAINTEST) + 1:
        around = np.s_[row - 1 : row + 2, column - 1 : column + 2]
        if heat[row, column] < heat[around].max():
            continue
        # The cells around a peak describe the same tile, and their weighted mean is less noisy.
        said = cells[1:, *around].copy()
        said[:2] += _AROUND + np.reshape([column, row], (2, 1, 1))
        mean = (said * heat[around] ** 3).sum(axis=(1, 2)) / (heat[around] ** 3).sum()
        frame = decode(mean[:2] * STRIDE - _MARGIN, mean[2:].clip(-3, 3))
        if 0.7 * SMALLEST < size_of(frame) < 1.2 * LARGEST:
            spots.append(Spot(frame, float(heat[row, column])))
    return spots


def _merged(spots: list[Spot]) -> list[Spot]:
    """Drop duplicates, since two levels of the pyramid may find the same tile."""
    centres = np.reshape([spot.frame[0] for spot in spots], (-1, 2))
    sizes = np.array([size_of(spot.frame) for spot in spots])
    is_left, kept = np.ones(len(spots), bool), []
    for index, spot in enumerate(spots):
        if is_left[index]:
            kept.append(spot)
            is_near = np.hypot(*(centres - centres[index]).T) < 0.3 * sizes[index]
            is_left &= ~(is_near & (np.abs(np.log(sizes / sizes[index])) < 0.25))
    return kept
