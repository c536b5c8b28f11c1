"""What the turns so far show of the other players' racks.

Nobody could go out in their last turn, or open sooner than they did. A player who lays all they can could never have
laid more.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...counts.encoding import Counts, counts_of, index_of
from ...engines.sweep.engine import MOST_PLACES
from ...engines.sweep.workspace import Grid
from ...rounds.views import SeatView
from ...sets.situation import tiles_in, unseen_tiles
from .habits import LAY, LAYER, UNLOAD
from .state import replay

# The columns of `clues`. It has a row for each seat's last turn, then one for each seat's turn before that, and so on.
OLD, THRESHOLD, LAID_ALL = range(3)  # the tiles held then and now, the points needed, and whether it laid all it could
# In place of a history: the chance that a turn was a draw, that a later player's turn leaves a tile as hard to lay as
# it was, and how many tiles of a rack date from when a joker on the table was last free.
_DREW, _STILL_STUCK, _OLDER_THAN_A_JOKER = 0.55, 0.8, 2


class Clue(NamedTuple):
    """One turn of a seat."""

    table: Counts  # before the turn
    played: Counts
    threshold: int
    old: float  # how many of the seat's present tiles it held then, on average


class Clues:
    def __init__(self, view: SeatView, last_intents: Grid, turns: int) -> None:
        """Recall up to so many `turns` of each seat."""
        index, seats = index_of(view.rules), len(view.rack_sizes)
        self.hidden = np.array([index[tile] for tile in unseen_tiles(view.position).elements()], np.int64)
        clues_of = _recalled if view.history or view._start else _supposed
        found = [[] if seat == view.seat else [*islice(clues_of(view, seat), turns)] for seat in range(seats)]
        rows = seats * max(1, *map(len, found))
        self.tables, self.plays = np.zeros((2, rows, len(index)), np.uint8)
        self._thresholds, self._old = np.zeros(rows, np.int64), np.zeros(rows)
        for seat, clues in enumerate(found):
            for row, clue in zip(range(seat, rows, seats), clues, strict=False):
                self.tables[row], self.plays[row], self._thresholds[row], self._old[row] = clue
        self._laid_all = np.zeros((rows, last_intents.shape[1]), bool)  # with each habit
        self._laid_all[:seats] = np.isin(last_intents, (LAY, UNLOAD))
        self._laid_all[(self._thresholds > 0) & ~self.plays.any(axis=1)] = True
        self._laid_all[:, LAYER] = True

    def given(self, habits: NDArray[np.int64], rng: np.random.RandomState) -> NDArray[np.int64]:
        """Return the clues for each row of habits."""
        rows = np.arange(len(self._old))
        seats = rows % habits.shape[1]
        old = self._old + rng.random_sample(habits.shape)[:, seats]  # rounded up or down at random
        columns = np.broadcast_arrays(old, self._thresholds, self._laid_all[rows, habits[:, seats]])
        return np.stack(columns, axis=2).astype(np.int64, order="C")


def _recalled(view: SeatView, seat: int) -> Iterator[Clue]:
    """The seat's turns, from the last one back. A draw is left out if the next turn shows as much."""
    if view.rules.draw_from_player:  # any tile may have changed hands
        return
    table = counts_of(tiles_in(view.table), view.rules)
    thresholds = [int(state["thresholds"][seat]) for state, _ in replay(view)]
    size, old, stays, later = view.rack_sizes[seat], float(view.rack_sizes[seat]), 1.0, None
    for turn, threshold in reversed([*zip(view.history, thresholds, strict=False)]):
        table = table - (played := counts_of(turn.played, view.rules))
        if turn.seat != seat or turn.action == "resign":
            continue
        drawn = turn.penalty or int(turn.action == "draw")
        # A tile that is drawn just before a play is taken to be part of it.
        old -= stays * drawn * (later is None or not later.played.any())
        if turn.played:
            stays *= size / (size + len(turn.played) - 1)
        size += len(turn.played) - drawn
        if turn.action != "penalty":
            clue = Clue(table, played, threshold, max(old, 0))
            if later is None or turn.played or not _shows_as_much(later, clue):
                yield clue
            later = clue


def _shows_as_much(later: Clue, draw: Clue) -> bool:
    """A player who holds need not open with all they can, so an opening does not stand for the draw before it."""
    return not later.played.any() if later.threshold else np.array_equal(draw.table, later.table)


def _supposed(view: SeatView, seat: int) -> Iterator[Clue]:
    """A bare position has no history, but its players have had turns, and mostly on this very table."""
    rules, size, table = view.rules, view.rack_sizes[seat], counts_of(tiles_in(view.table), view.rules)
    if view.opened[seat] or size > rules.rack_size:
        old = max(size - _DREW, 1) * _STILL_STUCK ** ((view.seat - seat - 1) % len(view.rack_sizes))
        yield Clue(table, 0 * table, 0 if view.opened[seat] else max(rules.opening, 1), old)
        if table[-1] and rules.copies + rules.jokers < MOST_PLACES:  # one joker more stands for a free one
            yield Clue(np.append(table[:-1], table[-1:] + 1), 0 * table, 0, min(old, _OLDER_THAN_A_JOKER))
