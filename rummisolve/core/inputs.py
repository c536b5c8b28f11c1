"""Python values (text, tiles, names, and sequences of them) into tiles."""

from collections.abc import Iterable, Mapping, Set
from functools import lru_cache
from itertools import islice
from typing import Any, TypeAlias

from .errors import NotationError, brief
from .notation import LONGEST_TEXT, check_count, parse_sets, parse_tiles
from .rules import Rules, supply
from .tiles import MOST_TILES, Tile

TilesLike: TypeAlias = str | Tile | Iterable[str | Tile]
TableLike: TypeAlias = str | Iterable[TilesLike]


def read_tiles(value: object, rules: Rules, what: str) -> tuple[Tile, ...]:
    """The tiles of one argument, which errors call `what`."""
    items = [value] if isinstance(value, str | Tile) else items_of(value, what)
    try:
        return tuple(map(_plain_names(rules).__getitem__, items))
    except (KeyError, TypeError):
        pass
    tiles: list[Tile] = []
    for item in items:
        if not isinstance(item, str | Tile):
            raise NotationError(f"{what} holds {brief(item)}, which is neither a tile nor a name such as 'r7'")
        tiles += parse_tiles(str(item), rules)
        check_count(len(tiles))
    return tuple(tiles)


def read_sets(value: object, rules: Rules, what: str) -> tuple[list[Any], bool]:
    """A table's sets, each still to be read as tiles, and whether it is one list that may be loose tiles."""
    if isinstance(value, str):
        sets = parse_sets(value, rules)
        return sets, len(sets) == 1
    items = items_of(value, what)
    if not items or not all(isinstance(item, str | Tile) for item in items):
        return items, False
    sets, count = [], 0
    for item in items:
        found = parse_sets(str(item), rules)
        check_count(count := count + sum(map(len, found)))
        sets += found
    if sets and all(len(tiles) == 1 for tiles in sets):
        return [[tile for (tile,) in sets]], True
    return sets, False


def items_of(value: object, what: str) -> list[Any]:
    """The items of a sequence, with a stop for endless ones."""
    if type(value) is list or type(value) is tuple:
        items = list(value[: MOST_TILES + 1])
    elif isinstance(value, bytes | bytearray | Mapping) or not isinstance(value, Iterable):
        raise NotationError(f"{what} must be text or a sequence of tiles, not {brief(value)}")
    else:
        items = list(islice(value, MOST_TILES + 1))
        if isinstance(value, Set):  # its order differs from process to process
            items.sort(key=str)
    if len(items) > MOST_TILES:
        raise NotationError(f"{what} is too long: no game has more than {MOST_TILES} tiles")
    if sum([len(item) for item in items if type(item) is str]) > LONGEST_TEXT:
        raise NotationError(f"{what} is too long: the limit is 64 KB of text")
    return items


@lru_cache(maxsize=64)
def _plain_names(rules: Rules) -> dict[object, Tile]:
    return {key: tile for tile in supply(rules) for key in (tile, str(tile))}
