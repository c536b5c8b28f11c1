"""The integer program of one turn: variables, constraints and objectives put together."""

from collections.abc import Sequence

from ...core.deadline import Deadline
from ..interface import EngineResult, SolveRequest
from ..solver.branch_and_bound import Search
from ..solver.program import Objective, Outcome, Values, scores_at
from .constraints import CONSTRAINTS
from .decoding import decode
from .objectives import objective, tie_breaks, unmoved_tiles
from .stock import Stock
from .variables import Variables

# The share of the time limit for building. A larger program could not be solved, and freeing it takes the rest.
_SHARE_FOR_BUILDING = 0.8
_NODES_FOR_TIDYING = 30


class TurnProgram:
    def __init__(self, variables: Variables, deadline: Deadline) -> None:
        self.variables, self.program, self.deadline = variables, variables.program, deadline
        for rule in CONSTRAINTS:
            if rows := [*rule(variables)]:
                self.program.add_rows(rule.__name__, rows)
        self.program.tie_breaks, self.program.stakes = tie_breaks(variables), unmoved_tiles(variables)
        # Half a mirrored set takes one copy of a tile, which no whole one can. Settling that first closes most gaps.
        self.program.urgent = {column for column, _ in variables.table.flow.twice.values()}
        if variables.remnants and variables.request.counts_moved:
            self.program.patience = _NODES_FOR_TIDYING
        self.objectives = [objective(goal, variables) for goal in variables.request.goals]

    def search(self, objectives: Sequence[Objective] = ()) -> Search:
        return Search(self.program, objectives or self.objectives, self.deadline)

    def score(self, values: Values) -> tuple[int, ...]:
        return scores_at(self.objectives, values)

    def result(self, outcome: Outcome, deadline: Deadline | None = None) -> EngineResult:
        values, proven, stage, bound, nodes = outcome
        if values is None:
            return EngineResult(None, proven, stage, bound=bound, nodes=nodes)
        sets, new_indices, opening = decode(self.variables, values, deadline or self.deadline)
        return EngineResult(sets, proven, stage, self.score(values), new_indices, opening, bound, nodes)


def program_for(request: SolveRequest, deadline: Deadline, lets_jokers_stray: bool = False) -> TurnProgram | None:
    """Build the program, or return None if the reduction alone proves that no tile can be played."""
    stock = Stock(request, deadline.share(_SHARE_FOR_BUILDING), lets_jokers_stray=lets_jokers_stray)
    return TurnProgram(Variables(stock), deadline) if stock.playable else None
