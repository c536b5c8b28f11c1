"""The kernel's inputs: vectors of counts and weights, and a pool of workspaces."""

from collections.abc import Mapping
from functools import lru_cache
from typing import cast

import numpy as np
from numpy.typing import NDArray

from ...core.goals import Goal, RankedGoal
from ...core.rules import Rules, supply
from ...core.tiles import Tile
from ...counts.encoding import Counts, counts_of, index_of
from ...sets.situation import Situation, tiles_in
from ..interface import SolveRequest
from .compiling import IS_INTERPRETED
from .engine import combined_weights
from .workspace import MARGIN, RECORD, Numbers, Workspace


def opening_for(position: Situation) -> int:
    return 0 if position.opened else max(position.rules.opening, 1)


def openings_for(opened: NDArray[np.bool_], rules: Rules) -> Numbers:
    return np.where(opened, 0, max(rules.opening, 1)).astype(np.int64)


def counts_in(request: SolveRequest) -> tuple[Counts, Counts, Counts, int]:
    """Return the counts of the table, `min_played` and `max_played`, and the points that the initial meld needs."""
    rules = request.position.rules
    least, most = counts_of(request.min_played, rules), counts_of(request.max_played, rules)
    return counts_of(tiles_in(request.table), rules), least, most, opening_for(request.position)


def weights_for(goals: tuple[RankedGoal, ...], rules: Rules, most: Mapping[Tile, int] | None = None) -> Numbers:
    """Return the weight vector for a rack of at `most` these tiles, or by default for any rack."""
    if dict in map(type, goals):
        return _as_vector(goals, rules, supply(rules) if most is None else most)
    return _for_any_rack(cast("tuple[Goal, ...]", goals), rules)


def bonus_for(goals: tuple[RankedGoal, ...], rules: Rules, most: Mapping[Tile, int] | None = None) -> int:
    """Return what going out adds to the weight of a play. The kernel leaves that to its callers."""
    is_weighted = "out" in goals and dict in map(type, goals)
    return combined_weights(goals, rules, supply(rules) if most is None else most)[1] if is_weighted else 0


@lru_cache(maxsize=64)
def _for_any_rack(goals: tuple[Goal, ...], rules: Rules) -> Numbers:
    return _as_vector(goals, rules, supply(rules))


def _as_vector(goals: tuple[RankedGoal, ...], rules: Rules, most: Mapping[Tile, int]) -> Numbers:
    weights = combined_weights(goals, rules, most)[0]
    return np.array([weights.get(tile, 0) for tile in index_of(rules)], np.int64)


@lru_cache(maxsize=8)
def _idle(numbers: int, colors: int, wrap: str) -> list[Workspace]:
    return []


class PooledWorkspace:
    """A context manager that borrows a workspace which no other thread is using."""

    def __init__(self, rules: Rules) -> None:
        self._idle = _idle(rules.numbers, rules.colors, rules.wrap)
        try:
            self._space = self._idle.pop()
        except IndexError:
            self._space = space = np.zeros(1, (np.record, RECORD) if IS_INTERPRETED else RECORD)[0]
            margin = 0 if rules.wrap == "none" else MARGIN
            space["numbers"], space["colors"], space["is_circle"] = rules.numbers, rules.colors, rules.wrap == "around"
            space["margin"], space["columns"] = margin, rules.numbers + 2 * margin

    def __enter__(self) -> Workspace:
        return self._space

    def __exit__(self, error: object, *_: object) -> None:
        self._idle.append(self._space)
