"""The best move, and all the others."""

from collections.abc import Iterable, Iterator, Mapping

from ..core.errors import RummiError, SolverError
from ..core.inputs import TableLike, TilesLike
from ..core.referee import judge
from ..core.rules import CLASSIC, Rules
from ..core.tiles import Tile
from ..ilp.model import GOALS, Model
from ..ilp.program import Deadline, OutOfTimeError, Values
from ..ilp.ranking import ranked_solutions
from ..ilp.search import Stage
from .arguments import DEFAULT_TIME_LIMIT, rack_limits, read_goals, start_clock
from .move import Move
from .position import Position, read_position


def solve(
    rack: TilesLike,
    table: TableLike = (),
    *,
    opened: bool | None = None,
    rules: Rules = CLASSIC,
    goals: str | Iterable[str] = GOALS,
    keep: TilesLike = (),
    play: TilesLike = (),
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> Move:
    """The best move. It is false when nothing can be played.

    Args:
        rack: the player's tiles.
        table: the sets on the table, or its loose tiles.
        opened: whether the player has made the initial meld. None means yes, unless the table is empty.
        rules: the edition that is played.
        goals: what to maximise, most important first: "tiles", "points", "intact".
        keep: rack tiles to hold back.
        play: rack tiles that must be played.
        time_limit: seconds, after which the best move found so far comes back with `optimal` false.
    """
    deadline = start_clock(time_limit)
    position = read_position(rack, table, opened, rules, deadline)
    return best_move(position, read_goals(goals), *rack_limits(position, keep, play), deadline)


def legal_moves(
    rack: TilesLike,
    table: TableLike = (),
    *,
    opened: bool | None = None,
    rules: Rules = CLASSIC,
    goals: str | Iterable[str] = GOALS,
    keep: TilesLike = (),
    play: TilesLike = (),
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> Iterator[Move]:
    """Every distinct choice of rack tiles that can be played, once each, best first, lazily.

    The arguments are those of `solve`, but `time_limit` applies to each move, and passing it raises `SolverError`.
    Drawing is not listed. A move is `optimal` if it ties with the first.
    """
    deadline = start_clock(time_limit)
    position = read_position(rack, table, opened, rules, deadline)
    return _ranked_moves(position, read_goals(goals), *rack_limits(position, keep, play), deadline)


def best_move(
    position: Position, goals: tuple[str, ...], least: Mapping[Tile, int], most: Mapping[Tile, int], deadline: Deadline
) -> Move:
    try:
        model = Model(position, goals, least, most, deadline)
    except OutOfTimeError:
        return Move(position, (), position.table, False)
    if model.search is None:
        return Move(position, (), position.table, True)
    values, proven, stage = model.search.best({})
    if values is None or (not least and model.score(values) < model.score_of_drawing()):
        return Move(position, (), position.table, proven, _stage=stage)
    return _refereed(position, model, values, proven, stage)


def _ranked_moves(
    position: Position, goals: tuple[str, ...], least: Mapping[Tile, int], most: Mapping[Tile, int], deadline: Deadline
) -> Iterator[Move]:
    top = None
    try:
        deadline.restart()
        model = Model(position, goals, least, most, deadline)
        for values in ranked_solutions(model):
            top = top or model.score(values)
            yield _refereed(position, model, values, model.score(values) == top, Stage.BRANCHING)
            deadline.restart()
    except OutOfTimeError:
        raise SolverError(f"the next move was not proven within the time limit of {deadline.seconds:g} s") from None


def _refereed(position: Position, model: Model, values: Values, optimal: bool, stage: Stage) -> Move:
    try:
        plan = model.plan(values)
        played = judge(position, plan.table, lambda _: plan.opening, plan.homes)
    except RummiError as error:
        raise SolverError(f"the referee refused the solver's move ({error}) in {position.to_dict()}") from error
    return Move(position, played, plan.table, optimal, plan.homes, stage)
