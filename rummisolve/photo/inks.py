"""Red against orange. Editions and lights shift both, so the tiles of one picture are also compared with each other."""

from collections.abc import Sequence

import numpy as np

from .classes import INKS
from .faces import Face

_WARM = [INKS.index("red"), INKS.index("orange")]
_APART = 9  # degrees of hue between two inks, at the least
_SECOND_THOUGHT = 0.3  # it leaves the reading as it is, but in doubt


def compared(faces: Sequence[Face]) -> list[Face]:
    """If the warm inks fall into two kinds, an orange tile of the redder kind is in doubt, and so is the reverse."""
    warm = [at for at, found in enumerate(faces) if found.inks.argmax() in _WARM and found.signs.sum(axis=0).argmax()]
    hues = np.sort([faces[at].hue for at in warm])
    if len(warm) < 2 or (gaps := np.diff(hues)).max() < _APART:
        return list(faces)
    border, result = hues[gaps.argmax()], list(faces)
    for at in warm:
        kind = np.eye(len(INKS))[_WARM[int(faces[at].hue > border)]]
        if kind.argmax() != faces[at].inks.argmax():
            result[at] = faces[at]._replace(inks=(1 - _SECOND_THOUGHT) * faces[at].inks + _SECOND_THOUGHT * kind)
    return result
