"""The chance of going out within some draws: exact by enumeration for the first draws, and sampled for the rest."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from math import sqrt
from typing import NamedTuple, TypeAlias

from ..core.deadline import DEFAULT_TIME_LIMIT, Deadline, OutOfTimeError, start_clock
from ..core.errors import RummiError, whole_number
from ..core.rules import NOT_GIVEN, Rules, is_twist
from ..core.seeding import read_seed, roll
from ..core.tiles import TableLike, Tile, TilesLike, in_order, without
from ..engines.interface import with_whole_rack
from ..engines.registry import ENGINES, fastest_installed
from ..sets.situation import Situation, unseen_tiles
from ..values.position import Position
from ..values.reading import read_position

Drawn: TypeAlias = tuple[Tile, ...]
GoesOut: TypeAlias = Callable[[Sequence[Drawn], Deadline], list[bool]]

# The amount of work depends on the time limit, not the clock, so a seed is reproducible unless the machine is too slow.
_LISTED_A_SECOND = {"sweep": 15_000, "ilp": 3000, "twist": 200}
_SAMPLES_A_SECOND = {"sweep": 1000, "ilp": 100, "twist": 30}
_MOST_SECONDS = 60  # enumerating for longer would take hundreds of megabytes
_SHARE_FOR_LISTING = 0.7
_LARGEST_BATCH = 200


@dataclass(frozen=True)
class Odds:
    """The `chances` of being able to go out within 1, 2, ... draws, and their standard `errors`.

    An error is 0 if and only if the chance is exact.
    """

    chances: tuple[float, ...]
    errors: tuple[float, ...]


class _Waiting(NamedTuple):
    """The multisets of `draws` drawn tiles that have not let the player go out, each with its number of draw orders."""

    draws: int
    orders: dict[Drawn, int]
    all_orders: int

    @property
    def chance_out(self) -> float:
        return (self.all_orders - sum(self.orders.values())) / self.all_orders


def odds(
    rack: TilesLike | Position,
    table: TableLike = (),
    *,
    within: int = 1,
    opened: bool | None = None,
    rules: Rules = NOT_GIVEN,
    seed: int | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> Odds:
    """Return, for 1 to `within` draws from the unseen tiles, the chance that the whole rack can be played by then.

    Assumes that nobody plays a tile meanwhile. `rack`, `table`, `opened` and `rules` are as for `solve`. Chances that
    cannot be computed exactly within `time_limit` are estimated by sampling, seeded with `seed`.
    """
    deadline = start_clock(time_limit)
    return odds_of(read_position(rack, table, opened, rules, deadline), within, seed, deadline)


def odds_of(position: Situation, within: int, seed: int | None, deadline: Deadline) -> Odds:
    unseen, rng = unseen_tiles(position), random.Random(roll(read_seed(seed), "odds"))
    if (within := whole_number("within", within, 1)) > unseen.total():
        raise RummiError(f"within is {within}, which is more draws than the {unseen.total()} unseen tiles")
    engine = deadline.loading(partial(fastest_installed, with_whole_rack(position, "tiles")))
    goes_out, seconds = partial(ENGINES[engine].goes_out, position), min(deadline.seconds, _MOST_SECONDS)
    pace = "twist" if is_twist(position.rules) else engine
    with deadline.or_error("the odds were not found"):
        if not position.rack or goes_out([()], deadline)[0]:
            return Odds((1.0,) * within, (0.0,) * within)
        most = _LISTED_A_SECOND[pace] * seconds
        exact, waiting = _listed(goes_out, unseen, within, most, deadline.share(_SHARE_FOR_LISTING))
        if len(exact) == within or not waiting.orders:
            return Odds((*exact, *[1.0] * (within - len(exact))), (0.0,) * within)
        outs, samples = _sampled(goes_out, unseen, within, waiting, _SAMPLES_A_SECOND[pace] * seconds, rng, deadline)
    before = waiting.chance_out
    chances = [before + (1 - before) * count / samples for count in outs]
    errors = [(1 - before) * _standard_error(count, samples) for count in outs]
    return Odds((*exact, *chances), (0.0,) * len(exact) + tuple(errors))


def _listed(
    goes_out: GoesOut, unseen: Counter[Tile], within: int, most: float, deadline: Deadline
) -> tuple[list[float], _Waiting]:
    """Compute exact chances, draw by draw, until time runs out or the next draw would give over about `most` racks."""
    chances, waiting = [], _Waiting(0, {(): 1}, 1)
    with suppress(OutOfTimeError):
        while waiting.draws < within and waiting.orders:
            if waiting.draws and len(waiting.orders) * len(unseen) / (waiting.draws + 1) > most:
                break
            waiting = _after_a_draw(waiting, goes_out, unseen, deadline)
            chances.append(waiting.chance_out)
    return chances, waiting


def _after_a_draw(waiting: _Waiting, goes_out: GoesOut, unseen: Counter[Tile], deadline: Deadline) -> _Waiting:
    """Add one draw. Racks that can go out are dropped now, since a further draw could make them unplayable again."""
    orders: dict[Drawn, int] = {}
    for drawn, count in waiting.orders.items():
        deadline.remaining()
        for tile, copies in unseen.items():
            if left := copies - drawn.count(tile):
                more = in_order((*drawn, tile))
                orders[more] = orders.get(more, 0) + count * left
    for drawn, is_out in zip(racks := list(orders), goes_out(racks, deadline), strict=True):
        if is_out:
            del orders[drawn]
    return _Waiting(waiting.draws + 1, orders, waiting.all_orders * (unseen.total() - waiting.draws))


def _sampled(
    goes_out: GoesOut,
    unseen: Counter[Tile],
    within: int,
    waiting: _Waiting,
    wanted: float,
    rng: random.Random,
    deadline: Deadline,
) -> tuple[list[int], int]:
    """Sample from `waiting`. Return how many samples can go out by each further draw, and the number of samples."""
    tiles, starts, total = in_order(unseen.elements()), list(waiting.orders), sum(waiting.orders.values())
    weights = [count / total for count in accumulate(waiting.orders.values())]
    outs, samples = [0] * (within - waiting.draws), 0
    with suppress(OutOfTimeError):
        while samples < wanted:
            size = min(samples // 8 + 1, _LARGEST_BATCH)  # the batch that the deadline cuts off is lost
            chosen = rng.choices(starts, cum_weights=weights, k=size)
            paths, left = [(*drawn, *rng.sample(without(tiles, drawn), len(outs))) for drawn in chosen], []
            for draws in range(waiting.draws + 1, within + 1):
                if paths:
                    are_out = goes_out([path[:draws] for path in paths], deadline)
                    paths = [path for path, is_out in zip(paths, are_out, strict=True) if not is_out]
                left.append(len(paths))
            outs, samples = [count + size - still for count, still in zip(outs, left, strict=True)], samples + size
    if not samples:
        raise OutOfTimeError
    return outs, samples


def _standard_error(successes: int, samples: int) -> float:
    """The Agresti-Coull standard error. The plain formula gives 0 if all samples agree, which would mean exact."""
    share = (successes + 2) / (samples + 4)
    return sqrt(share * (1 - share) / (samples + 4))
