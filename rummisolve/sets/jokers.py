"""What jokers can stand for. A *stand-in* is a joker that fills the place of a particular face in a set.

Other packages should use these helpers, and name `JOKER` only where no other kind of joker would do.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from ..core.rules import Rules
from ..core.tiles import DOUBLE, JOKER, JOKERS, TWIST_JOKERS, Tile
from .tile_sets import Faces, Slot, TileSet, open_faces


def has_joker(tiles: Iterable[Tile]) -> bool:
    return not JOKERS.isdisjoint(tiles)


def is_twisted(tiles: Iterable[Tile]) -> bool:
    """Whether one of the tiles is a joker of Twist, so that they need not be one colour or number, or all different."""
    return not TWIST_JOKERS.isdisjoint(tiles)


def count_jokers(tiles: Sequence[Tile]) -> int:
    return sum([tile.is_joker for tile in tiles])


def number_tiles(tiles: Iterable[Tile]) -> list[Tile]:
    return [tile for tile in tiles if not tile.is_joker]


def joker_places(tiles: Iterable[Tile]) -> list[int]:
    return [place for place, tile in enumerate(tiles) if tile.is_joker]


def most_worth(tile: Tile, rules: Rules) -> int:
    """An upper bound on what the tile adds to the value of a set."""
    return rules.numbers * (1 + (tile is DOUBLE)) if tile.is_joker else tile.number


def stand_in(face: Tile, holder: int | None = None) -> Slot:
    """Return the slot of a plain joker that stands for this face."""
    return Slot(JOKER, (face,), holder)


def faces_open_to(reading: TileSet, nth: int) -> Faces:
    """The faces that the set's nth joker may stand for."""
    return reading.slots[joker_places(reading.tiles)[nth]].faces if reading.is_run else open_faces(reading)


def joker_choices(reading: TileSet) -> Iterator[Faces]:
    """Every choice of faces for the set's jokers."""
    return combinations(open_faces(reading), count_jokers(reading.tiles))


def with_choice(reading: TileSet, choice: Iterable[Tile]) -> TileSet:
    """The set with its jokers standing for these faces, in order."""
    faces = iter(choice)
    return TileSet(reading.kind, [stand_in(next(faces)) if slot.tile is JOKER else slot for slot in reading.slots])


def showing(reading: TileSet, faces: Faces) -> TileSet | None:
    """Assign the reading's jokers so that the set has exactly these faces. Return None if that is impossible."""
    if reading.is_run or is_twisted(reading.tiles):
        return reading if reading.faces == faces else None
    choice = [faces[place] for place in joker_places(reading.tiles)]
    is_allowed = len(set(choice).intersection(open_faces(reading))) == len(choice)
    return shown if is_allowed and (shown := with_choice(reading, choice)).faces == faces else None
