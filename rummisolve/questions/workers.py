"""Work on several processes, with the library's own errors."""

from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor
from typing import TypeVar

from ..core.errors import RummiError, SolverError, brief, whole_number
from ..parallel.dask import threads_of
from ..parallel.ordered_map import WorkerError, cores, ordered_map

Item = TypeVar("Item")
Result = TypeVar("Result")
_MOST_PROCESSES = 1024


def map_in_order(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    *,
    workers: int | None,
    executor: Executor | None,
    chunk_size: int,
) -> Generator[Result, None, None]:
    """Like `map`. With an executor, `workers` only says how many of its workers to keep busy."""
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise RummiError(f"executor must be a concurrent.futures.Executor, not {brief(executor)}")
    if workers is not None:
        workers = whole_number("workers", workers, 1, _MOST_PROCESSES if executor is None else None)
    elif executor is not None:
        workers = threads_of(executor) or max(cores(), 8)  # only Dask tells its size
    size = whole_number("chunk_size", chunk_size, 1)
    return _with_solver_errors(ordered_map(function, iter(items), workers or cores(), executor, size))


def _with_solver_errors(results: Iterator[Result]) -> Generator[Result, None, None]:
    try:
        yield from results
    except WorkerError as error:
        raise SolverError(str(error)) from error.__cause__
