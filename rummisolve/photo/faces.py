"""Classify each spot with the reader. Here a *face* is the result: probabilities for the sign and the ink."""

from collections.abc import Sequence
from math import atan2, degrees, exp, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ..core.deadline import Deadline
from ..core.rules import Rules, colors_of
from ..core.tiles import JOKER, Tile, face
from . import networks
from .classes import HIGHEST, INKS, NOTHING, SIGNS
from .finding import Spot
from .frames import REACH, Floats, corrected, cut_out, turned

_SOFTENING = 1.3  # softmax temperature, since the network is overconfident on unfamiliar editions
_BATCH = 32
_NEAR, _PLAIN = 1.0, 0.99  # the reach of a second, closer crop, and the probability that makes it needless
_HOPELESS = -5  # a spot with less evidence is dropped
_MOST_FITTINGS, _FITS = 3, 0.12  # a frame whose correction exceeds `_FITS` is fitted again


class Face(NamedTuple):
    frame: Floats
    evidence: float  # the log-odds that a face-up tile lies here
    signs: Floats  # the probability of each sign: row 0 upright in the frame, row 1 upside down
    inks: Floats
    body: Floats  # the tile's background colour
    hue: float  # of its ink, in degrees from red towards yellow
    edge: float  # the contrast along its outline, which print on paper lacks

    @property
    def place(self) -> bytes:
        """What identifies the face, whichever way up it is."""
        return bytes(self.frame[0])

    @property
    def presence(self) -> float:
        return 1 / (1 + exp(-self.evidence))

    @property
    def upright(self) -> float:
        """The probability that the tile is upright in its frame."""
        return float(self.signs[0].sum())

    @property
    def is_joker(self) -> bool:
        return not self.signs.sum(axis=0).argmax()

    def flipped(self) -> "Face":
        return self._replace(frame=turned(self.frame, 2), signs=self.signs[::-1])

    def chances(self, rules: Rules, upright: float) -> dict[Tile, float]:
        """Return each tile's probability, likeliest first. `upright` is the prior from the neighbouring tiles."""
        signs = np.array([upright, 1 - upright]) @ self.signs
        joker, *numbers = (signs / signs.sum()).tolist()
        colors = self._colors(rules)
        found = {face(color, at + 1): colors[color] * numbers[at] for color in colors for at in range(HIGHEST)}
        return dict(sorted((found | {JOKER: joker}).items(), key=lambda pair: -pair[1]))

    def foreign_ink(self, rules: Rules) -> str | None:
        """Return the likeliest ink if it is not a colour of the rules, or else None."""
        inks = self._inks(rules)
        likeliest = max(inks, key=inks.__getitem__)
        return None if likeliest in colors_of(rules) else likeliest

    def _inks(self, rules: Rules) -> dict[str, float]:
        """Return each ink's probability. Blue and cyan are merged, or cyan read as green, to suit the palette."""
        inks, palette = dict(zip(INKS, self.inks.tolist(), strict=True)), colors_of(rules)
        if "cyan" not in palette:
            inks["green" if "green" in palette and "blue" not in palette else "blue"] += inks.pop("cyan")
        elif "blue" not in palette:
            inks["cyan"] += inks.pop("blue")
        return inks

    def _colors(self, rules: Rules) -> dict[str, float]:
        """Return each colour's probability. An ink outside the palette adds a little to each, and lowers their sum."""
        inks, palette = self._inks(rules), colors_of(rules)
        foreign = sum(chance for ink, chance in inks.items() if ink not in palette)
        weights = {color: inks[color] + 0.02 * foreign for color in palette}
        return {color: weight / sum(weights.values()) * (1 - foreign / 2) for color, weight in weights.items()}


def read_faces(levels: list[Image.Image], spots: Sequence[Spot], deadline: Deadline) -> list[Face]:
    """`levels` is the picture's pyramid."""
    faces = []
    for start in range(0, len(spots), _BATCH):
        deadline.remaining()
        faces += _read(levels, spots[start : start + _BATCH])
    return faces


