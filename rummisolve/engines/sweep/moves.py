"""The best move, found by the sweep. Positions that take too many steps go to the integer program."""

from array import array
from collections.abc import Iterable

import numpy as np

from ...core.deadline import Deadline
from ...core.goals import score_of_tiles
from ...core.rules import Rules, cached_per_rules
from ...core.tiles import Tile
from ...counts.encoding import counts_of, index_of, nonzero_counts
from ...matching.exchanges import NewTable
from ...matching.tidying import joined_up
from ...sets.melds import Meld
from ..ilp.engine import ILP
from ..interface import EngineResult, SolveRequest
from .decoding import new_sets, successors_in
from .inputs import PooledWorkspace, bonus_for, opening_for, weights_for
from .kernel import GAVE_UP
from .layout import NO_PLAY, best_sets
from .workspace import Numbers

_NO_MOVE = EngineResult(None, True, "sweep")


def best(request: SolveRequest, deadline: Deadline) -> EngineResult:
    rules, most = request.position.rules, request.max_played
    found = _heaviest(request, weights := weights_for(request.goals, rules, most), deadline)
    if dict not in map(type, request.goals):  # only weights can make a tile not worth laying
        return found
    if found.sets is None and found.proven and weights.min() < 0:  # any play is worse than drawing, but is there one?
        found = _heaviest(request, weights_for(("tiles",), rules), deadline)
    if found.sets is not None and bonus_for(request.goals, rules, most) and not request.kept:
        whole = _heaviest(request._replace(min_played=most), weights, deadline)
        best = whole if whole.sets is not None and whole.score >= found.score else found
        return best._replace(proven=found.proven and whole.proven)
    return found


def _heaviest(request: SolveRequest, weights: Numbers, deadline: Deadline) -> EngineResult:
    if deadline.passed:
        return EngineResult(None, False, "time_limit")
    position, old = request.position, request.table
    rules, old_sets = position.rules, _as_numbers(old, position.rules)
    counts, most = counts_of(request.min_played, rules), counts_of(request.max_played, rules)
    answer = np.empty(2 * len(old_sets) + len(position.rack), np.int64)
    with PooledWorkspace(rules) as space:
        length = best_sets(space, old_sets, counts, most, weights, opening_for(position), answer)
        if length == GAVE_UP:
            return ILP.best(request, deadline)
        if length == NO_PLAY:
            return _NO_MOVE
        laid, changed = new_sets(space, rules), successors_in(answer[:length].tolist(), space, rules)
    played = nonzero_counts(counts, rules)
    untouched, successors = set(range(len(old))).difference(changed), {}
    for origin, successor in changed.items():
        if successor:
            successors[origin] = len(laid)
            laid.append(successor)
    sets, new_indices = joined_up(NewTable(old, untouched, laid, rules, deadline), successors, played)
    score = [score_of_tiles(goal, played, position.rack, rules) for goal in request.goals]
    return EngineResult(sets, True, "sweep", tuple(score), new_indices)


def _as_numbers(table: Iterable[Meld], rules: Rules) -> Numbers:
    """Flatten the table into one array: each set's size, followed by the indices of its tiles."""
    return np.frombuffer(bytearray().join(map(_as_bytes(rules), [meld.tiles for meld in table])), np.int64)


@cached_per_rules
def _as_bytes(tiles: tuple[Tile, ...], rules: Rules) -> bytes:
    return array("q", [len(tiles), *map(index_of(rules).__getitem__, tiles)]).tobytes()
