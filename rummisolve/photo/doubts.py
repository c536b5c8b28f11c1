"""Which tiles a person should look at again, and why."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from math import dist

from ..core.rules import Rules, supply
from ..core.tiles import Tile, mention
from ..dicts import DoubtCode
from ..explain.english import listed
from .border import slivers
from .ends import End, hidden_beyond, is_cut_off
from .faces import Face
from .fitting import CLEAR
from .frames import Floats
from .ground import Ground
from .layout import Chosen, Layout, Row
from .results import Doubt

_WORTH_NAMING = 0.01
_AT_AN_END: dict[DoubtCode, str] = {
    "cut_off": "lies at the edge of the picture, and its row may go on",
    "covered": "has something beside it that may cover another tile",
}
_BY_URGENCY = ["corrected", "cut_off", "unsure", "covered", "too_many", "apart"]


def doubts_in(
    layout: Layout, ground: Ground, rules: Rules, is_rack: bool, elsewhere: Sequence[Tile]
) -> Iterator[Doubt]:
    places = [(number, row, chosen) for number, row in enumerate(layout.rows, 1) for chosen in row.tiles]
    faces = [chosen.face for _, _, chosen in places]
    counts = Counter(chosen.tile for _, _, chosen in places) + Counter(elsewhere)
    near_unread = _nearest(faces, [face.frame[0] for face in layout.unread] or [*slivers(faces, ground)])
    near_a_stray = _nearest(faces, [face.frame[0] for face in layout.strays])
    for index, (number, row, chosen) in enumerate(places):
        others = [tile for tile, chance in chosen.chances.items() if tile is not chosen.tile and chance > _WORTH_NAMING]
        is_laid = _is_laid(row, layout, rules, is_rack)
        sides = [side for side, end in ((-1, 0), (1, -1)) if chosen is row.tiles[end]]
        ends = [End(chosen.face, side, len(row.tiles) > 1, is_laid) for side in sides]
        hidden = [hidden_beyond(end, faces, ground) for end in ends]
        causes = [*_by_looks(chosen, others[:3], rules)]
        if is_cut_off(chosen.face, ground):
            causes.append(("cut_off", "is cut off by the edge of the picture"))
        else:
            causes += [(code, words) for code, words in _AT_AN_END.items() if code in hidden]
        if chosen.face is near_unread:
            causes.append(("cut_off", "is near tiles at the edge of the picture that could not be read"))
        if chosen.face is near_a_stray:
            causes.append(("covered", "is near something that may be a tile, which was left out"))
        if chosen is row.tiles[0]:
            causes += _by_row(row, layout, is_laid, is_rack)
        if counts[chosen.tile] > (limit := supply(rules).get(chosen.tile, 0)):
            causes.append(("too_many", f"is one of {counts[chosen.tile]}, but the game has {limit or 'none'}"))
        if causes:
            code = min((code for code, _ in causes), key=_BY_URGENCY.index)
            message = f"{mention(chosen.tile)} in row {number} {'; it '.join(words for _, words in causes)}"
            yield Doubt(index, chosen.tile, code, tuple(others[:3]), message)


def _nearest(faces: Sequence[Face], points: Sequence[Floats]) -> Face | None:
    return min(product(faces, points), key=lambda pair: dist(pair[0].frame[0], pair[1]))[0] if points else None


def _is_laid(row: Row, layout: Layout, rules: Rules, is_rack: bool) -> bool:
    """Return whether the row is a set on the table, or all but one tile of it."""
    is_on_rack = row.is_on_rack if layout.rack_rows else is_rack
    return not is_on_rack and (row.is_set or (layout.is_table and len(row.tiles) == rules.min_set - 1))


def _by_row(row: Row, layout: Layout, is_laid: bool, is_rack: bool) -> Iterator[tuple[DoubtCode, str]]:
    if is_rack:
        if is_laid:
            yield "apart", "begins a set that lies apart from the rack, and may be on the table"
    elif row.is_on_rack:
        on_rack = [other for other in layout.rows if other.is_on_rack]
        if row is on_rack[0] and all(other.is_set for other in on_rack):
            yield "apart", "stands on something, and its set may be on a rack or on the table"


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
