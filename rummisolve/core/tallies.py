"""A *tally* packs a count of each tile into one integer, so that a whole set is counted by one addition."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import repeat

from .rules import Rules, supply
from .tiles import JOKERS, Tile

_BITS = 13  # for each tile: room for a full rack and a full table, and for one bit that shows a surplus


@lru_cache(maxsize=16)
def _layout(rules: Rules) -> tuple[dict[Tile, int], int, int]:
    """Return each tile's unit, a tally that one copy too many of any tile carries into its top bit, and those bits."""
    units = {tile: 1 << _BITS * at for at, tile in enumerate(dict.fromkeys([*supply(rules), *JOKERS]))}
    top_bits = sum(units.values()) << _BITS - 1
    return units, top_bits - sum([unit * (supply(rules).get(tile, 0) + 1) for tile, unit in units.items()]), top_bits


def tally_of(tiles: Iterable[Tile], rules: Rules) -> int:
    return sum(map(_layout(rules)[0].get, tiles, repeat(0)))


def has_surplus(tiles: Iterable[Tile], tally: int, rules: Rules) -> bool:
    """Whether these tiles and those of the tally are more than the game has."""
    units, brink, top_bits = _layout(rules)
    return bool(sum(map(units.__getitem__, tiles), tally + brink) & top_bits)
