"""Compare each turn of a game with the move that plays the most tiles, or with the one that wins most often."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias, get_args

from ..core.deadline import DEFAULT_TIME_LIMIT, Deadline, OutOfTimeError, seconds_of
from ..core.errors import RummiError, brief, whole_number
from ..core.goals import HINT_GOALS
from ..core.tiles import Tile, names
from ..core.violations import PositionError
from ..dicts import Action, Measure, Missed, ReviewedTurnDict, Style
from ..engines.interface import with_whole_rack
from ..questions.hints import easiest_best_move
from ..rounds.state import State, retreat
from ..rounds.turns import Turn
from ..strategies.analysing import Verdict, verdict_on
from ..values.move import Move
from .analysing import read_terms
from .game import Game, game_in

_GRAVEST_FIRST = {"win": 0, "opening": 1, "chance": 2}
_ERRORS = 2  # a cost within this many standard errors is no mistake
# Gives the last fields of a `ReviewedTurn`, from the state before the turn.
Judge: TypeAlias = Callable[[State, Turn], Verdict | tuple[Move | None]]


@dataclass(frozen=True)
class ReviewedTurn:
    """One reviewed `turn`, counted from 0: the `action` of `seat`, the tiles `played`, and the `best` move.

    `best` is None if the position before the turn is unknown, and for a resignation out of turn. A review by chances
    also gives the `win_chance` after the turn, its `cost` against the best move, and the standard `error` of the cost.
    """

    turn: int
    seat: int
    action: Action
    played: tuple[Tile, ...]
    best: Move | None
    win_chance: float | None = None
    cost: float | None = None
    error: float | None = None

    @property
    def missed(self) -> Missed | None:
        """What the player missed: "win", "opening", "tiles", "chance" or "unknown". None if it was no mistake."""
        if self.best is None:
            return None if self.action == "resign" else "unknown"
        if self.cost is not None and self.error is not None:
            return None if self.cost <= _ERRORS * self.error else "chance" if self.best.rack else "win"
        if len(self.best.played) <= len(self.played):
            return None if self.best.optimal else "unknown"
        if not self.best.rack:
            return "win"
        return "tiles" if self.best.position.opened or self.played else "opening"

    def to_dict(self) -> ReviewedTurnDict:
        """Return the entry as plain data, ready for JSON."""
        data: ReviewedTurnDict = {
            "turn": self.turn,
            "seat": self.seat,
            "action": self.action,
            "played": names(self.played),
            "best": None if self.best is None else self.best.to_dict(),
            "missed": self.missed,
        }
        if self.win_chance is not None and self.cost is not None and self.error is not None:
            data.update({"win_chance": self.win_chance, "cost": self.cost, "error": self.error})
        return data


def review(
    game: Game,
    *,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    seat: int | None = None,
    by: Measure = "tiles",
    against: Style | None = None,
    hold: bool = True,
) -> tuple[ReviewedTurn, ...]:
    """Return every turn of `game` with its best move: the gravest mistakes first, and then the rest in order.

    `time_limit` is in seconds, and applies to each turn. With `seat`, only that player's turns are reviewed. `by` is
    "tiles" or "chances". A review by chances takes `against` and `hold` as `analyse` does, and needs the extra `fast`.
    """
    if not isinstance(game, Game):
        raise RummiError(f"review takes a Game, not {brief(game)}")
    seconds = seconds_of(time_limit)
    if is_by_chances(by, against, hold):
        return reviewed(game, seat, by_chances(against, hold, lambda: Deadline(seconds)))

    def by_tiles(past: State, _: Turn) -> tuple[Move]:
        return (easiest_best_move(with_whole_rack(past.position, *HINT_GOALS), Deadline(seconds))[1],)

    return reviewed(game, seat, by_tiles)


def is_by_chances(by: object, against: Style | None, hold: bool) -> bool:
    if not isinstance(by, str) or by not in get_args(Measure):
        raise RummiError(f'by must be "tiles" or "chances", not {brief(by)}')
    if by == "tiles" and (against is not None or hold is not True):
        raise RummiError("against and hold only have a meaning in a review by chances")
    return by == "chances"


def by_chances(against: Style | None, hold: bool, next_deadline: Callable[[], Deadline]) -> Judge:
    terms = read_terms(0, against, hold)

    def judge(past: State, turn: Turn) -> Verdict | tuple[None]:
        view = game_in(past).view()
        with suppress(OutOfTimeError):
            if turn.action != "resign":
                return verdict_on(view, turn, terms._replace(seed=view.seed), next_deadline())
        return (None,)

    return judge


def reviewed(game: Game, seat: int | None, judge: Judge) -> tuple[ReviewedTurn, ...]:
    """Review the turns of `seat`, or of all seats."""
    state = game._state
    seat = None if seat is None else whole_number("seat", seat, 0, len(state.racks) - 1)
    own = {at: turn for at, turn in enumerate(state.history) if seat in (None, turn.seat)}
    pasts = ((len(past.history), past) for past in _known_past(state))
    found = {at: judge(past, own[at]) for at, past in pasts if at in own and past.seat == own[at].seat}
    turns = [ReviewedTurn(at, turn.seat, turn.action, turn.played, *found.get(at, (None,))) for at, turn in own.items()]
    return tuple(sorted(turns, key=_gravity))


def _gravity(turn: ReviewedTurn) -> tuple[int, float]:
    rank = _GRAVEST_FIRST.get(turn.missed or "", len(_GRAVEST_FIRST))
    return rank, -(turn.cost or 0) if turn.missed else 0


def _known_past(state: State) -> Iterator[State]:
    while state.history:
        try:
            state = retreat(state)
        except PositionError:
            return
        yield state
