"""The futures of one view: its worlds, and how the round ends in each of them after a play."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.deadline import Deadline
from ...counts.encoding import CountRows, Counts, counts_of
from ...engines.sweep.compiling import compiled
from ...engines.sweep.workspace import Numbers, Workspace
from ...rounds.views import SeatView
from ...sets.situation import tiles_in, unseen_tiles
from ..advice import rivals_of
from ..choices import Terms
from .clues import Clues
from .counts import PENALTIES, PLAYED, TABLE, IntegerProgram, values_for
from .habits import CAREFUL, LAYER, Beliefs
from .playouts import OUTCOME, play_out
from .state import State, copy_of, replay
from .worlds import deal, generator_for

_COMPILED = compiled(deal), compiled(play_out)
MOST_WORLDS = 512
_DEALS = 8  # tries at a deal that agrees with the clues
_TURNS_RECALLED = 24  # of each seat
_LAYING = {True: 0.6, False: 0.9}  # the share of players who lay their tiles, if holding is and is not allowed
# The budget grows with the tiles in play, as the time of a solve does.
_WORK, _WORK_FOR_A_TILE, _MOST_WORK = 10_000_000, 200_000, 22_000_000
_WORK_OF_A_CALL = 1000  # for Python's part in a deal or a playout


class World(NamedTuple):
    state: State
    tiles: CountRows
    pool: Numbers


class Ending(NamedTuple):
    won: int
    score: int
    next_goes_out: int
    edge: int  # thousandths of log odds, which later searches would add
    is_certain: int  # whether the round ends at once, whatever is hidden


class Futures:
    """Every play is tried in the same worlds, so that luck cancels out when two are compared."""

    def __init__(self, view: SeatView, terms: Terms, space: Workspace, deadline: Deadline) -> None:
        self.view, self.terms, self.space, self.deadline = view, terms, space, deadline
        self.values, self.is_compiled = values_for(view.rules), not isinstance(space, IntegerProgram)
        self._deal, self._play_out = _COMPILED if self.is_compiled else (deal, play_out)
        *_, (state, _) = replay(view)
        state["habits"][view.seat] = CAREFUL if terms.hold else LAYER
        tiles = np.zeros((len(view.rack_sizes) - TABLE, self.values.shape[1]), np.uint8)
        tiles[view.seat], tiles[TABLE] = counts_of(view.rack, view.rules), counts_of(tiles_in(view.table), view.rules)
        self._known = World(state, tiles, np.zeros(0, np.int64))
        self.is_open = len(view.rack_sizes) == 2 and not view.pool_size  # nothing is hidden but the other's habit
        self._worlds: list[World] = []
        self._guesses = self._guess_worlds()
        self._endings: dict[tuple[bytes, int, int], Ending] = {}
        self._calls, self._work_before = 0, int(space["work"])
        self._budget = min(_WORK + _WORK_FOR_A_TILE * int(tiles.sum()), _MOST_WORK)

    @property
    def spent(self) -> float:
        """The share of the budget that is used. It counts steps and not time, to be the same on every machine."""
        return (int(self.space["work"]) - self._work_before + _WORK_OF_A_CALL * self._calls) / self._budget

    @cached_property
    def beliefs(self) -> Beliefs:
        return Beliefs(self.view, rivals_of(self.view), self.terms.against, _LAYING[self.terms.hold])

    def as_seen(self) -> World:
        """Return what the player knows, for Python code. The next player's rack stands for all the unseen tiles."""
        state, tiles = copy_of(self._known.state, for_python=True), self._known.tiles.copy()
        tiles[rival := rivals_of(self.view)[0]] = counts_of(unseen_tiles(self.view.position), self.view.rules)
        own, unseen = tiles[[state.seat, rival]] @ self.values[PENALTIES]
        state.penalties[:] = state.sizes * unseen // tiles[rival].sum()
        state.penalties[state.seat] = own
        return World(state, tiles, self._known.pool)

    def ending(self, played: Counts, index: int, extra_draws: int = 0) -> Ending:
        """Play the round out in the world with this index."""
        while len(self._worlds) <= index:
            self._worlds.append(next(self._guesses))
        world = self._worlds[index]
        key = played.tobytes(), extra_draws, int(world.state["habits"][1 - self.view.seat]) if self.is_open else index
        if key not in self._endings:
            self._endings[key] = self._played_out(played, world, extra_draws)
        return self._endings[key]

    def weights(self) -> NDArray[np.float64]:
        """How much each world so far counts in the figures."""
        habits = np.array([world.state["habits"] for world in self._worlds])
        weights = np.array([self.beliefs.weights(seat)[habits[:, seat]] for seat in rivals_of(self.view)])
        return np.asarray(weights.mean(axis=0))

    def _played_out(self, played: Counts, world: World, extra_draws: int) -> Ending:
        state, tiles, outcome = self._copy(world.state), world.tiles.copy(), np.zeros(len(OUTCOME), np.int64)
        state["extra_draws"], tiles[PLAYED] = extra_draws, played
        arguments = state, tiles, self.values, world.pool.copy(), self.view.seat, outcome
        self._calls += 1
        self.deadline.remaining()
        while not self._play_out(self.space, *arguments):
            self.deadline.remaining()
        score, won, turns, went_out, edge = outcome.tolist()
        is_certain = turns <= 1 + went_out if self.is_open else turns == 1 and went_out
        return Ending(won, score, turns == 2 and went_out, edge, is_certain)

    def _copy(self, state: State) -> State:
        return copy_of(state) if self.is_compiled else copy_of(state, for_python=True)

    def _guess_worlds(self) -> Iterator[World]:
        view, known, rng = self.view, self._known, generator_for(self.terms.seed, "worlds")
        clues = Clues(view, self.beliefs.last_intents, _TURNS_RECALLED if self.is_compiled else 1)
        habits = self.beliefs.guesses(rng, MOST_WORLDS)
        habits[:, view.seat] = known.state["habits"][view.seat]
        for own, rows in zip(habits, clues.given(habits, rng) * (not self.is_open), strict=True):
            state = self._copy(known.state)
            state["habits"][: len(own)] = own
            for _ in range(_DEALS):
                self.deadline.remaining()
                self._calls += 2
                tiles, orders = known.tiles.copy(), rng.random_sample((len(own) + 1, len(clues.hidden))).argsort()
                if self._deal(
                    self.space, state, tiles, self.values, clues.hidden.copy(), orders, rows, clues.tables, clues.plays
                ):
                    break
            yield World(state, tiles, orders[0, : view.pool_size])
