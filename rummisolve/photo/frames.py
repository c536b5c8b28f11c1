"""Where a tile lies in a picture, and how it is cut out.

A frame is a 3 x 2 array in pixels: the tile's centre, the way from there to its right edge, and the way to its top
edge. So it is a parallelogram, which is near enough to a tile seen from any side.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Floats: TypeAlias = NDArray[np.floating]

CROP = 40  # pixels each way
REACH = 1.25  # a crop shows this much of the frame, so that a frame that is a little off loses nothing
OUTSIDE = (114, 114, 114)  # the colour of what lies beyond the picture


def corners(frame: Floats) -> Floats:
    """Clockwise from the top left."""
    points: Floats = np.array([[1, -1, 1], [1, 1, 1], [1, 1, -1], [1, -1, -1]]) @ frame
    return points


def size_of(frame: Floats) -> float:
    """The side of a square of the same area."""
    _, (right_x, right_y), (up_x, up_y) = frame.tolist()
    return float(2 * abs(right_x * up_y - right_y * up_x) ** 0.5)


def turned(frame: Floats, quarters: int) -> Floats:
    """The same place, with its top that many quarter turns further clockwise."""
    centre, right, up = frame
    for _ in range(quarters % 4):
        right, up = -up, right
    return np.array([centre, right, up])


def within(frame: Floats, points: Floats) -> Floats:
    """The points as seen from the tile: to the right and upward, with its edges at 1 and -1."""
    seen: Floats = (points - frame[0]) @ np.linalg.inv(frame[1:])
    return seen


def encode(frame: Floats) -> list[float]:
    """The shape as the finder learns it: five numbers that are the same whichever end is up."""
    _, right, up = frame
    angle = np.arctan2(up[1], up[0])
    height = np.hypot(*up)
    along, across = right @ up / height, (up[0] * right[1] - up[1] * right[0]) / height
    return [np.cos(2 * angle), np.sin(2 * angle), np.log(height / 12), np.log(across / 12), along / across]


def decode(centre: Floats, shape: Floats) -> Floats:
    angle = np.arctan2(shape[1], shape[0]) / 2
    along, across = np.array([np.cos(angle), np.sin(angle)]), np.array([-np.sin(angle), np.cos(angle)])
    return np.array([centre, 12 * np.exp(shape[3]) * (across + shape[4] * along), 12 * np.exp(shape[2]) * along])


def slip_of(frame: Floats, better: Floats) -> Floats:
    """How a frame has to change, as the reader learns it: six numbers, in the frame's own terms."""
    return np.ravel((better - frame) @ np.linalg.inv(frame[1:]))


def corrected(frame: Floats, slip: Floats) -> Floats:
    return np.add(frame, slip.reshape(3, 2) @ frame[1:])


def pyramid(picture: Image.Image) -> list[Image.Image]:
    """The picture, and then each at half the size of the one before."""
    levels = [picture]
    while max(levels[-1].size) > 120:
        levels.append(levels[-1].reduce(2))
    return levels


def cut_out(levels: list[Image.Image], frame: Floats, side: int = CROP, reach: float = REACH) -> Image.Image:
    """The frame as an upright square, from the level that is just fine enough."""
    step = size_of(frame) * reach / side
    level = min(max(int(np.log2(step * 1.25)), 0), len(levels) - 1)
    centre, right, up = frame / 2**level
    (a, d), (b, e), (c, f) = 2 * reach * right / side, -2 * reach * up / side, centre + reach * (up - right)
    affine, bilinear = Image.Transform.AFFINE, Image.Resampling.BILINEAR
    return levels[level].transform((side, side), affine, (a, b, c, d, e, f), bilinear, fillcolor=OUTSIDE)
