"""Every choice of rack tiles that can be played, the heaviest first (Lawler's method, on counts)."""

import heapq
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from ...core.deadline import Deadline, OutOfTimeError
from ...sets.situation import tiles_in
from ..ilp.engine import ILP
from ..interface import EngineResult, SolveRequest
from .counting import counts_in, counts_of, tiles_of, weights_for
from .kernel import GAVE_UP
from .lending import LentWorkspace
from .moves import best
from .plays import best_play
from .workspace import CountRows, Counts


def ranked(request: SolveRequest, deadline: Deadline) -> Iterator[EngineResult]:
    for choice in _choices(request, deadline):
        played = tiles_of(choice, request.position.rules)
        if not (result := best(request._replace(min_played=played, max_played=played), deadline)).proven:
            raise OutOfTimeError
        yield result


class _Box(NamedTuple):
    """From `least` to `most` of each tile. They sort with the heaviest first."""

    lightness: int  # the weight of its best choice, negated; until that is known, a bound on it
    is_unsolved: bool
    arrival: int
    least: Counts
    most: Counts
    choice: Counts | None = None
    reach: int = 0  # how far below its bound it has been searched


def _choices(request: SolveRequest, deadline: Deadline) -> Iterator[Counts]:
    """The choices not yet given are kept as disjoint boxes, each searched only when its bound comes first."""
    rules, (table, least, most, opening) = request.position.rules, counts_in(request)
    weights, arrival = weights_for(request.goals, rules, request.max_played), count()
    whole, one_tile = int(weights @ most), int((weights * (most > 0)).max())
    queue = [_Box(-whole, True, next(arrival), least, most, None, whole)]
    while queue:
        lightness, _, _, least, most, choice, reach = heapq.heappop(queue)
        if choice is not None:
            yield choice
            lows, highs = _without(least, most, choice)
            for low, high, ceiling in zip(lows, highs, (highs @ weights).tolist()):
                heapq.heappush(queue, _Box(max(lightness, -ceiling), True, next(arrival), low, high))
            continue
        deadline.remaining()
        # To prove that a box has no play at all takes long, and is seldom needed. So the search goes down by degrees.
        choice, ceiling, reach = np.empty_like(most), int(weights @ most), 4 * reach or one_tile
        floor = max(-lightness - reach, 0)
        with LentWorkspace(rules) as space:
            if best_play(space, table, least, most, weights, opening, ceiling - floor, choice) == GAVE_UP:
                choice, floor = _by_ilp(request, least, most, deadline), 0
        if weight := int(weights @ choice):
            heapq.heappush(queue, _Box(-weight, False, next(arrival), least, most, choice))
        elif floor:
            heapq.heappush(queue, _Box(-floor, True, next(arrival), least, most, None, reach))


def _without(least: Counts, most: Counts, choice: Counts) -> tuple[CountRows, CountRows]:
    """Disjoint boxes for the other choices. Each is like `choice` up to some tile, and has more or fewer of that.

    With the tiles that are below their most settled first, the later boxes only go down, and have tight ceilings.
    """
    lows, highs, low, high, chosen = [], [], bytearray(least), bytearray(most), bytes(choice)
    for tile in sorted(np.flatnonzero(least < most).tolist(), key=lambda tile: chosen[tile] == high[tile]):
        for span in (chosen[tile] + 1, high[tile]), (low[tile], chosen[tile] - 1):
            if span[0] <= span[1]:
                low[tile], high[tile] = span
                lows.append(bytes(low))
                highs.append(bytes(high))
        low[tile] = high[tile] = chosen[tile]
    boxes = np.frombuffer(bytearray().join(lows + highs), np.uint8).reshape(2, len(lows), len(most))
    return boxes[0], boxes[1]


def _by_ilp(request: SolveRequest, least: Counts, most: Counts, deadline: Deadline) -> Counts:
    rules = request.position.rules
    goals = request.goals if "tiles" in request.goals else (*request.goals, "tiles")  # as in the weights
    box = request._replace(goals=goals, min_played=tiles_of(least, rules), max_played=tiles_of(most, rules))
    if not (result := ILP.best(box, deadline)).proven:
        raise OutOfTimeError
    return counts_of(Counter(tiles_in(result.sets or ())) - Counter(tiles_in(request.table)), rules)
