"""The sweep on many rows, in threads."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from ...core.goals import RankedGoal
from ...core.rules import Rules
from .counting import weights_for
from .lending import LentWorkspace
from .rows import best_rows
from .workspace import SOLVED, CountRows, Numbers

_FEWEST_ROWS, _MOST_ROWS = 16, 1024  # that a thread takes at a time


def sweep_rows(
    racks: CountRows,
    tables: CountRows,
    openings: Numbers,
    goals: tuple[RankedGoal, ...],
    rules: Rules,
    threads: int,
    whole: bool,
    checks_tables: bool,
) -> tuple[CountRows, Numbers]:
    """The counts played, and the rows that are left open: too hard for the sweep, or with a table that is no table.

    Rows after the first such table may be unsolved.
    """
    out, endings = np.zeros_like(racks), np.zeros(len(racks), np.uint8)
    weights = weights_for(goals, rules)
    size = _MOST_ROWS if threads == 1 else max(min(_MOST_ROWS, len(racks) // (32 * threads)), _FEWEST_ROWS)
    waiting, stop = list(range(0, len(racks), size))[::-1], threading.Event()

    def work() -> None:
        with LentWorkspace(rules) as space:
            start, end, nothing = 0, 0, np.zeros(racks.shape[1], np.uint8)
            while not stop.is_set():
                if start == end:
                    try:
                        end = min((start := waiting.pop()) + size, len(racks))
                    except IndexError:
                        return
                at = slice(start, end)
                rows = racks[at], tables[at], openings[at]
                start += best_rows(space, *rows, weights, whole, checks_tables, nothing, out[at], endings[at])

    with ThreadPoolExecutor(threads, "rummisolve-sweep") as pool:
        try:
            helpers = [pool.submit(work) for _ in range(min(threads, len(waiting)) - 1)]
            work()
            for helper in helpers:
                helper.result()
        finally:
            stop.set()
    return out, np.flatnonzero(endings != SOLVED)
