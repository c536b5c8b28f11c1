"""Decide which faces are real tiles. The tiles in one picture look alike, and tend to lie side by side."""

from collections.abc import Sequence
from itertools import compress
from math import log

import numpy as np

from .faces import Face
from .finding import Spot
from .frames import Floats, holds_any, next_in_row, size_of, within
from .lines import pairs_of

# In log-odds.
_CLEAR, _SURE, _USUAL = 3, 5, 9
_BESIDE_A_SURE_ONE, _BESIDE_A_LIKELY_ONE, _ALONE = 2, 0, -1.5
_ANY_BLOT = 1.5  # against a joker, since emblems vary so much that any blot may pass for one
_NEXT_IN_A_ROW = 0.55  # the strength that a spot beside a clear tile is given
_COMPARED = 5  # how many of the nearest sure tiles a face is compared with


def real_ones(faces: Sequence[Face]) -> list[Face]:
    faces = _without_overlaps(faces)
    is_sure = np.array([found.evidence > _SURE for found in faces])
    neighbours: list[list[int]] = [[] for _ in faces]
    for _, one, other in pairs_of(faces):
        neighbours[one].append(other)
        neighbours[other].append(one)
    centres, looks = np.array([found.frame[0] for found in faces]), np.array([*map(_looks, faces)])
    # If most tiles are clear, a faint one is suspect. In poor light or an unfamiliar edition, all are faint.
    usual = np.median([found.evidence for found in compress(faces, is_sure)] or [_USUAL])
    usual_edge = np.median([found.edge for found in compress(faces, is_sure)] or [0])
    weighed = []
    for index, found in enumerate(faces):
        nearest = np.argsort(np.hypot(*(centres - centres[index]).T))[1:]
        others = nearest[is_sure[nearest]][:_COMPARED]
        models = [np.median(looks[others], axis=0)] if len(others) else []
        models += [looks[other] for other in neighbours[index] if is_sure[other]]  # its row may be nearer the camera
        unlike = min((_oddness(looks[index] - model) for model in models), default=0)
        signs = found.signs.sum(axis=0)
        illegible = -2 * log(signs.max()) + _ANY_BLOT * signs[0]
        edgeless = 1.5 * (min(log(max(usual_edge / (found.edge + 0.02), 1)), 2.3) - 0.3)
        best = max((faces[other].evidence for other in neighbours[index]), default=0)
        company = _BESIDE_A_SURE_ONE if best > _SURE else _BESIDE_A_LIKELY_ONE if best > 0 else _ALONE
        against = unlike + illegible + edgeless + 0.7 * max(usual - _USUAL, 0)
        weighed.append(found._replace(evidence=found.evidence + company - against))
    return [found for found in weighed if found.evidence > 0]


def second_looks(spots: Sequence[Spot], real: Sequence[Face]) -> list[Spot]:
    """Return the places next to a clear tile where a spot was rejected. The tile's outline often fits it better."""
    taken = np.reshape([found.frame[0] for found in real], (-1, 2))
    centres = np.reshape([spot.frame[0] for spot in spots], (-1, 2))
    frames = [next_in_row(found.frame, side) for found in real if found.evidence > _CLEAR for side in (-1, 1)]
    return [Spot(one, _NEXT_IN_A_ROW) for one in frames if not holds_any(one, taken, 1.3) and holds_any(one, centres)]


def _looks(found: Face) -> Floats:
    """Return the logarithms of the face's size, and of its body's brightness, redness and blueness."""
    red, green, blue = np.log(found.body + 8)
    return np.array([np.log(size_of(found.frame)), green, red - green, blue - green])


def _oddness(differences: Floats) -> float:
    """Return the penalty for differences in looks beyond what perspective and shadows can explain."""
    beyond = np.maximum(np.abs(differences) - [0.2, 0.35, 0.06, 0.12], 0)
    return float(np.minimum(beyond * [25, 8, 30, 20], [12, 4, 4, 4]).sum())


def _without_overlaps(faces: Sequence[Face]) -> list[Face]:
    ranked = sorted(faces, key=lambda found: -found.evidence)
    centres = np.reshape([found.frame[0] for found in ranked], (-1, 2))
    covers = np.array([np.abs(within(found.frame, centres)).max(axis=1) < 1.1 for found in ranked], bool)
    overlaps, is_kept = covers | covers.T, np.zeros(len(ranked), bool)
    for index in range(len(ranked)):
        is_kept[index] = not (overlaps[index] & is_kept).any()
    return list(compress(ranked, is_kept))
