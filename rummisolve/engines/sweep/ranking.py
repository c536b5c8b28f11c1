"""Every choice of rack tiles that can be played, the heaviest first (Lawler's method, on counts)."""

import heapq
from collections.abc import Iterator
from itertools import count

import numpy as np

from ...core.deadline import Deadline, OutOfTimeError
from ...core.goals import including_tiles
from ...counts.encoding import Counts, counts_of, nonzero_counts
from ..ilp.engine import ILP
from ..interface import EngineResult, SolveRequest
from .inputs import PooledWorkspace, bonus_for, counts_in, weights_for
from .kernel import GAVE_UP, IMPOSSIBLE
from .moves import best
from .plays import best_play

_Box = tuple[bytes, bytes, int]  # each tile's lower and upper bound, and the most that a choice within them could weigh
# The weight of a box's best choice, negated; whether that is only a bound; a serial number; the box; that choice; and
# the range of weights last searched. Plain tuples are several times as fast to create as named ones.
_Entry = tuple[int, bool, int, _Box, Counts | None, int]


def ranked(request: SolveRequest, deadline: Deadline) -> Iterator[EngineResult]:
    for choice in _choices(request, deadline):
        played = nonzero_counts(choice, request.position.rules)
        if not (result := best(request._replace(min_played=played, max_played=played), deadline)).proven:
            raise OutOfTimeError
        yield result


def _choices(request: SolveRequest, deadline: Deadline) -> Iterator[Counts]:
    """Yield the choices, best first. The rest are kept as disjoint boxes, each searched when its bound is highest."""
    rules, (table, least, most, opening) = request.position.rules, counts_in(request)
    weights, arrival = weights_for(request.goals, rules, request.max_played), count()
    listed, tiles = weights.tolist(), np.flatnonzero(least < most).tolist()
    ends = weights * least, weights * most
    top, one_tile = int(np.maximum(*ends).sum()), int(abs(weights * (most > 0)).max())
    bottom = int(np.minimum(*ends).sum()) - 1 if min(listed) < 0 else 0  # every play weighs more
    boxes: list[_Box] = [(bytes(least), bytes(most), top)]
    if (bonus := bonus_for(request.goals, rules, request.max_played)) and not request.kept:
        rack = bytes(most)  # a box of its own, since the bonus counts only there
        boxes = [(rack, rack, int(weights @ most) + bonus), *_without(boxes[0], rack, tiles, listed)]
    queue: list[_Entry] = sorted((-box[2], True, next(arrival), box, None, box[2] - bottom) for box in boxes)
    while queue:
        lightness, _, _, box, choice, reach = heapq.heappop(queue)
        if choice is not None:
            if choice.any():
                yield choice
            for smaller in _without(box, bytes(choice), tiles, listed):
                heapq.heappush(queue, (max(lightness, -smaller[2]), True, next(arrival), smaller, None, 0))
            continue
        deadline.remaining()
        # Proving that a box has no play is slow and seldom needed, so search a widening range below its bound.
        least[:], most[:] = memoryview(box[0]), memoryview(box[1])
        choice, reach = np.empty_like(most), 4 * reach or one_tile
        floor = max(-lightness - reach, bottom)
        with PooledWorkspace(rules) as space:
            loss = best_play(space, table, least, most, weights, opening, box[2] - floor, choice)
        if loss == GAVE_UP:
            choice, floor = _by_ilp(request, least, most, deadline), bottom
            ideal = int(np.maximum(weights * least, weights * most).sum())
            loss = ideal - int(weights @ choice) if choice.any() else IMPOSSIBLE
        if loss != IMPOSSIBLE:
            heapq.heappush(queue, (loss - box[2], False, next(arrival), box, choice, 0))
        elif floor > bottom:
            heapq.heappush(queue, (-floor, True, next(arrival), box, None, reach))


def _without(box: _Box, choice: bytes, tiles: list[int], weights: list[int]) -> Iterator[_Box]:
    """Split the rest of the box into disjoint boxes. Each matches `choice` up to some tile, and differs on that one.

    The tiles below their upper bound are fixed first, so that the later boxes only go down and have tight ceilings.
    """
    low, high, ceiling = bytearray(box[0]), bytearray(box[1]), box[2]
    below = [tile for tile in tiles if choice[tile] < high[tile]]
    for tile in below + [tile for tile in tiles if low[tile] < choice[tile] == high[tile]]:
        least, most, chosen, weight = low[tile], high[tile], choice[tile], weights[tile]
        others = ceiling - weight * (most if weight > 0 else least)
        if chosen < most:
            low[tile] = chosen + 1
            yield bytes(low), bytes(high), others + weight * (most if weight > 0 else chosen + 1)
        if least < chosen:
            low[tile], high[tile] = least, chosen - 1
            yield bytes(low), bytes(high), others + weight * (chosen - 1 if weight > 0 else least)
        low[tile] = high[tile] = chosen
        ceiling = others + weight * chosen


def _by_ilp(request: SolveRequest, least: Counts, most: Counts, deadline: Deadline) -> Counts:
    rules = request.position.rules
    goals = including_tiles([goal for goal in request.goals if goal != "out"])  # as in the weights
    box = request._replace(goals=goals, min_played=nonzero_counts(least, rules), max_played=nonzero_counts(most, rules))
    if not (result := ILP.best(box, deadline)).proven:
        raise OutOfTimeError
    return counts_of(request.played_for(result.sets or ()), rules)
