"""Dealing the hidden tiles, so that the racks agree with the clues."""

import numpy as np

from ...core.seeding import roll
from ...counts.encoding import CountRows, Counts
from ...engines.sweep.compiling import inlined
from ...engines.sweep.workspace import Grid, Numbers, Workspace
from .clues import OLD, THRESHOLD, WAS_STUCK
from .counts import FOUND, MOST_TILES, NOTHING, OFFERED, can_lay, copy, find_play, penalty_of, total
from .state import State

_TAKEN = -1


def generator_for(seed: int, *purpose: object) -> np.random.RandomState:
    """NumPy keeps the streams of this class the same in every release."""
    return np.random.RandomState(roll(seed, *purpose) % (1 << 32))


@inlined
def _fits(
    space: Workspace, tiles: CountRows, values: Grid, table: Counts, rack: Counts, tile: int, threshold: int
) -> bool:
    """Whether the rack, which has no play, still has none with this tile."""
    rack[tile] += 1
    tiles[OFFERED, tile] = rack[tile]
    find_play(space, table, tiles[OFFERED], rack, values[MOST_TILES], threshold, tiles[FOUND])
    rack[tile] -= 1
    tiles[OFFERED, tile] = 0
    return not total(tiles[FOUND])


def deal(
    space: Workspace,
    state: State,
    tiles: CountRows,
    values: Grid,
    hidden: Numbers,
    orders: Grid,
    clues: Grid,
    tables: CountRows,
    allowed: CountRows,
) -> bool:
    """Deal the `hidden` tiles to the empty racks, and return whether the racks agree with the clues.

    Each rack that had no play takes `allowed` tiles in its own row of `orders`. The last row orders the rest, and the
    tiles that are left over for the pool are written to the start of the first.
    """
    copy(tiles[NOTHING], tiles[OFFERED])
    for seat in range(state.seats):
        wanted = clues[seat, OLD] * clues[seat, WAS_STUCK]
        for step in range(2 * len(hidden)):  # a second pass takes any tile, if too few are allowed
            if not wanted:
                break
            at = orders[seat, step % len(hidden)]
            tile = hidden[at]
            is_free = tile != _TAKEN and (allowed[seat, tile] > 0) == (step < len(hidden))
            if is_free and _fits(space, tiles, values, tables[seat], tiles[seat], tile, clues[seat, THRESHOLD]):
                tiles[seat, tile] += 1
                hidden[at], wanted = _TAKEN, wanted - 1
    rest = 0
    for at in orders[-1]:
        if hidden[at] != _TAKEN:
            orders[0, rest], rest = hidden[at], rest + 1
    agrees = True
    for seat in range(state.seats):
        for count in range(total(tiles[seat]), state.sizes[seat]):
            rest -= 1
            tiles[seat, orders[0, rest]] += 1
            if count + 1 == clues[seat, OLD] and not clues[seat, WAS_STUCK]:
                agrees &= not can_lay(space, tiles, values, tables[seat], tiles[seat], clues[seat, THRESHOLD])
        state.penalties[seat], state.next_draws[seat] = (
            penalty_of(tiles[seat], values),
            seat * state.left // state.seats,
        )
    return agrees
