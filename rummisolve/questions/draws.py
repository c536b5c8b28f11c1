"""The draws worth hoping for."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..core.deadline import DEFAULT_TIME_LIMIT, Deadline
from ..core.goals import TILES
from ..core.position import Position, unseen_tiles
from ..core.rules import UNSAID, Rules
from ..core.tiles import TableLike, Tile, TilesLike
from ..engines import Engine, Question
from .arguments import read_engine, start_clock
from .positions import read_position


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


class Prospects(NamedTuple):
    position: Position
    playable: int  # tiles that can be laid now
    unseen: int
    draws: tuple[Draw, ...]

    @property
    def useful(self) -> int:
        return sum(draw.unseen for draw in self.draws)

    @property
    def chance(self) -> float:
        return self.useful / (self.unseen or 1)

    def outcome(self, draw: Draw) -> str | None:
        if self.playable + draw.gain > len(self.position.rack):
            return "go out"
        return None if self.position.opened or self.playable else "open"

    def to_dict(self) -> dict[str, Any]:
        rows = [vars(draw) | {"tile": str(draw.tile), "then": self.outcome(draw)} for draw in self.draws]
        return {"playable": self.playable, "unseen": self.unseen, "chance": self.chance, "draws": rows}


def useful_draws(
    rack: TilesLike | Position,
    table: TableLike = (),
    *,
    opened: bool | None = None,
    rules: Rules = UNSAID,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    engine: str = "ilp",
) -> tuple[Draw, ...]:
    """Each unseen tile that would let the player lay more if the table stays as it is, best first.

    Passing `time_limit` raises `SolverError`, since a partial list would look like a whole one.
    """
    deadline = start_clock(time_limit)
    return prospects(read_position(rack, table, opened, rules, deadline), deadline, read_engine(engine)).draws


def prospects(position: Position, deadline: Deadline, engine: Engine) -> Prospects:
    unseen = unseen_tiles(position)
    with deadline.or_error("the draws were not all tried"):
        playable, gains = engine.gains(Question(position, (TILES,), {}, Counter(position.rack)), unseen, deadline)
    total = unseen.total()
    draws = [Draw(tile, unseen[tile], gain, unseen[tile] / total) for tile, gain in gains.items()]
    draws.sort(key=lambda draw: (-draw.gain, -draw.unseen, draw.tile))
    return Prospects(position, playable, total, tuple(draws))
