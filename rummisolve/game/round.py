"""One round of play."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from numbers import Integral
from typing import Any

from ..core.deadline import DEFAULT_TIME_LIMIT, Deadline
from ..core.errors import IllegalMoveError, RummiError, brief, is_flag, refusal, whole_number
from ..core.melds import Meld
from ..core.move import Move
from ..core.position import Position
from ..core.rules import CLASSIC, Rules, checked_rules
from ..core.tiles import TableLike, Tile, TilesLike
from ..notation.files import FilePath
from ..questions.checking import check_turn
from .dealing import deal, deal_around
from .saves import read_save, read_state, state_data, write_save
from .scoring import score_round, winning_seat
from .seeding import read_seed
from .state import Drawing, State, Turn, advance, retreat
from .view import Bot, View, view_of


class Game:
    """A round, from the deal to the scores. Seats count from 0, and `first` begins.

    The same seed gives the same deal. An action happens whole or not at all, from any thread.
    A game knows every tile, so hand a player its `view()`, never the game.
    """

    def __init__(self, players: int = 2, *, seed: int | None = None, rules: Rules = CLASSIC, first: int = 0) -> None:
        self._state, self._lock = deal(players, read_seed(seed), checked_rules(rules), first), threading.RLock()

    @classmethod
    def from_position(
        cls,
        position: Position,
        others: Iterable[TilesLike | int] | None = None,
        *,
        opened: bool | Iterable[bool] | None = None,
        pool: TilesLike = (),
        seed: int | None = None,
    ) -> "Game":
        """A round in which seat 0 is on turn in this position. The tiles that are not named are dealt at random.

        Args:
            position: seat 0's.
            others: for each other seat, its rack or the size of it. By default, one rack of `rack_size`.
            opened: whether the others have opened: one flag, or one each. By default yes, unless the table is empty.
            pool: the next tiles to be drawn.
            seed: decides the rest.
        """
        return game_in(deal_around(position, others, opened, pool, read_seed(seed)), cls)

    @property
    def rules(self) -> Rules:
        return self._state.rules

    @property
    def seat(self) -> int:
        """Whose turn it is."""
        return self._state.seat

    @property
    def racks(self) -> tuple[tuple[Tile, ...], ...]:
        return self._state.racks

    @property
    def table(self) -> tuple[Meld, ...]:
        return self._state.table

    @property
    def pool(self) -> tuple[Tile, ...]:
        """The tiles still to be drawn, in that order."""
        return self._state.pool

    @property
    def history(self) -> tuple[Turn, ...]:
        return self._state.history

    @property
    def over(self) -> bool:
        return self._state.over

    @property
    def winner(self) -> int | None:
        """The winning seat, once the round is over."""
        return winning_seat(self.racks, self.rules) if self.over else None

    @property
    def scores(self) -> tuple[int, ...] | None:
        """The scores in seat order, once the round is over."""
        return score_round(self.racks, self.rules) if self.over else None

    def view(self, seat: int | None = None) -> View:
        """What a player may see; by default, the one on turn."""
        state = self._state
        return view_of(state, state.seat if seat is None else whole_number("seat", seat, 0, len(state.racks) - 1))

    def play(self, move: Move | TableLike, *, seat: int | None = None) -> Move:
        """Play a move, or the table as it is to be, and return it as the referee saw it. `seat` is who acts."""
        with self._turn_of(seat) as state:
            table = move.table if isinstance(move, Move) else move
            checked = check_turn(state.position, table, Deadline(DEFAULT_TIME_LIMIT), orders_old_sets=True)
            self._state = advance(state, checked)
        return checked

    def draw(self, from_seat: int | None = None, *, seat: int | None = None) -> Tile | None:
        """Draw from the pool or, with `draw_from_player`, blindly from a rack. On an empty pool, pass."""
        with self._turn_of(seat) as state:
            self._state = advance(state, Drawing(from_seat))
            return self._state.drawn[-1]

    def take_turn(self, bot: Bot) -> None:
        """Let a bot take the next turn."""
        with self._turn_of(None):
            answer = bot(self.view())
            if isinstance(answer, Move) and answer:
                self.play(answer)
            elif isinstance(answer, Move) or answer is None:
                self.draw()
            elif isinstance(answer, Integral) and not is_flag(answer):
                self.draw(int(answer))
            else:
                raise IllegalMoveError(f"a bot must return a Move, None or a seat to draw from, not {brief(answer)}")

    def play_out(self, bots: Sequence[Bot]) -> tuple[int, ...]:
        """Let one bot for each seat finish the round. Returns the scores."""
        if len(checked_bots(bots)) != len(self.racks):
            raise RummiError(f"{len(self.racks)} seats need {len(self.racks)} bots, not {len(bots)}")
        while not self.over:
            self.take_turn(bots[self.seat])
        return score_round(self.racks, self.rules)

    def at(self, turn: int) -> "Game":
        """A new game, as this one was before that turn of its `history`. `at(-1)` takes back the last one."""
        state, turns = self._state, len(self._state.history)
        turn = whole_number("turn", turn, -turns, turns)
        for _ in range(-turn if turn < 0 else turns - turn):
            state = retreat(state)
        return game_in(state, type(self))

    def copy(self) -> "Game":
        """A game that goes on by itself. It costs next to nothing, since a state never changes."""
        return game_in(self._state, type(self))

    def to_dict(self) -> dict[str, Any]:
        """The whole state, hidden tiles included, ready for JSON."""
        return state_data(self._state)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Game":
        return game_in(read_state(data), cls)

    def save(self, path: FilePath) -> None:
        """Write the game as JSON. An earlier file is replaced only by a complete one."""
        write_save(path, self.to_dict())

    @classmethod
    def load(cls, path: FilePath) -> "Game":
        return cls.from_dict(read_save(path, "game"))

    def __eq__(self, other: object) -> bool:
        return self._state == other._state if isinstance(other, Game) else NotImplemented

    def __reduce__(self) -> tuple[Callable[..., "Game"], tuple[Any, ...], dict[str, Any]]:
        own = {name: value for name, value in vars(self).items() if name not in ("_state", "_lock")}  # of a subclass
        return game_in, (self._state, type(self)), own

    def __repr__(self) -> str:
        status = f"won by seat {self.winner}" if self.over else f"seat {self.seat} to play"
        return f"<Game of {len(self.racks)} players after {len(self.history)} turns, {status}>"

    @contextmanager
    def _turn_of(self, seat: int | None) -> Iterator[State]:
        with self._lock:
            state = self._state
            if state.over:
                raise refusal("round_over", "the round is over")
            if seat is not None and whole_number("seat", seat, 0, len(state.racks) - 1, IllegalMoveError) != state.seat:
                raise refusal("wrong_seat", f"it is the turn of seat {state.seat}, not of seat {seat}")
            yield state


def game_in(state: State, kind: type[Game] = Game) -> Game:
    game = object.__new__(kind)
    game._state, game._lock = state, threading.RLock()
    return game


def checked_bots(bots: Sequence[Bot]) -> Sequence[Bot]:
    if not isinstance(bots, Sequence) or isinstance(bots, str) or not all(map(callable, bots)):
        raise RummiError(f"bots must be a sequence of callables, such as [bots.greedy, bots.simple]; not {brief(bots)}")
    return bots
