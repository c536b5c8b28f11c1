"""Guessing *worlds*: the other racks, the order of the pool, and each player's habit."""

import numpy as np
from numpy.typing import NDArray

from ...core.seeding import roll
from ...counts.encoding import CountRows, Counts, counts_of, index_of
from ...engines.sweep.compiling import inlined
from ...engines.sweep.workspace import Grid, Numbers, Workspace
from ...rounds.views import SeatView
from ...sets.situation import tiles_in, unseen_tiles
from .counts import FOUND, MOST_TILES, NOTHING, OFFERED, can_lay, copy, find_play, penalty_of, total
from .habits import HOLDER, LAY, LAYER, OPEN, UNLOAD
from .state import State

# The columns of `clues`, which has a row for each seat, about its last turn.
_OLD, _THRESHOLD, _WAS_STUCK = range(3)  # the tiles that it kept, the points it needed, and whether none could be laid
_TAKEN = -1
# In place of a history: the chance that a turn was a draw, and that a later turn has made room for a given tile.
_DREW, _FREED = 0.55, 0.06


class Clues:
    """What each seat's last turn shows of its rack: it could not go out, and if it lays what it can, it had no more."""

    def __init__(self, view: SeatView, state: State, last_intents: Grid) -> None:
        rules, seats = view.rules, len(view.rack_sizes)
        self.hidden = np.array([index_of(rules)[tile] for tile in unseen_tiles(view.position).elements()], np.int64)
        self.tables = np.zeros((seats, len(index_of(rules))), np.uint8)  # as each seat left it
        self._rows, self._is_stuck = np.zeros((seats, 3), np.int64), np.isin(last_intents, (LAY, UNLOAD, OPEN))
        table, met = counts_of(tiles_in(view.table), rules), {view.seat}
        for turn in reversed(view.history):
            if turn.seat not in met and turn.action in ("play", "draw", "pass") and not rules.draw_from_player:
                old = view.rack_sizes[turn.seat] - (turn.action == "draw")
                self.tables[turn.seat], self._rows[turn.seat, :2] = table, (old, state["thresholds"][turn.seat])
                if turn.played and last_intents[turn.seat, HOLDER] == OPEN:  # it could not use the table yet
                    self._rows[turn.seat, _THRESHOLD] = 1
                    self._is_stuck[turn.seat] &= last_intents[turn.seat] != OPEN
            met.add(turn.seat)
            if len(met) == seats:
                break
            table = table - counts_of(turn.played, rules)
        self._turns_since = np.zeros(seats, np.int64)  # for each seat whose last turn has to be supposed
        if not view.history and view._start is None:
            self._suppose_last_turns(view, state, table)

    def _suppose_last_turns(self, view: SeatView, state: State, table: Counts) -> None:
        """A bare position has no history, but its players have had turns, and mostly on this very table."""
        for seat, size in enumerate(view.rack_sizes):
            if seat != view.seat and (view.opened[seat] or size > view.rules.rack_size):
                self.tables[seat], self._rows[seat, :2] = table, (size, state["thresholds"][seat])
                self._is_stuck[seat, LAYER if view.opened[seat] else slice(None)] = True
                self._turns_since[seat] = (view.seat - seat) % len(view.rack_sizes)

    def given(self, habits: NDArray[np.int64], rng: np.random.RandomState) -> NDArray[np.int64]:
        """Return the clues for each row of habits."""
        clues = np.tile(self._rows, (len(habits), 1, 1))
        clues[:, :, _WAS_STUCK] = self._is_stuck[np.arange(habits.shape[1]), habits]
        if self._turns_since.any():
            sizes = clues[:, :, _OLD]
            sizes -= (rng.random_sample(sizes.shape) < _DREW) & (sizes > 1)
            sizes -= rng.binomial(sizes, _FREED * np.maximum(self._turns_since - 1, 0))
        return clues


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
) -> bool:
    """Deal the `hidden` tiles to the empty racks, and return whether the racks agree with the clues.

    Each rack that had no play takes tiles in its own row of `orders`. The last row orders the rest, and the tiles that
    are left over for the pool are written to the start of the first.
    """
    copy(tiles[NOTHING], tiles[OFFERED])
    for seat in range(state.seats):
        wanted = clues[seat, _OLD] * clues[seat, _WAS_STUCK]
        for at in orders[seat]:
            if not wanted:
                break
            tile = hidden[at]
            if tile != _TAKEN and _fits(space, tiles, values, tables[seat], tiles[seat], tile, clues[seat, _THRESHOLD]):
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
            if count + 1 == clues[seat, _OLD] and not clues[seat, _WAS_STUCK]:
                agrees &= not can_lay(space, tiles, values, tables[seat], tiles[seat], clues[seat, _THRESHOLD])
        state.penalties[seat], state.next_draws[seat] = (
            penalty_of(tiles[seat], values),
            seat * state.left // state.seats,
        )
    return agrees
