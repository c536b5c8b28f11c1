"""What the long-running commands share: a Dask connection and a progress bar."""

import logging
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import Any

from ..core.errors import RummiError

_PATIENCE_SECONDS = 10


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
    logging.disable()  # Dask logs tracebacks for failures that also reach us as exceptions
    try:
        if not address.strip():  # Dask would start a cluster of its own
            raise ValueError("the address is empty")
        client = Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False)
    except Exception as error:
        raise RummiError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
        except TimeoutError:
            raise RummiError(f"the Dask scheduler at {address} has no workers") from None
        with _Watched(client) as executor:
            yield executor, sum(client.nthreads().values()) if workers is None else workers


class _Watched(Executor):
    """A Dask client's executor that gives up when no worker is left. Dask itself would wait for ever for new ones."""

    def __init__(self, client: Any) -> None:
        self._client, self._executor = client, client.get_executor(pure=False)
        self._futures: list[Future[Any]] = []
        self._done = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Future[Any]:
        future: Future[Any] = self._executor.submit(function, *arguments, **keywords)
        self._futures = [*(earlier for earlier in self._futures if not earlier.done()), future]
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._done.set()

    def _watch(self) -> None:
        seconds_deserted = 0
        while not self._done.wait(1):
            try:
                seconds_deserted = 0 if self._client.nthreads() else seconds_deserted + 1
            except Exception:  # the scheduler is gone too
                seconds_deserted += 1
            if seconds_deserted >= _PATIENCE_SECONDS:
                for future in self._futures:
                    future.cancel()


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
