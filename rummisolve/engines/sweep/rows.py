"""The best plays of many rows, compiled."""

from .compiling import compiled, inlined
from .kernel import GAVE_UP, IMPOSSIBLE
from .plays import best_play
from .problem import MOST_WORK
from .workspace import BAD_TABLE, SOLVED, UNDECIDED, CountRows, Counts, Numbers, Workspace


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
    """`best_play` for each row, or its `whole` rack or nothing; and perhaps a check that its table can be arranged.

    Returns the rows done. After much work it stops early, so that the caller can see a Ctrl-C.
    """
    work_limit = space.work + MOST_WORK
    for row in range(len(racks)):
        if space.work >= work_limit:
            return row
        table, least, loss = tables[row], racks[row] if whole else nothing, IMPOSSIBLE
        if _any(racks[row]):
            loss = best_play(space, table, least, racks[row], weights, openings[row], IMPOSSIBLE, out[row])
        # An arrangement that plays nothing shows by itself that the table is sound.
        if checks_tables and (openings[row] or loss == IMPOSSIBLE or _any(out[row])) and _any(table):
            soundness = best_play(space, table, nothing, nothing, weights, 0, 1, nothing)
            if soundness == IMPOSSIBLE:
                endings[row] = BAD_TABLE
                return len(racks)
            loss = min(loss, soundness)
        endings[row] = UNDECIDED if loss == GAVE_UP else SOLVED
    return len(racks)
