"""The options that the solving functions share, checked."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from math import inf
from numbers import Real

from ..core.errors import PositionError, RummiError, brief
from ..core.inputs import TilesLike, read_tiles
from ..core.situation import Situation
from ..core.tiles import Tile
from ..ilp.model import GOALS
from ..ilp.program import Deadline

DEFAULT_TIME_LIMIT = 10.0


def read_goals(goals: str | Iterable[str]) -> tuple[str, ...]:
    if isinstance(goals, str):
        goals = goals.replace(",", " ").split()
    if not isinstance(goals, Iterable) or isinstance(goals, set | frozenset):
        raise RummiError(f"goals must be a sequence, in order, of {', '.join(GOALS)}; not {brief(goals)}")
    ranked = tuple(islice(goals, len(GOALS) + 1))
    for place, goal in enumerate(ranked):
        if not isinstance(goal, str) or goal not in GOALS:
            raise RummiError(f"{brief(goal)} is not a goal; the goals are {', '.join(GOALS)}")
        if goal in ranked[:place]:
            raise RummiError(f"the goal {goal} is given twice")
    if not ranked:
        raise RummiError(f"goals must name at least one of {', '.join(GOALS)}")
    return ranked


def start_clock(time_limit: float | None) -> Deadline:
    if time_limit is None:
        return Deadline(inf)
    if isinstance(time_limit, bool) or not isinstance(time_limit, float | Real) or not time_limit > 0:
        raise RummiError(f"time_limit must be a number of seconds above 0, or None; not {brief(time_limit)}")
    return Deadline(min(time_limit, 1e9))


def rack_limits(position: Situation, keep: TilesLike, play: TilesLike) -> tuple[dict[Tile, int], dict[Tile, int]]:
    """The fewest and the most copies of each rack tile that may be played."""
    rack = Counter(position.rack)
    if type(keep) is type(play) is tuple and not keep and not play:
        return {}, rack
    kept = Counter(read_tiles(keep, position.rules, "keep"))
    least = Counter(read_tiles(play, position.rules, "play"))
    for name, wanted in ("keep", kept), ("play", least), ("keep and play together", kept + least):
        for tile, count in wanted.items():
            if count > rack[tile]:
                held = f"only {rack[tile]}" if rack[tile] else "none"
                raise PositionError(f"{name}: {count} of {tile} asked for, but the rack has {held}")
    return least, rack - kept
