"""Many positions at once."""

from collections.abc import Generator, Iterable, Mapping
from concurrent.futures import Executor
from functools import partial
from typing import Any

from ..core.deadline import DEFAULT_TIME_LIMIT
from ..core.errors import RummiError, brief
from ..core.goals import DEFAULT_GOALS
from ..core.move import Move
from ..core.position import Position
from ..core.rules import CLASSIC, Rules, checked_rules
from ..notation.position_data import read_record
from ..parallel.ordered_map import map_in_order
from .arguments import goals_for, read_engine, start_clock
from .solving import best_move, question_of, solve

CHUNK_SIZE = 64


def solve_many(
    positions: Iterable[Position | Mapping[str, Any]],
    *,
    workers: int | None = None,
    executor: Executor | None = None,
    rules: Rules = CLASSIC,
    goals: str | Iterable[str] = DEFAULT_GOALS,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    chunk_size: int = CHUNK_SIZE,
    engine: str = "ilp",
) -> Generator[Move, None, None]:
    """The best move for each position, lazily and in order. A bad position raises when its turn comes.

    Args:
        positions: `Position`s, or mappings with `rack` and perhaps `table`, `opened`, `rules` and options of `solve`.
        workers: processes to use; by default one for each core. With 1, the work is done in this process.
        executor: runs the work instead, and is left open. `workers` then says how many of its workers to keep busy.
        rules: for mappings that have none of their own.
        goals: as for `solve`.
        time_limit: as for `solve`, for each position.
        chunk_size: the most positions that are sent to a worker at a time.
        engine: as for `solve`.
    """
    if isinstance(positions, str | bytes | Mapping) or not isinstance(positions, Iterable):
        raise RummiError(f"positions must be an iterable of positions, not {brief(positions)}")
    work = partial(_solve_numbered, rules=checked_rules(rules), options=checked_options(goals, engine, time_limit))
    return map_in_order(work, enumerate(positions), workers=workers, executor=executor, chunk_size=chunk_size)


def checked_options(goals: str | Iterable[str], engine: str, time_limit: float | None) -> dict[str, Any]:
    """Arguments of `solve` that can be sent to a worker. Bad ones are refused before any worker starts."""
    start_clock(time_limit)
    ranked = goals_for(engine, goals)
    read_engine(engine).check_goals(ranked)
    named = {} if goals is DEFAULT_GOALS else {"goals": tuple(goal.name for goal in ranked)}
    return named | {"engine": engine, "time_limit": time_limit}


def _solve_numbered(numbered: tuple[int, object], rules: Rules, options: dict[str, Any]) -> Move:
    index, given = numbered
    try:
        if isinstance(given, Position):
            return solve(given, **options)
        return best_move(*question_of(read_record(given, rules), options))
    except RummiError as error:
        error.args = (f"the position at index {index}: {error}",)
        raise
