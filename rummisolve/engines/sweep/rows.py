"""The compiled questions about many rows."""

from .compiling import compiled, inlined
from .kernel import GAVE_UP, IMPOSSIBLE
from .plays import best_play
from .problem import MOST_WORK
from .workspace import CountRows, Counts, Numbers, Workspace

SOLVED, BAD_TABLE, UNDECIDED = 0, 1, 2  # how a row ended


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
    nothing: Counts,
    out: CountRows,
    endings: Counts,
) -> int:
    """`best_play` for each row, and a check that its table can be arranged.

    Returns the rows done. After much work it stops early, so that the caller can see a Ctrl-C.
    """
    work_limit = space.work + MOST_WORK
    for row in range(len(racks)):
        if space.work >= work_limit:
            return row
        table = tables[row]
        loss = best_play(space, table, nothing, racks[row], weights, openings[row], IMPOSSIBLE, out[row])
        # An arrangement that plays nothing shows by itself that the table is sound.
        if (openings[row] or loss == IMPOSSIBLE or _any(out[row])) and _any(table):
            soundness = best_play(space, table, nothing, nothing, weights, 0, 1, nothing)
            if soundness == IMPOSSIBLE:
                endings[row] = BAD_TABLE
                return len(racks)
            loss = min(loss, soundness)
        endings[row] = UNDECIDED if loss == GAVE_UP else SOLVED
    return len(racks)
