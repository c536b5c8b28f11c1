"""The options of `solve`, as one value."""

from dataclasses import dataclass, fields
from typing import Literal, TypeAlias, get_args

from .deadline import DEFAULT_TIME_LIMIT, seconds_of
from .errors import RummiError, brief, whole_number
from .goals import GOALS_NOT_GIVEN, GoalsLike
from .rules import NotGiven
from .tiles import TilesLike
from .written_goals import read_goals

EngineName: TypeAlias = Literal["ilp", "sweep"]
ENGINE_NAMES: tuple[EngineName, ...] = get_args(EngineName)


@dataclass(frozen=True)
class SolveOptions:
    """It is checked when it is made, but for the tiles in it, which can be read only with the position's rules."""

    goals: GoalsLike = GOALS_NOT_GIVEN
    keep: TilesLike = ()
    play: TilesLike = ()
    time_limit: float | None = DEFAULT_TIME_LIMIT
    max_moved: int | None = None
    engine: EngineName = "ilp"

    def __post_init__(self) -> None:
        seconds_of(self.time_limit)
        if not isinstance(self.engine, str) or self.engine.lower() not in ENGINE_NAMES:
            raise RummiError(f"engine must be one of {', '.join(ENGINE_NAMES)}, not {brief(self.engine)}")
        vars(self).update(
            goals=self.goals if isinstance(self.goals, NotGiven) else read_goals(self.goals),
            max_moved=None if self.max_moved is None else whole_number("max_moved", self.max_moved, 0),
            engine=self.engine.lower(),
        )


OPTION_KEYS = tuple(option.name for option in fields(SolveOptions))
