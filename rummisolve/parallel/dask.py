"""Dask clusters. Dask itself would wait for ever for workers that are gone; here that is an error."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor, Future, wait
from contextlib import contextmanager
from typing import Any, TypeVar

from ..core.errors import RummiError
from ..core.loading import needs_extra

Result = TypeVar("Result")
PATIENCE_SECONDS = 10


@contextmanager
def cluster(address: str | None) -> Iterator[Executor | None]:
    """The executor of the Dask scheduler at the address, if there is an address."""
    if address is None:
        yield None
        return
    with needs_extra("dask", "--scheduler"):
        from distributed import Client
    with _without_logging():  # Dask logs tracebacks for failures that also reach us as exceptions
        try:
            if not address.strip():  # Dask would start a cluster of its own
                raise ValueError("the address is empty")
            client = Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)
        except Exception as error:
            raise RummiError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        with client:
            try:
                client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
            except TimeoutError:
                raise RummiError(f"the Dask scheduler at {address} has no workers") from None
            yield client.get_executor(pure=False)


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


@contextmanager
def _without_logging() -> Iterator[None]:
    before = logging.root.manager.disable
    logging.disable()
    try:
        yield
    finally:
        logging.disable(before)
