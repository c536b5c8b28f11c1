"""The options that the questions share, checked."""

from collections import Counter
from collections.abc import Iterable
from numbers import Real

from ..core.deadline import Deadline
from ..core.errors import PositionError, RummiError, brief, whole_number
from ..core.goals import DEFAULT_GOALS, POINTS, TILES, Goal, read_goals
from ..core.position import Position
from ..core.tiles import Tile, TilesLike
from ..engines import Engine, Question, ilp, sweep
from ..notation.values import read_tiles
from ..notation.vocabulary import OUR_LETTERS, Letters

ENGINES: dict[str, Engine] = {"ilp": ilp, "sweep": sweep}


def read_engine(name: object) -> Engine:
    if not isinstance(name, str) or name.lower() not in ENGINES:
        raise RummiError(f"engine must be one of {', '.join(ENGINES)}, not {brief(name)}")
    return ENGINES[name.lower()]


def goals_for(engine: object, goals: str | Iterable[str]) -> tuple[Goal, ...]:
    return (TILES, POINTS) if goals is DEFAULT_GOALS and read_engine(engine) is sweep else read_goals(goals)


def start_clock(time_limit: float | None) -> Deadline:
    if time_limit is None:
        return Deadline()
    if isinstance(time_limit, bool) or not isinstance(time_limit, (float, Real)) or not time_limit > 0:
        raise RummiError(f"time_limit must be a number of seconds above 0, or None; not {brief(time_limit)}")
    return Deadline(float(min(time_limit, 1e9)))


def read_question(
    position: Position,
    goals: tuple[Goal, ...],
    keep: TilesLike = (),
    play: TilesLike = (),
    max_moved: int | None = None,
    letters: Letters = OUR_LETTERS,
) -> Question:
    rack = Counter(position.rack)
    max_moved = None if max_moved is None else whole_number("max_moved", max_moved, 0)
    if type(keep) is type(play) is tuple and not keep and not play:
        return Question(position, goals, {}, rack, max_moved)
    kept = Counter(read_tiles(keep, position.rules, "keep", letters))
    least = Counter(read_tiles(play, position.rules, "play", letters))
    for name, wanted in ("keep", kept), ("play", least), ("keep and play together", kept + least):
        check_held(name, wanted, rack)
    return Question(position, goals, least, rack - kept, max_moved)


def check_held(name: str, wanted: Counter[Tile], rack: Counter[Tile]) -> None:
    for tile, count in wanted.items():
        if count > rack[tile]:
            held = f"only {rack[tile]}" if rack[tile] else "none"
            raise PositionError(f"{name}: {count} of {tile} asked for, but the rack has {held}")
