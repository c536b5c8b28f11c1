"""A turn as a few small actions, and what the player sees meanwhile, as arrays."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from ..core.deadline import Deadline
from ..core.errors import whole_number
from ..core.rules import Rules, supply
from ..core.tiles import Tile
from ..core.violations import IllegalMoveError, refusal
from ..engines.interface import SolveRequest
from ..engines.registry import ENGINES, on_the_fastest_engine
from ..engines.sweep.counting import counts_of, index_of
from ..game.round import Game
from ..game.state import may_draw_from, passes_in_a_row
from ..questions.solving import best_move
from ..sets.situation import tiles_in
from ..values.move import Move

Observation = dict[str, NDArray[np.int16] | NDArray[np.int8]]


def action_count(players: int, rules: Rules) -> int:
    """One to pick each kind of tile, one to lay, one to draw and, where that is allowed, one to draw from each rack."""
    return len(index_of(rules)) + 2 + (players - 1) * rules.draw_from_player


def observation_limits(players: int, rules: Rules) -> NDArray[np.int16]:
    tiles = sum(supply(rules).values())
    counts = np.maximum(counts_of(supply(rules), rules), 1)
    return np.array([*counts, *counts, *counts, *[1] * players, *[tiles] * players, tiles, players], np.int16)


class TurnBuilder:
    """The game, and the tiles that the player on turn has picked so far."""

    def __init__(self, game: Game) -> None:
        self.game, self.tiles = game, list(index_of(game.rules))
        self.lay, self.draw = len(self.tiles), len(self.tiles) + 1
        self.begin_turn()

    def begin_turn(self) -> None:
        self._position = self.game._state.position
        self._picked: Counter[Tile] = Counter()
        self._mask: NDArray[np.int8] | None = None
        self._move: Move | None = None

    def act(self, action: object) -> None:
        mask, game = self.mask(), self.game
        action = whole_number("the action", action, 0, len(mask) - 1, IllegalMoveError)
        if not mask[action]:
            raise refusal("not_allowed", f"action {action} is not allowed now; see the action_mask")
        if action < self.lay:
            self._picked[self.tiles[action]] += 1
            self._mask = None
            return
        if action == self.lay and self._move is not None:
            game.play(self._move)
        else:
            game.draw(None if action == self.draw else (game.seat + action - self.draw) % len(game.racks))
        self.begin_turn()

    def mask(self) -> NDArray[np.int8]:
        """Exact: each action that it allows leads to a legal turn, and every legal turn can be reached."""
        if self._mask is None:
            game, players = self.game, len(self.game.racks)
            self._mask = mask = np.zeros(action_count(players, game.rules), np.int8)
            if not game.over:
                request = self._request(Counter(self._position.rack))
                addable = ENGINES[request.engine].additions(request, Deadline())
                mask[: self.lay] = counts_of(addable, game.rules)
                self._move = best_move(self._request(self._picked), Deadline()) if self._picked else None
                mask[self.lay], mask[self.draw] = bool(self._move), not self._picked
                for step in range(1, len(mask) - self.draw) if not self._picked else ():
                    mask[self.draw + step] = may_draw_from(game._state, (game.seat + step) % players)
        return self._mask

    def observe(self, seat: int) -> Observation:
        state, rules = self.game._state, self.game.rules
        is_on_turn, opened = seat == state.seat, state.opened
        picked = self._picked if is_on_turn else Counter()
        seats = [(seat + step) % len(state.racks) for step in range(len(state.racks))]
        counts = [counts_of(tiles, rules) for tiles in (state.racks[seat], picked, tiles_in(state.table))]
        public = [*(opened[at] for at in seats), *(len(state.racks[at]) for at in seats)]
        return {
            "observation": np.concatenate(
                [counts[0] - counts[1], *counts[1:], [*public, len(state.pool), passes_in_a_row(state.history)]],
                dtype=np.int16,
                casting="unsafe",
            ),
            "action_mask": self.mask().copy() if is_on_turn else np.zeros(action_count(len(seats), rules), np.int8),
        }

    def _request(self, allowed: Counter[Tile]) -> SolveRequest:
        return on_the_fastest_engine(SolveRequest(self._position, ("tiles",), self._picked, allowed))
