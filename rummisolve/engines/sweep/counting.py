"""Tiles as vectors of counts. It needs NumPy, but not Numba."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import compress
from typing import cast

import numpy as np
from numpy.typing import NDArray

from ...core.goals import Goal, RankedGoal
from ...core.rules import Rules, supply
from ...core.tiles import JOKER, Tile, in_order
from ...sets.situation import Situation, tiles_in
from ..interface import SolveRequest
from .weighing import combined_weights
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
    listed = counts.tolist()
    return dict(compress(zip(index_of(rules), listed), listed))


def decoded(counts: Counts, rules: Rules) -> tuple[Tile, ...]:
    return in_order([tile for tile, count in tiles_of(counts, rules).items() for _ in range(count)])


def opening_for(position: Situation) -> int:
    return 0 if position.opened else max(position.rules.opening, 1)


def openings_for(opened: NDArray[np.bool_], rules: Rules) -> Numbers:
    return np.where(opened, 0, max(rules.opening, 1)).astype(np.int64)


def counts_in(request: SolveRequest) -> tuple[Counts, Counts, Counts, int]:
    """The table, the least and the most to play, and the points that an opening needs."""
    rules = request.position.rules
    least, most = counts_of(request.min_played, rules), counts_of(request.max_played, rules)
    return counts_of(tiles_in(request.table), rules), least, most, opening_for(request.position)


def weights_for(goals: tuple[RankedGoal, ...], rules: Rules, most: Mapping[Tile, int] | None = None) -> Numbers:
    """For any rack, or for one of at `most` these tiles."""
    if dict in map(type, goals):
        return _as_vector(goals, rules, supply(rules) if most is None else most)
    return _for_any_rack(cast("tuple[Goal, ...]", goals), rules)


@lru_cache(maxsize=64)
def _for_any_rack(goals: tuple[Goal, ...], rules: Rules) -> Numbers:
    return _as_vector(goals, rules, supply(rules))


def _as_vector(goals: tuple[RankedGoal, ...], rules: Rules, most: Mapping[Tile, int]) -> Numbers:
    weights = combined_weights(goals, rules, most)
    return np.array([weights.get(tile, 0) for tile in index_of(rules)], np.int64)
