"""The best move, by the sweep. What takes it too many steps goes to the integer program."""

import numpy as np

from ...core.deadline import Deadline
from ...core.goals import score_of_tiles
from ..ilp.engine import ILP
from ..interface import EngineResult, SolveRequest
from ..laid_sets import NewTable
from ..tidying import joined_up
from .counting import counts_of, opening_for, tiles_of, weights_for
from .kernel import GAVE_UP
from .layout import lay_out
from .lending import LentWorkspace
from .sets import laid_sets, listed, successors_in

_NO_MOVE = EngineResult(None, True, "sweep")


def best(request: SolveRequest, deadline: Deadline) -> EngineResult:
    if deadline.passed:
        return EngineResult(None, False, "time_limit")
    position, old = request.position, request.table
    rules, weights = position.rules, weights_for(request.goals, position.rules, request.max_played)
    old_sets = listed(old, rules)
    counts, most = counts_of(request.min_played, rules), counts_of(request.max_played, rules)
    answer = np.empty(2 * len(old_sets) + len(position.rack), np.int64)
    with LentWorkspace(rules) as space:
        length = lay_out(space, old_sets, counts, most, weights, opening_for(position), answer)
        played = {} if length == GAVE_UP else tiles_of(counts, rules)
        laid = laid_sets(space, rules) if played else []
    if not played:
        return ILP.best(request, deadline) if length == GAVE_UP else _NO_MOVE
    untouched, successors = set(range(len(old))), {}
    for origin, places in successors_in(answer[:length].tolist(), rules):
        untouched.remove(origin)
        if places:
            successors[origin] = len(laid)
            laid.append(places)
    sets, new_indices = joined_up(NewTable(old, untouched, laid, rules, deadline), successors, played)
    score = [score_of_tiles(goal, played, position.rack, rules) for goal in request.goals]
    return EngineResult(sets, True, "sweep", tuple(score), new_indices)