def _read(levels: list[Image.Image], spots: Sequence[Spot]) -> list[Face]:
    frames = _fitted(levels, [spot.frame for spot in spots])
    signs, inks = _both_ways_up(crops := _crops(levels, frames))
    evidence = [_evidence(spot.strength, float(chances.sum())) for spot, chances in zip(spots, signs, strict=True)]
    if not (kept := [index for index, weight in enumerate(evidence) if weight > _HOPELESS]):
        return []
    sureness = np.minimum(signs.max(axis=(1, 2)) / signs.sum(axis=(1, 2)), inks.max(axis=1))
    if hard := [index for index in kept if sureness[index] < _PLAIN]:  # a small number is easier in a closer crop
        near_signs, near_inks = _both_ways_up(_crops(levels, [frames[index] for index in hard], _NEAR))
        signs[hard], inks[hard] = signs[hard] + 2 * near_signs, (inks[hard] + near_inks) / 2
    signs, inks = signs[kept, ::2], inks[kept]
    bodies = np.percentile(crops[kept, 7:-7:2, 7:-7:2], 75, axis=(1, 2))
    return [
        Face(frames[index], evidence[index], chances / chances.sum(), ink, body, _hue(crops[index], body), edge)
        for index, chances, ink, body, edge in zip(kept, signs, inks, bodies, _edges(crops[kept]), strict=True)
    ]


def _fitted(levels: list[Image.Image], frames: list[Floats]) -> list[Floats]:
    """Refine the frames with the reader, which locates a tile's edges better than the finder does."""
    are_off = list(range(len(frames)))
    for _ in range(_MOST_FITTINGS):
        signs, _, slips = networks.reader(_crops(levels, [frames[index] for index in are_off]))
        turns = _softmax(signs)[:, :NOTHING].reshape(-1, 4, SIGNS).sum(axis=2)
        for index, turn, slip in zip(are_off, turns, slips.clip(-0.8, 0.8), strict=True):
            is_sideways = turn[1::2].sum() > turn[::2].sum()  # the finder took a side for the top
            frames[index] = turned(corrected(frames[index], slip), int(is_sideways))
        if not (are_off := [index for index, slip in zip(are_off, slips, strict=True) if np.abs(slip).max() > _FITS]):
            break
    return frames


def _both_ways_up(crops: NDArray[np.uint8]) -> tuple[Floats, Floats]:
    """Return, for each crop, the probability of each sign at each quarter turn, and of each ink."""
    outputs = networks.reader(np.concatenate([crops, crops[:, ::-1, ::-1]]))[:2]
    signs, inks = (_softmax(output / _SOFTENING).reshape(2, len(crops), -1) for output in outputs)
    by_turn = signs[..., :NOTHING].reshape(2, len(crops), 4, SIGNS)
    return (by_turn[0] + np.roll(by_turn[1], 2, axis=1)) / 2, inks.mean(axis=0)


def _crops(levels: list[Image.Image], frames: Sequence[Floats], reach: float = REACH) -> NDArray[np.uint8]:
    return np.array([np.asarray(cut_out(levels, frame, reach=reach)) for frame in frames])


def _hue(crop: NDArray[np.uint8], body: Floats) -> float:
    """Return the hue of the ink, relative to the body's colour so that the lighting cancels out."""
    pixels = crop[7:-7, 7:-7].reshape(-1, 3) / (body + 1)
    red, green, blue = pixels[np.argsort(pixels[:, 2] - pixels[:, 0])[:25]].mean(axis=0)
    return degrees(atan2(3**0.5 * (green - blue), 2 * red - green - blue))


def _edges(crops: NDArray[np.uint8]) -> list[float]:
    """Return the contrast across each outline. The faintest side is ignored, since a neighbour may touch it."""
    sides = np.array([np.rot90(crops, quarters, (1, 2))[:, :9, 9:-9:3] for quarters in range(4)])
    across = np.log(np.median(sides, axis=3) + 25)
    return [*map(float, np.sort(np.ptp(across, axis=2).max(axis=2), axis=0)[1])]


def _softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(axis=1, keepdims=True)).astype(float) + 1e-12
    chances: Floats = powers / powers.sum(axis=1, keepdims=True)
    return chances


def _evidence(strength: float, is_tile: float) -> float:
    """Combine the finder's `strength` and the reader's `is_tile` into log-odds."""
    strength, is_tile = min(strength, 0.85), min(max(is_tile, 1e-4), 1 - 1e-4)
    return log(is_tile / (1 - is_tile)) + 3 * log(strength / (1 - strength)) - 4.5
