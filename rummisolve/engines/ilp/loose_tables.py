"""The best tiles to play on a table that is known only by its counts. No sets are built, which saves time."""

from collections.abc import Mapping

from ...core.deadline import Deadline
from ...core.goals import RankedGoal, including_tiles
from ...core.tiles import Tile
from ...sets.situation import Situation, may_touch_table
from ..interface import SolveRequest, with_whole_rack
from .constraints import a_tile_is_played
from .engine import ILP
from .turn_program import program_for


def best_tiles(
    player: Situation, table: Mapping[Tile, int], goals: tuple[RankedGoal, ...], checks: bool, deadline: Deadline
) -> dict[Tile, int] | None:
    """Return the rack tiles that the best move plays. The `player`'s own table must be empty.

    With `checks`, return None unless the table is shown to form sets on the way.
    """
    request = with_whole_rack(player, *including_tiles(goals))._replace(loose=table if may_touch_table(player) else {})
    if (checks and not player.opened) or (turn := program_for(ILP.checked(request), deadline)) is None:
        return None if checks else {}
    if checks:  # a solution that plays nothing is an arrangement of the table
        del turn.program.rows[a_tile_is_played.__name__]
    search, columns = turn.search(), turn.variables.played
    if (values := search.proven_best({}).values) is None:
        return None if checks else {}
    played = {tile: values[column] for tile, column in columns.items() if column in values}
    if checks and played and search.proven_best(dict.fromkeys(columns.values(), (0, 0))).values is None:
        return None
    return played if turn.score(values) >= request.score_of_drawing else {}


def best_play(request: SolveRequest, deadline: Deadline) -> dict[Tile, int]:
    """Return the rack tiles of the best play, even if drawing is better. The request's table must be `loose`."""
    turn = program_for(ILP.checked(request), deadline)
    if turn is None or (values := turn.search().proven_best({}).values) is None:
        return {}
    return {tile: values[column] for tile, column in turn.variables.played.items() if column in values}
