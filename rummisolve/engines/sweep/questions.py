"""Draws and additions, by the sweep. What takes it too many steps goes to the integer program."""

from collections.abc import Collection

import numpy as np

from ...core.deadline import Deadline
from ...core.rules import Rules
from ...core.tiles import Tile
from ..ilp.engine import ILP
from ..interface import SolveRequest
from .additions import addition_rows, playable_additions
from .counting import counts_in, index_of, tiles_of, weights_for
from .kernel import GAVE_UP, IMPOSSIBLE
from .lending import LentWorkspace
from .plays import best_play
from .workspace import SOLVED, CountRows, Numbers


def gains(request: SolveRequest, draws: Collection[Tile], deadline: Deadline) -> tuple[int, dict[Tile, int]]:
    rules = request.position.rules
    weights, index, (table, least, most, opening) = weights_for(("tiles",), rules), index_of(rules), counts_in(request)
    out, held = np.empty_like(table), sum(request.max_played.values())
    with LentWorkspace(rules) as space:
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
    rules, (table, least, most, opening) = request.position.rules, counts_in(request)
    out = np.zeros_like(table)
    with LentWorkspace(rules) as space:
        decided = playable_additions(space, table, least, most, opening, np.empty(len(table), np.int64), out)
    return set(tiles_of(out, rules)) if decided else ILP.additions(request, deadline)


def additions_by_row(
    tables: CountRows, picked: CountRows, racks: CountRows, openings: Numbers, rules: Rules
) -> tuple[CountRows, Numbers]:
    """What `addition_rows` marks, and the rows that were too hard for it."""
    rows, kinds = racks.shape
    out, endings, start = np.empty((rows, kinds + 1), np.uint8), np.empty(rows, np.uint8), 0
    with LentWorkspace(rules) as space:
        while start < rows:
            rest = tables[start:], picked[start:], racks[start:], openings[start:]
            start += addition_rows(space, *rest, np.empty(kinds, np.int64), out[start:], endings[start:])
    return out, np.flatnonzero(endings != SOLVED)
