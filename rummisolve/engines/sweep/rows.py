"""The compiled questions. Counts must be within the game's supply; the callers see to that."""

from .compiling import compiled, inlined
from .kernel import GAVE_UP, IMPOSSIBLE
from .plays import MOST_WORK, count_laid, least_loss
from .workspace import WORK_LEFT, CountRows, Counts, Numbers, Workspace

SOLVED, BAD_TABLE, UNDECIDED = 0, 1, 2  # how a row ended
_LEAST, _MOST, _LAID = 0, 1, 2  # rows of the scratch array


@inlined
def _any(counts: Counts) -> bool:
    kinds = 0
    for count in counts:
        kinds += 1 if count else 0
    return kinds > 0


@compiled
def best_play(
    space: Workspace,
    table: Counts,
    least: Counts,
    most: Counts,
    weights: Numbers,
    opening: int,
    limit: int,
    out: Counts,
) -> int:
    """Play from `least` to `most` of each rack tile, into `out`. Returns as `least_loss` does.

    `opening` is 0 for a player who has opened. For any other it is at least 1, and the table is not used.
    """
    low, high, uses_table = space.scratch[_LEAST], space.scratch[_MOST], int(opening == 0)
    for tile in range(len(table)):
        low[tile] = uses_table * table[tile] + least[tile]
        high[tile] = uses_table * table[tile] + most[tile]
    loss = least_loss(space, low, high, weights, opening, limit)
    found = loss != GAVE_UP and loss != IMPOSSIBLE
    if found:
        count_laid(space, out)
    for tile in range(len(table)):
        out[tile] = out[tile] - uses_table * table[tile] if found else 0
    return loss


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
    work = 0
    for row in range(len(racks)):
        if work >= MOST_WORK:
            return row
        table = tables[row]
        loss = best_play(space, table, nothing, racks[row], weights, openings[row], IMPOSSIBLE, out[row])
        work += MOST_WORK - space.control[WORK_LEFT]
        # An arrangement that plays nothing shows by itself that the table is sound.
        if (openings[row] or loss == IMPOSSIBLE or _any(out[row])) and _any(table):
            soundness = least_loss(space, table, table, weights, 0, 1)
            work += MOST_WORK - space.control[WORK_LEFT]
            if soundness == IMPOSSIBLE:
                endings[row] = BAD_TABLE
                return len(racks)
            loss = min(loss, soundness)
        endings[row] = UNDECIDED if loss == GAVE_UP else SOLVED
    return len(racks)


@compiled
def set_aside(space: Workspace, counts: Counts, old_sets: Numbers, weights: Numbers, kept: Counts) -> int:
    """Take from `counts` each old set that the rest can do without, and arrange the rest. Returns as `least_loss`.

    `old_sets` lists the tiles of one set after another, each followed by -1.
    """
    start = index = 0
    for end in range(len(old_sets)):
        if old_sets[end] < 0:
            for at in range(start, end):
                counts[old_sets[at]] -= 1
            kept[index] = least_loss(space, counts, counts, weights, 0, 1) == 0
            for at in range(start, start if kept[index] else end):
                counts[old_sets[at]] += 1
            start, index = end + 1, index + 1
    return least_loss(space, counts, counts, weights, 0, 1)


@compiled
def playable_additions(
    space: Workspace, table: Counts, picked: Counts, rack: Counts, no_weights: Numbers, opening: int, out: Counts
) -> bool:
    """Mark each tile of which one more copy can be played with `picked`, with or without others. False if undecided."""
    played = space.scratch[_LAID]
    for tile in range(len(rack)):
        if rack[tile] > picked[tile] and not out[tile]:
            picked[tile] += 1
            loss = best_play(space, table, picked, rack, no_weights, opening, 1, played)
            picked[tile] -= 1
            if loss == GAVE_UP:
                return False
            for other in range(len(rack)):
                out[other] |= played[other] > picked[other]
    return True
