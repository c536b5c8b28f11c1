"""Which tiles a person should look at again, and why."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..core.rules import Rules, supply
from ..core.tiles import JOKER, Tile, mention
from ..explain.english import listed
from .faces import Face
from .fitting import CLEAR
from .frames import Floats, corners
from .results import Doubt, DoubtCode

_WORTH_NAMING = 0.01


class Chosen(NamedTuple):
    """A face, and the tile that it is read as."""

    face: Face
    chances: dict[Tile, float]
    tile: Tile

    @property
    def confidence(self) -> float:
        return self.chances[self.tile] * self.face.presence


def doubts_in(
    rows: Sequence[Sequence[Chosen]], size: tuple[int, int], rules: Rules, elsewhere: Sequence[Tile]
) -> Iterator[Doubt]:
    counts = Counter(chosen.tile for row in rows for chosen in row) + Counter(elsewhere)
    places = [(number, place, row) for number, row in enumerate(rows, 1) for place in range(len(row))]
    for index, (number, place, row) in enumerate(places):
        chosen = row[place]
        others = [tile for tile, chance in chosen.chances.items() if tile is not chosen.tile and chance > _WORTH_NAMING]
        sides = [side for side, end in ((-1, 0), (1, len(row) - 1)) if place == end and len(row) > 1]
        causes = [*_by_looks(chosen, others[:3], rules), *_by_place(chosen.face.frame, sides, size)]
        if counts[chosen.tile] > (limit := supply(rules).get(chosen.tile, 0)):
            causes.append(("too_many", f"is one of {counts[chosen.tile]}, but the game has {limit or 'none'}"))
        if causes:
            code = min((code for code, _ in causes), key=["corrected", "cut_off", "unsure", "too_many"].index)
            message = f"{mention(chosen.tile)} in row {number} {'; it '.join(words for _, words in causes)}"
            yield Doubt(index, chosen.tile, code, tuple(others[:3]), message)


def _by_looks(chosen: Chosen, others: Sequence[Tile], rules: Rules) -> Iterator[tuple[DoubtCode, str]]:
    likeliest = next(iter(chosen.chances))
    if chosen.tile is not JOKER and (ink := chosen.face.foreign_ink(rules)):
        yield "unsure", f"looks {ink}, which is not in the rules' palette"
    elif chosen.tile is not likeliest:
        yield "corrected", f"looks more like {_name(likeliest)}, which fits less well"
    elif chosen.confidence < CLEAR:
        rivals = [*map(_name, others), *["no tile at all"] * (chosen.face.presence < CLEAR)]
        yield "unsure", f"may be {listed(rivals, 'or')}" if rivals else "is hard to read"


def _by_place(frame: Floats, sides: Sequence[int], size: tuple[int, int]) -> Iterator[tuple[DoubtCode, str]]:
    """`sides` are those on which its row ends."""

    def leaves_the_picture(points: Floats) -> bool:
        return bool(((points < 0) | (points > size)).any())

    if leaves_the_picture(corners(frame * [[1], [0.9], [0.9]])):
        yield "cut_off", "is cut off by the edge of the picture"
    elif leaves_the_picture(frame[0] + 1.6 * np.outer(sides, frame[1])):
        yield "cut_off", "lies at the edge of the picture, and its row may go on"


def _name(tile: Tile) -> str:
    return "a joker" if tile is JOKER else str(tile)
