"""Tell red from orange by comparing the tiles of one picture, since editions and lighting shift both colours."""

from collections.abc import Sequence

import numpy as np

from .classes import INKS
from .faces import Face

_WARM = [INKS.index("red"), INKS.index("orange")]
_APART = 9  # the smallest difference in hue between two inks, in degrees
# The weight that the comparison gets: enough to settle a tile, or only enough to raise a doubt.
_SETTLED, _SECOND_THOUGHT = 0.98, 0.3


def compared(faces: Sequence[Face]) -> list[Face]:
    """If the warm inks fall into two shades, take the redder one for red and the other for orange."""
    warm = [at for at, found in enumerate(faces) if found.inks.argmax() in _WARM and not found.is_joker]
    hues = np.sort([faces[at].hue for at in warm])
    if len(warm) < 2 or (gaps := np.diff(hues)).max() < _APART:
        return list(faces)
    shades, result = np.split(hues, [gaps.argmax() + 1]), list(faces)
    are_distinct = all(np.ptp(shade) < gaps.max() for shade in shades) and (gaps >= _APART).sum() == 1
    for at in warm:
        shade = int(faces[at].hue >= shades[1][0])
        agrees = _WARM[shade] == faces[at].inks.argmax()
        weight = _SETTLED if are_distinct and (agrees or len(shades[shade]) > 1) else 0 if agrees else _SECOND_THOUGHT
        result[at] = faces[at]._replace(inks=(1 - weight) * faces[at].inks + weight * np.eye(len(INKS))[_WARM[shade]])
    return result
