"""Find a rack among the rows: a few parallel tiers, which stand on something or hold tiles that are in no set."""

from collections.abc import Sequence

import numpy as np

from .faces import Face
from .frames import Floats, within
from .ground import Ground, are_alike, patch

_MOST_TIERS = 4
_FARTHEST = np.array([13, 3.4])  # between neighbouring tiles on one rack, along it and across it, in half tiles
_UNDER = patch((-0.8, 0.8), (-1.35, -1.7), 3), patch((-1.9, -1.4), (-1, 0), 2), patch((1.4, 1.9), (-1, 0), 2)
_UNLIKE = (2, 0.55), (1, 0.9)  # most of a rack differs from the table by more than light can, or all of it a little
_FEWEST_SAMPLES = 20
_FEWEST_LOOSE = 5  # fewer may be a set with a misread tile


def rack_among(rows: Sequence[Sequence[Face]], are_sets: Sequence[bool], ground: Ground) -> list[int]:
    """Return the indices of the rows that stand on a rack. Each row's faces must be upright."""
    scored = [_scored(heap, rows, are_sets, ground) for heap in _heaps(rows)]
    return max(scored)[1]


def _heaps(rows: Sequence[Sequence[Face]]) -> list[list[int]]:
    """Group the rows that are parallel and near each other."""
    heap_of = list(range(len(rows)))
    centres = [np.array([face.frame[0] for face in row]) for row in rows]
    for one, row in enumerate(rows):
        for other in range(one):
            along, across = within(row[0].frame, row[0].frame[0] + rows[other][0].frame[1])
            if abs(across) < 0.3 * abs(along) and any(
                (np.abs(within(end.frame, centres[other])) < _FARTHEST).all(axis=1).any() for end in (row[0], row[-1])
            ):
                heap_of = [heap_of[one] if heap == heap_of[other] else heap for heap in heap_of]
    return [[index for index, own in enumerate(heap_of) if own == heap] for heap in set(heap_of)]


def _scored(
    heap: list[int], rows: Sequence[Sequence[Face]], are_sets: Sequence[bool], ground: Ground
) -> tuple[float, list[int]]:
    """Return how much this heap is like a rack, and its rows without any sets that only lie beside it."""
    elsewhere = [face for index, row in enumerate(rows) if index not in heap and are_sets[index] for face in row]
    raised = _raised(heap, rows, are_sets, elsewhere, ground)
    heap = raised or heap
    count = sum(len(rows[index]) for index in heap)
    loose = sum(len(rows[index]) for index in heap if not are_sets[index])
    is_unsorted = elsewhere and loose >= max(_FEWEST_LOOSE, count / 3)
    is_rack = is_unsorted or (raised and (loose or elsewhere))
    fits = _tiers([rows[index] for index in heap]) <= _MOST_TIERS
    return (loose + 3 * bool(raised), heap) if is_rack and fits else (0, [])


def _raised(
    heap: list[int], rows: Sequence[Sequence[Face]], are_sets: Sequence[bool], elsewhere: Sequence[Face], ground: Ground
) -> list[int]:
    """Return the rows that stand on something unlike the table around them and under the sets `elsewhere`."""
    table = np.concatenate([ground.near(elsewhere, *_UNDER), ground.at(_around([rows[index] for index in heap]))])
    if len(table) < _FEWEST_SAMPLES:
        return []
    for slack, share in _UNLIKE:
        is_foreign = {at: are_alike(ground.near(rows[at], *_UNDER), table, slack).mean(axis=1) < 0.25 for at in heap}
        raised = [at for at in heap if not are_sets[at] or is_foreign[at].sum() >= 0.3 * len(is_foreign[at])]
        if np.concatenate([[0], *(is_foreign[at] for at in raised)]).mean() > share:
            return raised
    return []


def _seen_from_one(rows: Sequence[Sequence[Face]]) -> tuple[Floats, list[Floats]]:
    """Return the mean frame of the longest row, and each row's tiles in its coordinates."""
    frame = np.mean([face.frame for face in max(rows, key=len)], axis=0)
    return frame, [within(frame, np.array([face.frame[0] for face in row])) for row in rows]


def _tiers(rows: Sequence[Sequence[Face]]) -> int:
    heights = np.sort([places[:, 1].mean() for places in _seen_from_one(rows)[1]])
    return max(int((np.diff(heights) > 0.9).sum()), round(np.ptp(heights) / 3.4)) + 1


def _around(rows: Sequence[Sequence[Face]]) -> Floats:
    """Return points above and below the rows, far enough to be clear of a rack."""
    frame, places = _seen_from_one(rows)
    (left, low), (right, high) = np.concatenate(places).min(axis=0), np.concatenate(places).max(axis=0)
    bands = [patch((left - 3, right + 3), band, 8) for band in ((low - 6, low - 4), (high + 2.5, high + 5))]
    points: Floats = np.concatenate(bands) @ frame
    return points
