"""Which tiles a person should look at again, and why."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ..core.rules import Rules, supply
from ..core.tiles import Tile, mention
from ..dicts import DoubtCode
from ..explain.english import listed
from .ends import End, hidden_beyond, is_cut_off
from .faces import Face
from .fitting import CLEAR
from .ground import Ground
from .results import Doubt

_WORTH_NAMING = 0.01
_AT_AN_END: dict[DoubtCode, str] = {
    "cut_off": "lies at the edge of the picture, and its row may go on",
    "covered": "has something beside it that may cover another tile",
}
_BY_URGENCY = ["corrected", "cut_off", "unsure", "covered", "too_many", "apart"]


class Chosen(NamedTuple):
    """A face, and the tile that it is read as."""

    face: Face
    chances: dict[Tile, float]
    tile: Tile

    @property
    def confidence(self) -> float:
        return self.chances[self.tile] * self.face.presence


def doubts_in(
    rows: Sequence[Sequence[Chosen]],
    ground: Ground,
    rules: Rules,
    elsewhere: Sequence[Tile],
    sets: Collection[int],
    is_rack: bool,
) -> Iterator[Doubt]:
    """Yield the doubts. `sets` has the indices of the table's sets, which do not belong in a photo of a rack."""
    faces = [chosen.face for row in rows for chosen in row]
    counts = Counter(chosen.tile for row in rows for chosen in row) + Counter(elsewhere)
    places = [(number, place, row) for number, row in enumerate(rows, 1) for place in range(len(row))]
    for index, (number, place, row) in enumerate(places):
        chosen = row[place]
        others = [tile for tile, chance in chosen.chances.items() if tile is not chosen.tile and chance > _WORTH_NAMING]
        sides = [side for side, end in ((-1, 0), (1, len(row) - 1)) if place == end]
        hidden = [
            hidden_beyond(End(chosen.face, side, len(row) > 1, number - 1 in sets), faces, ground) for side in sides
        ]
        causes = [*_by_looks(chosen, others[:3], rules)]
        if is_cut_off(chosen.face, ground):
            causes.append(("cut_off", "is cut off by the edge of the picture"))
        else:
            causes += [(code, words) for code, words in _AT_AN_END.items() if code in hidden]
        if is_rack and not place and number - 1 in sets:
            causes.append(("apart", "begins a set that lies apart from the rack, and may be on the table"))
        if counts[chosen.tile] > (limit := supply(rules).get(chosen.tile, 0)):
            causes.append(("too_many", f"is one of {counts[chosen.tile]}, but the game has {limit or 'none'}"))
        if causes:
            code = min((code for code, _ in causes), key=_BY_URGENCY.index)
            message = f"{mention(chosen.tile)} in row {number} {'; it '.join(words for _, words in causes)}"
            yield Doubt(index, chosen.tile, code, tuple(others[:3]), message)


def _by_looks(chosen: Chosen, others: Sequence[Tile], rules: Rules) -> Iterator[tuple[DoubtCode, str]]:
    likeliest = next(iter(chosen.chances))
    if not chosen.tile.is_joker and (ink := chosen.face.foreign_ink(rules)):
        yield "unsure", f"looks {ink}, which is not in the rules' palette"
    elif chosen.tile is not likeliest:
        yield "corrected", f"looks more like {_name(likeliest)}, which fits less well"
    elif chosen.confidence < CLEAR:
        rivals = [*map(_name, others), *["no tile at all"] * (chosen.face.presence < CLEAR)]
        yield "unsure", f"may be {listed(rivals, 'or')}" if rivals else "is hard to read"


def _name(tile: Tile) -> str:
    return "a joker" if tile.is_joker else str(tile)
