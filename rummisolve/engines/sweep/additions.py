"""The tiles that can be added to those picked so far."""

from .compiling import compiled
from .kernel import GAVE_UP, IMPOSSIBLE
from .plays import best_play
from .problem import MOST_WORK
from .workspace import SOLVED, UNDECIDED, CountRows, Counts, Numbers, Workspace


@compiled
def playable_additions(
    space: Workspace, table: Counts, picked: Counts, rack: Counts, opening: int, weights: Numbers, out: Counts
) -> bool:
    """Mark each tile of which one more copy can be played with `picked`, with or without others. False if undecided.

    The tiles that are not yet marked weigh 1 and the others 0, so each search marks as many as it can.
    """
    played = space.table[0]
    for tile in range(len(rack)):
        out[tile] = 0
    while True:
        unmarked = 0
        for tile in range(len(rack)):
            weights[tile] = rack[tile] > picked[tile] and not out[tile]
            unmarked += weights[tile] * (rack[tile] - picked[tile])
        loss = best_play(space, table, picked, rack, weights, opening, unmarked, played) if unmarked else IMPOSSIBLE
        if loss in (GAVE_UP, IMPOSSIBLE):
            return loss == IMPOSSIBLE
        for tile in range(len(rack)):
            out[tile] |= played[tile] > picked[tile]


@compiled
def addition_rows(
    space: Workspace,
    tables: CountRows,
    picked: CountRows,
    racks: CountRows,
    openings: Numbers,
    weights: Numbers,
    out: CountRows,
    endings: Counts,
) -> int:
    """`playable_additions` for each row, and in the next column whether the picked tiles can be played as they are.

    Returns the rows done. After much work it stops early, so that the caller can see a Ctrl-C.
    """
    kinds, work_limit = racks.shape[1], space.work + MOST_WORK
    for row in range(len(racks)):
        if space.work >= work_limit:
            return row
        table, chosen, count, loss = tables[row], picked[row], 0, IMPOSSIBLE
        is_decided = playable_additions(space, table, chosen, racks[row], openings[row], weights, out[row])
        for tile in range(kinds):
            count += chosen[tile]
        if count:
            loss = best_play(space, table, chosen, chosen, weights, openings[row], 1, space.table[0])
        out[row, kinds] = loss == 0
        endings[row] = SOLVED if is_decided and loss != GAVE_UP else UNDECIDED
    return len(racks)
