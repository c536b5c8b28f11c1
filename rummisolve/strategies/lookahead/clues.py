"""What the turns so far show of the other players' racks."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ...counts.encoding import Counts, counts_of, index_of
from ...engines.sweep.workspace import Grid
from ...rounds.turns import Turn
from ...rounds.views import SeatView
from ...sets.situation import tiles_in, unseen_tiles
from .habits import HOLDER, LAY, LAYER, OPEN, UNLOAD
from .state import State

# The columns of `clues`, which has a row for each seat, about its last turn.
OLD, THRESHOLD, WAS_STUCK = range(3)  # the tiles that it kept, the points it needed, and whether none could be laid
_TURNS_RECALLED = 80
# In place of a history: the chance that a turn was a draw, that a later turn has made room for a given tile, and the
# likelihood of a tile that a free joker would have let in.
_DREW, _FREED, _DESPITE_A_JOKER = 0.55, 0.06, 0.1


def _is_bare(view: SeatView) -> bool:
    """Whether the view stands for a position, whose earlier turns are unknown."""
    return not view.history and view._start is None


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
                    self._rows[turn.seat, THRESHOLD] = 1
                    self._is_stuck[turn.seat] &= last_intents[turn.seat] != OPEN
            met.add(turn.seat)
            if len(met) == seats:
                break
            table = table - counts_of(turn.played, rules)
        self._turns_since = np.zeros(seats, np.int64)  # for each seat whose last turn has to be supposed
        if _is_bare(view):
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
        clues[:, :, WAS_STUCK] = self._is_stuck[np.arange(habits.shape[1]), habits]
        if self._turns_since.any():
            sizes = clues[:, :, OLD]
            sizes -= (rng.random_sample(sizes.shape) < _DREW) & (sizes > 1)
            sizes -= rng.binomial(sizes, _FREED * np.maximum(self._turns_since - 1, 0))
        return clues


def likelihoods(view: SeatView, fits: Callable[[Counts, int], bool]) -> NDArray[np.float64]:
    """For each seat and tile, how likely a player who lays all is to hold it, relative to a tile that never fitted.

    A tile may fit for a while and then no longer, as when a joker is tied up. It must have been drawn since then.
    `fits` says whether a tile can be laid alone on a table.
    """
    rules, table = view.rules, counts_of(tiles_in(view.table), view.rules)
    unseen = counts_of(unseen_tiles(view.position), rules)

    @cache
    def fitting(counts: bytes) -> list[bool]:
        return [
            bool(copies) and fits(np.frombuffer(bytearray(counts), np.uint8), tile)
            for tile, copies in enumerate(unseen)
        ]

    since = np.full((len(view.rack_sizes), len(table)), np.inf)  # the draws kept since each tile last fitted
    if _is_bare(view) and table[-1]:
        table[-1] += 1
        return np.where(fitting(table.tobytes()), _DESPITE_A_JOKER, np.ones_like(since))
    kept, later = np.zeros(len(since)), dict[int, Turn]()
    openings = {turn.seat: at for at, turn in reversed([*enumerate(view.history)]) if turn.played}
    for at, turn in reversed([*enumerate(view.history)][-_TURNS_RECALLED:]):
        if (seat := turn.seat) in later and seat != view.seat:
            kept[seat] += turn.action == "draw" and not later[seat].played
            if at > openings.get(seat, at) and turn.action != "penalty":
                since[seat, fitting(table.tobytes()) & np.isinf(since[seat])] = kept[seat]
        later[seat], table = turn, table - counts_of(turn.played, rules)
    shares: NDArray[np.float64] = since / (rules.rack_size + kept[:, None])
    return np.minimum(shares, 1)
