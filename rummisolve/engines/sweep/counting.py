"""Tiles as vectors of counts. It needs NumPy, but not Numba."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

import numpy as np

from ...core.goals import Goal, gain_of
from ...core.rules import Rules, supply
from ...core.tiles import JOKER, Tile
from .workspace import Counts, Numbers


@lru_cache(maxsize=16)
def index_of(rules: Rules) -> dict[Tile, int]:
    """The place of each tile in a vector of counts. The joker has the last, even in a game without any."""
    return {tile: index for index, tile in enumerate(dict.fromkeys([*supply(rules), JOKER]))}


def counts_of(tiles: Iterable[Tile] | Mapping[Tile, int], rules: Rules) -> Counts:
    index = index_of(rules)
    counts = bytearray(len(index))
    if isinstance(tiles, dict):
        for tile, count in tiles.items():
            counts[index[tile]] = count
    else:
        for tile in tiles:
            counts[index[tile]] += 1
    return np.frombuffer(counts, np.uint8)


def tiles_of(counts: Counts, rules: Rules) -> dict[Tile, int]:
    return {tile: count for tile, count in zip(index_of(rules), counts.tolist()) if count}


@lru_cache(maxsize=64)
def weights_for(goals: tuple[Goal, ...], rules: Rules) -> Numbers:
    """One unit of a goal outweighs all of the next. Tiles come last if not before, so a play that ties beats a draw."""
    weights, unit = np.zeros(len(index_of(rules)), np.int64), 1
    for goal in reversed(dict[Goal, None].fromkeys([*goals, "tiles"]) if goals else ()):
        gains = [gain_of(goal, tile, rules) for tile in index_of(rules)]
        weights += unit * np.array(gains)
        unit *= 1 + sum(gain * supply(rules).get(tile, 0) for tile, gain in zip(index_of(rules), gains))
    return weights
