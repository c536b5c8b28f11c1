"""The array encoding: one count for each tile of the game, colour by colour, with the joker last."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import compress
from typing import TypeAlias

import numpy as np

from ..core.rules import Rules, refuse_twist, supply
from ..core.tiles import JOKER, Tile, in_order

Counts: TypeAlias = np.ndarray[tuple[int], np.dtype[np.uint8]]  # one per tile of the game, with the joker last
CountRows: TypeAlias = np.ndarray[tuple[int, int], np.dtype[np.uint8]]


@lru_cache(maxsize=16)
def index_of(rules: Rules) -> dict[Tile, int]:
    """Map each tile to its index in a vector of counts. The joker is last, even in a game without jokers."""
    refuse_twist(rules, "arrays of counts")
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


def nonzero_counts(counts: Counts, rules: Rules) -> dict[Tile, int]:
    listed = counts.tolist()
    return dict(compress(zip(index_of(rules), listed, strict=True), listed))


def decoded(counts: Counts, rules: Rules) -> tuple[Tile, ...]:
    return in_order([tile for tile, count in nonzero_counts(counts, rules).items() for _ in range(count)])
