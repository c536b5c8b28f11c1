"""The draws worth hoping for."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from ..core.errors import SolverError
from ..core.inputs import TableLike, TilesLike
from ..core.rules import CLASSIC, Rules, supply
from ..core.situation import Situation, tiles_in
from ..core.tiles import Tile
from ..ilp.model import Model
from ..ilp.program import Bounds, Deadline, OutOfTimeError
from .arguments import DEFAULT_TIME_LIMIT, start_clock
from .position import read_position


@dataclass(frozen=True)
class Draw:
    """A tile that would let the player lay more than now."""

    tile: Tile
    unseen: int
    """Its copies that are neither on the table nor on the rack."""
    gain: int
    """How many more tiles could be laid, itself included."""
    chance: float
    """The chance of drawing it, if every unseen tile is equally likely."""


def useful_draws(
    rack: TilesLike,
    table: TableLike = (),
    *,
    opened: bool | None = None,
    rules: Rules = CLASSIC,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> tuple[Draw, ...]:
    """Each unseen tile that would let the player lay more if the table stays as it is, best first.

    Passing `time_limit` raises `SolverError`, since a partial list would look like a whole one.
    """
    deadline = start_clock(time_limit)
    position = read_position(rack, table, opened, rules, deadline)
    unseen = unseen_tiles(position)
    try:
        gains = dict(_gains(position, unseen, deadline))
    except OutOfTimeError:
        raise SolverError(f"the draws were not all tried within the time limit of {deadline.seconds:g} s") from None
    draws = [Draw(tile, unseen[tile], gain, unseen[tile] / unseen.total()) for tile, gain in gains.items()]
    return tuple(sorted(draws, key=lambda draw: (-draw.gain, -draw.unseen, draw.tile)))


def unseen_tiles(situation: Situation) -> Counter[Tile]:
    return Counter(supply(situation.rules)) - Counter([*situation.rack, *tiles_in(situation.table)])


def _gains(situation: Situation, unseen: Counter[Tile], deadline: Deadline) -> Iterator[tuple[Tile, int]]:
    """One model with every unseen tile on the rack, and bounds that let them in one at a time."""
    rack = Counter(situation.rack)
    model = Model(situation, ("tiles",), {}, rack + Counter(unseen.keys()), deadline)
    if (search := model.search) is None:
        return

    def most_tiles(bounds: Bounds, above: int) -> int:
        values, proven, _ = search.best(bounds, above)
        if not proven:
            raise OutOfTimeError
        return model.score(values)[0] if values else above

    own: Bounds = {column: (0, rack[tile]) for tile, column in model.play.items()}
    now = most_tiles(own, 0)
    for tile in unseen:
        if tile in model.play:
            # A move that leaves a copy on the rack did not need the draw.
            copies = rack[tile] + 1
            if gain := most_tiles(own | {model.play[tile]: (copies, copies)}, now) - now:
                yield tile, gain
