"""Many positions at once."""

from collections.abc import Generator, Iterable, Mapping
from concurrent.futures import Executor
from functools import partial
from typing import Any

from ..core.errors import RummiError, brief
from ..core.rules import CLASSIC, Rules, checked_rules
from ..ilp.model import GOALS
from .arguments import DEFAULT_TIME_LIMIT, read_goals, start_clock
from .move import Move
from .position import Position, position_fields
from .solving import solve
from .workers import map_in_order

CHUNK_SIZE = 64


def solve_many(
    positions: Iterable[Position | Mapping[str, Any]],
    *,
    workers: int | None = None,
    executor: Executor | None = None,
    rules: Rules = CLASSIC,
    goals: str | Iterable[str] = GOALS,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    chunk_size: int = CHUNK_SIZE,
) -> Generator[Move, None, None]:
    """The best move for each position, lazily and in order. A bad position raises when its turn comes.

    Args:
        positions: `Position`s, or mappings with `rack` and perhaps `table`, `opened` and `rules`.
        workers: processes to use; by default one for each core. With 1, the work is done in this process.
        executor: runs the work instead, and is left open. `workers` then says how many of its workers to keep busy.
        rules: for mappings that have none of their own.
        goals: as for `solve`.
        time_limit: as for `solve`, for each position.
        chunk_size: the most positions that are sent to a worker at a time.
    """
    if isinstance(positions, str | bytes | Mapping) or not isinstance(positions, Iterable):
        raise RummiError(f"positions must be an iterable of positions, not {brief(positions)}")
    start_clock(time_limit)
    work = partial(_solve_numbered, rules=checked_rules(rules), goals=read_goals(goals), time_limit=time_limit)
    return map_in_order(work, enumerate(positions), workers=workers, executor=executor, chunk_size=chunk_size)


def _solve_numbered(
    numbered: tuple[int, object], rules: Rules, goals: tuple[str, ...], time_limit: float | None
) -> Move:
    index, record = numbered
    try:
        rack, table, opened, rules = position_fields(vars(record) if isinstance(record, Position) else record, rules)
        return solve(rack, table, opened=opened, rules=rules, goals=goals, time_limit=time_limit)
    except RummiError as error:
        error.args = (f"the position at index {index}: {error}",)
        raise
