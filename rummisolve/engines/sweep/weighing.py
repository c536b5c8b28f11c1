"""Ranked goals as one weight for each tile. It needs neither NumPy nor Numba."""

from collections.abc import Mapping, Sequence

from ...core.goals import RankedGoal, gain_of
from ...core.rules import Rules
from ...core.tiles import Tile

_HEAVIEST_RACK = 1 << 30  # the kernel keeps a loss in 31 bits


def combined_weights(goals: Sequence[RankedGoal], rules: Rules, most: Mapping[Tile, int]) -> dict[Tile, int]:
    """One unit of a goal outweighs all of the next, for a rack of at most these tiles.

    Tiles come last if not before, so a play that ties beats a draw. With every weight above 0 the whole rack is the
    best play wherever it is legal, so "out" needs no weight.
    """
    weights, unit = dict.fromkeys(most, 0), 1
    for goal in reversed(goals if "tiles" in goals else [*goals, "tiles"]):
        if goal != "out":
            gains = {tile: gain_of(goal, tile, rules) for tile in most}
            weights = {tile: weight + unit * gains[tile] for tile, weight in weights.items()}
            unit *= 1 + sum([abs(gain) * most[tile] for tile, gain in gains.items()])
    return weights


def weight_limits(goals: Sequence[RankedGoal], rules: Rules, most: Mapping[Tile, int]) -> list[str]:
    """The sweep never holds back a tile that it could lay for nothing, so no tile may be better on the rack."""
    weights = combined_weights(goals, rules, most)
    if unwanted := [str(tile) for tile, weight in weights.items() if weight < 0]:
        return [f"a negative weight that no earlier goal outweighs, as on {' '.join(unwanted[:8])}"]
    is_too_heavy = sum([weight * most[tile] for tile, weight in weights.items()]) >= _HEAVIEST_RACK
    return ["weights this large beside so many other goals"] if is_too_heavy else []
