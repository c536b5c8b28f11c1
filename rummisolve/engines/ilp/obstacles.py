"""How close an illegal play comes: the best value of an initial meld, and the fewest table tiles left without a set."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import inf

from ...core.deadline import Deadline
from ...core.tiles import Tile
from ...sets.jokers import most_worth
from ...sets.melds import Meld
from ...sets.situation import Situation, position_for_arranging, tiles_in
from ..interface import SolveRequest
from ..solver.program import Objective, Row
from .engine import ILP
from .objectives import worth
from .turn_program import TurnProgram, program_for


def richest_opening(position: Situation, min_played: Mapping[Tile, int], deadline: Deadline) -> tuple[Meld, ...]:
    """Return the most valuable sets from the rack alone that include `min_played`, or () if there are none."""
    rules = replace(position.rules, opening=0, play_on=False)
    alone = Situation(position.rack, (), False, rules)
    request = ILP.checked(SolveRequest(alone, ("tiles",), min_played, Counter(position.rack)))
    if (turn := program_for(request, deadline)) is None:
        return ()
    return (
        _sets(
            turn,
            [
                Objective(
                    worth(turn.variables.table),
                    sum(max(most_worth(tile, rules), rules.numbers) for tile in position.rack),
                )
            ],
        )
        or ()
    )


def fewest_stranded(position: Situation, min_played: Mapping[Tile, int], deadline: Deadline) -> tuple[Meld, ...] | None:
    """Return sets that hold `min_played` and as many table tiles as possible, treating all tiles as loose."""
    on_table = Counter(tiles_in(position.table))
    stock = on_table + Counter(position.rack)
    loose = position_for_arranging(stock.elements(), (), position.rules)
    if (turn := program_for(ILP.checked(SolveRequest(loose, ("tiles",), min_played, stock)), deadline)) is None:
        return None
    played = turn.variables.played
    placed = {tile: turn.program.add_column(0, count) for tile, count in on_table.items() if tile in played}
    rows: list[Row] = [
        ({played[tile]: 1, column: -1}, min_played.get(tile, 0), inf, ()) for tile, column in placed.items()
    ]
    turn.program.add_rows("a_placed_table_tile_is_laid_beside_those_that_must_be", rows)
    return _sets(turn, [Objective(dict.fromkeys(placed.values(), 1), on_table.total())])


def _sets(turn: TurnProgram, objectives: Sequence[Objective]) -> tuple[Meld, ...] | None:
    return turn.result(turn.search(objectives).proven_best({})).sets
