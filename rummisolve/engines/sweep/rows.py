"""The best plays for a batch of positions, one in each row of the count arrays."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from ...core.goals import RankedGoal
from ...core.rules import Rules
from ...counts.encoding import CountRows, Counts
from .compiling import compiled, inlined
from .inputs import PooledWorkspace, bonus_for, openings_for, weights_for
from .kernel import GAVE_UP, IMPOSSIBLE
from .plays import best_play
from .problem import MOST_WORK
from .workspace import BAD_TABLE, SOLVED, UNDECIDED, Numbers, Workspace

_FEWEST_ROWS, _MOST_ROWS = 16, 1024  # that a thread takes at a time


@inlined
def _any(counts: Counts) -> bool:
    kinds = 0
    for tile in range(len(counts)):
        kinds |= counts[tile]
    return kinds > 0


@compiled
def best_rows(
    space: Workspace,
    racks: CountRows,
    tables: CountRows,
    openings: Numbers,
    weights: Numbers,
    whole: bool,
    checks_tables: bool,
    nothing: Counts,
    out: CountRows,
    endings: Counts,
) -> int:
    """Run `best_play` on each row. `whole` demands the whole rack, and `checks_tables` validates each table too.

    Return the number of rows done. It stops early after `MOST_WORK`, so that the caller can handle Ctrl-C.
    """
    work_limit = space.work + MOST_WORK
    for row in range(len(racks)):
        if space.work >= work_limit:
            return row
        table, least, loss = tables[row], racks[row] if whole else nothing, IMPOSSIBLE
        if _any(racks[row]):
            loss = best_play(space, table, least, racks[row], weights, openings[row], IMPOSSIBLE, out[row])
        # A solution that plays nothing already proves that the table is valid.
        if checks_tables and (openings[row] or loss == IMPOSSIBLE or _any(out[row])) and _any(table):
            soundness = best_play(space, table, nothing, nothing, weights, 0, 1, nothing)
            if soundness == IMPOSSIBLE:
                endings[row] = BAD_TABLE
                return len(racks)
            loss = min(loss, soundness)
        endings[row] = UNDECIDED if loss == GAVE_UP else SOLVED
    return len(racks)


def sweep_rows(
    racks: CountRows,
    tables: CountRows,
    opened: NDArray[np.bool_],
    goals: tuple[RankedGoal, ...],
    rules: Rules,
    threads: int,
    whole: bool = False,
    checks_tables: bool = False,
) -> tuple[CountRows, Numbers]:
    """Return the counts played, and the indices of the rows that were too hard or have an invalid table.

    Rows after the first invalid table may be unsolved.
    """
    weights, openings = weights_for(goals, rules), openings_for(opened, rules)
    played, left = _in_threads(racks, tables, openings, weights, rules, threads, whole, checks_tables)
    if weights.min() < 0:
        played[played @ weights < 0] = 0  # an initial meld that is worse than drawing
    if bonus := bonus_for(goals, rules):
        rows = np.flatnonzero(racks @ weights + bonus > played @ weights)
        whole_racks, undecided = _in_threads(racks[rows], tables[rows], openings[rows], weights, rules, threads, True)
        goes_out = rows[whole_racks.any(axis=1)]
        played[goes_out], left = racks[goes_out], np.union1d(left, rows[undecided])
    return played, left


def _in_threads(
    racks: CountRows,
    tables: CountRows,
    openings: Numbers,
    weights: Numbers,
    rules: Rules,
    threads: int,
    whole: bool,
    checks_tables: bool = False,
) -> tuple[CountRows, Numbers]:
    out, endings = np.zeros_like(racks), np.zeros(len(racks), np.uint8)
    size = _MOST_ROWS if threads == 1 else max(min(_MOST_ROWS, len(racks) // (32 * threads)), _FEWEST_ROWS)
    waiting, stop = list(range(0, len(racks), size))[::-1], threading.Event()

    def work() -> None:
        with PooledWorkspace(rules) as space:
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
