"""Parsing Python arguments (text, tiles, names, and sequences of them) into tiles."""

from collections.abc import Callable, Iterable, Mapping, Set
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple

from ..core.errors import NotationError, brief
from ..core.rules import Rules, supply
from ..core.tiles import MOST_TILES, Tile
from .objects import without_objects
from .text import LONGEST_TEXT, check_count, parse_sets, parse_tiles
from .vocabulary import OUR_LETTERS, Letters
from .words import Dialect

_ONE_ITEM = str, Tile
_NO_LISTS = bytes, bytearray, Mapping


class WrittenTable(NamedTuple):
    """A parsed table whose sets have not been validated yet."""

    sets: list[tuple[Tile, ...]]
    may_be_loose: bool = False  # the input is a single list, which may be one set or loose tiles


def read_tiles(value: Any, rules: Rules, what: str, letters: Letters = OUR_LETTERS) -> tuple[Tile, ...]:
    """Parse one argument into tiles. `what` names the argument in error messages."""
    if type(items := value) is not list or len(items) > MOST_TILES:
        value = without_objects(value, letters)
        items = [value] if isinstance(value, _ONE_ITEM) else items_of(value, what)
    if not letters:
        with suppress(KeyError, TypeError):  # plain names need no parser
            is_short = type(value) is str and len(value) < MOST_TILES
            return tuple(map(tile_finder(rules), value.split() if is_short else items))
    tiles: list[Tile] = []
    for item in _within_length([without_objects(item, letters) for item in items], what):
        if not isinstance(item, _ONE_ITEM):
            raise NotationError(
                f"{what} holds {brief(item)}, which is no tile, no name such as 'r7', and has no color and number"
            )
        tiles += parse_tiles(str(item), Dialect(rules, letters if isinstance(item, str) else OUR_LETTERS))
        check_count(len(tiles))
    return tuple(tiles)


def read_table(value: object, rules: Rules, what: str, letters: Letters = OUR_LETTERS) -> WrittenTable:
    """Parse a table. None, [] and "" are empty slots of a client's board, and give empty sets."""
    dialect, value = Dialect(rules, letters), without_objects(value, letters)
    if isinstance(value, str):
        parsed = parse_sets(value, dialect)
        return WrittenTable(list(map(tuple, parsed)), len(parsed) == 1)
    items = _within_length([_without_slots(without_objects(item, letters)) for item in items_of(value, what)], what)
    is_flat = all(isinstance(item, _ONE_ITEM) for item in items)
    sets: list[tuple[Tile, ...]] = []
    count = 0
    for item in items:
        is_text = is_flat and isinstance(item, str)
        found = parse_sets(item, dialect) if is_text else [read_tiles(item, rules, "a set", letters)]
        check_count(count := count + sum(map(len, found)))
        sets += map(tuple, found or [()])
    if is_flat and count and all(len(tiles) <= 1 for tiles in sets):
        return WrittenTable([tuple(chain(*sets))], True)
    return WrittenTable(sets)


def items_of(value: Any, what: str) -> list[Any]:
    """Return the items as a list. Raise if there are too many, so that an endless iterator cannot hang."""
    if type(value) not in (list, tuple) and (isinstance(value, _NO_LISTS) or not isinstance(value, Iterable)):
        raise NotationError(f"{what} must be text or a sequence of tiles, not {brief(value)}")
    items = list(islice(value, MOST_TILES + 1))
    if len(items) > MOST_TILES:
        raise NotationError(f"{what} is too long: no game has more than {MOST_TILES} tiles")
    return sorted(items, key=str) if type(value) is not list and isinstance(value, Set) else items  # a set has no order


def _without_slots(item: object) -> object:
    if isinstance(item, list | tuple):
        return [tile for tile in items_of(item, "a set") if tile is not None]
    return "" if item is None else item


def _within_length(items: list[Any], what: str) -> list[Any]:
    if sum([len(item) for item in items if isinstance(item, str)]) > LONGEST_TEXT:
        raise NotationError(f"{what} is too long: the limit is 64 KB of text")
    return items


@lru_cache(maxsize=64)
def tile_finder(rules: Rules) -> Callable[[object], Tile]:
    """Return a function from a tile of the game, or its plain name, to the `Tile`. Other input raises `KeyError`."""
    tiles: dict[object, Tile] = {key: tile for tile in supply(rules) for key in (tile, str(tile))}
    return tiles.__getitem__
