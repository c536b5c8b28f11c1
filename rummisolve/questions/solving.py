"""The best move, and all the others."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from ..core.deadline import DEFAULT_TIME_LIMIT, Deadline
from ..core.errors import IllegalMoveError, SolverError
from ..core.goals import DEFAULT_GOALS, UNMOVED, read_goals, score
from ..core.move import Move, Origin
from ..core.position import Position, may_touch_table
from ..core.rules import UNSAID, Rules
from ..core.tiles import TableLike, TilesLike, in_order
from ..engines import Answer, Engine, Question, ilp
from ..notation.position_data import Record
from ..referee.clauses import Turn, judge
from .arguments import goals_for, read_engine, read_question, start_clock
from .positions import position_of, read_position

SHARE_FOR_THE_TIE_BREAK = 0.25  # of the time limit; on a huge tile set it could use all of it in vain


def solve(
    rack: TilesLike | Position,
    table: TableLike = (),
    *,
    opened: bool | None = None,
    rules: Rules = UNSAID,
    goals: str | Iterable[str] = DEFAULT_GOALS,
    keep: TilesLike = (),
    play: TilesLike = (),
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    max_moved: int | None = None,
    engine: str = "ilp",
) -> Move:
    """The best move. It is false when nothing can be played.

    Args:
        rack: the player's tiles, or a whole `Position`.
        table: the sets on the table, or its loose tiles.
        opened: whether the player has made the initial meld. None means yes, unless the table is empty.
        rules: the edition that is played.
        goals: what to maximise, most important first: "tiles", "points", "intact", "unmoved".
        keep: rack tiles to hold back.
        play: rack tiles that must be played.
        time_limit: seconds, after which the best move found so far comes back with `optimal` false.
        max_moved: the most table tiles that may leave their sets.
        engine: "ilp" covers every rule and goal. "sweep" is faster, and its goals default to tiles, then points.
    """
    deadline = start_clock(time_limit)
    position = read_position(rack, table, opened, rules, deadline)
    question = read_question(position, goals_for(engine, goals), keep, play, max_moved)
    return best_move(question, deadline, read_engine(engine))


def legal_moves(
    rack: TilesLike | Position,
    table: TableLike = (),
    *,
    opened: bool | None = None,
    rules: Rules = UNSAID,
    goals: str | Iterable[str] = DEFAULT_GOALS,
    keep: TilesLike = (),
    play: TilesLike = (),
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    max_moved: int | None = None,
) -> Iterator[Move]:
    """Every distinct choice of rack tiles that can be played, once each, best first, lazily.

    The arguments are those of `solve`, but `time_limit` applies to each move, and passing it raises `SolverError`.
    Drawing is not listed. A move is `optimal` if it ties with the first.
    """
    deadline = start_clock(time_limit)
    position = read_position(rack, table, opened, rules, deadline)
    question = read_question(position, read_goals(goals), keep, play, max_moved)

    def each_on_its_own_clock() -> Iterator[Move]:
        deadline.restart()
        for move in ranked_moves(question, deadline):
            yield move
            deadline.restart()

    return each_on_its_own_clock()


def question_of(
    record: Record, defaults: Mapping[str, Any], running: Deadline | None = None
) -> tuple[Question, Deadline, Engine]:
    """What a file, a line or a request asks. `defaults` are arguments of `solve`, for where it is silent.

    Its clock starts now, unless one is `running`.
    """
    asked = {"goals": DEFAULT_GOALS, "engine": "ilp", "time_limit": DEFAULT_TIME_LIMIT, **defaults, **record.options}
    time_limit = asked.pop("time_limit")
    deadline = running or start_clock(time_limit)
    engine = asked.pop("engine")
    goals = goals_for(engine, asked.pop("goals"))
    question = read_question(position_of(record, deadline), goals, letters=record.letters, **asked)
    return question, deadline, read_engine(engine)


def best_move(question: Question, deadline: Deadline, engine: Engine = ilp) -> Move:
    answer = engine.best(question, deadline)
    if answer.sets is not None and (question.least or answer.score >= _score_of_drawing(question)):
        return _refereed(question.position, answer, answer.proven, deadline)
    required = in_order(Counter(question.least).elements()) if question.least else ()
    origin = Origin({}, answer.settled_by, not answer.proven, required)
    return Move(question.position, (), question.position.table, answer.proven, origin)


def easiest_best_move(question: Question, deadline: Deadline, engine: Engine = ilp) -> tuple[Question, Move]:
    """Of the best moves, one that moves the fewest tiles. It is `optimal` if it is for the goals that were asked.

    The question comes back with that tie-break among its goals, if that was proven too.
    """
    move = best_move(question, deadline, engine)
    if engine is not ilp or UNMOVED in question.goals or not move.optimal or deadline.passed:
        return question, move
    finer = with_tie_break(question)
    easier = best_move(finer, deadline.share(SHARE_FOR_THE_TIE_BREAK)) if move.moved else move
    if easier.optimal:
        return finer, easier
    if not easier or deadline.passed or score(easier, finer.goals) <= score(move, finer.goals):
        return question, move
    return question, replace(easier, optimal=True, _origin=easier._origin._replace(cut_short=False))


def with_tie_break(question: Question) -> Question:
    return question._replace(goals=tuple(dict.fromkeys([*question.goals, UNMOVED])))


def ranked_moves(question: Question, deadline: Deadline) -> Iterator[Move]:
    top = None
    with deadline.or_error("the next move was not proven"):
        for answer in ilp.ranked(question, deadline):
            top = top or answer.score
            yield _refereed(question.position, answer, answer.score == top, deadline)


def _score_of_drawing(question: Question) -> tuple[int, ...]:
    table = question.table
    return tuple([goal.of_drawing(table) for goal in question.goals])


def _refereed(position: Position, answer: Answer, optimal: bool, deadline: Deadline) -> Move:
    sets = answer.sets or ()
    table, homes = (sets, answer.homes) if may_touch_table(position) else (position.table + sets, {})
    try:
        played = judge(Turn(position, table, lambda _: answer.opening, homes, deadline.for_finishing()))
    except IllegalMoveError as error:
        raise SolverError(f"the referee refused the solver's move ({error}) in {position.to_dict()}") from error
    return Move(position, played, table, optimal, Origin(homes, answer.settled_by, not answer.proven))
