"""Where each tile of the new table lay before."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from ..core.tiles import JOKER, Tile
from ..sets.melds import Meld
from .provenance import RACK, Sources

Place: TypeAlias = tuple[int, int]


class Transfer(NamedTuple):
    """A `tile` goes from its `source` on the old table, or None for the rack, to its `target` on the new one.

    Each is the index of a set and the place in it.
    """

    tile: Tile
    source: Place | None
    target: Place


def transfers_of(before: Sequence[Meld], after: Sequence[Meld], sources: Sequence[Sources]) -> tuple[Transfer, ...]:
    """In the order of the new table."""
    came_from: dict[Place, Place | None] = {}
    jokers = []
    for new_index, (meld, own) in enumerate(zip(after, sources)):
        for origin, tiles in own.items():
            for tile in tiles:
                if origin != RACK and tile is JOKER:
                    jokers.append((origin, new_index))
                elif origin != RACK:
                    came_from[new_index, meld.tiles.index(tile)] = origin, before[origin].tiles.index(tile)
    came_from |= _joker_places(before, after, jokers)
    return tuple(
        Transfer(tile, came_from.get((new_index, place)), (new_index, place))
        for new_index, meld in enumerate(after)
        for place, tile in enumerate(meld.tiles)
    )


def _joker_places(
    before: Sequence[Meld], after: Sequence[Meld], jokers: list[tuple[int, int]]
) -> dict[Place, Place | None]:
    """`jokers` has the old and the new set of each. Those that keep their faces choose their places first."""
    came_from: dict[Place, Place | None] = {}

    def ways(origin: int, new_index: int, keeps_face: bool) -> Iterator[tuple[Place, Place]]:
        for old, old_face in _jokers_in(before[origin]):
            for new, new_face in _jokers_in(after[new_index]):
                is_free = (new_index, new) not in came_from and (origin, old) not in came_from.values()
                if is_free and (old_face is new_face or not keeps_face):
                    yield (new_index, new), (origin, old)

    for keeps_face in True, False:
        for sets in list(jokers):
            if way := next(ways(*sets, keeps_face), None):
                came_from[way[0]] = way[1]
                jokers.remove(sets)
    return came_from


def _jokers_in(meld: Meld) -> list[tuple[int, Tile]]:
    return [(place, face) for place, (tile, face) in enumerate(zip(meld.tiles, meld.faces)) if tile is JOKER]
