"""Compare each turn of a game with the move that would have played the most tiles."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ..core.deadline import DEFAULT_TIME_LIMIT, Deadline, seconds_of
from ..core.errors import RummiError, brief, whole_number
from ..core.goals import HINT_GOALS
from ..core.tiles import Tile, names
from ..core.violations import PositionError
from ..dicts import Action, Missed, ReviewedTurnDict
from ..engines.interface import with_whole_rack
from ..questions.hints import easiest_best_move
from ..rounds.state import State, retreat
from ..sets.situation import Situation
from ..values.move import Move
from .game import Game

_GRAVEST_FIRST = {"win": 0, "opening": 1}


@dataclass(frozen=True)
class ReviewedTurn:
    """One reviewed `turn`, counted from 0: the `action` of `seat`, the tiles `played`, and the `best` move.

    `best` is None if the position before the turn is unknown, and for a resignation out of turn.
    """

    turn: int
    seat: int
    action: Action
    played: tuple[Tile, ...]
    best: Move | None

    @property
    def missed(self) -> Missed | None:
        """What the player missed: "win", "opening", "tiles" or "unknown". None if no move plays more tiles."""
        if self.best is None:
            return None if self.action == "resign" else "unknown"
        if len(self.best.played) <= len(self.played):
            return None if self.best.optimal else "unknown"
        if not self.best.rack:
            return "win"
        return "tiles" if self.best.position.opened or self.played else "opening"

    def to_dict(self) -> ReviewedTurnDict:
        """Return the entry as plain data, ready for JSON."""
        return {
            "turn": self.turn,
            "seat": self.seat,
            "action": self.action,
            "played": names(self.played),
            "best": None if self.best is None else self.best.to_dict(),
            "missed": self.missed,
        }


def review(
    game: Game, *, time_limit: float | None = DEFAULT_TIME_LIMIT, seat: int | None = None
) -> tuple[ReviewedTurn, ...]:
    """Return every turn of `game` with its best move: missed wins, then missed openings, then the rest in order.

    `time_limit` is in seconds, and applies to each turn. With `seat`, only that player's turns are reviewed.
    """
    if not isinstance(game, Game):
        raise RummiError(f"review takes a Game, not {brief(game)}")
    seconds = seconds_of(time_limit)

    def best_in(position: Situation) -> Move:
        return easiest_best_move(with_whole_rack(position, *HINT_GOALS), Deadline(seconds))[1]

    return reviewed(game, seat, best_in)


def reviewed(game: Game, seat: int | None, best_in: Callable[[Situation], Move | None]) -> tuple[ReviewedTurn, ...]:
    """Review the turns of `seat`, or of all seats, using `best_in` to find each best move."""
    state = game._state
    seat = None if seat is None else whole_number("seat", seat, 0, len(state.racks) - 1)
    own = {at: turn for at, turn in enumerate(state.history) if seat in (None, turn.seat)}
    pasts = ((len(past.history), past) for past in _known_past(state))
    best = {at: best_in(past.position) for at, past in pasts if at in own and past.seat == own[at].seat}
    turns = [ReviewedTurn(at, turn.seat, turn.action, turn.played, best.get(at)) for at, turn in own.items()]
    return tuple(sorted(turns, key=lambda turn: _GRAVEST_FIRST.get(turn.missed or "", len(_GRAVEST_FIRST))))


def _known_past(state: State) -> Iterator[State]:
    while state.history:
        try:
            state = retreat(state)
        except PositionError:
            return
        yield state
