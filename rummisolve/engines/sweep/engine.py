"""The questions of every engine, put to the sweep. What takes it too many steps goes to the integer program."""

from collections.abc import Collection

import numpy as np

from ...core.deadline import Deadline
from ...core.goals import score_of_tiles
from ...core.tiles import Tile
from ...sets.situation import tiles_in
from ..ilp.engine import ILP
from ..interface import EngineResult, SolveRequest
from ..laid_sets import NewTable
from ..tidying import tidied
from .counting import counts_of, index_of, tiles_of, weights_for
from .kernel import GAVE_UP, IMPOSSIBLE
from .rows import best_play, playable_additions, set_aside
from .sets import laid_sets
from .workspace import Counts, workspace_for


def best(request: SolveRequest, deadline: Deadline) -> EngineResult:
    if deadline.passed:
        return EngineResult(None, False, "time_limit")
    rules, old = request.position.rules, request.table
    weights, (table, least, most, opening) = weights_for(request.goals, rules, request.max_played), _counts(request)
    out, kept = np.empty_like(table), np.zeros(len(old), np.uint8)
    with workspace_for(rules) as space:
        loss = best_play(space, table, least, most, weights, opening, IMPOSSIBLE, out)
        played = tiles_of(out, rules)
        if played and old:
            index = index_of(rules).__getitem__
            listed = np.array([at for meld in old for at in (*map(index, meld.tiles), -1)], np.int64)
            loss = set_aside(space, table + out, listed, weights, kept)
        laid = laid_sets(space, rules) if played and loss != GAVE_UP else []
    if loss == GAVE_UP:
        return ILP.best(request, deadline)
    if not played:
        return EngineResult(None, True, "sweep")
    untouched = {at for at, is_kept in enumerate(kept.tolist()) if is_kept}
    sets, new_indices = tidied(NewTable(old, untouched, laid, rules, deadline), played)
    score = [score_of_tiles(goal, played, request.position.rack, rules) for goal in request.goals]
    return EngineResult(sets, True, "sweep", tuple(score), new_indices)


def gains(request: SolveRequest, draws: Collection[Tile], deadline: Deadline) -> tuple[int, dict[Tile, int]]:
    rules = request.position.rules
    weights, index, (table, least, most, opening) = weights_for(("tiles",), rules), index_of(rules), _counts(request)
    out, held = np.empty_like(table), sum(request.max_played.values())
    with workspace_for(rules) as space:
        loss = best_play(space, table, least, most, weights, opening, IMPOSSIBLE, out)
        now, found = int(out.sum()), {}
        for tile in draws:
            deadline.remaining()
            if loss == GAVE_UP:
                break
            # A move that leaves a copy on the rack did not need the draw, and one that plays no more is no gain.
            at = index[tile]
            least[at] = most[at] = request.max_played.get(tile, 0) + 1
            loss = best_play(space, table, least, most, weights, opening, held + 1 - now, out)
            least[at], most[at] = request.min_played.get(tile, 0), request.max_played.get(tile, 0)
            if loss != IMPOSSIBLE:
                found[tile] = held + 1 - loss - now
    return ILP.gains(request, draws, deadline) if loss == GAVE_UP else (now, found)


def additions(request: SolveRequest, deadline: Deadline) -> set[Tile]:
    rules, (table, least, most, opening) = request.position.rules, _counts(request)
    out = np.zeros_like(table)
    with workspace_for(rules) as space:
        decided = playable_additions(space, table, least, most, np.zeros(len(table), np.int64), opening, out)
    return set(tiles_of(out, rules)) if decided else ILP.additions(request, deadline)


def _counts(request: SolveRequest) -> tuple[Counts, Counts, Counts, int]:
    rules = request.position.rules
    table = counts_of(tiles_in(request.table), rules)
    least, most = counts_of(request.min_played, rules), counts_of(request.max_played, rules)
    return table, least, most, 0 if request.position.opened else max(rules.opening, 1)
