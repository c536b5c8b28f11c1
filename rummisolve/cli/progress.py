"""A progress bar for the long-running commands."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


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
