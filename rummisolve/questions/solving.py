"""`solve`, `legal_moves` and `arrange`, and the conversion of an engine's result to a `Move`."""

from collections import Counter
from collections.abc import Iterator

from ..core.deadline import DEFAULT_TIME_LIMIT, Deadline, start_clock
from ..core.errors import SolverError
from ..core.goals import GOALS_NOT_GIVEN, GoalsLike
from ..core.options import EngineName, SolveOptions
from ..core.rules import CLASSIC, NOT_GIVEN, Rules, checked_rules
from ..core.tiles import TableLike, TilesLike, in_order
from ..core.violations import IllegalMoveError
from ..engines.arranging import arranged
from ..engines.interface import EngineResult, SolveRequest
from ..engines.registry import ENGINES
from ..explain.analysis import MoveNotes, NoPlay, SolveInfo
from ..explain.printing import position_data
from ..matching.facing import legal_as_shown
from ..notation.arguments import read_tiles
from ..referee.clauses import ProposedTurn, judge
from ..sets.melds import Meld
from ..sets.situation import may_touch_table
from ..values.move import Move
from ..values.position import Position, as_position
from ..values.reading import read_position
from .arguments import read_request


def solve(
    rack: TilesLike | Position,
    table: TableLike = (),
    *,
    opened: bool | None = None,
    rules: Rules = NOT_GIVEN,
    goals: GoalsLike = GOALS_NOT_GIVEN,
    keep: TilesLike = (),
    play: TilesLike = (),
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    max_moved: int | None = None,
    engine: EngineName = "ilp",
) -> Move:
    """Return the best move. It is false when nothing can be played.

    Args:
        rack: the player's tiles, or a whole `Position`.
        table: the sets on the table, or its loose tiles.
        opened: whether the player has made the initial meld. None means yes, unless the table is empty.
        rules: the rules of the game.
        goals: what to maximise, most important first: "tiles", "points", "intact", "unmoved", "out", or a mapping from
            tiles to weights, such as {"r1": 5, "j": -3}.
        keep: rack tiles to hold back.
        play: rack tiles that must be played.
        time_limit: seconds, after which the best move found so far is returned with `optimal` false.
        max_moved: the most table tiles that may leave their sets.
        engine: "ilp" supports every rule and goal. "sweep" is faster, and its goals default to tiles, then points.
    """
    options, deadline = SolveOptions(goals, keep, play, time_limit, max_moved, engine), start_clock(time_limit)
    return best_move(read_request(read_position(rack, table, opened, rules, deadline), options), deadline)


def legal_moves(
    rack: TilesLike | Position,
    table: TableLike = (),
    *,
    opened: bool | None = None,
    rules: Rules = NOT_GIVEN,
    goals: GoalsLike = GOALS_NOT_GIVEN,
    keep: TilesLike = (),
    play: TilesLike = (),
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    max_moved: int | None = None,
    engine: EngineName = "ilp",
) -> Iterator[Move]:
    """Yield one move for each distinct choice of rack tiles that can be played, best first, lazily.

    `rack`, `table`, `opened`, `rules`, `goals`, `keep`, `play`, `max_moved` and `engine` are as for `solve`.
    `time_limit` applies to each move, and `SolverError` is raised if it is reached. Drawing is not listed. The first
    move and those that tie with it are `optimal`.
    """
    options, deadline = SolveOptions(goals, keep, play, time_limit, max_moved, engine), start_clock(time_limit)
    request = read_request(read_position(rack, table, opened, rules, deadline), options)
    ENGINES[request.engine].checked(request)  # raise now, rather than at the first move
    ENGINES[request.engine].require()

    def each_on_its_own_clock() -> Iterator[Move]:
        deadline.restart()
        for move in ranked_moves(request, deadline):
            yield move
            deadline.restart()

    return each_on_its_own_clock()


def arrange(
    tiles: TilesLike, *, rules: Rules = CLASSIC, time_limit: float | None = DEFAULT_TIME_LIMIT
) -> tuple[Meld, ...]:
    """Arrange loose `tiles` into sets that are valid under `rules`.

    If they do not all fit, raises a `PositionError` whose `leftover` holds the fewest tiles that must be left out.
    Raises `SolverError` if `time_limit` is reached.
    """
    deadline = start_clock(time_limit)
    return arranged(read_tiles(tiles, checked_rules(rules), "tiles"), rules, deadline)


def best_move(request: SolveRequest, deadline: Deadline) -> Move:
    return move_or_draw(request, best_result(request, deadline), deadline)


def best_result(request: SolveRequest, deadline: Deadline, says_why_not: bool = True) -> EngineResult:
    """Return the best play. If drawing is better, `says_why_not` still finds some play, to report that one exists."""
    engine = ENGINES[request.engine]
    if request.goals[0] != "intact" or request.min_played or not request.table:
        return engine.best(request, deadline)
    result = engine.best(request._replace(breaks_no_set=True), deadline)
    if result.sets is not None or not result.proven or not says_why_not:
        return result
    other = engine.best(request._replace(goals=("tiles",)), deadline)
    return result._replace(sets=other.sets, score=(-1,), nodes=result.nodes + other.nodes)


def move_or_draw(request: SolveRequest, result: EngineResult, deadline: Deadline) -> Move:
    score_of_drawing = request.score_of_drawing
    is_declined = result.sets is not None and not request.min_played and result.score < score_of_drawing
    if result.sets is None or is_declined:
        result = EngineResult(
            None, result.proven, result.stage, score_of_drawing, bound=result.bound, nodes=result.nodes
        )
    bound: float = result.score[0]
    if not result.proven:
        bound = max(bound, min(result.bound, request.ceiling(request.goals[0])))
    return move_of(request, result, bound, result.proven, deadline, "declined" if is_declined else "none")


def ranked_moves(request: SolveRequest, deadline: Deadline) -> Iterator[Move]:
    engine, top = ENGINES[request.engine], None
    with deadline.or_error("the next move was not proven"):
        for result in engine.ranked(request, deadline):
            top = top or result.score
            yield move_of(request, result, top[0], result.score == top, deadline)


def move_of(
    request: SolveRequest,
    result: EngineResult,
    bound: float,
    optimal: bool,
    deadline: Deadline,
    no_play: NoPlay = "none",
) -> Move:
    """Check an engine's result with the referee, and return it as a `Move`."""
    position, sets = request.position, result.sets
    info = SolveInfo(result.score, bound, result.stage, result.nodes)
    if sets is None:
        required = in_order(Counter(request.min_played).elements()) if request.min_played else ()
        notes = MoveNotes({}, info, request.goals, not result.proven, required, no_play)
        notes = notes._replace(max_moved=request.max_moved, kept=request.kept) if required else notes
        return Move(as_position(position), (), position.table, optimal, notes)
    table, new_indices = (sets, result.new_indices) if may_touch_table(position) else (position.table + sets, {})
    deadline = deadline.for_finishing()
    try:
        played = judge(ProposedTurn(position, table, lambda _: result.opening, new_indices, deadline))
    except IllegalMoveError as error:
        raise SolverError(f"the referee refused the solver's move ({error}) in {position_data(position)}") from error
    table = legal_as_shown(position, table, played, new_indices, deadline)
    notes = MoveNotes(new_indices, info, request.goals, not result.proven, priority=request.priority)
    return Move(as_position(position), played, table, optimal, notes)
