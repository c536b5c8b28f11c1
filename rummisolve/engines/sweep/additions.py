"""The tiles that can be added to those picked so far."""

from .compiling import compiled
from .kernel import GAVE_UP, IMPOSSIBLE
from .plays import best_play
from .workspace import Counts, Numbers, Workspace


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
