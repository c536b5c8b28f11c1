"""Each turn of a game beside the most that could have been played."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..core.deadline import DEFAULT_TIME_LIMIT
from ..core.errors import PositionError, RummiError, brief
from ..core.move import Move
from ..core.tiles import Tile, names
from ..questions.solving import solve
from .round import Game
from .state import State, retreat

_GRAVEST_FIRST = {"win": 0, "opening": 1}


@dataclass(frozen=True)
class ReviewedTurn:
    turn: int
    """Counted from 0, as `Game.at` does."""
    seat: int
    action: str
    played: tuple[Tile, ...]
    best: Move | None
    """None if the position before the turn is unknown."""

    @property
    def missed(self) -> str | None:
        """A "win", an "opening" or more "tiles"; "unknown"; or None if no move played more."""
        if self.best is None:
            return "unknown"
        if len(self.best.played) <= len(self.played):
            return None if self.best.optimal else "unknown"
        if not self.best.rack:
            return "win"
        return "tiles" if self.best.position.opened or self.played else "opening"

    def to_dict(self) -> dict[str, Any]:
        best = None if self.best is None else self.best.to_dict()
        return vars(self) | {"played": names(self.played), "best": best, "missed": self.missed}


def review(game: Game, *, time_limit: float | None = DEFAULT_TIME_LIMIT) -> tuple[ReviewedTurn, ...]:
    """Every turn beside the best move: missed wins first, then missed openings, then the others in order.

    `time_limit` applies to each turn.
    """
    if not isinstance(game, Game):
        raise RummiError(f"review takes a Game, not {brief(game)}")
    state = game._state
    best = {len(past.history): solve(past.position, time_limit=time_limit) for past in _known_past(state)}
    turns = [
        ReviewedTurn(at, turn.seat, turn.action, turn.played, best.get(at)) for at, turn in enumerate(state.history)
    ]
    return tuple(sorted(turns, key=lambda turn: _GRAVEST_FIRST.get(turn.missed or "", len(_GRAVEST_FIRST))))


def _known_past(state: State) -> Iterator[State]:
    while state.history:
        try:
            state = retreat(state)
        except PositionError:
            return
        yield state
