"""Loose tiles into sets."""

from ..core.deadline import DEFAULT_TIME_LIMIT, start_clock
from ..core.rules import CLASSIC, Rules, checked_rules
from ..core.tiles import TilesLike
from ..engines.arranging import arranged
from ..notation.arguments import read_tiles
from ..sets.melds import Meld


def arrange(
    tiles: TilesLike, *, rules: Rules = CLASSIC, time_limit: float | None = DEFAULT_TIME_LIMIT
) -> tuple[Meld, ...]:
    """Put loose `tiles` into sets that are valid under `rules`. Passing `time_limit` raises `SolverError`.

    If they do not all fit, it raises a `PositionError` whose `leftover` holds the fewest tiles that do not.
    """
    deadline = start_clock(time_limit)
    return arranged(read_tiles(tiles, checked_rules(rules), "tiles"), rules, deadline)
