"""What the long-running commands share: a Dask connection and a progress bar."""

import logging
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from ..core.errors import RummiError

_CONNECT_SECONDS = 10


@contextmanager
def cluster(address: str | None, workers: int | None) -> Iterator[tuple[Executor | None, int | None]]:
    """The executor of the Dask scheduler at the address, if any, and how many workers to keep busy."""
    if address is None:
        yield None, workers
        return
    try:
        from distributed import Client
    except ImportError:
        raise RummiError("--scheduler needs Dask: install rummisolve with its dask extra") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # its failures reach the user as exceptions
    try:
        if not address.strip():  # Dask would start a cluster of its own
            raise ValueError("the address is empty")
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        raise RummiError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        except TimeoutError:
            raise RummiError(f"the Dask scheduler at {address} has no workers") from None
        yield client.get_executor(pure=False), sum(client.nthreads().values()) if workers is None else workers


@contextmanager
def progress(noun: str, total: int | None, wanted: bool = True) -> Iterator[Callable[[], None]]:
    """A function to call for each item done. It draws a bar on standard error if that is a terminal."""
    if not wanted or not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn, TimeRemainingColumn

    columns = BarColumn(), MofNCompleteColumn(), noun, TimeElapsedColumn(), TimeRemainingColumn()
    # No refresh thread: it could hold a lock at the moment when the workers are forked.
    bar = Progress(
        *columns, console=Console(stderr=True), auto_refresh=False, redirect_stdout=False, redirect_stderr=False
    )
    task, last_drawn = bar.add_task(noun, total=total), 0.0

    def advance() -> None:
        nonlocal last_drawn
        bar.advance(task)
        if bar.get_time() - last_drawn > 0.1:
            last_drawn = bar.get_time()
            bar.refresh()

    with bar:
        yield advance
