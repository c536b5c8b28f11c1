"""Dask clusters. Dask itself would wait for ever for workers that are gone; here that is an error."""

from concurrent.futures import CancelledError, Executor, Future, wait
from typing import Any, TypeVar

Result = TypeVar("Result")
PATIENCE_SECONDS = 10


def threads_of(executor: Executor) -> int | None:
    """How many threads a Dask executor has now. None for any other executor."""
    if (client := _client_of(executor)) is None:
        return None
    try:
        return int(sum(client.nthreads().values()))
    except Exception:  # the scheduler is gone too
        return 0


def result_of(future: Future[Result], executor: Executor) -> Result:
    """The future's result, unless its cluster stays without workers. An adaptive cluster starts its own."""
    client, seconds_deserted = _client_of(executor), 0
    while client is not None and not wait([future], timeout=1).done:
        adapts = getattr(getattr(client, "cluster", None), "_adaptive", None) is not None
        seconds_deserted = 0 if adapts or threads_of(executor) else seconds_deserted + 1
        if future.cancelled() or seconds_deserted >= PATIENCE_SECONDS:
            raise CancelledError
    return future.result()


def _client_of(executor: Executor) -> Any:
    """Dask's executor has no public way to its client."""
    client = getattr(executor, "_client", None)
    return client if hasattr(client, "nthreads") else None
