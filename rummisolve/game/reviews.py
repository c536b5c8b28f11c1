"""Each turn of a game beside the most that could have been played."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from ..core.deadline import DEFAULT_TIME_LIMIT
from ..core.errors import RummiError, brief
from ..core.tiles import Tile, names
from ..core.violations import PositionError
from ..questions.solving import solve
from ..values.move import Move
from ..values.position import as_position
from .round import Game
from .state import State, retreat
from .turns import Action

_GRAVEST_FIRST = {"win": 0, "opening": 1}


@dataclass(frozen=True)
class ReviewedTurn:
    """This is the `action` of `seat` in one `turn`, counted from 0, with the tiles `played` and the `best` move.

    `best` is None if the position before the turn is unknown, and for a resignation out of turn.
    """

    turn: int
    seat: int
    action: Action
    played: tuple[Tile, ...]
    best: Move | None

    @property
    def missed(self) -> Literal["win", "opening", "tiles", "unknown"] | None:
        """This says what the best move had more, or is None if no move played more tiles."""
        if self.best is None:
            return None if self.action == "resign" else "unknown"
        if len(self.best.played) <= len(self.played):
            return None if self.best.optimal else "unknown"
        if not self.best.rack:
            return "win"
        return "tiles" if self.best.position.opened or self.played else "opening"

    def to_dict(self) -> dict[str, Any]:
        """Return the entry as plain data, ready for JSON."""
        best = None if self.best is None else self.best.to_dict()
        return vars(self) | {"played": names(self.played), "best": best, "missed": self.missed}


def review(game: Game, *, time_limit: float | None = DEFAULT_TIME_LIMIT) -> tuple[ReviewedTurn, ...]:
    """Return every turn of `game` beside the best move: missed wins, then missed openings, then the others in order.

    `time_limit` is the seconds for each turn.
    """
    if not isinstance(game, Game):
        raise RummiError(f"review takes a Game, not {brief(game)}")
    state = game._state
    on_turn = (past for past in _known_past(state) if past.seat == state.history[len(past.history)].seat)
    best = {len(past.history): solve(as_position(past.position), time_limit=time_limit) for past in on_turn}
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
