"""The groups of one number, checked by counting. A *tally* packs each colour's real tiles in them as an octal digit."""

import numpy as np

from .compiling import inlined
from .state import jokers_in_groups, unpack_choice
from .workspace import COLORS

_COUNTS = np.arange(8**COLORS)[:, None] >> 3 * np.arange(COLORS) & 7  # of each tally


def _jokers_for(counts: np.ndarray) -> np.ndarray:
    return np.asarray(np.maximum(3 * counts.max(axis=1) - counts.sum(axis=1), 0))


def _is_free(step: np.ndarray) -> np.ndarray:
    return np.asarray(_jokers_for(_COUNTS + step) <= _jokers_for(_COUNTS))


# Both are indexed by a tally: the fewest jokers that complete its groups, and the `regroupings` that need no more.
JOKERS_NEEDED = _jokers_for(_COUNTS).astype(np.int8)
_STEPS = np.vstack([-np.eye(COLORS, dtype=int), np.eye(COLORS, dtype=int)])
FREE_REGROUPINGS = np.packbits([_is_free(step) for step in _STEPS], axis=0, bitorder="little")[0]


@inlined
def count_groups(choice: int, colors: int) -> int:
    """Return how many groups a choice makes, or -1 if its tiles and jokers cannot be divided into groups."""
    tiles, groups = jokers_in_groups(choice), 0
    for color in range(COLORS):
        tiles += unpack_choice(choice, color)[2]
        groups = max(groups, unpack_choice(choice, color)[2])
    groups = max(groups, (tiles + colors - 1) // colors)
    return groups if 3 * groups <= tiles else -1
