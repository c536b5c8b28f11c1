"""How players behave. A *habit* gives an *intent* for each turn, from what all can see. Everyone goes out if they can.

The same function drives the playouts, and tells from the history which habit a player is likely to have.
"""

from math import exp

import numpy as np
from numpy.typing import NDArray

from ...dicts import Style
from ...engines.sweep.compiling import compiled, inlined
from ...rounds.views import SeatView
from .state import State, replay

# All habits but the first hold their tiles. docs/analysis.md describes them.
HABITS = LAYER, HOLDER, WAITER, COUNTER, MISER, STONEWALL, CAREFUL = range(7)
INTENTS = HOLD, OPEN, LAY, UNLOAD, STALL, SHED_HIGH, SHED_MORE, GET_AHEAD = range(8)

_AMONG_HOLDERS = np.array([0, 0.65, 0.17, 0.07, 0.04, 0.05, 0.02])
_HOW_LONG = {
    HOLDER: "until the pool is empty",
    WAITER: "until a turn after the pool is empty",
    COUNTER: "until the pool is empty, except to avoid meeting it first",
    MISER: "except to shed high ones at the end",
    STONEWALL: "even when the pool is empty",
    CAREFUL: "as carefully as you",
}
_UNSUPPOSED = 0.001  # the weight of any other habit, in case a few worlds have nothing else
_ALIKE = 0.95  # the chance that a player has the habit of the table
# For each intent, the chance of laying no tile, one tile, and more.
_SIGNS = np.array([
    (0.98, 0.01, 0.01), (1, 1, 1), (0.64, 0.16, 0.2), (0.03, 0.02, 0.95),
    (0.3, 0.66, 0.04), (0.1, 0.02, 0.88), (0.1, 0.02, 0.88), (0.3, 0.2, 0.5),
])  # fmt: skip


@inlined
def smallest_rival(state: State) -> int:
    fewest = 1 << 20
    for seat in range(state.seats):
        if seat != state.seat and not state.resigned[seat]:
            fewest = min(fewest, state.sizes[seat])
    return fewest


@inlined
def is_counting(state: State) -> bool:
    """Whether the pool is in its last two laps, and will run out before another player has few tiles."""
    return state.left < 2 * state.players and smallest_rival(state) > state.rack_size // 2


@inlined
def _careful_intent(state: State) -> int:
    """Whoever lays first on the empty pool helps the next players out, and the last of them is too late.

    So aim for the middle place. Against others who count too, stall only in the last lap, when few can answer.
    """
    stalled = unloaded = False
    for seat in range(state.seats):
        if seat != state.seat and not state.resigned[seat]:
            stalled |= state.has_stalled[seat] > 0
            unloaded |= state.has_unloaded[seat] > 0
    players, left = state.players, state.left
    if not left:
        return HOLD if unloaded and players > 2 and state.passes < players - 1 else GET_AHEAD
    if players == 2 or not is_counting(state) or -left % players == players // 2:
        return HOLD
    return GET_AHEAD if not stalled else STALL if left < players else HOLD


@compiled
def intent_of(state: State, habit: int) -> int:
    """What the seat on turn sets out to do, if it has this habit."""
    seat, players, left = state.seat, state.players, state.left
    if habit == LAYER or state.turns_left <= players:
        return LAY
    if state.thresholds[seat]:
        return OPEN if left else LAY
    if habit == CAREFUL:
        return _careful_intent(state)
    if habit == MISER and left:
        return SHED_HIGH if left <= players else HOLD
    if habit == MISER:
        return SHED_MORE if state.last_laid else HOLD
    if habit == STONEWALL or (habit == WAITER and not left and not state.has_passed[seat]):
        return HOLD
    if not left or smallest_rival(state) == 1:
        return UNLOAD if state.sizes[seat] > state.rack_size else LAY
    is_early = -left % players < min(2, players - 1)  # among the first to meet the empty pool, if all draw
    return STALL if habit == COUNTER and left <= 3 * players and is_early else HOLD


class Beliefs:
    """What the history shows of each seat's habit. Players at one table tend to have the same."""

    def __init__(self, view: SeatView, rivals: list[int], against: Style | None, laying: float) -> None:
        """`laying` is the share of players who lay their tiles, before anything is seen of them."""
        laying = {"laying": 1.0, "holding": 0.0, None: laying}[against]
        prior = _AMONG_HOLDERS * (1 - laying)
        prior[LAYER] = laying
        self.last_intents = np.full((len(view.rack_sizes), len(HABITS)), HOLD)
        logs = np.zeros(self.last_intents.shape)
        for at, (state, turn) in enumerate(replay(view)):
            if not at:
                logs[:, LAYER] = _sign_of_laying(state, view)
            if turn and turn.seat in rivals and turn.action in ("play", "draw", "pass"):
                self.last_intents[turn.seat] = intents = [intent_of(state, habit) for habit in HABITS]
                if not state["thresholds"][turn.seat]:
                    logs[turn.seat] += np.log(_SIGNS[intents, min(len(turn.played), 2)])
        signs = np.exp(np.maximum(logs - logs.max(axis=1, keepdims=True), -50))
        # For each seat, a row for each habit of the table, and a column for each habit of its own.
        joint = (_ALIKE * np.eye(len(HABITS)) + (1 - _ALIKE) * prior) * signs[:, None, :]
        of_table = prior * joint[rivals].sum(axis=2).prod(axis=0)
        self._of_table, self._of_seats = of_table / of_table.sum(), joint / joint.sum(axis=2, keepdims=True)
        self._chances = self._of_table @ self._of_seats
        self._ways_to_hold = HOLDER + self._chances[:, HOLDER:].argmax(axis=1)

    def supposed(self, seat: int) -> tuple[float, str]:
        """The chance that the seat lays, and in words the likeliest way in which it holds otherwise."""
        return float(self._chances[seat, LAYER]), _HOW_LONG[self._ways_to_hold[seat]]

    def weights(self, seat: int) -> NDArray[np.float64]:
        """How much a world counts in the figures, by the seat's habit in it.

        The race guards against every habit, but a figure for a blend of them would be true of none.
        """
        weights, chances, way = np.full(len(HABITS), _UNSUPPOSED), self._chances[seat], self._ways_to_hold[seat]
        weights[LAYER], weights[way] = 1, chances[HOLDER:].sum() / (chances[way] or 1)
        return weights

    def guesses(self, rng: np.random.RandomState, count: int) -> NDArray[np.int64]:
        """Return so many rows, each with a habit for every seat."""
        of_table = rng.choice(len(HABITS), count, p=self._of_table)
        limits = self._of_seats.cumsum(axis=2)[:, of_table, :-1]
        habits: NDArray[np.int64] = (limits <= rng.random_sample((len(limits), count, 1))).sum(axis=2).T
        return habits


def _sign_of_laying(state: State, view: SeatView) -> list[float]:
    """The log odds that each seat lays, where the history begins in mid-round. A holder has laid only an opening."""
    rules, seats = view.rules, len(view.rack_sizes)
    box = rules.numbers * rules.colors * rules.copies + rules.jokers
    draws = max(box - seats * rules.rack_size - int(state["left"]), 0) / seats

    def density(laid: float, mean: float, spread: float) -> float:
        return exp(-(((laid - mean) / spread) ** 2) / 2) / spread + 1e-6

    laid = rules.rack_size + draws - state["sizes"][:seats]
    odds = [density(tiles, 4 + draws, 3 + draws / 5) / density(tiles, 4.5, 2.5) for tiles in laid]
    return list(np.where(state["thresholds"][:seats], 0, np.log(odds)))
