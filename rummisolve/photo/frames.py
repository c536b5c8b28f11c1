"""Where a tile lies in a picture, and how it is cut out.

A *frame* is a 3 x 2 array in pixels: the tile's centre, the vector from there to its right edge, and the vector to its
top edge. It describes a parallelogram, which approximates a tile seen from any angle.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Floats: TypeAlias = NDArray[np.floating]

CROP = 40  # pixels each way
REACH = 1.25  # a crop's size relative to its frame; the margin allows for a slightly wrong frame
OUTSIDE = (114, 114, 114)  # the colour of what lies beyond the picture


def corners(frame: Floats) -> Floats:
    """Return the four corners, clockwise from the top left."""
    points: Floats = np.array([[1, -1, 1], [1, 1, 1], [1, 1, -1], [1, -1, -1]]) @ frame
    return points


def size_of(frame: Floats) -> float:
    """The side of a square of the same area."""
    _, (right_x, right_y), (up_x, up_y) = frame.tolist()
    return float(2 * abs(right_x * up_y - right_y * up_x) ** 0.5)


def turned(frame: Floats, quarters: int) -> Floats:
    """Return the same frame with its top moved clockwise by `quarters` quarter turns."""
    centre, right, up = frame
    for _ in range(quarters % 4):
        right, up = -up, right
    return np.array([centre, right, up])


def within(frame: Floats, points: Floats) -> Floats:
    """Convert points to the frame's coordinates: x to the right and y upward, with the edges at 1 and -1."""
    _, (a, b), (c, d) = frame.tolist()  # several times faster than np.linalg.inv
    seen: Floats = (points - frame[0]) @ np.array([[d, -b], [-c, a]]) / (a * d - b * c)
    return seen


def holds_any(frame: Floats, points: Floats, reach: float = 1) -> bool:
    return bool((np.abs(within(frame, points)) < reach).all(axis=1).any())


def next_in_row(frame: Floats, side: int) -> Floats:
    """Return where the neighbouring tile would lie. `side` is -1 for left and 1 for right."""
    centre, right, up = frame
    return np.array([centre + 2.1 * side * right, right, up])


def encode(frame: Floats) -> list[float]:
    """Encode the frame's shape as the finder's target: five numbers that are the same whichever end is up."""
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
    """Return the *slip*, the reader's target: the change from `frame` to `better`, in the frame's coordinates."""
    return np.ravel((better - frame) @ np.linalg.inv(frame[1:]))


def corrected(frame: Floats, slip: Floats) -> Floats:
    return np.add(frame, slip.reshape(3, 2) @ frame[1:])


def pyramid(picture: Image.Image) -> list[Image.Image]:
    """Return the picture, followed by copies that each halve its size."""
    levels = [picture]
    while max(levels[-1].size) > 120:
        levels.append(levels[-1].reduce(2))
    return levels


def cut_out(levels: list[Image.Image], frame: Floats, side: int = CROP, reach: float = REACH) -> Image.Image:
    """Crop the frame to an upright square, from the coarsest level of the pyramid that has enough detail."""
    step = size_of(frame) * reach / side
    level = min(max(int(np.log2(step * 1.25)), 0), len(levels) - 1)
    centre, right, up = frame / 2**level
    (a, d), (b, e), (c, f) = 2 * reach * right / side, -2 * reach * up / side, centre + reach * (up - right)
    affine, bilinear = Image.Transform.AFFINE, Image.Resampling.BILINEAR
    return levels[level].transform((side, side), affine, (a, b, c, d, e, f), bilinear, fillcolor=OUTSIDE)
