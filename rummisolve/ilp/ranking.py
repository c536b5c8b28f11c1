"""Every distinct choice of rack tiles, best first (Lawler's method)."""

import heapq
from collections.abc import Iterator
from itertools import count

from .model import Model
from .program import Bounds, OutOfTimeError, Values


def ranked_solutions(model: Model) -> Iterator[Values]:
    """One best solution for each choice of rack tiles.

    The choices not yet given are kept as disjoint boxes of bounds on the rack's columns. A box is solved only when
    its optimistic score comes first, and giving out its best choice splits the rest of it into smaller boxes.
    """
    if model.search is None:
        return
    queue: list[tuple[list[int], bool, int, Bounds, Values]] = []
    arrival = count()

    def enqueue(score: tuple[int, ...], box: Bounds, values: Values) -> None:
        heapq.heappush(queue, ([-part for part in score], not values, next(arrival), box, values))

    whole = {column: model.program.ranges[column] for column in model.play.values()}
    enqueue(_ceiling(model, whole), whole, {})
    while queue:
        *_, box, values = heapq.heappop(queue)
        if values:
            yield values
            for smaller in _without(box, values):
                enqueue(min(model.score(values), _ceiling(model, smaller)), smaller, {})
            continue
        found, proven, _ = model.search.best(box)
        if not proven:
            raise OutOfTimeError
        if found:
            enqueue(model.score(found), box, found)


def _without(box: Bounds, values: Values) -> Iterator[Bounds]:
    """Disjoint boxes that hold every choice in the box but this one."""
    rest = dict(box)
    # With the tiles left on the rack settled first, the later boxes only play less and have tight ceilings.
    for column in sorted(box, key=lambda column: values.get(column, 0) == box[column][1]):
        (lower, upper), value = box[column], values.get(column, 0)
        for span in (value + 1, upper), (lower, value - 1):
            smaller = rest | {column: span}
            if span[0] <= span[1] and any(high for _, high in smaller.values()):
                yield smaller
        rest[column] = value, value


def _ceiling(model: Model, box: Bounds) -> tuple[int, ...]:
    """The score if every tile that the box allows were played, and nothing broken."""
    everything = model.score({column: int(upper) for column, (_, upper) in box.items()})
    return tuple(map(max, everything, model.score_of_drawing()))
