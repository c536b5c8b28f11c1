"""Dealing the hidden tiles, so that the racks agree with the clues."""

import numpy as np

from ...core.seeding import roll
from ...counts.encoding import CountRows
from ...engines.sweep.compiling import inlined
from ...engines.sweep.workspace import Grid, Numbers, Workspace
from .clues import LAID_ALL, OLD, THRESHOLD
from .counts import AFTER, FOUND, MOST_TILES, NOTHING, OFFERED, PENALTIES, can_lay, copy, find_play, total, worth_of
from .state import State

_TAKEN = -1
_WORK_ON_EARLIER_TURNS = 400_000  # at most, in a deal; only a large box or many jokers take so much


def generator_for(seed: int, *purpose: object) -> np.random.RandomState:
    """NumPy keeps the streams of this class the same in every release."""
    return np.random.RandomState(roll(seed, *purpose) % (1 << 32))


@inlined
def _agrees(
    space: Workspace,
    state: State,
    tiles: CountRows,
    values: Grid,
    clues: Grid,
    tables: CountRows,
    plays: CountRows,
    seat: int,
    tile: int,
) -> bool:
    """Whether this tile, as the newest on the rack, would have let no more be laid in the turns that it was held."""
    rack, least, most, count = tiles[seat], tiles[AFTER], tiles[OFFERED], total(tiles[seat])
    copy(tiles[NOTHING], least)
    for row in range(seat, len(clues), state.seats):
        if clues[row, OLD] * clues[row, LAID_ALL] <= count:
            continue
        for other in range(len(rack)):
            most[other] = rack[other] + plays[row, other] + (other == tile)
        least[tile] = most[tile]
        find_play(space, tables[row], least, most, values[MOST_TILES], clues[row, THRESHOLD], tiles[FOUND])
        if total(tiles[FOUND]) > total(plays[row]):
            return False
    return True


def deal(
    space: Workspace,
    state: State,
    tiles: CountRows,
    values: Grid,
    hidden: Numbers,
    orders: Grid,
    clues: Grid,
    tables: CountRows,
    plays: CountRows,
) -> bool:
    """Deal the `hidden` tiles to the empty racks, oldest first, and return whether the racks agree with the clues.

    Each seat that laid all it could tries tiles in its own row of `orders`. The last row orders the rest, and the
    tiles that are left over for the pool are written to the start of the first.
    """
    work_limit = space.work + _WORK_ON_EARLIER_TURNS
    for seat in range(state.seats):
        step = bound = 0  # the tiles that were held in a turn in which the seat laid all it could
        for row in range(seat, len(clues), state.seats):
            bound = max(bound, clues[row, OLD] * clues[row, LAID_ALL])
        for lap in range(2):  # if too few tiles agree with all the turns, the last turn decides
            misses = 0
            while misses < len(hidden) and total(tiles[seat]) < bound:
                at, step, misses = orders[seat, step % len(hidden)], step + 1, misses + 1
                tile, turns = hidden[at], clues[: state.seats if lap or space.work > work_limit else len(clues)]
                if tile != _TAKEN and _agrees(space, state, tiles, values, turns, tables, plays, seat, tile):
                    tiles[seat, tile] += 1
                    hidden[at], misses = _TAKEN, 0
    rest = 0
    for at in orders[-1]:
        if hidden[at] != _TAKEN:
            orders[0, rest], rest = hidden[at], rest + 1
    agrees = True
    for seat in range(state.seats):
        for count in range(total(tiles[seat]), state.sizes[seat]):
            rest -= 1
            tiles[seat, orders[0, rest]] += 1
            if count + 1 == clues[seat, OLD] and not clues[seat, LAID_ALL]:
                for tile in range(tiles.shape[1]):
                    tiles[OFFERED, tile] = tiles[seat, tile] + plays[seat, tile]
                agrees &= not can_lay(space, tiles, values, tables[seat], tiles[OFFERED], clues[seat, THRESHOLD])
        state.penalties[seat] = worth_of(tiles[seat], values[PENALTIES])
        state.next_draws[seat] = seat * state.left // state.seats
    return agrees
